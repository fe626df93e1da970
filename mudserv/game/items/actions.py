"""What can be done with an item, by where it is and what it is."""

from collections.abc import Iterator
from typing import Final

from mudserv.engine.content.terms import ItemFlag, ItemKind, Slot
from mudserv.engine.dispatch import Turn
from mudserv.engine.world import Item
from mudserv.game.clients.actions import (
    Action,
    Priority,
    action_on,
    actions_with,
    moment_actions,
    thing_actions,
)
from mudserv.game.items.handling import holds_things, is_shut
from mudserv.game.items.wearing import slots_for
from mudserv.game.targets import lying, reachable

_PUTTING_ON: Final = {Slot.WIELD: "wield", Slot.HOLD: "hold", Slot.LIGHT: "hold"}


def _is_open(item: Item) -> bool:
    return holds_things(item) and not is_shut(item)


@thing_actions(Item, "drop", "put", "give", "donate")
def handling(turn: Turn, item: Item) -> Iterator[Action]:
    actor, corpse = turn.actor, item.proto.kind == ItemKind.CORPSE
    if item.holder is not actor and not corpse and ItemFlag.FIXED not in item.proto.flags:
        yield action_on(turn, "get", item, Priority.FIRST)
    if _is_open(item) and item.items:
        yield action_on(turn, "get all from", item, Priority.FIRST if corpse else Priority.USUAL)
    if corpse and item.holder is not actor:
        yield action_on(turn, "sacrifice", item, Priority.UNLIKELY)
    if item in actor.items:
        bags = (each for each in reachable(actor) if each.proto.container and _is_open(each))
        yield from actions_with(turn, "put", item, "in", (bag for bag in bags if bag is not item))
        others = (one for one in actor.room.characters if one is not actor)
        yield from actions_with(turn, "give", item, "to", others)
        yield action_on(turn, "drop", item, Priority.UNLIKELY)


@thing_actions(Item, "wield", "hold", "compare")
def equipping(turn: Turn, item: Item) -> Iterator[Action]:
    if item in turn.actor.worn:
        yield action_on(turn, "remove", item, Priority.FIRST)
    elif item in turn.actor.items and (slots := slots_for(item)):
        yield action_on(turn, _PUTTING_ON.get(slots[0], "wear"), item, Priority.FIRST)
        rivals = (worn for worn in turn.actor.worn if worn.slot == slots[0])
        yield from actions_with(turn, "compare", item, "with", rivals)


@moment_actions
def looting(turn: Turn) -> Iterator[Action]:
    actor = turn.actor
    for item in lying(actor.room) if actor.opponent is None else ():
        if item.proto.kind == ItemKind.CORPSE and item.items and actor.can_see(item):
            yield action_on(turn, "loot", item, Priority.FIRST)
            return
