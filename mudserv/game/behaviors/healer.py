"""A mob that heals, unasked and on request."""

from typing import Final

from mudserv.engine.content.fields import Count, Record
from mudserv.engine.content.terms import Condition, Stat
from mudserv.engine.content.zone import Wording
from mudserv.engine.world import Character, Mob, Player, Refused, World, act
from mudserv.engine.world.tables import Table
from mudserv.game.behavior import behavior, first_with
from mudserv.game.behaviors.aggression import pick_player
from mudserv.game.characters import vitals
from mudserv.game.characters.affects import remove_condition
from mudserv.game.health.ailments import CURSES, uncurse
from mudserv.game.items.coins import coins
from mudserv.game.magic.book import Book
from mudserv.game.magic.casting import announce, cast_freely

_NOVICE_LEVEL: Final = 10
_FEE_PER_LEVEL: Final = 10
_CURES: Final = {
    Condition.POISONED: "cure poison",
    Condition.DISEASED: "cure disease",
    Condition.BLIND: "cure blindness",
}
_TENDS: Final = Wording(
    target="<good>{actor} tends you, and you are well again.</>", others="{actor} tends {target}."
)


class Cure(Record, frozen=True, kw_only=True):
    spell: str
    price: Count


cures: Final = Table("healers", dict[str, Cure])
"""What healers sell, spell by spell. With no entries, they give one full treatment."""


def _remedy(patient: Player) -> str | None:
    for affect in patient.affects.values():
        if cure := next((_CURES[each] for each in _CURES if each in affect.conditions), None):
            return cure
    if patient.level > _NOVICE_LEVEL or patient.opponent is not None:
        return None
    if vitals.percent_health(patient) < 100:
        return "cure light"
    return next((name for name in ("armor", "bless") if name not in patient.affects), None)


@behavior("healer")
def healer(world: World, mob: Mob) -> None:
    """Cures anyone's ailments, and heals and blesses players up to level 10. It answers `heal`."""
    patient = pick_player(world, mob, _remedy)
    if patient is not None and (remedy := world.part(Book).named(_remedy(patient) or "")):
        announce(mob, remedy, patient)
        cast_freely(world, mob, remedy.name, patient)


def free_healer(patient: Character) -> Mob:
    mob = first_with(healer, patient.room.mobs)
    if mob is None or not mob.awake or mob.opponent is not None:
        raise Refused("There is no healer here who is free to tend you.")
    return mob


def _charge(world: World, mob: Mob, patient: Character, fee: int) -> None:
    if fee > patient.gold:
        raise Refused("{mob} asks {fee} for that.", mob=mob, fee=coins(world, fee))
    if fee:
        world.pay(fee, payer=patient, payee=None)
        patient.tell("You pay {fee}.", fee=coins(world, fee))


def sell_cure(world: World, patient: Character, cure: Cure) -> None:
    mob, spell = free_healer(patient), world.part(Book).named(cure.spell)
    if spell is None:
        raise Refused("{mob} does not know that spell.", mob=mob)
    _charge(world, mob, patient, cure.price)
    vitals.lag(world, patient, 1)
    announce(mob, spell, patient)
    cast_freely(world, mob, spell.name, patient)


def tend(world: World, patient: Character) -> None:
    """A healer's full treatment, on request. It is free up to level 10."""
    mob = free_healer(patient)
    ailments = [*_CURES, Condition.CURSED]
    ailing = any(each.conditions.intersection(ailments) for each in patient.affects.values())
    cursed = [item for item in (*patient.worn, *patient.items) if item.proto.flags & CURSES]
    if not (ailing or cursed) and vitals.percent_health(patient) == 100:
        raise Refused("{mob} can find nothing wrong with you.", mob=mob)
    fee = 0 if patient.level <= _NOVICE_LEVEL else _FEE_PER_LEVEL * patient.level
    _charge(world, mob, patient, fee)
    act(_TENDS, mob, patient)
    for each in ailments:
        remove_condition(world, patient, each)
    for item in cursed:
        uncurse(world, item)
    vitals.adjust(world, patient, health=patient.stat(Stat.HEALTH))
