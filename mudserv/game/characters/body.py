"""A character's age and build, which only some rules and scripts ask about."""

from typing import Final

from mudserv.engine.content.terms import Stat
from mudserv.engine.world import Character, Player, World

_FIRST_AGE: Final = 17
_YEAR_SECONDS: Final = 75 * 24 * 35 * 17
"""Diku's year, of 17 months of 35 days, whatever the game's calendar."""
_USUAL_POUNDS: Final = 150


def age_of(world: World, character: Character) -> int:
    lived = world.date() - character.created_at if isinstance(character, Player) else 0
    return _FIRST_AGE + int(max(0, lived) // _YEAR_SECONDS) + character.stat(Stat.AGE)


def weight_of(character: Character) -> int:
    """In pounds, without what they carry."""
    unweighed = not character.base.get(Stat.BODY_WEIGHT)
    return character.stat(Stat.BODY_WEIGHT) + _USUAL_POUNDS * unweighed
