"""How much a character, a container or a floor can hold."""

from typing import Final

from mudserv.engine.world import STAFF, Character, Item, Mob, Refused, Room, World
from mudserv.engine.world.world import player_behind
from mudserv.game.ruleset import formulas

MAX_IN_ONE_PLACE: Final = 1000
"""Items on one floor or in one container; also in the hands of staff and mobs."""
MAX_BELONGINGS: Final = 2000
"""Items that a player and their pets have, with all that is inside those. A login loads them."""

_ANY_WEIGHT: Final = 100_000


def max_items(world: World, character: Character) -> int:
    if isinstance(character, Mob) or character.rights & STAFF:
        return MAX_IN_ONE_PLACE
    return formulas(world).max_items(character)


def max_weight(world: World, character: Character) -> int:
    return _ANY_WEIGHT if character.rights & STAFF else formulas(world).max_weight(character)


def burden(
    world: World, character: Character, count: int, weight: float, *, inside: int = 0
) -> str:
    """Which limit so much more would pass: "many", "heavy", or none.

    `inside` is the number of items within those `count`, or -`count` for what is theirs already.
    """
    if len(character.items) + count > max_items(world, character):
        return "many"
    if count + inside and (owner := player_behind(character)):
        held = owner.held + sum(pet.held for pet in owner.pets)
        if held + count + inside > MAX_BELONGINGS:
            return "many"
    return "heavy" if weight and character.load + weight > max_weight(world, character) else ""


def _burden_of(world: World, character: Character, item: Item) -> str:
    root = item.root
    inside = -1 if player_behind(root) is player_behind(character) else item.held
    return burden(world, character, 1, 0 if root is character else item.weight, inside=inside)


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
