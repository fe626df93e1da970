"""Running away, by choice or by habit."""

from typing import Final

from mudserv.engine.content.terms import Condition, Direction, MobFlag, Position, RoomFlag
from mudserv.engine.content.zone import Wording
from mudserv.engine.world import Character, Mob, Player, Refused, Room, World, act, reaction, timer
from mudserv.game.characters import vitals
from mudserv.game.clients.preferences import Preferences
from mudserv.game.fights.engagement import withdraw
from mudserv.game.fights.events import Damaged, Fled
from mudserv.game.movement.moving import walk
from mudserv.game.odds import chance
from mudserv.game.rooms.exits import is_closed
from mudserv.game.ruleset import formulas
from mudserv.game.tuning import tuning

_BOLTS: Final = Wording(actor="You turn to run!", others="{actor} turns to run!")
_SHUNNED: Final = frozenset({RoomFlag.DEATH_TRAP})
_SHUNNED_BY_MOBS: Final = _SHUNNED | {RoomFlag.NO_MOBS}
_SECOND_WIND: Final = 10
"""Moves that fear lends to the exhausted."""


def open_ways(world: World, character: Character) -> dict[Direction, Room]:
    """The exits that someone might take without thinking: open, and not deadly."""
    shunned = _SHUNNED_BY_MOBS if isinstance(character, Mob) else _SHUNNED
    return {
        direction: beyond
        for direction, way in character.room.exits.items()
        if not is_closed(way)
        and (beyond := world.room(way.to))
        and shunned.isdisjoint(beyond.proto.flags)
    }


def flee(world: World, runner: Character) -> None:
    if runner.opponent is None:
        raise Refused("You are not fighting anyone.")
    if Condition.BERSERK in runner.conditions:
        raise Refused("Your rage will not let you run.")
    ways = list(open_ways(world, runner))
    if not ways:
        raise Refused("There is nowhere to run!")
    act(_BOLTS, runner)
    if not (formulas(world).flees(runner) and _escape(world, runner, ways)):
        runner.tell("<warning>You cannot get away!</>")
        vitals.lag(world, runner, 0.5)


def _escape(world: World, runner: Character, ways: list[Direction]) -> bool:
    origin, foe = runner.room, runner.opponent
    assert foe is not None
    vitals.adjust(world, runner, moves=max(0, _SECOND_WIND - runner.moves))
    for direction in world.rng.sample(ways, len(ways)):
        try:
            walk(world, runner, direction)
        except Refused:
            continue
        withdraw(world, runner)
        runner.tell("You got away, {direction}.", direction=direction)
        world.emit(Fled(runner, origin, foe))
        return True
    return False


def _frightened(world: World, fighter: Character) -> bool:
    if isinstance(fighter, Player):
        cut_off = fighter.session is not None and not fighter.session.connected
        return cut_off or fighter.health <= fighter.facet(Preferences).wimpy
    return (
        isinstance(fighter, Mob)
        and MobFlag.WIMPY in fighter.proto.flags
        and vitals.percent_health(fighter) < tuning(world).mobs.flee_below_percent
        and chance(world, 50)
    )


@reaction(Damaged)
def lose_nerve(world: World, harm: Damaged) -> None:
    """By a timer, so that a whole volley makes for one attempt."""
    if harm.target.opponent is not None and _frightened(world, harm.target):
        world.timers.start(panic, harm.target, 0)


@timer("panic")
def panic(world: World, fighter: Character, tag: str) -> None:
    if fighter.position == Position.STANDING:
        flee(world, fighter)
