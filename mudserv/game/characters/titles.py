"""The words that follow a player's name."""

from collections.abc import Callable
from typing import ClassVar, Final

from msgspec import Struct

from mudserv.engine.content.terms import Sex
from mudserv.engine.text import Spans, literal, printable
from mudserv.engine.world import Facet, Player, Refused, World, topics
from mudserv.engine.world.rulebook import Declaration
from mudserv.engine.world.tables import Table
from mudserv.game.clients.color_codes import in_color, words_and_colors

MAX_TITLE: Final = 50

level_titles: Final = Table("titles", dict[str, dict[int, str | tuple[str, str]]])
"""By class, and by the level that brings each. Of a pair, the second is a woman's."""


class TypedTitle(Facet):
    """A title with its color codes. `Player.title` has only the words."""

    key: ClassVar[str] = "typed title"

    text: str = ""


def checked_title(text: str) -> str:
    if len(text) > MAX_TITLE:
        raise Refused("A title can be at most {most} characters.", most=MAX_TITLE)
    return printable(text).strip()


def level_title(world: World, player: Player) -> str:
    """Returns "" if their class has none so early."""
    titles = level_titles(world).get(player.class_name, {})
    reached = [level for level in titles if level <= player.level]
    title = titles[max(reached)] if reached else ""
    return title if isinstance(title, str) else title[player.sex == Sex.FEMALE]


def confer_title(world: World, player: Player) -> None:
    """After a change of level. A title of their own choosing stays."""
    titles = level_titles(world).get(player.class_name, {}).values()
    forms = {form for each in titles for form in ((each,) if isinstance(each, str) else each)}
    if forms and (not player.title or player.title in forms):
        player.title = level_title(world, player)
        world.changed(player, topics.STATUS)


def set_title(world: World, player: Player, typed: str) -> None:
    """With no words, it is their level's."""
    words, colored = words_and_colors(world, player, typed)
    player.title = checked_title(words) or level_title(world, player)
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


class NameTag(Declaration, Struct, frozen=True):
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
