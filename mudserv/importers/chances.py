"""The chance that a reset loads anything, which stock servers lack and many forks add."""

from collections import Counter
from collections.abc import Collection
from typing import Any, Final

from mudserv.importers.dialect import Chance

CHANCE_RULES: Final = {
    "first_number": "a reset's first number is the percent chance that it loads",
    "last_number": "a reset's last number is the percent chance that it loads",
    "last_number_fails": "a reset's last number is the percent chance that it does not load",
    "negative_limit": "a reset's negative limit is the percent chance that it loads",
    "limit": "a reset's limit is the percent chance that it loads",
}


def loading_odds(rule: Chance, limit: int, extra: int | None) -> dict[str, Any]:
    """The fields that `rule` sets in a loading step. `extra` is the number that it names."""
    if rule == "negative_limit" and limit < 0:
        return {"limit": None, "chance": float(min(-limit, 100))}
    if rule == "limit":
        return {"limit": None, "chance": float(max(0, min(limit, 100)))}
    if extra is None or not 0 < extra <= 100:
        return {}
    if rule in ("first_number", "last_number"):
        return {"chance": float(extra)}
    return {"chance": 100.0 - extra} if rule == "last_number_fails" else {}


def infer_chance(limits: Collection[int], extras: Collection[int]) -> Chance:
    """From the limits of all loading steps, and the numbers that some have beyond the stock ones.

    Most things always load, so the commonest of 100, 0 and -1 is the one that means `always`.
    """
    counts = Counter(extra for extra in extras if -1 <= extra <= 100)
    is_a_field = len(extras) * 2 > len(limits) and counts.total() > 0.9 * len(extras)
    if is_a_field and any(extra >= 25 and extra % 5 == 0 for extra in counts):
        return "last_number_fails" if counts[0] > counts[100] + counts[-1] else "last_number"
    return "negative_limit" if any(-100 <= limit < -1 for limit in limits) else "none"
