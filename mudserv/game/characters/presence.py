"""The events of coming into the game and leaving it."""

from typing import ClassVar, Final

from mudserv.engine.content.zone import Wording
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import (
    Character,
    Entity,
    Event,
    Player,
    World,
    echo,
    narrate,
    reaction,
    timer,
)
from mudserv.engine.world.senses import ORDINARY
from mudserv.game.characters.kennel import note_pets
from mudserv.game.clients.links import THRONG, ComingOrGoing

_TOLD_AFTER_SECONDS: Final = (20, 120)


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
    switching: bool = False
    """Onlookers are told later, or they would know whose player is the next to enter."""

    def narrate(self) -> None:
        if self.switching:
            narrate(Wording(actor=self.wording.actor), self, self.actor)
        else:
            ComingOrGoing.narrate(self)


@reaction(Quit)
def put_off_telling(world: World, quitting: Quit) -> None:
    player, room = quitting.actor, quitting.actor.room
    if quitting.switching and room.characters and player.visible_to(ORDINARY):
        delay = world.rng.uniform(*_TOLD_AFTER_SECONDS)
        world.timers.start(tell_of_leaving, world.sky, delay, f"{room.id} {player.name}")


@timer("leaving")
def tell_of_leaving(world: World, sky: Entity, tag: str) -> None:
    room_id, _, name = tag.partition(" ")
    room = world.room(int(room_id))
    if room and len(room.characters) <= THRONG and name.lower() not in world.players:
        echo(room, Quit.wording.others, actor=name)


@dataclass(slots=True)
class Gone(Event):
    """A character is out of the game. Whatever points at them must let go."""

    actor: Character


def extract(world: World, character: Character) -> None:
    """The one way out of the game, for a player who quits or a mob that dies or is purged."""
    if character.present:
        if isinstance(character, Player):
            note_pets(world, character)  # While they still hold what they were given.
        world.remove_character(character)
        world.emit(Gone(character))
