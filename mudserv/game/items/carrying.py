"""How much a character, a container or a floor can hold."""

from typing import Final

from mudserv.engine.world import STAFF, Character, Item, Mob, Refused, Room, World
from mudserv.game.ruleset import formulas

MAX_IN_ONE_PLACE: Final = 1000
"""Items on one floor or in one container; also in the hands of staff and mobs."""

_ANY_WEIGHT: Final = 100_000


def max_items(world: World, character: Character) -> int:
    if isinstance(character, Mob) or character.rights & STAFF:
        return MAX_IN_ONE_PLACE
    return formulas(world).max_items(character)


def max_weight(world: World, character: Character) -> int:
    return _ANY_WEIGHT if character.rights & STAFF else formulas(world).max_weight(character)


def burden(world: World, character: Character, count: int, weight: float) -> str:
    """Which limit so much more would pass: "many", "heavy", or none."""
    if len(character.items) + count > max_items(world, character):
        return "many"
    return "heavy" if weight and character.load + weight > max_weight(world, character) else ""


def _burden_of(world: World, character: Character, item: Item) -> str:
    return burden(world, character, 1, 0 if item.root is character else item.weight)


def can_carry(world: World, character: Character, item: Item) -> bool:
    return not _burden_of(world, character, item)


def check_can_carry(world: World, character: Character, item: Item) -> None:
    """The refusal is worded for the carrier."""
    match _burden_of(world, character, item):
        case "many":
            raise Refused("You cannot carry any more things.")
        case "heavy":
            raise Refused("{item} is more weight than you can carry.", item=item)


def check_space(place: Room | Item) -> None:
    if len(place.items) >= MAX_IN_ONE_PLACE:
        raise Refused("{place} has no room for anything more.", place=place)
