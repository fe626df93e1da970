"""Anything can be looked at."""

from collections.abc import Iterator

from mudserv.engine.dispatch import Turn
from mudserv.engine.world import Character, Item
from mudserv.game.clients.actions import Action, Priority, action_on, thing_actions


@thing_actions(Item)
def examining(turn: Turn, item: Item) -> Iterator[Action]:
    yield action_on(turn, "examine", item, Priority.LIKELY)


@thing_actions(Character)
def looking(turn: Turn, one: Character) -> Iterator[Action]:
    yield action_on(turn, "look at", one, Priority.FIRST)
