"""What observers can perceive, as bits.

A character has senses, and every character and item needs some to be seen. Observers with equal
senses see the same thing, so an event is put into words once for all of them.
"""

from collections.abc import Set
from typing import Final

from mudserv.engine.content.terms import Condition

AWAKE: Final = 1
SIGHT: Final = 2
NIGHT_SIGHT: Final = 4
SEE_INVISIBLE: Final = 8
SEE_HIDDEN: Final = 16
SEE_STAFF: Final = 32
SIGHT_ALONE: Final = 64
"""Added for a bystander, who cannot tell by touch what someone else holds."""

ORDINARY: Final = AWAKE | SIGHT
HOLY_LIGHT: Final = SIGHT | NIGHT_SIGHT | SEE_INVISIBLE | SEE_HIDDEN

_GRANTS: Final = {
    Condition.INFRAVISION: NIGHT_SIGHT,
    Condition.DETECT_INVISIBLE: SEE_INVISIBLE,
    Condition.DETECT_HIDDEN: SEE_HIDDEN,
}
_NEEDS: Final = {Condition.INVISIBLE: SEE_INVISIBLE, Condition.HIDDEN: SEE_HIDDEN}


def senses_from(conditions: Set[Condition], *, awake: bool) -> int:
    senses = sum(_GRANTS.get(condition, 0) for condition in conditions)
    return senses | (AWAKE if awake else 0) | (0 if Condition.BLIND in conditions else SIGHT)


def concealment_from(conditions: Set[Condition]) -> int:
    if not conditions or Condition.OUTLINED in conditions:
        return ORDINARY
    return ORDINARY | sum(_NEEDS.get(condition, 0) for condition in conditions)
