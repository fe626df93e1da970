"""Changing or doubling one thing that is in play, and leaving its prototype as it is."""

from typing import Any, Final

from mudserv.building.commands.stocking import check_room_for
from mudserv.building.model.entries import locate
from mudserv.building.model.values import one_of
from mudserv.engine.content.terms import ItemKind
from mudserv.engine.content.zone import Wording
from mudserv.engine.dispatch import Turn, commands_under, resolver
from mudserv.engine.text import markup
from mudserv.engine.world import Item, Mob, Refused, Rights, act
from mudserv.game.spawning import spawn_item, spawn_mob
from mudserv.game.staff.grants import check_may_build
from mudserv.game.staff.sanctions import check_not_muted
from mudserv.game.targets import PHRASE, find, not_here, reachable

command = commands_under("stocking")

MAX_FIGURE: Final = 1_000_000

_CLONES: Final = Wording(actor="You make {made}.", others="{actor} makes {made}.")
_FIGURES: Final = ("level", "cost", "weight")
_FIELDS: Final = {
    "shortdesc": "name",
    "longdesc": "presence",
    "description": "description",
    **dict.fromkeys(("keywords", "alias", "name"), "keywords"),
    **{each: each for each in _FIGURES},
}
"""By the names that Circle and ROM have for them."""


def _check_is_theirs(turn: Turn, thing: Mob | Item) -> None:
    """As for `load`, both the place and the prototype must be in the builder's zones."""
    if isinstance(thing, Item) and thing.proto.kind in (ItemKind.CORPSE, ItemKind.MONEY):
        raise Refused("That cannot be done to a corpse or to money.")
    if turn.rights & Rights.ADMIN:
        return
    check_may_build(turn, turn.actor.room.zone.id)
    made_from = locate(turn.world.catalog, type(thing).__name__.lower(), thing.proto.id)
    if made_from is None:
        raise Refused("{thing} belongs to no zone, so that takes an admin.", thing=thing)
    check_may_build(turn, made_from.part)
    if isinstance(thing, Item) and thing.durable and thing.root is not turn.actor:
        raise Refused("{thing} may be a player's, so that takes an admin.", thing=thing)


@resolver(max_words=PHRASE)
def own_copy(turn: Turn, typed: str) -> Mob | Item:
    things: list[Mob | Item] = [*reachable(turn.actor), *turn.actor.room.mobs]
    if (thing := find(turn.actor, typed, things)) is None:
        raise not_here(typed)
    _check_is_theirs(turn, thing)
    return thing


@resolver()
def own_item(turn: Turn, typed: str) -> Item:
    if not isinstance(thing := own_copy.resolve(turn, typed), Item):
        raise Refused("A mob is changed with <command>medit</> or <command>set</>.")
    return thing


@command("clone [obj|object|mob|mobile] <thing:own_copy>", users=Rights.BUILDER)
def clone(turn: Turn, thing: Mob | Item) -> None:
    """Make another of a mob or item that is here, without what it holds.

    An item keeps what was changed about it. A builder has the same limits as with <command>load</>.
    """
    world, actor = turn.world, turn.actor
    check_room_for(actor, 1)
    made: Mob | Item
    if isinstance(thing, Mob):
        made = spawn_mob(world, thing.proto, actor.room)
    else:
        made = spawn_item(world, thing.proto, thing.root, None, **thing.overrides or {})
    act(_CLONES, actor, made=made)


def _value(field: str, typed: str) -> str | float:
    if field not in _FIGURES:
        return markup.strip(typed).lower() if field == "keywords" else typed
    if not (typed.isdecimal() and len(typed) < 10 and int(typed) <= MAX_FIGURE):
        raise Refused("Give a number from 0 to {most:,}.", most=MAX_FIGURE)
    return float(typed) if field == "weight" else int(typed)


@command(
    "oset [obj] <item:own_item> <field:word> <value:text>",
    aliases=("string",),
    users=Rights.BUILDER,
)
def oset(turn: Turn, item: Item, field: str, value: str) -> None:
    """Change one copy of an item: <command>oset sword short the sword of Ann</>.

    The fields are short (its name), long (its line in a room), description, keywords (also alias
    or name), level, cost and weight. A builder has the same limits as with <command>load</>.
    """
    check_not_muted(turn.world, turn.actor)
    name = _FIELDS[one_of(field, _FIELDS, "a field")]
    if not markup.strip(value).strip():
        raise Refused("Give it some words.")
    change: dict[str, Any] = {name: _value(name, value)}
    turn.world.alter(item, **change)
    turn.reply("Set {field} of {item}.", field=name, item=item)
