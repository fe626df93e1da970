"""Aggression, grudges, and mobs that stand by each other."""

from collections.abc import Callable
from contextlib import suppress
from itertools import islice, takewhile
from typing import ClassVar, Final

from mudserv.engine.content.terms import Condition, MobFlag, RoomFlag
from mudserv.engine.content.zone import Wording
from mudserv.engine.world import (
    Character,
    Facet,
    Mob,
    Player,
    Refused,
    Room,
    World,
    act,
    reaction,
    timer,
)
from mudserv.game.characters import vitals
from mudserv.game.characters.attributes import leaning
from mudserv.game.characters.presence import Entered
from mudserv.game.characters.pvp import PREDATORY, answerable
from mudserv.game.combat.rounds import assist, ready_to_help
from mudserv.game.fights.engagement import start_fight
from mudserv.game.fights.events import Died, Engaged, FightRound
from mudserv.game.movement.moving import Arrived
from mudserv.game.tuning import tuning

MAX_NOTICED: Final = 30
"""How many of a crowd a mob looks over."""

_HATES: Final = {
    "good": MobFlag.ATTACKS_GOOD,
    "neutral": MobFlag.ATTACKS_NEUTRAL,
    "evil": MobFlag.ATTACKS_EVIL,
}
_DARING: Final = 6
"""One who helps players leaves alone a mob that is this many levels above it."""
_POUNCE_SECONDS: Final = 1.5
"""Long enough to read the room, or to run through it."""
_ATTACKS: Final = Wording(
    target="<warning>{actor} attacks you!</>", others="{actor} attacks {target}!"
)
_REMEMBERS: Final = Wording(
    target="<warning>{actor} has not forgotten you, and attacks!</>",
    others="{actor} recognizes {target}, and attacks!",
)


class Grudges(Facet):
    key: ClassVar[str] = "grudges"

    until: dict[int, float] = {}
    """By a player's name, the soonest to end first."""


def _is_hostile(mob: Mob) -> bool:
    return not PREDATORY.isdisjoint(mob.proto.flags) or mob.has(Grudges)


def a_while(world: World) -> float:
    """Seconds from one idle act to the next."""
    return tuning(world).mobs.idle_seconds * (0.5 + world.rng.random())


def at_leisure(mob: Mob) -> bool:
    """Free to do as it likes. One with an outbox is being played by staff."""
    return mob.present and mob.awake and not (mob.opponent or mob.leader or mob.outbox)


def _has_players(room: Room) -> bool:
    return len(room.characters) > len(room.mobs)


def pick_player(world: World, mob: Mob, wanted: Callable[[Player], object]) -> Player | None:
    """One here whom it can see. Those with no link, and staff at work, are left alone."""
    room = mob.room
    if not _has_players(room):
        return None
    found = [
        each
        for each in islice(reversed(room.characters), MAX_NOTICED + len(room.mobs))
        if isinstance(each, Player)
        and not each.holy_light
        and (each.session is None or each.session.connected)
        and mob.can_see(each)
        and wanted(each)
    ]
    return world.rng.choice(found) if found else None


def mobs_noticed(mob: Mob) -> list[Mob]:
    """The latest to have come, in the order that they did."""
    return list(islice(reversed(mob.room.mobs), MAX_NOTICED))[::-1]


def set_upon(world: World, mob: Mob, victim: Character, wording: Wording = _ATTACKS) -> None:
    start_fight(world, mob, victim)
    act(wording, mob, victim)


def _look_for_trouble(world: World, mob: Mob) -> None:
    flags = mob.proto.flags
    if RoomFlag.PEACEFUL in mob.room.proto.flags:
        return
    if (
        MobFlag.WIMPY in flags
        and vitals.percent_health(mob) < 2 * tuning(world).mobs.flee_below_percent
    ):
        return
    if foe := pick_player(world, mob, lambda player: _resents(world, mob, player)):
        set_upon(world, mob, foe, _REMEMBERS)
    elif foe := pick_player(world, mob, lambda player: _provokes(world, mob, player)):
        set_upon(world, mob, foe)


def _resents(world: World, mob: Mob, player: Player) -> bool:
    return mob.has(Grudges) and mob.facet(Grudges).until.get(player.id, 0) > world.clock()


def _provokes(world: World, mob: Mob, player: Player) -> bool:
    flags = mob.proto.flags
    if player.level > mob.level + tuning(world).mobs.ignores_levels_above:
        return False
    if MobFlag.WIMPY in flags and player.awake:
        return False
    return MobFlag.AGGRESSIVE in flags or _HATES[leaning(player)] in flags


def keep_watch(world: World, mob: Mob, within: float | None = None) -> None:
    """A hostile mob looks over its room now and then, but only while a player is there."""
    if _has_players(mob.room) and _is_hostile(mob):
        left = world.timers.remaining(pounce, mob)
        if left is None or (within is not None and within < left):
            world.timers.start(pounce, mob, within or a_while(world))


@reaction(Arrived)
def notice_arrival(world: World, arrived: Arrived) -> None:
    comer = arrived.actor
    if isinstance(comer, Player) and comer.room.mobs:
        within = None if Condition.SNEAKING in comer.conditions else _POUNCE_SECONDS
        for mob in comer.room.mobs:
            keep_watch(world, mob, within)


@reaction(Entered)
def notice_entry(world: World, entered: Entered) -> None:
    for mob in entered.actor.room.mobs:
        keep_watch(world, mob)


@timer("pounce")
def pounce(world: World, mob: Mob, tag: str) -> None:
    keep_watch(world, mob)
    if _has_players(mob.room) and at_leisure(mob):
        _look_for_trouble(world, mob)


@reaction(Engaged)
def bear_a_grudge(world: World, engaged: Engaged) -> None:
    for mob, foe in ((engaged.actor, engaged.target), (engaged.target, engaged.actor)):
        if isinstance(mob, Mob) and MobFlag.MEMORY in mob.proto.flags:
            _remember(world, mob, answerable(foe))


def _remember(world: World, mob: Mob, foe: Character) -> None:
    if not isinstance(foe, Player):
        return
    until, now = mob.facet(Grudges).until, world.clock()
    until.pop(foe.id, None)
    until[foe.id] = now + tuning(world).mobs.grudge_seconds
    for foe_id in list(takewhile(lambda each: until[each] <= now, until)):
        del until[foe_id]
    keep_watch(world, mob)


@reaction(Died)
def settle_grudges(world: World, died: Died) -> None:
    if isinstance(died.victim, Player):
        for mob in died.room.mobs:
            if mob.has(Grudges):
                mob.facet(Grudges).until.pop(died.victim.id, None)


def _stands_by(helper: Mob, mob: Mob) -> bool:
    ours, theirs = helper.proto, mob.proto
    return (
        MobFlag.HELPER in ours.flags
        or (bool(ours.faction) and ours.faction == theirs.faction)
        or (MobFlag.HELPS_RACE in ours.flags and ours.race == theirs.race)
        or (MobFlag.HELPS_KIND in ours.flags and ours.id == theirs.id)
        or (MobFlag.HELPS_ALIGNMENT in ours.flags and leaning(helper) == leaning(mob))
    )


@reaction(FightRound)
def stand_together(world: World, part: FightRound) -> None:
    """One more joins in each round, so that a player has time to think better of it."""
    mob, foe = part.actor, part.actor.opponent
    if not isinstance(mob, Mob) or foe is None or answerable(mob) is not mob:
        return
    if not isinstance(answerable(foe), Player):
        return
    for other in mobs_noticed(mob):
        if ready_to_help(other) and not other.leader and other.can_see(foe):
            brave = other.level + _DARING > mob.level and foe.opponent is mob
            for_players = brave and MobFlag.HELPS_PLAYERS in other.proto.flags
            if for_players or _stands_by(other, mob):
                with suppress(Refused):
                    assist(world, other, foe if for_players else mob)
                return
