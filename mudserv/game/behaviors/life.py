"""When mobs act.

A mob with something to do has a timer of its own, which lapses when its area falls asleep.
A sentinel with no behavior has none, and a world without players runs nothing at all.
"""

from contextlib import suppress
from typing import Final

from mudserv.content.terms import MobFlag, Position
from mudserv.game.behaviors import temper
from mudserv.game.behaviors.declaration import Behavior, Moment
from mudserv.game.combat.events import Engaged, FightRound
from mudserv.game.combat.fleeing import open_ways
from mudserv.game.movement import Arrived, walk
from mudserv.game.positions import take_position
from mudserv.game.skills import chance
from mudserv.game.spawning import MobSpawned
from mudserv.game.tuning import tuning
from mudserv.world import AreaWoke, Mob, Refused, Room, World, reaction, timer

_WATCHFUL: Final = temper.HOSTILE | {MobFlag.HELPER}


def _handlers(world: World) -> dict[tuple[Moment, str], Behavior]:
    return {(each.moment, each.name): each for each in world.rulebook.all(Behavior) if each.moment}


def _behave(world: World, mob: Mob, moment: Moment) -> None:
    for mention in mob.proto.behaviors:
        name, *arguments = mention.split(":")
        found = world.part(_handlers).get((moment, name))
        ready = mob.present and (mob.opponent is None) == (moment == Moment.IDLE)
        if ready and found and found.handler and len(arguments) == len(found.arguments):
            with suppress(Refused):
                found.handler(world, mob, *arguments)


def _has_business(mob: Mob) -> bool:
    proto = mob.proto
    if MobFlag.SENTINEL not in proto.flags or proto.behaviors or proto.flags & _WATCHFUL:
        return True
    return mob.opponent is not None or mob.position != proto.position or mob.room is not mob.home


def _stir(world: World, mob: Mob) -> None:
    if mob.room.area.players and world.timers.remaining(idle, mob) is None and _has_business(mob):
        world.timers.start(idle, mob, tuning().mobs.idle_seconds * (0.5 + world.rng.random()))


@reaction(AreaWoke)
def stir_the_area(world: World, woke: AreaWoke) -> None:
    for mob in woke.area.mobs:
        _stir(world, mob)


@reaction(MobSpawned)
def stir_the_newborn(world: World, spawned: MobSpawned) -> None:
    _stir(world, spawned.mob)


@reaction(Arrived)
def stir_the_newcomer(world: World, arrived: Arrived) -> None:
    if isinstance(arrived.actor, Mob):
        _stir(world, arrived.actor)


@reaction(Engaged)
def stir_the_fighter(world: World, engaged: Engaged) -> None:
    if isinstance(engaged.actor, Mob):
        _stir(world, engaged.actor)


@timer("idle")
def idle(world: World, mob: Mob, tag: str) -> None:
    _stir(world, mob)
    if not mob.room.area.players or mob.opponent or mob.leader:
        return
    if mob.awake:
        _behave(world, mob, Moment.IDLE)
    if mob.present and mob.awake and mob.opponent is None:
        temper.look_for_trouble(world, mob)
    if not mob.present or mob.opponent is not None:
        return
    if mob.position != mob.proto.position:
        take_position(world, mob, mob.proto.position)
    elif mob.position == Position.STANDING and chance(world, tuning().mobs.wander_percent):
        _wander(world, mob)


def _wander(world: World, mob: Mob) -> None:
    """A sentinel moves only to return to the post that it fled."""
    ways = {
        way: world.rooms[to]
        for way in open_ways(world, mob)
        if (to := mob.room.exits[way].to) is not None
    }
    if choices := [way for way, room in ways.items() if _suits(mob, room)]:
        walk(world, mob, world.rng.choice(choices))


def _suits(mob: Mob, room: Room) -> bool:
    flags = mob.proto.flags
    if MobFlag.SENTINEL in flags:
        return room is mob.home and room is not mob.room
    if MobFlag.STAY_IN_ZONE in flags and room.area is not mob.room.area:
        return False
    return (MobFlag.STAY_INDOORS if room.outdoors else MobFlag.STAY_OUTDOORS) not in flags


@reaction(FightRound)
def fight_in_character(world: World, part: FightRound) -> None:
    mob = part.actor
    if isinstance(mob, Mob) and mob.proto.behaviors and mob.busy_until <= world.clock():
        _behave(world, mob, Moment.FIGHT)
