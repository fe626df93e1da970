"""The words that follow a player's name."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, Final

from mudserv.engine.text import Spans, literal, printable
from mudserv.engine.world import Facet, Player, Refused, World
from mudserv.engine.world.rulebook import Declaration
from mudserv.game.clients.color_codes import in_color, words_and_colors

MAX_TITLE: Final = 50


class TypedTitle(Facet):
    """A title with its color codes. `Player.title` has only the words."""

    key: ClassVar[str] = "typed title"

    text: str = ""


def checked_title(text: str) -> str:
    if len(text) > MAX_TITLE:
        raise Refused("A title can be at most {most} characters.", most=MAX_TITLE)
    return printable(text).strip()


def set_title(world: World, player: Player, typed: str) -> None:
    words, colored = words_and_colors(world, player, typed)
    player.title = checked_title(words)
    if colored or player.has(TypedTitle):
        player.facet(TypedTitle).text = typed


def after_name(player: Player) -> str:
    """With a space before it, unless it begins as `, the Bold` or `'s shadow` does."""
    title = player.title
    return f" {title}" if title and not title.startswith((",", "'")) else title


def after_name_in_color(world: World, player: Player) -> str | Spans:
    words = after_name(player)
    if not player.has(TypedTitle):
        return words
    _, colored = words_and_colors(world, player, player.facet(TypedTitle).text)
    return in_color(words, literal(words.removesuffix(player.title)) + colored)


@dataclass(frozen=True, slots=True)
class NameTag(Declaration):
    word: Callable[[World, Player], str]


def name_tag(word: Callable[[World, Player], str]) -> NameTag:
    """Declare a word, such as a clan's, that `who` shows beside a name. It may be empty."""
    return NameTag(word)


def _name_tags(world: World) -> list[NameTag]:
    return world.rulebook.all(NameTag)


def tags_of(world: World, player: Player) -> str:
    """Each is in brackets and followed by a space, to go before the name."""
    words = [tag.word(world, player) for tag in world.part(_name_tags)]
    return "".join([f"[{word}] " for word in words if word])
