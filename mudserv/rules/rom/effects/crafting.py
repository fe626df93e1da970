"""Effects on items, most of which can go wrong."""

from typing import Final

from msgspec.structs import replace

from mudserv.engine.content.terms import DamageType, ItemFlag, ItemKind, Stat
from mudserv.engine.world import Item, Refused
from mudserv.game.items.litter import spill_and_destroy
from mudserv.game.magic.devices import CHARGED
from mudserv.game.magic.effect import Casting, EffectSettings, effect
from mudserv.game.magic.effects.marking import Mark, Marking, mark_item
from mudserv.game.tuning import tuning
from mudserv.rules.rom.rolls import percent, within

_LOUD: Final = 4
"""A weapon hums with a bonus above this."""


def _tell(casting: Casting, words: str) -> bool:
    casting.caster.tell(words, item=casting.item)
    return True


def _shatter(casting: Casting) -> bool:
    _tell(casting, "<harm>{item} cannot hold the magic, and bursts.</>")
    spill_and_destroy(casting.world, casting.item)
    return True


def _own_armor(item: Item) -> int:
    return item.proto.protection.usual if item.proto.protection else 0


def _failure_percent(casting: Casting, raised: tuple[Stat, ...]) -> int:
    """What is on the item already counts against it, and a bonus by its square."""
    item, weapon = casting.item, Stat.HITROLL in raised
    bonuses = dict(item.proto.modifiers)
    bonuses[Stat.ARMOR] = bonuses.get(Stat.ARMOR, 0) - _own_armor(item)
    square, other = (2, 25) if weapon else (5, 20)
    odds = 25 + sum(square * n * n if stat in raised else other for stat, n in bonuses.items() if n)
    odds -= 3 * casting.level // 2 if weapon else casting.level
    flags = item.proto.flags
    odds -= 15 * (ItemFlag.BLESSED in flags) + 5 * (ItemFlag.GLOWING in flags)
    return within(5, odds, 95 if weapon else 85)


@effect("imbue", EffectSettings)
def imbue(casting: Casting, settings: EffectSettings) -> bool:
    """Adds one or two to a weapon's hitroll and damroll, or to armor, and one to its level."""
    world, item = casting.world, casting.item
    proto, weapon = item.proto, item.proto.kind == ItemKind.WEAPON
    raised = (Stat.HITROLL, Stat.DAMROLL) if weapon else (Stat.ARMOR,)
    odds, roll = _failure_percent(casting, raised), percent(world)
    if roll < odds // 5:
        return _shatter(casting)
    if roll < odds // (2 if weapon else 3):
        plain = {Stat.ARMOR: own} if (own := _own_armor(item)) else {}
        world.alter(
            item, modifiers=plain, flags=frozenset(), conditions=frozenset(), resistances={}
        )
        return _tell(casting, "<harm>{item} flares, and all the magic goes out of it.</>")
    if roll <= odds:
        return False
    great = roll > (100 if weapon else 90) - casting.level // 5
    stats = proto.modifiers | {stat: proto.modifiers.get(stat, 0) + 1 + great for stat in raised}
    loud = weapon and max(stats[stat] for stat in raised) > _LOUD
    flags = {ItemFlag.MAGIC, *[ItemFlag.GLOWING] * great, *[ItemFlag.HUMMING] * loud}
    level = max(proto.level, min(proto.level + 1, tuning(world).progress.top_level - 1))
    world.alter(item, modifiers=stats, flags=proto.flags | flags, level=level)
    return _tell(casting, "<magic>{item} blazes!</>" if great else "<magic>{item} glimmers.</>")


@effect("refill", EffectSettings)
def refill(casting: Casting, settings: EffectSettings) -> bool:
    """It works once on each wand or staff, which from then on has no maximum."""
    item, level = casting.item, casting.level
    magic = item.proto.magic
    if item.proto.kind not in CHARGED or magic is None:
        raise Refused("Only a wand or a staff can be recharged.")
    if not magic.max_charges or magic.level >= 3 * level // 2:
        raise Refused("{item} is beyond your recharging.", item=item)
    spent, roll = max(0, magic.max_charges - magic.charges), percent(casting.world)
    odds = max(level // 2, 40 + 2 * level - magic.level - spent**2)
    if roll > min(95, 3 * odds // 2) and roll > odds:
        return _shatter(casting)
    if roll > odds:
        casting.world.alter(item, magic=replace(magic, max_charges=max(1, magic.max_charges - 1)))
        return False
    gained = spent if roll < odds // 2 else min(spent, max(1, spent * roll // 100))
    casting.world.alter(item, magic=replace(magic, charges=magic.charges + gained, max_charges=0))
    return _tell(casting, "<magic>{item} hums with new power.</>")


@effect("coat", Marking)
def coat(casting: Casting, settings: Marking) -> bool:
    """Poisons a weapon that has no other edge to it."""
    item = casting.item
    weapon = item.proto.weapon
    if weapon is None or weapon.brands or weapon.sharp:
        return False
    if casting.ability.is_skill and weapon.damage_type == DamageType.BASH:
        raise Refused("Venom needs an edge or a point.")
    venom = Mark(level=int(casting.value(settings.strength)), brands=(DamageType.POISON,))
    mark_item(casting.world, item, "poison", venom, settings.seconds(casting))
    return True
