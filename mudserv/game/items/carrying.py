"""How much a character, a container or a floor can hold."""

from typing import Final

from mudserv.engine.content.terms import Stat
from mudserv.engine.world import STAFF, Character, Item, Mob, Refused, Room
from mudserv.game.characters.attributes import attribute
from mudserv.game.everyday import EVERYDAY

MAX_IN_ONE_PLACE: Final = 1000
"""Items on one floor or in one container; also in the hands of staff and mobs."""

_RULES: Final = EVERYDAY.carrying
_ANY_WEIGHT: Final = 100_000


def max_items(character: Character) -> int:
    if isinstance(character, Mob) or character.rights & STAFF:
        return MAX_IN_ONE_PLACE
    deftness = attribute(character, Stat.DEXTERITY) * _RULES.items_per_dexterity
    return _RULES.items + character.level * _RULES.items_per_level + deftness


def max_weight(character: Character) -> int:
    if character.rights & STAFF:
        return _ANY_WEIGHT
    brawn = attribute(character, Stat.STRENGTH) * _RULES.pounds_per_strength
    return _RULES.pounds + character.level * _RULES.pounds_per_level + brawn


def heaviest_weapon(character: Character) -> int:
    return attribute(character, Stat.STRENGTH) * _RULES.weapon_pounds_per_strength


def burden(character: Character, count: int, weight: float) -> str:
    """Which limit so much more would pass: "many", "heavy", or none."""
    if len(character.items) + count > max_items(character):
        return "many"
    return "heavy" if weight and character.load + weight > max_weight(character) else ""


def _burden_of(character: Character, item: Item) -> str:
    return burden(character, 1, 0 if item.root is character else item.weight)


def can_carry(character: Character, item: Item) -> bool:
    return not _burden_of(character, item)


def check_can_carry(character: Character, item: Item) -> None:
    """The refusal is worded for the carrier."""
    match _burden_of(character, item):
        case "many":
            raise Refused("You cannot carry any more things.")
        case "heavy":
            raise Refused("{item} is more weight than you can carry.", item=item)


def check_space(place: Room | Item) -> None:
    if len(place.items) >= MAX_IN_ONE_PLACE:
        raise Refused("{place} has no room for anything more.", place=place)
