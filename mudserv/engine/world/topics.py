"""The parts of a player's state that clients watch. Plain bits, as every command sets some."""

from typing import Final

VITALS: Final = 1
"""Health, mana, movement, and the opponent's health."""
STATUS: Final = 2
"""Level, experience, gold, position and the like."""
ROOM: Final = 4
ITEMS: Final = 8
AFFECTS: Final = 16
GROUP: Final = 32
EVERYTHING: Final = 63
