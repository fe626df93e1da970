"""Effects that undo other magic, or see through it."""

from typing import Final

from msgspec.structs import replace

from mudserv.engine.content.terms import Condition, ItemFlag
from mudserv.engine.dispatch import Dispatcher
from mudserv.engine.world import Affect, Character, Item, Mob, echo
from mudserv.game.characters.affects import (
    apply_affect,
    remove_affect,
    remove_condition,
    seconds_left,
)
from mudserv.game.characters.pvp import between_players, check_imposition, killing_allowed
from mudserv.game.health.ailments import CURSES, uncurse
from mudserv.game.magic.book import Book
from mudserv.game.magic.effect import Casting, EffectSettings, effect
from mudserv.game.magic.effects.marking import mark_on, unmark
from mudserv.game.scales import reading
from mudserv.rules.rom.rolls import percent, within

_INNATE: Final = {
    "sanctuary": Condition.SANCTUARY,
    "haste": Condition.HASTE,
    "protection evil": Condition.PROTECT_EVIL,
    "protection good": Condition.PROTECT_GOOD,
}
"""The conditions of a mob's own that count as lasting spells of its level."""
_NO_MAGIC: Final = ("poison", "plague", "fire breath")
_LASTING_EDGE: Final = 5
_VEILS: Final = frozenset({Condition.INVISIBLE, Condition.HIDDEN, Condition.SNEAKING})
_AURAS: Final = (
    (701, "shines with goodness"),
    (351, "is good"),
    (101, "leans toward good"),
    (-99, "leans neither way"),
    (-349, "leans toward evil"),
    (-699, "is evil"),
    (-1000, "reeks of evil"),
)


def _prevails(casting: Casting, against: int) -> bool:
    return percent(casting.world) >= within(5, 50 + 5 * (against - casting.level), 95)


def _suppress(casting: Casting, mob: Mob, conditions: frozenset[Condition]) -> None:
    earlier = mob.affects["dispelled"].suppresses if "dispelled" in mob.affects else frozenset()
    dispelled = Affect(name="dispelled", suppresses=earlier | conditions)
    apply_affect(casting.world, mob, dispelled, None)


def _undo(casting: Casting, name: str) -> bool:
    """A spell that holds is left a level weaker."""
    world, bearer = casting.world, casting.subject
    if affect := bearer.affects.get(name):
        lasting = seconds_left(world, bearer, name) is None
        if undone := _prevails(casting, affect.level + _LASTING_EDGE * lasting):
            remove_affect(world, bearer, name)
        else:
            bearer.affects[name] = replace(affect, level=affect.level - 1)
        return undone
    if not isinstance(bearer, Mob) or _INNATE.get(name) not in bearer.conditions:
        return False
    if undone := _prevails(casting, bearer.level + _LASTING_EDGE):
        _suppress(casting, bearer, frozenset({_INNATE[name]}))
        echo(bearer.room, "The {name} on {mob} gives way.", name=name, mob=bearer)
    return undone


class Unravelling(EffectSettings, frozen=True, kw_only=True):
    spells: tuple[str, ...] = ()
    """With none, every spell but the sicknesses."""


@effect("unravel", Unravelling)
def unravel(casting: Casting, settings: Unravelling) -> bool:
    """Each spell ends with an even chance, moved 5% by each level between it and this one."""
    names = list(settings.spells)
    if not names:
        check_imposition(casting.world, casting.caster, casting.subject)
        book = casting.world.part(Book).all
        held = dict.fromkeys((*casting.subject.affects, *_INNATE))
        names = [each for each in held if each in book and not book[each].is_skill]
        names = [each for each in names if each not in _NO_MAGIC]
    undone = [name for name in names if casting.subject.present and _undo(casting, name)]
    return bool(undone)


@effect("release", EffectSettings)
def release(casting: Casting, settings: EffectSettings) -> bool:
    """Lifts the curse from an item, or from the first of someone's that gives way."""
    target = casting.target
    items = [*target.worn, *target.items] if isinstance(target, Character) else [casting.item]
    for item in items:
        edge = 2 * (item is target)
        cursed = item.proto.flags & CURSES and _prevails(casting, item.proto.level - edge)
        if cursed and uncurse(casting.world, item):
            casting.caster.tell("The curse lifts from {item}.", item=item)
            return True
    return False


class Contesting(EffectSettings, frozen=True, kw_only=True):
    flag: ItemFlag
    spell: str
    """The spell that may have put the flag there, whose level then counts and not the item's."""


@effect("contest", Contesting)
def contest(casting: Casting, settings: Contesting) -> bool:
    item: Item = casting.item
    mark = mark_on(item, settings.spell)
    if settings.flag not in item.proto.flags or not _prevails(casting, (mark or item.proto).level):
        return False
    unmark(casting.world, item, settings.spell)
    casting.world.alter(item, flags=item.proto.flags - {settings.flag})
    return True


@effect("fog", EffectSettings)
def fog(casting: Casting, settings: EffectSettings) -> bool:
    """Shows up all who hide here and fail to save."""
    world, caster = casting.world, casting.caster
    for one in list(caster.room.characters):
        spared = one is caster or (between_players(caster, one) and not killing_allowed(world))
        if spared or _VEILS.isdisjoint(one.conditions):
            continue
        if not Casting(world, caster, casting.ability, casting.level, one).resisted():
            for veil in _VEILS:
                remove_condition(world, one, veil)
            if isinstance(one, Mob):
                _suppress(casting, one, _VEILS)
            echo(one.room, "{one} stands revealed.", one=one)
    return True


@effect("aura", EffectSettings)
def aura(casting: Casting, settings: EffectSettings) -> bool:
    other = casting.subject
    casting.caster.tell("{other} {aura}.", other=other, aura=reading(_AURAS, other.alignment))
    return True


@effect("scan", EffectSettings)
def scan(casting: Casting, settings: EffectSettings) -> bool:
    casting.world.part(Dispatcher).perform(casting.caster, f"scan {casting.words}".strip())
    return True
