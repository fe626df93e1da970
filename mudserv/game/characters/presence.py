"""Coming into the game and leaving it."""

from dataclasses import dataclass
from typing import ClassVar

from mudserv.content.zone import Wording
from mudserv.game.characters.kits import outfit
from mudserv.game.clients.links import ComingOrGoing
from mudserv.game.company.notices import notice
from mudserv.game.places.sight import show_room
from mudserv.text import BLANK, document
from mudserv.world import Character, Event, Player, World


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


def enter_game(world: World, player: Player, *, new: bool) -> None:
    world.add_character(player)
    if new:
        world.save(player, durable=True)
        outfit(world, player)
    if credits := world.catalog.manifest.credits:
        player.send(*document(credits), BLANK)
    if motd := notice(world, "motd"):
        player.send(*motd, BLANK)
    show_room(world, player)
    world.emit(Entered(player, new))


def leave_game(world: World, player: Player) -> None:
    world.ledger.commit_to()
    world.save(player, durable=True)
    world.emit(Quit(player))
    extract(world, player)
    if player.link is not None:
        player.link.hang_up()


def extract(world: World, character: Character) -> None:
    """The one way out of the game, for a player who quits or a mob that dies or is purged."""
    if character.present:
        world.remove_character(character)
        world.emit(Gone(character))
