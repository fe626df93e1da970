"""What follows from a character's attributes and alignment."""

from typing import Final, Literal

from mudserv.engine.content.terms import Condition, Stat
from mudserv.engine.world import Character

AVERAGE: Final = 12
MAX_ALIGNMENT: Final = 1000

Leaning = Literal["good", "neutral", "evil"]

_MIN, _MAX = 3, 25
BEST_BONUS: Final = (_MAX - AVERAGE) // 2
_NEUTRAL_WITHIN: Final = 350
_WARDS: Final = {"evil": Condition.PROTECT_EVIL, "good": Condition.PROTECT_GOOD}


def attribute(character: Character, which: Stat) -> int:
    value = character.stats.get(which, AVERAGE)
    return _MIN if value < _MIN else _MAX if value > _MAX else value


def bonus(character: Character, which: Stat) -> int:
    """One for every two points above average."""
    return (attribute(character, which) - AVERAGE) // 2


def leaning(character: Character) -> Leaning:
    if abs(character.alignment) < _NEUTRAL_WITHIN:
        return "neutral"
    return "good" if character.alignment > 0 else "evil"


def warded(victim: Character, attacker: Character) -> bool:
    """Whether the victim has protection from the attacker's alignment."""
    return _WARDS.get(leaning(attacker)) in victim.conditions
