"""Dice as builders write them: `2d6+3`, or a plain `7`."""

import re
from functools import lru_cache
from math import sqrt
from random import Random
from typing import Final

_DICE = re.compile(r"(?:(\d+)d(\d+))?([+-]?\d+)?")
_MAX_THROWN: Final = 200
"""The sum of more is drawn from its bell curve, so that no roll holds up the game."""


@lru_cache(maxsize=4096)
def parse(dice: str) -> tuple[int, int, int]:
    """The number of dice, their sides, and the bonus."""
    found = _DICE.fullmatch(dice.strip())
    if found is None:
        raise ValueError(f"{dice!r} is not dice, such as 2d6+3")
    count, sides, bonus = (int(number or 0) for number in found.groups())
    return (count if sides else 0), sides, bonus


def roll(dice: str, rng: Random) -> int:
    count, sides, bonus = parse(dice)
    if count > _MAX_THROWN:
        total = rng.gauss(count * (sides + 1) / 2, sqrt(count * (sides**2 - 1) / 12))
        return min(max(round(total), count), count * sides) + bonus
    return sum([int(rng.random() * sides) for _ in range(count)]) + count + bonus


def average(dice: str) -> float:
    count, sides, bonus = parse(dice)
    return count * (sides + 1) / 2 + bonus
