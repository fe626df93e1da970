"""A player's latest tells and pages, which are stored with them."""

from collections.abc import Iterable
from typing import ClassVar, Final, NamedTuple

from mudserv.engine.text import ROLES, Line, literal, markup, plain_text
from mudserv.engine.text.template import Values, template
from mudserv.engine.world import Character, Facet, Player, World, reaction
from mudserv.game.characters.presence import Entered
from mudserv.game.communication.talk import Told

MAX_TELLS: Final = 40
MAX_CHARACTERS: Final = 8000
"""In all of them, since they are written with every save of the player."""


class PastTell(NamedTuple):
    at: float
    words: str
    """As the player was told them, so that a hidden caller stays hidden."""


class TellHistory(Facet):
    key: ClassVar[str] = "tell history"

    tells: list[PastTell] = []
    unread: list[str] = []
    """Those that had not reached the player when their character left the game."""


def note_tell(world: World, character: Character, source: str, values: Values) -> None:
    """`source` is the template of what they were told."""
    if isinstance(character, Player):
        words = plain_text(template(source).fill(values, character.senses))
        tells = character.facet(TellHistory).tells
        tells.append(PastTell(world.clock(), words))
        del tells[:-MAX_TELLS]
        excess = sum(len(tell.words) for tell in tells) - MAX_CHARACTERS
        while excess > 0 and len(tells) > 1:
            excess -= len(tells.pop(0).words)
        world.save(character)


@reaction(Told)
def note_both_sides(world: World, told: Told) -> None:
    note_tell(world, told.actor, Told.wording.actor, told)
    note_tell(world, told.target, Told.wording.target, told)


def keep_unread(world: World, player: Player, tells: Iterable[Line]) -> None:
    player.facet(TellHistory).unread = [str(tell) for tell in tells]
    world.save(player)


@reaction(Entered)
def show_unread(world: World, entry: Entered) -> None:
    history = entry.actor.facet(TellHistory)
    if history.unread:
        lines = [Line(literal(words, ROLES["tell"]), channel="tell") for words in history.unread]
        entry.actor.send(markup.line("<dim>After you lost your link:</>"), *lines)
        history.unread = []
        world.save(entry.actor)
