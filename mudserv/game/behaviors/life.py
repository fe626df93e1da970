"""When mobs act.

A mob has a timer to wander by, one for its behaviors and one to keep watch by, but only those that
it needs. They lapse when its zone falls asleep, so a world without players runs nothing.
"""

from collections.abc import Callable
from typing import Final

from mudserv.engine.content.terms import MobFlag, Position
from mudserv.engine.world import Mob, Refused, Room, World, reaction, timer
from mudserv.game.behavior import Behavior, Moment, behaviors_in, parsed
from mudserv.game.behaviors import aggression
from mudserv.game.characters.positions import spellbound, take_position
from mudserv.game.combat.fleeing import open_ways
from mudserv.game.fights.events import Engaged, FightRound
from mudserv.game.movement.moving import Arrived, walk
from mudserv.game.spawning import MobSpawned
from mudserv.game.tuning import tuning
from mudserv.game.waking import MobsWoke

_SETTLING_SECONDS: Final = 15


def _handlers(world: World) -> dict[tuple[Moment, str], Behavior]:
    found = (each for parts in behaviors_in(world.rulebook).values() for each in parts.values())
    return {(each.moment, each.name): each for each in found if each.moment}


def _behave(world: World, mob: Mob, moment: Moment) -> None:
    for mention in mob.proto.behaviors:
        name, arguments = parsed(mention)
        found = world.part(_handlers).get((moment, name))
        ready = mob.present and (mob.opponent is None) == (moment == Moment.IDLE)
        if ready and found and found.handler and len(arguments) == len(found.arguments):
            try:
                found.handler(world, mob, *arguments)
            except Refused:
                pass
            except Exception as fault:  # A plugin's behavior must not stop the mob's others.
                world.turns.on_fault(fault)


def _roams(world: World, mob: Mob) -> bool:
    return MobFlag.SENTINEL not in mob.proto.flags and tuning(world).mobs.wander_percent > 0


def _stay(world: World) -> float:
    """Seconds until its next step: often few, so that a zone stirs as soon as it wakes."""
    rules = tuning(world).mobs
    least, mean = rules.idle_seconds / 2, rules.idle_seconds * 100 / rules.wander_percent
    return least + (mean - least) * world.rng.expovariate(1)


def _stir(world: World, mob: Mob) -> None:
    if mob.room.zone.players:
        aggression.keep_watch(world, mob)
        if mob.proto.behaviors and world.timers.remaining(idle, mob) is None:
            world.timers.start(idle, mob, aggression.a_while(world))
        if _roams(world, mob) and world.timers.remaining(wander, mob) is None:
            world.timers.start(wander, mob, _stay(world))


@reaction(MobsWoke)
def stir_the_zone(world: World, woke: MobsWoke) -> None:
    for mob in woke.mobs:
        _stir(world, mob)


@reaction(MobSpawned)
def stir_the_newborn(world: World, spawned: MobSpawned) -> None:
    _stir(world, spawned.mob)


@reaction(Arrived)
def stir_the_newcomer(world: World, arrived: Arrived) -> None:
    if isinstance(arrived.actor, Mob):
        _stir(world, arrived.actor)


@timer("idle")
def idle(world: World, mob: Mob, tag: str) -> None:
    _stir(world, mob)
    if mob.room.zone.players and aggression.at_leisure(mob):
        _behave(world, mob, Moment.IDLE)


@timer("wander")
def wander(world: World, mob: Mob, tag: str) -> None:
    _stir(world, mob)
    free = aggression.at_leisure(mob) and mob.position == Position.STANDING
    if free and mob.room.zone.players and _roams(world, mob):
        _walk_to(world, mob, lambda room: _suits(mob, room))


def _walk_to(world: World, mob: Mob, wanted: Callable[[Room], bool]) -> None:
    if ways := [way for way, beyond in open_ways(world, mob).items() if wanted(beyond)]:
        walk(world, mob, world.rng.choice(ways))


def _suits(mob: Mob, room: Room) -> bool:
    flags = mob.proto.flags
    if MobFlag.STAY_IN_ZONE in flags and room.zone is not mob.room.zone:
        return False
    return (MobFlag.STAY_INDOORS if room.outdoors else MobFlag.STAY_OUTDOORS) not in flags


@reaction(Engaged)
def disturbed(world: World, engaged: Engaged) -> None:
    if isinstance(engaged.actor, Mob):
        world.timers.start(settle_down, engaged.actor, _SETTLING_SECONDS)


@timer("composure")
def settle_down(world: World, mob: Mob, tag: str) -> None:
    """Only after a fight, so that a script can still move a sentinel or put it to bed."""
    if mob.opponent is not None or spellbound(mob):
        world.timers.start(settle_down, mob, _SETTLING_SECONDS)
    elif mob.leader is None:
        if MobFlag.SENTINEL in mob.proto.flags and mob.position == Position.STANDING:
            _walk_to(world, mob, lambda room: room is mob.home and room is not mob.room)
        take_position(world, mob, mob.proto.position)


@reaction(FightRound)
def fight_in_character(world: World, part: FightRound) -> None:
    mob = part.actor
    if isinstance(mob, Mob) and mob.proto.behaviors and mob.busy_until <= world.clock():
        _behave(world, mob, Moment.FIGHT)
