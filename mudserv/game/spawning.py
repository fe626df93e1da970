"""Makes mobs and items from their prototypes."""

from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any

import msgspec

from mudserv.engine.content import dice
from mudserv.engine.content.prototypes import ItemProto, MobProto
from mudserv.engine.content.terms import Sex, Slot, Stat
from mudserv.engine.text import markup
from mudserv.engine.world import Event, Holder, Item, Mob, Room, World
from mudserv.engine.world.world import MADE_IN_PLAY
from mudserv.game.characters.attributes import ATTRIBUTES, AVERAGE
from mudserv.game.tuning import tuning

Sketch = dict[str, Any]
"""An item that belongs to no zone, written as in a zone file but without an id."""


@dataclass(slots=True)
class MobSpawned(Event):
    mob: Mob


@dataclass(slots=True)
class ItemSpawned(Event):
    item: Item


@lru_cache(maxsize=256)
def _ordinary(level: int) -> dict[Stat, int]:
    rules = tuning().mobs
    return dict.fromkeys(ATTRIBUTES, AVERAGE) | {
        Stat.HEALTH: round(rules.health.at(level)),
        Stat.MANA: 100 + 10 * level,
        Stat.MOVES: 100 + 10 * level,
        Stat.ARMOR: round(rules.armor.at(level)),
        Stat.HITROLL: round(rules.hitroll.at(level)),
    }


def base_stats(proto: MobProto, rng: Random) -> dict[Stat, int]:
    base = _ordinary(proto.level) | proto.stats
    if proto.health is not None:
        base[Stat.HEALTH] = max(1, dice.roll(proto.health, rng))
    if proto.armor is not None:
        base[Stat.ARMOR] = proto.armor
    if proto.hitroll is not None:
        base[Stat.HITROLL] = proto.hitroll
    return base


def spawn_mob(world: World, proto: MobProto, room: Room) -> Mob:
    rng = world.rng
    base = base_stats(proto, rng)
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
        mana=base[Stat.MANA],
        moves=base[Stat.MOVES],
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
