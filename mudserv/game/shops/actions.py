"""What a shop here would do."""

from collections.abc import Iterator
from contextlib import suppress

from mudserv.engine.dispatch import Turn
from mudserv.engine.world import Item, Refused
from mudserv.game.clients.actions import Action, Priority, action_on, moment_actions, thing_actions
from mudserv.game.shops.services import pets_for_sale
from mudserv.game.shops.trade import Counter, counters


def _serving(turn: Turn) -> list[Counter]:
    with suppress(Refused):
        return counters(turn.world, turn.actor)
    return []


def _would_buy(counter: Counter, item: Item) -> bool:
    with suppress(Refused):
        return counter.offer(item) > 0
    return False


@thing_actions(Item)
def selling(turn: Turn, item: Item) -> Iterator[Action]:
    if item in turn.actor.items and any(_would_buy(each, item) for each in _serving(turn)):
        yield action_on(turn, "value", item, Priority.LIKELY)
        yield action_on(turn, "sell", item, Priority.LIKELY)


@moment_actions
def shopping(turn: Turn) -> Iterator[Action]:
    if _serving(turn) or pets_for_sale(turn.world, turn.actor.room):
        yield Action("Wares", "", "list", Priority.LIKELY)
