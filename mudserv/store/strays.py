"""Players' items that a mob or a chest had when the server stopped.

Mobs and chests are not saved, but made anew by resets. So such an item comes back on the floor,
and is handed to its keeper when the area wakes. If there is none, it stays where it can be found.
"""

from collections import defaultdict

from mudserv.store.rows import Keeper
from mudserv.world import Area, AreaWoke, Holder, Item, Room, World, reaction


class Strays:
    def __init__(self, world: World) -> None:
        self.waiting: dict[Area, list[tuple[Item, Keeper]]] = defaultdict(list)

    def add(self, item: Item, keeper: Keeper) -> None:
        self.waiting[item.room.area].append((item, keeper))


@reaction(AreaWoke)
def return_strays(world: World, event: AreaWoke) -> None:
    """Runs after the game's own reactions, which reset the area."""
    world.ledger.commit_to()
    for item, keeper in world.part(Strays).waiting.pop(event.area, ()):
        if item.present and isinstance(item.holder, Room):
            holder = _find(world, keeper, item.holder)
            if holder is not None:
                world.move(item, to=holder)


def _find(world: World, keeper: Keeper, room: Room) -> Holder | None:
    if keeper.mob is not None:
        return next((mob for mob in world.mobs_of[keeper.mob] if mob.home is room), None)
    # One that is durable is some player's own bag.
    chests = (item for item in room.items if item.proto.id == keeper.container and not item.durable)
    return next((chest for chest in chests if chest.proto.container), None)
