"""Makes mobs and items from their prototypes."""

from dataclasses import dataclass
from typing import Any

from mudserv.content import dice
from mudserv.content.prototypes import ItemProto, MobProto
from mudserv.content.terms import Slot, Stat
from mudserv.text import markup
from mudserv.world import Event, Holder, Item, Mob, Room, World


@dataclass(slots=True)
class MobSpawned(Event):
    mob: Mob


@dataclass(slots=True)
class ItemSpawned(Event):
    item: Item


def spawn_mob(world: World, proto: MobProto, room: Room) -> Mob:
    health = max(1, dice.roll(proto.health, world.rng) if proto.health else 10 * proto.level)
    mob = Mob(
        id=world.new_id(),
        name=markup.strip(proto.name),
        proto=proto,
        room=room,
        home=room,
        level=proto.level,
        sex=proto.sex,
        alignment=proto.alignment,
        position=proto.position,
        health=health,
        gold=dice.roll(proto.gold, world.rng),
        base={Stat.HEALTH: health} | proto.stats,
    )
    world.add_character(mob)
    world.emit(MobSpawned(mob))
    return mob


def spawn_item(
    world: World, proto: ItemProto, to: Holder, slot: Slot | None = None, **overrides: Any
) -> Item:
    item = world.create(proto, to, slot, **overrides)
    world.emit(ItemSpawned(item))
    return item
