"""Resting, getting up and waking others."""

from collections.abc import Iterator

from mudserv.engine.content.terms import Position
from mudserv.engine.dispatch import Turn
from mudserv.engine.world import Character
from mudserv.game.characters.vitals import level_of
from mudserv.game.clients.actions import Action, Priority, action_on, moment_actions, thing_actions


@moment_actions
def resting(turn: Turn) -> Iterator[Action]:
    actor = turn.actor
    if actor.position != Position.STANDING:
        yield Action("Stand", "", "stand", Priority.FIRST)
    if any(level_of(actor, pool) < actor.stat(pool) for pool in turn.world.terms.pools):
        if actor.position in (Position.STANDING, Position.SITTING):
            yield Action("Rest", "", "rest")
        elif actor.position == Position.RESTING:
            yield Action("Sleep", "", "sleep")


@thing_actions(Character, "wake")
def waking(turn: Turn, one: Character) -> Iterator[Action]:
    if one.position == Position.SLEEPING:
        yield action_on(turn, "wake", one)
