"""The words that follow a player's name."""

from typing import Final

from mudserv.engine.text import printable
from mudserv.engine.world import Player, Refused

MAX_TITLE: Final = 50


def checked_title(text: str) -> str:
    if len(text) > MAX_TITLE:
        raise Refused("A title can be at most {most} characters.", most=MAX_TITLE)
    return printable(text).strip()


def after_name(player: Player) -> str:
    """With a space before it, unless it begins as `, the Bold` or `'s shadow` does."""
    title = player.title
    return f" {title}" if title and not title.startswith((",", "'")) else title
