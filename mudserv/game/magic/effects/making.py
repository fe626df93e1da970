"""Effects that make things and creatures, or improve what is there."""

from collections.abc import Callable
from copy import deepcopy
from typing import Final, Literal

from msgspec.structs import replace

from mudserv.engine.content.prototypes import MobProto
from mudserv.engine.content.terms import ItemFlag, ItemKind, MobFlag, Stat
from mudserv.engine.text import markup
from mudserv.engine.world import Refused
from mudserv.engine.world.world import NO_ID
from mudserv.game.combat.corpses import carrion_among, consume
from mudserv.game.followers import pets
from mudserv.game.items.carrying import burden, check_space
from mudserv.game.items.litter import leave_lying
from mudserv.game.items.wearing import wear
from mudserv.game.magic.devices import CHARGED
from mudserv.game.magic.effect import Casting, EffectSettings, effect
from mudserv.game.magic.effects.body import Lasting, charm_of
from mudserv.game.magic.expressions import Expression
from mudserv.game.spawning import Sketch, sketched, spawn_mob, spawn_sketch

_LEVELS_PER_PLUS: Final = 12
_PREJUDICES: Final = frozenset({ItemFlag.ANTI_GOOD, ItemFlag.ANTI_NEUTRAL, ItemFlag.ANTI_EVIL})


class ItemMaking(EffectSettings, frozen=True, kw_only=True):
    item: Sketch
    figures: dict[str, Expression] = {}
    """Whole numbers of the item's that vary, by their paths, such as `food.hours`."""
    place: Literal["hands", "floor", "worn"] = "hands"

    def __post_init__(self) -> None:
        sketched(self.sketch(lambda expression: 1))

    def expressions(self) -> list[Expression | None]:
        return [*super().expressions(), *self.figures.values()]

    def sketch(self, value: Callable[[Expression], float]) -> Sketch:
        sketch = deepcopy(self.item)
        for path, expression in self.figures.items():
            part, _, name = path.rpartition(".")
            (sketch.setdefault(part, {}) if part else sketch)[name] = max(0, int(value(expression)))
        return sketch


@effect("create", ItemMaking)
def create(casting: Casting, settings: ItemMaking) -> bool:
    world, caster, sketch = casting.world, casting.caster, settings.sketch(casting.value)
    proto = sketched(sketch)
    loose = settings.place != "floor" and ItemFlag.FIXED not in proto.flags
    in_hand = loose and not burden(world, caster, 1, proto.weight)
    if not in_hand:
        check_space(caster.room)
    made = spawn_sketch(world, sketch, caster if in_hand else caster.room)
    caster.tell(
        "{item} takes shape {where}.", item=made, where="in your hands" if in_hand else "here"
    )
    leave_lying(world, made)
    if in_hand and settings.place == "worn":
        wear(world, caster, made)
    return True


class Conjuring(Lasting, frozen=True, kw_only=True):
    name: str
    """`{caster}` stands for the caster's name."""
    keywords: str
    strength: float
    """Its level, as a part of the spell's."""
    from_corpse: bool = False


@effect("conjure", Conjuring)
def conjure(casting: Casting, settings: Conjuring) -> bool:
    world, caster = casting.world, casting.caster
    pets.check_room_for_pet(world, caster)
    if settings.from_corpse:
        corpse = carrion_among(caster.room.items)
        if corpse is None:
            raise Refused("That needs the corpse of a creature.")
        consume(world, corpse, spill=True)
    proto = MobProto(
        id=NO_ID,
        name=settings.name.format(caster=markup.escape(caster.name)),
        keywords=settings.keywords,
        level=max(1, round(casting.level * settings.strength)),
        flags=frozenset({MobFlag.UNDEAD} if settings.from_corpse else ()),
    )
    servant = spawn_mob(world, proto, caster.room)
    pets.indenture(servant)
    pets.bind(world, caster, servant, charm_of(casting), settings.seconds(casting))
    return True


class Enchanting(EffectSettings, frozen=True, kw_only=True):
    kind: ItemKind
    modifiers: dict[Stat, int]
    """Added once, and once more for every twelve levels."""


@effect("enchant", Enchanting)
def enchant(casting: Casting, settings: Enchanting) -> bool:
    item = casting.item
    if item.proto.kind != settings.kind or ItemFlag.MAGIC in item.proto.flags:
        raise Refused("That takes a {kind} with no magic in it yet.", kind=settings.kind)
    modifiers = dict(item.proto.modifiers)
    for stat, step in settings.modifiers.items():
        modifiers[stat] = modifiers.get(stat, 0) + step * (1 + casting.level // _LEVELS_PER_PLUS)
    casting.world.alter(item, modifiers=modifiers, flags=item.proto.flags | {ItemFlag.MAGIC})
    return True


@effect("unalign", EffectSettings)
def unalign(casting: Casting, settings: EffectSettings) -> bool:
    flags = casting.item.proto.flags
    if barred := bool(flags & _PREJUDICES):
        casting.world.alter(casting.item, flags=flags - _PREJUDICES)
    return barred


@effect("recharge", EffectSettings)
def recharge(casting: Casting, settings: EffectSettings) -> bool:
    """It holds one charge fewer each time."""
    item = casting.item
    magic = item.proto.magic
    if item.proto.kind not in CHARGED or magic is None:
        raise Refused("Only a wand or a staff can be recharged.")
    most = magic.max_charges - 1
    if most <= magic.charges or magic.level > casting.level:
        return False
    casting.world.alter(item, magic=replace(magic, charges=most, max_charges=most))
    return True


class Filling(EffectSettings, frozen=True, kw_only=True):
    most: Expression | None = None
    """Measures of water. Without it, the vessel is filled."""

    def expressions(self) -> list[Expression | None]:
        return [*super().expressions(), self.most]


@effect("fill", Filling)
def fill(casting: Casting, settings: Filling) -> bool:
    item = casting.item
    drink = item.proto.drink
    if drink is None or (drink.amount and drink.liquid != "water"):
        raise Refused("That takes an empty vessel, or one with water in it.")
    more = drink.capacity if settings.most is None else int(casting.value(settings.most))
    amount = min(drink.capacity, drink.amount + max(0, more))
    casting.world.alter(item, drink=replace(drink, liquid="water", amount=amount, poisoned=False))
    return True
