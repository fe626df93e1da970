"""Putting mobs and items into play, and taking them out, to try what has been built."""

from typing import Final

from msgspec import Struct

from mudserv.building.edits import live
from mudserv.building.model.entry_lookup import is_number, kind_named, numbered, zone_named
from mudserv.engine.content.prototypes import ItemProto, MobProto
from mudserv.engine.content.terms import ItemFlag, MobFlag
from mudserv.engine.content.zone import Wording
from mudserv.engine.dispatch import REST, Turn, commands_under, resolver
from mudserv.engine.world import Character, Item, Mob, Refused, Rights, Room, ZoneState, act, echo
from mudserv.game.clients.listing import counted
from mudserv.game.items.litter import is_players_corpse
from mudserv.game.rooms.resets import reset_zone
from mudserv.game.spawning import spawn_item, spawn_mob
from mudserv.game.staff.grants import check_may_build
from mudserv.game.targets import find, lying

command = commands_under("stocking")

MAX_LOADED: Final = 100
_MAX_HERE: Final = 1000


class _Load(Struct, frozen=True):
    proto: MobProto | ItemProto
    count: int


@resolver(max_words=REST)
def loadable(turn: Turn, typed: str) -> _Load:
    word, *numbers = typed.split()
    kind = kind_named(word)
    if len(numbers) == 1:
        numbers.append("1")
    if kind not in ("mob", "item") or len(numbers) != 2 or not all(map(is_number, numbers)):
        raise Refused("Try: <command>load mob|obj ID [COUNT]</>")
    number, count = map(int, numbers)
    check_may_build(turn, turn.actor.room.zone.id)
    check_may_build(turn, numbered(turn, kind, number).part)
    if not 1 <= count <= MAX_LOADED:
        raise Refused("Load from 1 to {most} at a time.", most=MAX_LOADED)
    catalog = turn.world.catalog
    return _Load((catalog.mobs if kind == "mob" else catalog.items)[number], count)


def check_room_for(actor: Character, count: int) -> None:
    if max(len(actor.room.mobs), len(actor.room.items), len(actor.items)) + count > _MAX_HERE:
        raise Refused("There is too much here already.")


@command("load <what:loadable>", users=Rights.BUILDER)
def load(turn: Turn, what: _Load) -> None:
    """Make a copy of a mob or item here: <command>load mob|obj ID [COUNT]</>.

    A builder can load only what belongs to their zones, and only inside them.
    """
    actor, proto = turn.actor, what.proto
    check_room_for(actor, what.count)
    made: Mob | Item
    for _ in range(what.count):
        if isinstance(proto, MobProto):
            made = spawn_mob(turn.world, proto, actor.room)
        else:
            fixed = ItemFlag.FIXED in proto.flags
            made = spawn_item(turn.world, proto, actor.room if fixed else actor)
    times = f" ({what.count} times)" if what.count > 1 else ""
    wording = Wording(actor="You make {made}{times}.", others="{actor} makes {made}{times}.")
    act(wording, actor, made=made, times=times)


@resolver(max_words=REST)
def purgeable(turn: Turn, typed: str) -> list[Mob | Item]:
    actor, room = turn.actor, turn.actor.room
    check_may_build(turn, room.zone.id)
    if not typed:
        return [each for each in _clutter(room) if each is not actor]
    things: list[Mob | Item] = [*room.mobs, *lying(room), *actor.items]
    if (thing := find(actor, typed, things)) is None or thing is actor:
        raise Refused("No mob or item here is called '{typed}'.", typed=typed[:40])
    if isinstance(thing, Item) and is_players_corpse(thing):
        raise Refused("A player's corpse cannot be purged.")
    if _may_be_a_players(thing) and thing not in actor.items and not turn.rights & Rights.ADMIN:
        raise Refused("{thing} may be a player's, so only an admin can purge it.", thing=thing)
    return [thing]


def _clutter(room: Room) -> list[Mob | Item]:
    mobs = (mob for mob in room.mobs if MobFlag.NO_PURGE not in mob.proto.flags)
    items = (item for item in room.items if ItemFlag.NO_PURGE not in item.proto.flags)
    all_here: list[Mob | Item] = [*mobs, *items]
    return [each for each in all_here if not _may_be_a_players(each)]


def _may_be_a_players(thing: Mob | Item) -> bool:
    return live.is_companion(thing) if isinstance(thing, Mob) else thing.durable


@command("purge [<what:purgeable>]", users=Rights.BUILDER)
def purge(turn: Turn, what: list[Mob | Item] | None = None) -> None:
    """Remove a mob or item, or all those in this room.

    Pets, and whatever a player has owned, are spared unless named; and then what they hold is.
    """
    things: list[Mob | Item] = what or purgeable.resolve(turn, "")
    turn.world.tracker.begin_durable()
    if len(things) == 1:
        echo(turn.actor.room, "{thing} vanishes.", thing=things[0])
    else:
        turn.reply("Purged {count}.", count=counted(len(things), "thing"))
    for thing in things:
        live.remove(turn.world, thing)


@resolver()
def own_zone(turn: Turn, typed: str) -> ZoneState:
    zone = zone_named(turn, typed)
    check_may_build(turn, zone.id)
    return turn.world.zones[zone.id]


@command("zreset [<zone:own_zone>]", users=Rights.BUILDER)
def zreset(turn: Turn, zone: ZoneState | None = None) -> None:
    """Run the resets of this zone, or another, now."""
    chosen: ZoneState = zone or own_zone.resolve(turn, "")
    reset_zone(turn.world, chosen)
    turn.reply("Zone {zone} has been reset.", zone=chosen.id)


@command("zpurge [<zone:own_zone>]", users=Rights.BUILDER, whole=True)
def zpurge(turn: Turn, zone: ZoneState | None = None) -> None:
    """Purge every room of this zone, or another. <command>zreset</> stocks it again."""
    chosen: ZoneState = zone or own_zone.resolve(turn, "")
    things = [each for room in chosen.rooms for each in _clutter(room)]
    turn.world.tracker.begin_durable()
    for thing in things:
        live.remove(turn.world, thing)
    turn.reply(
        "Purged {count} in zone {zone}.", count=counted(len(things), "thing"), zone=chosen.id
    )
