"""Makes mobs and items from their prototypes."""

from typing import Any

import msgspec

from mudserv.engine.content import dice
from mudserv.engine.content.prototypes import ItemProto, MobProto
from mudserv.engine.content.terms import Sex, Slot, Stat
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.text import markup
from mudserv.engine.world import Event, Holder, Item, Mob, Room, World
from mudserv.engine.world.world import MADE_IN_PLAY
from mudserv.game.ruleset import formulas

Sketch = dict[str, Any]
"""An item that belongs to no zone, written as in a zone file but without an id."""


@dataclass(slots=True)
class MobSpawned(Event):
    mob: Mob


@dataclass(slots=True)
class ItemSpawned(Event):
    item: Item


def spawn_mob(world: World, proto: MobProto, room: Room) -> Mob:
    rng = world.rng
    base = formulas(world).mob_stats(proto)
    mob = Mob(
        id=world.new_id(),
        name=markup.strip(proto.name),
        proto=proto,
        room=room,
        home=room,
        level=proto.level,
        sex=rng.choice((Sex.MALE, Sex.FEMALE)) if proto.sex == Sex.EITHER else proto.sex,
        alignment=proto.alignment,
        position=proto.position,
        health=base[Stat.HEALTH],
        mana=base.get(Stat.MANA, 0),
        moves=base.get(Stat.MOVES, 0),
        gold=max(0, dice.roll(proto.gold, rng)),
        base=base,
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


def sketched(sketch: Sketch) -> ItemProto:
    return msgspec.convert({"id": 0} | sketch, ItemProto)


def spawn_sketch(world: World, sketch: Sketch, to: Holder, slot: Slot | None = None) -> Item:
    proto = sketched(sketch)
    fields = {name: getattr(proto, name) for name in sketch}
    return spawn_item(world, MADE_IN_PLAY, to, slot, **fields)
