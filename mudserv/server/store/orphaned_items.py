"""Players' items that a mob or a chest had when the server stopped.

Mobs and chests are not saved, but made anew by resets. So such an item comes back on the floor,
and is handed to its keeper once the resets have run. If there is none, it stays there.
"""

from mudserv.engine.world import Holder, Item, Room, Started, World, reaction
from mudserv.game.items.litter import leave_lying
from mudserv.server.store.rows import Keeper


class OrphanedItems:
    def __init__(self, world: World) -> None:
        self.waiting: list[tuple[Item, Keeper]] = []


@reaction(Started)
def return_strays(world: World, event: Started) -> None:
    """Runs after the game's own reactions, which stock the world."""
    waiting = world.part(OrphanedItems).waiting
    for item, keeper in waiting:
        if not item.present:
            continue
        if holder := _find(world, keeper, item.room):
            world.move(item, to=holder)
        else:
            leave_lying(world, item)
    waiting.clear()


def _find(world: World, keeper: Keeper, room: Room) -> Holder | None:
    if keeper.mob is not None:
        return next((mob for mob in world.mobs_of[keeper.mob] if mob.home is room), None)
    # One that is durable is some player's own bag.
    chests = (item for item in room.items if item.proto.id == keeper.container and not item.durable)
    return next((chest for chest in chests if chest.proto.container), None)
