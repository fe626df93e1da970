"""Color codes in what players type, in a game whose rules have them.

The words and their colors are kept apart. Scripts, logs and other muds get only the words, and
nothing that a player types is ever read as markup.
"""

import re
from typing import Final

from mudserv.engine.dispatch.habits import habits
from mudserv.engine.text import PLAIN, ROLES, Span, Spans, Style, markup, plain_text, printable
from mudserv.engine.world import Character, Player, World

_LIKE_A_COMMAND: Final = markup.spans("<#55ffff>.")[0][1]
"""Stands in for the style of a command, which clients make into a link."""


def _meaning(source: str) -> str | Style:
    text, style = markup.spans(f"{source}.")[-1]
    if text != ".":
        return text[:-1]
    return _LIKE_A_COMMAND if style == ROLES["command"] else style


class ColorCodes:
    """One game's codes: `world.part(ColorCodes)`."""

    def __init__(self, world: World) -> None:
        self._meanings = {code: _meaning(each) for code, each in habits(world).colors.items()}
        codes = "|".join(map(re.escape, sorted(self._meanings, key=len, reverse=True)))
        # A prompt's own `%{name}` holds no code.
        self.pattern = re.compile(f"(?<!%(?=\\{{\\w+\\}}))({codes})") if codes else None

    def applied(self, spans: Spans) -> Spans:
        if self.pattern is None:
            return spans
        done: list[Span] = []
        color = PLAIN
        for text, style in spans:
            for index, piece in enumerate(self.pattern.split(text)):
                meaning = self._meanings[piece] if index % 2 else piece
                if isinstance(meaning, Style):
                    color = meaning
                elif meaning:
                    done.append((meaning, style if color == PLAIN else color.over(style)))
        return tuple(done)


def words_and_colors(world: World, speaker: Character, typed: str) -> tuple[str, Spans]:
    """Returns the words without their codes, and the same in color if there were any."""
    codes = world.part(ColorCodes)
    if codes.pattern is None or not (isinstance(speaker, Player) and codes.pattern.search(typed)):
        return typed, ()
    spans = codes.applied(((printable(typed), PLAIN),))
    words = plain_text(spans)
    return (words, spans) if words.strip() else (typed, ())


def in_color(words: str, colored: Spans) -> str | Spans:
    """The colors are dropped if something has changed the words since."""
    return colored if colored and plain_text(colored) == words else words
