"""Text that may not have reached a player, kept to be shown when they are back.

It is text that had no connection to go to, or that was written to one and has not been confirmed:
a sleeping phone's socket takes writes for a minute before it is found dead. When there is too
much, the oldest goes, but tells are kept apart and the gap is named.
"""

import math
from collections.abc import Iterable
from typing import Final

from mudserv.engine.text import Line, Message, markup
from mudserv.engine.world.output import unbundled

UNSENT: Final = math.inf
"""The number of what was never written, which no confirmation covers."""

_AWAY: Final = markup.line("<dim>While you were away:</>")
_GAP: Final = markup.line("<warning>Some earlier lines were not kept.</>")

Numbered = list[tuple[float, list[Message]]]


class Backlog:
    """Each entry has the number of the message that carried it on the current connection."""

    __slots__ = ("_dropped_through", "_entries", "_most", "_tells")

    def __init__(
        self,
        most: int,
        entries: Numbered | None = None,
        tells: Numbered | None = None,
        dropped_through: float = 0,
    ) -> None:
        self._most = most
        self._entries = entries or []
        self._tells = tells or []
        """Those of the entries that were dropped."""
        self._dropped_through = dropped_through
        """The number of the last entry that was dropped, or 0 if there is no gap."""

    def save_state(self) -> tuple[int, Numbered, Numbered, float]:
        """The arguments that make it again, with nothing in them but lines."""
        entries: Numbered = [(number, [*_lines(kept)]) for number, kept in self._entries]
        return self._most, entries, self._tells, self._dropped_through

    def add(self, number: float, messages: list[Message]) -> None:
        self._entries.append((number, messages))
        if len(self._entries) > self._most:
            self._dropped_through, dropped = self._entries.pop(0)
            self._tells += [(self._dropped_through, [tell]) for tell in _tells(dropped)]
            del self._tells[: -self._most]

    def add_unsent(self, messages: Iterable[Message]) -> None:
        for line in _lines(messages):
            self.add(UNSENT, [line])

    def confirm(self, count: int) -> None:
        """Forget what the first `count` messages carried."""
        self._entries = [entry for entry in self._entries if entry[0] > count]
        self._tells = [entry for entry in self._tells if entry[0] > count]
        if self._dropped_through <= count:
            self._dropped_through = 0

    def tells(self) -> list[Line]:
        return _tells(self._messages())

    def replay(self) -> list[Message]:
        """What to show. A replay that is itself replayed neither grows nor repeats its heading."""
        lines = [line for line in _lines(self._messages()) if line is not _AWAY]
        older, recent = lines[: -self._most], lines[-self._most :]
        gap = [_GAP] if (older or self._dropped_through) and _GAP not in recent else []
        shown = [*gap, *_tells(older)[-self._most :], *recent]
        return [_AWAY, *shown] if shown else []

    def _messages(self) -> list[Message]:
        return [message for _, kept in (*self._tells, *self._entries) for message in kept]


def _lines(messages: Iterable[Message]) -> list[Line]:
    return [each for each in unbundled(messages) if isinstance(each, Line)]


def _tells(messages: Iterable[Message]) -> list[Line]:
    return [line for line in _lines(messages) if line.channel == "tell"]
