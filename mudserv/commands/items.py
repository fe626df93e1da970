"""Carrying things."""

from mudserv.content.terms import Position
from mudserv.dispatch import Turn, command
from mudserv.game import handling
from mudserv.game.sight import item_list
from mudserv.game.targets import Selector
from mudserv.text import markup
from mudserv.world import Character, Item, Refused


@command("inventory", aliases=("i",))
def inventory(turn: Turn) -> None:
    """List what you carry."""
    actor = turn.actor
    if lines := item_list(actor, actor.items):
        actor.send(markup.line("You are carrying:"), *lines)
    else:
        actor.send(markup.line("You are carrying nothing."))


@command("get <what:selector>", aliases=("g", "take"), position=Position.RESTING)
def get(turn: Turn, what: Selector) -> None:
    """Pick something up."""
    items = what.select(turn.actor, turn.actor.room.items)
    if not items:
        raise Refused("You see no '{name}' here.", name=what.name)
    for item in items:
        handling.take(turn.world, turn.actor, item)


@command("drop <items:carried_items>", position=Position.RESTING)
def drop(turn: Turn, items: list[Item]) -> None:
    """Put something down."""
    for item in items:
        handling.drop(turn.world, turn.actor, item)


@command("give <items:carried_items> [to] <target:nearby>", position=Position.RESTING)
def give(turn: Turn, items: list[Item], target: Character) -> None:
    """Hand something that you carry to someone here."""
    for item in items:
        handling.give(turn.world, turn.actor, item, target)
