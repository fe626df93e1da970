"""Plays the game in process, on a clock of its own: for our tests, and for plugins'."""

from mudserv.testing.game import TestGame
from mudserv.testing.home import game_in
from mudserv.testing.seat import Seat

__all__ = ["Seat", "TestGame", "game_in"]
