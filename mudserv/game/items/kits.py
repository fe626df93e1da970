"""What a new character starts with: the world's own items, or a kit from `kits.toml`."""

from typing import Final

from mudserv.engine.content.fields import Count, Record
from mudserv.engine.world import Player, World
from mudserv.engine.world.tables import Table
from mudserv.game.spawning import Sketch, sketched, spawn_item, spawn_sketch


class _Kits(Record, frozen=True, kw_only=True):
    coins: Count = 0
    everyone: tuple[Sketch, ...] = ()
    classes: dict[str, tuple[Sketch, ...]] = {}


kit_table: Final = Table("kits", _Kits)


def kit_of(world: World, player: Player) -> tuple[Sketch, ...]:
    if not world.catalog.manifest.class_kits:
        return ()
    kits = kit_table(world)
    return (*kits.everyone, *kits.classes.get(player.class_name, ()))


def outfit(world: World, player: Player) -> None:
    manifest = world.catalog.manifest
    for item_id in manifest.starting_items:
        if proto := world.catalog.items.get(item_id):
            spawn_item(world, proto, player)
    if manifest.class_kits:
        world.pay(kit_table(world).coins, payer=None, payee=player)
        for sketch in kit_of(world, player):
            spawn_sketch(world, sketch, player, next(iter(sketched(sketch).slots), None))
