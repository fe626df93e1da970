"""The events of coming into the game and leaving it."""

from dataclasses import dataclass
from typing import ClassVar

from mudserv.engine.content.zone import Wording
from mudserv.engine.world import Character, Event, Player, World
from mudserv.game.clients.links import ComingOrGoing


@dataclass(slots=True)
class Entered(ComingOrGoing):
    wording: ClassVar[Wording] = Wording(others="{actor} has entered the game.")

    actor: Player
    new: bool


@dataclass(slots=True)
class Quit(ComingOrGoing):
    """Proposed when a player asks to leave."""

    wording: ClassVar[Wording] = Wording(actor="Farewell.", others="{actor} has left the game.")

    actor: Player


@dataclass(slots=True)
class Gone(Event):
    """A character is out of the game. Whatever points at them must let go."""

    actor: Character


def extract(world: World, character: Character) -> None:
    """The one way out of the game, for a player who quits or a mob that dies or is purged."""
    if character.present:
        world.remove_character(character)
        world.emit(Gone(character))
