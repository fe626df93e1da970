"""Spells that lie on an item, for a while or for good."""

from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from mudserv.engine.content.terms import DamageType, ItemFlag, Stat
from mudserv.engine.world import Character, Facet, Item, World, timer
from mudserv.game.magic.effect import Casting, EffectSettings, effect
from mudserv.game.magic.effects.body import Lasting, set_poisoned
from mudserv.game.magic.expressions import Expression


class Mark(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a spell has added to an item, and takes away again when it ends."""

    level: int = 1
    flags: frozenset[ItemFlag] = frozenset()
    modifiers: dict[Stat, int] = {}
    brands: tuple[DamageType, ...] = ()


class Marks(Facet):
    key: ClassVar[str] = "marks"

    by_spell: dict[str, Mark] = {}


def mark_on(item: Item, name: str) -> Mark | None:
    return item.facet(Marks).by_spell.get(name) if item.has(Marks) else None


def _change(world: World, item: Item, mark: Mark, sign: int) -> None:
    proto = item.proto
    modifiers = dict(proto.modifiers)
    for stat, change in mark.modifiers.items():
        modifiers[stat] = modifiers.get(stat, 0) + sign * change
    flags = proto.flags | mark.flags if sign > 0 else proto.flags - mark.flags
    world.alter(item, flags=flags, modifiers={stat: n for stat, n in modifiers.items() if n})
    if mark.brands and proto.weapon:
        others = tuple(each for each in proto.weapon.brands if each not in mark.brands)
        world.alter(item, weapon=replace(proto.weapon, brands=others + mark.brands * (sign > 0)))


def mark_item(world: World, item: Item, name: str, mark: Mark, seconds: float | None) -> None:
    """Replaces any mark of that name."""
    unmark(world, item, name)
    _change(world, item, mark, 1)
    item.facet(Marks).by_spell[name] = mark
    if seconds is not None:
        world.timers.start(fade, item, seconds, name)


def unmark(world: World, item: Item, name: str) -> None:
    if mark := mark_on(item, name):
        _change(world, item, mark, -1)
        del item.facet(Marks).by_spell[name]
        world.timers.cancel(fade, item, name)


@timer("mark", stored=True)
def fade(world: World, item: Item, name: str) -> None:
    world.tracker.commit_to()
    unmark(world, item, name)
    if isinstance(item.holder, Character):
        item.holder.tell("<dim>The {name} fades from {item}.</>", name=name, item=item)


class Marking(Lasting, frozen=True, kw_only=True):
    flags: frozenset[ItemFlag] = frozenset()
    modifiers: dict[Stat, int] = {}
    brands: tuple[DamageType, ...] = ()
    strength: Expression = "level"

    def expressions(self) -> list[Expression | None]:
        return [*super().expressions(), self.strength]


@effect("mark", Marking)
def mark(casting: Casting, settings: Marking) -> bool:
    """It does nothing to an item that has one of those flags or brands already."""
    item = casting.item
    branded = item.proto.weapon and set(settings.brands) & set(item.proto.weapon.brands)
    if branded or settings.flags & item.proto.flags:
        return False
    new = Mark(
        level=int(casting.value(settings.strength)),
        flags=settings.flags,
        modifiers=settings.modifiers,
        brands=settings.brands,
    )
    mark_item(casting.world, item, casting.ability.name, new, settings.seconds(casting))
    return True


@effect("taint", EffectSettings)
def taint(casting: Casting, settings: EffectSettings) -> bool:
    """Poisons food or drink."""
    return set_poisoned(casting.world, casting.item, True)
