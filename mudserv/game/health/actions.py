"""What can be eaten, drunk, filled and emptied."""

from collections.abc import Iterator

from mudserv.engine.content.terms import ItemKind
from mudserv.engine.dispatch import Turn
from mudserv.engine.world import Item
from mudserv.game.clients.actions import Action, Priority, action_on, actions_with, thing_actions


@thing_actions(Item, "eat", "drink", "fill", "pour")
def consuming(turn: Turn, item: Item) -> Iterator[Action]:
    carried = item in turn.actor.items
    if carried and item.proto.kind in (ItemKind.FOOD, ItemKind.PILL):
        yield action_on(turn, "eat", item, Priority.FIRST)
    if item.proto.drink:
        yield action_on(turn, "drink", item, Priority.FIRST)
    if item.proto.drink and carried:
        fountains = (one for one in turn.actor.room.items if one.proto.kind == ItemKind.FOUNTAIN)
        yield from actions_with(turn, "fill", item, "from", fountains)
        yield action_on(turn, "pour out", item, Priority.UNLIKELY)
