"""The world in which `crashes` plays: a hall, and off it a market and a pit for each pair."""

from pathlib import Path

from mudserv.engine.content.folder import save_world
from mudserv.engine.content.prototypes import Container, Exit, ItemProto, MobProto, RoomProto
from mudserv.engine.content.resets import LoadMob
from mudserv.engine.content.terms import Direction, ItemKind, MobFlag, RoomFlag
from mudserv.engine.content.zone import Manifest, Shop, Trade, WorldSource, Zone

PAIRS = (("Ada", "Abe"), ("Bea", "Ben"), ("Cat", "Cal"), ("Dot", "Dan"))
GOODS = ("opal", "ruby", "jade", "onyx", "bag")

_WAYS = (Direction.NORTH, Direction.EAST, Direction.SOUTH, Direction.WEST)


def write_world(folder: Path) -> tuple[Direction, ...]:
    """Returns each pair's way from the hall."""
    *gems, bag = (
        ItemProto(id=number, name=f"one {word}", keywords=word, kind=ItemKind.TREASURE, cost=100)
        for number, word in enumerate(GOODS, 1)
    )
    bag = ItemProto(
        id=bag.id,
        name=bag.name,
        keywords=bag.keywords,
        kind=ItemKind.CONTAINER,
        container=Container(capacity=50),
    )
    markets = {way: 100 * number for number, way in enumerate(_WAYS, 1)}
    hall = RoomProto(id=1, name="Hall", exits={way: Exit(to=to) for way, to in markets.items()})
    zones = (Zone(id=1, name="Hall", rooms=(hall,), items=(*gems, bag)),)
    manifest = Manifest(start_room=1, starting_items=tuple(item.id for item in (*gems, bag)))
    save_world(
        WorldSource(manifest=manifest, zones=(*zones, *map(_market, markets.values()))), folder
    )
    return _WAYS


def _market(number: int) -> Zone:
    market = RoomProto(
        id=number, name="Market", exits={Direction.DOWN: Exit(to=number + 1)}, behaviors=("bank",)
    )
    pit = RoomProto(id=number + 1, name="Pit", flags=frozenset({RoomFlag.DEATH_TRAP}))
    dealer = MobProto(
        id=number, name="the dealer", keywords="dealer", flags=frozenset({MobFlag.SENTINEL})
    )
    shop = Shop(
        id=number, keeper=number, products=(1,), buys=(Trade(kind=ItemKind.TREASURE),), markup=0.6
    )
    return Zone(
        id=number,
        name="Market",
        recall_room=number,
        resets=(LoadMob(mob=number, room=number),),
        rooms=(market, pit),
        mobs=(dealer,),
        shops=(shop,),
    )
