"""Output that tells of a durable change, and so waits until that change is on disk."""

from typing import Final

from mudserv.engine.text import Message, markup

MAX_HELD: Final = 1000
"""Messages for one player. Only a long failure to save comes near it, and the oldest then go."""

_WAITING: Final = markup.line(
    "<warning>The game cannot save just now. You will hear the rest once it can.</>"
)
_DROPPED: Final = markup.line(
    "<warning>Some of what happened while the game could not save is not shown.</>"
)


class HeldOutput:
    __slots__ = ("_batches", "_dropped", "_explained", "_size")

    def __init__(self) -> None:
        self._batches: list[tuple[int, list[Message]]] = []
        """Oldest first, each with the number of the batch that it waits for."""
        self._size = 0
        self._dropped = self._explained = False

    def __bool__(self) -> bool:
        return bool(self._batches)

    def add(self, batch: int, messages: list[Message]) -> None:
        self._batches.append((batch, messages))
        self._size += 1 + len(messages)
        self._explained &= not messages
        while self._size > MAX_HELD and len(self._batches) > 1:
            self._dropped |= bool(self._pop())

    def release(self, committed: int) -> list[Message]:
        """Take what waited for this batch or an earlier one."""
        released: list[Message] = []
        while self._batches and self._batches[0][0] <= committed:
            released += [_DROPPED] * self._dropped + self._pop()
            self._dropped = False
        return released

    def explanation(self) -> list[Message]:
        """Why the player must wait, once for each addition."""
        explained, self._explained = self._explained, True
        return [] if explained else [_WAITING]

    def _pop(self) -> list[Message]:
        _, messages = self._batches.pop(0)
        self._size -= 1 + len(messages)
        return messages
