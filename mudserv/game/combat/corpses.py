"""What the dead leave behind.

A player's corpse is stored with all that it holds. Nobody else may take from it, and when its
time is up the contents go back to their owner. If the owner is away, the corpse leaves the game
and is stored with their belongings, to be emptied at their next login.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import ClassVar, Final

from mudserv.engine.content.prototypes import Container
from mudserv.engine.content.terms import ItemFlag, ItemKind, Slot
from mudserv.engine.text import markup
from mudserv.engine.world import (
    Character,
    CharacterRemoved,
    Facet,
    Item,
    Mob,
    Player,
    Refused,
    Room,
    World,
    echo,
    reaction,
    timer,
    veto,
)
from mudserv.engine.world.world import MADE_IN_PLAY, NO_ID, belongs_to_players
from mudserv.game.characters.presence import Entered
from mudserv.game.characters.pvp import answerable, theft_allowed
from mudserv.game.clients.preferences import Preferences
from mudserv.game.items.coins import pile_coins, pocket
from mudserv.game.items.handling import Conveyed, Took
from mudserv.game.items.litter import leave_lying, perish, spill_and_destroy
from mudserv.game.sky.calendar import hour_seconds
from mudserv.game.tuning import tuning

_MOB_FLAGS: Final = frozenset({ItemFlag.FIXED})
# It glows, or it could not be found in the dark by one whose light is inside it.
_PLAYER_FLAGS: Final = _MOB_FLAGS | {ItemFlag.NO_PURGE, ItemFlag.NO_SACRIFICE, ItemFlag.GLOWING}
_TAKES_NOTHING: Final = Container(capacity=0)
_ENDED_BY_DEATH: Final = frozenset({ItemFlag.ROT_DEATH, ItemFlag.VIS_DEATH})
_ROT_HOURS: Final = (5, 10)
_RETRY_SECONDS: Final = 5


class Remains(Facet):
    key: ClassVar[str] = "remains"

    owner_id: int = NO_ID


def owner_of(item: Item) -> int | None:
    """The id of the player whose corpse it is, if it is a player's."""
    return item.facet(Remains).owner_id if item.has(Remains) else None


def make_corpse(world: World, victim: Character, room: Room) -> Item:
    """Move all that they have into a new corpse."""
    name = victim.proto.name if isinstance(victim, Mob) else markup.escape(victim.name)
    corpse = world.create(
        MADE_IN_PLAY,
        room,
        name=f"the corpse of {name}",
        keywords=f"corpse {victim.name.lower()}" if isinstance(victim, Player) else "corpse",
        presence=f"The corpse of {name}<reset> lies here.",
        kind=ItemKind.CORPSE,
        flags=_PLAYER_FLAGS if isinstance(victim, Player) else _MOB_FLAGS,
        level=victim.level,
        weight=100.0,
        container=_TAKES_NOTHING,
    )
    rules = tuning(world).death
    if isinstance(victim, Player):
        corpse.facet(Remains).owner_id = victim.id
        corpse.durable = True
        world.save(corpse, durable=True)
        world.timers.start(give_back, corpse, rules.player_corpse_seconds)
    else:
        world.timers.start(rot, corpse, rules.mob_corpse_seconds)
    _fill(world, corpse, victim)
    return corpse


def _fill(world: World, corpse: Item, victim: Character) -> None:
    for item in (*victim.worn, *victim.items):
        if not _outlasts_its_bearer(world, item):
            continue
        try:
            world.move(item, corpse)
        except Refused:  # It is already nested as deep as containers go.
            world.move(item, victim if isinstance(victim, Player) else corpse.holder)
    if victim.gold and not (isinstance(victim, Player) and tuning(world).death.keeps_coins):
        pile_coins(world, victim, victim.gold, corpse)


def _outlasts_its_bearer(world: World, item: Item) -> bool:
    flags = item.proto.flags
    if ItemFlag.INVENTORY in flags or (ItemFlag.ROT_DEATH in flags and item.slot == Slot.FLOATING):
        world.move(item, item.room)
        spill_and_destroy(world, item)
        return False
    if flags & _ENDED_BY_DEATH:
        world.alter(item, flags=flags - _ENDED_BY_DEATH)
    if ItemFlag.ROT_DEATH in flags:
        hours = world.rng.randint(*_ROT_HOURS)
        world.alter(item, lifetime_hours=hours)
        world.timers.start(perish, item, hours * hour_seconds(world))
    return True


def carrion_among(items: Iterable[Item]) -> Item | None:
    """The first that is a mob's corpse."""
    corpses = (item for item in items if item.proto.kind == ItemKind.CORPSE)
    return next((each for each in corpses if owner_of(each) is None), None)


def consume(world: World, corpse: Item, *, spill: bool) -> None:
    """Destroy a mob's corpse. What a player has owned is always spilled."""
    for item in list(corpse.items):
        if spill or belongs_to_players(item):
            world.move(item, corpse.room)
            leave_lying(world, item)
    world.destroy(corpse)


@timer("corpse")
def rot(world: World, corpse: Item, tag: str) -> None:
    echo(corpse.room, "<dim>{corpse} crumbles away.</>", corpse=corpse)
    consume(world, corpse, spill=False)


@timer("grave", stored=True)
def give_back(world: World, corpse: Item, tag: str) -> None:
    owner_id = corpse.facet(Remains).owner_id
    if world.tracker.failure is not None:  # The owner would hear nothing until saving works again.
        world.timers.start(give_back, corpse, _RETRY_SECONDS)
    elif not corpse.items:
        world.destroy(corpse)
    elif owner := world.player(owner_id):
        owner.tell("<magic>Your corpse crumbles, and your belongings find their way back.</>")
        for item in list(corpse.items):
            _return_to(world, owner, item)
        world.destroy(corpse)
    elif world.roster.name_of(owner_id):
        world.forward(corpse, owner_id)
    else:
        consume(world, corpse, spill=True)


def _return_to(world: World, owner: Player, item: Item) -> None:
    if item.proto.kind == ItemKind.MONEY:
        with suppress(Refused):  # A pile that the purse cannot hold comes back as it is.
            pocket(world, owner, item)
            return
    world.move(item, owner)
    world.emit(Conveyed(item))


@reaction(Entered)
def unpack_forwarded(world: World, entered: Entered) -> None:
    for corpse in [item for item in entered.actor.items if item.has(Remains)]:
        give_back.handler(world, corpse, "")


def _may_loot(world: World, taker: Player, owner_id: int) -> bool:
    """An owner's leave counts only while they are in the game."""
    owner = world.player(owner_id)
    invited = owner is not None and not owner.facet(Preferences).noloot
    return taker.id == owner_id or invited or theft_allowed(world)


@veto(Took)
def respect_the_dead(world: World, taking: Took) -> None:
    holder = taking.item.holder
    while isinstance(holder, Item):
        owner, taker = owner_of(holder), answerable(taking.actor)
        if owner is not None and not (isinstance(taker, Player) and _may_loot(world, taker, owner)):
            raise Refused("Only its owner may take from {corpse}.", corpse=holder)
        holder = holder.holder


@reaction(Took)
def emptied(world: World, taking: Took) -> None:
    corpse = taking.container
    if corpse and corpse.present and not corpse.items and owner_of(corpse):
        echo(corpse.room, "<dim>{corpse} fades away.</>", corpse=corpse)
        world.destroy(corpse)


@reaction(CharacterRemoved)
def remove_corpses(world: World, removed: CharacterRemoved) -> None:
    for corpse in [item for item in world.items_of[NO_ID] if owner_of(item) == removed.id]:
        world.destroy(corpse)
