"""In ROM, news and ideas are boards of notes, each with a command of its own."""

from collections.abc import Callable
from typing import Final

from mudserv.engine.dispatch import Dispatcher, Turn, command
from mudserv.game.notes.records import unread

_WHOLE_LINES: Final = ("list", "read", "catchup", "show", "post", "send", "clear", "-")
_OPENINGS: Final = ("+ ", "subject ", "to all", "to imm")
_NUMBERED: Final = ("read", "remove", "delete")


def _on_board(turn: Turn, board: str) -> None:
    turn.world.part(Dispatcher).perform(turn.actor, f"note {board} {turn.typed}", turn.rights)


@command("news [<words:text>]", replaces=True)
def news(turn: Turn, original: Callable[[], None], words: str = "") -> None:
    """Read the news. It takes the words that <command>note</> does, as in <command>news list</>."""
    if words or unread(turn.world, turn.player, "news"):
        _on_board(turn, "news")
    else:
        original()


@command("idea [<words:text>]", replaces=True)
def idea(turn: Turn, original: Callable[[], None], words: str = "") -> None:
    """Tell the staff of something that would make the game better.

    With the words of <command>note</>, as in <command>idea list</>, it is the board of ideas.
    """
    typed = words.lower()
    verb, _, rest = typed.partition(" ")
    numbered = verb in _NUMBERED and rest.isdecimal()
    if not typed or typed in _WHOLE_LINES or typed.startswith(_OPENINGS) or numbered:
        _on_board(turn, "ideas")
    else:
        original()
