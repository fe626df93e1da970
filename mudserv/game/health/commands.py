"""Eating and drinking."""

from mudserv.engine.content.terms import ItemKind, Position
from mudserv.engine.dispatch import Turn, commands_under
from mudserv.engine.world import Character, Item, Refused
from mudserv.game.characters.vitals import lag
from mudserv.game.health import appetite

command = commands_under("food")


@command("eat <item:carried>", position=Position.RESTING)
def eat(turn: Turn, item: Item) -> None:
    """Eat some food, or swallow a pill. See also <command>help hunger</>."""
    if item.proto.kind == ItemKind.PILL:
        lag(turn.world, turn.actor, 1)
    elif turn.actor.opponent is not None:
        raise Refused("Not in the middle of a fight!")
    appetite.eat(turn.world, turn.actor, item)


def _fountain(actor: Character) -> Item:
    for item in actor.room.items:
        if item.proto.kind == ItemKind.FOUNTAIN and actor.can_see(item):
            return item
    raise Refused("There is no fountain here.")


def _something_to_drink(actor: Character) -> Item:
    for item in (*actor.room.items, *actor.items):
        if (held := item.proto.drink) and (held.amount or held.endless) and actor.can_see(item):
            return item
    raise Refused("You see nothing here to drink.")


@command("drink [from] [<item:within_reach>]", aliases=("dr", "sip"), position=Position.RESTING)
def drink(turn: Turn, item: Item | None = None) -> None:
    """Drink from something that you carry, or from a fountain."""
    appetite.drink(turn.world, turn.actor, item or _something_to_drink(turn.actor))


@command("fill <vessel:carried> [from|at] [<source:within_reach>]", position=Position.RESTING)
def fill(turn: Turn, vessel: Item, source: Item | None = None) -> None:
    """Fill a drink container from a fountain."""
    if source is None or source is vessel:
        source = _fountain(turn.actor)
    appetite.pour(turn.world, turn.actor, source, vessel)


@command(
    "pour [out] <source:carried> [out|in|into] [<vessel:carried>]",
    aliases=("empty",),
    position=Position.RESTING,
)
def pour(turn: Turn, source: Item, vessel: Item | None = None) -> None:
    """Empty a drink container, on the ground or into another."""
    if vessel is None or vessel is source:
        appetite.pour_out(turn.world, turn.actor, source)
    else:
        appetite.pour(turn.world, turn.actor, source, vessel)
