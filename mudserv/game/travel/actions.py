"""What can be opened, locked and entered."""

from collections.abc import Iterator

from mudserv.engine.content.terms import DoorState
from mudserv.engine.dispatch import Turn
from mudserv.engine.world import Item
from mudserv.game.characters.skills import proficiency
from mudserv.game.clients.actions import Action, Priority, action_on, thing_actions
from mudserv.game.rooms.doors import door_of


@thing_actions(Item)
def opening(turn: Turn, item: Item) -> Iterator[Action]:
    if item.proto.portal:
        yield action_on(turn, "enter", item, Priority.FIRST)
    if (door := door_of(turn.actor.room, item)) is None:
        return
    if door.state == DoorState.OPEN:
        yield action_on(turn, "close", item)
        return
    # A locked lid looks merely closed, so both get the same choices.
    yield action_on(turn, "open", item, Priority.FIRST)
    if door.key is not None:
        yield from (action_on(turn, verb, item) for verb in ("unlock", "lock"))
        if proficiency(turn.world, turn.actor, "pick lock"):
            yield action_on(turn, "pick", item)
