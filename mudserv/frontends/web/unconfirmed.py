"""Output that was written to a socket, and may not have arrived.

A sleeping phone's socket takes writes for up to a minute before it is found dead. The page says
from time to time how many messages it has had, and on resuming is sent the text of the rest.
"""

from collections import deque
from dataclasses import dataclass

from mudserv.engine.text import Line, Message
from mudserv.engine.world.output import unbundled

Kept = list[tuple[int, list[Message]]]


@dataclass(slots=True)
class Lapsing:
    """The output of a lost socket, on its way through a hot restart."""

    token: str
    at: float
    kept: Kept


class Unconfirmed:
    __slots__ = ("_kept", "_most")

    def __init__(self, most: int, kept: Kept | None = None) -> None:
        self._most = most
        self._kept = kept or []
        """What each message held, with its number on the socket."""

    def add(self, number: int, messages: list[Message]) -> None:
        self._kept.append((number, messages))
        if len(self._kept) > self._most:
            del self._kept[0]

    def confirm(self, count: int) -> None:
        self._kept = [entry for entry in self._kept if entry[0] > count]

    def lines_after(self, count: int) -> list[Message]:
        self.confirm(count)
        return [line for _, lines in self.as_lines() for line in lines]

    def as_lines(self) -> Kept:
        return [
            (number, [each for each in unbundled(messages) if isinstance(each, Line)])
            for number, messages in self._kept
        ]


class Unclaimed:
    """Each page's unconfirmed output by its resume token, for as long as that can be used."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._by_token: dict[str, Unconfirmed] = {}
        self._lapsing: deque[tuple[float, str]] = deque()

    def offer(self, token: str, output: Unconfirmed) -> None:
        self._by_token[token] = output

    def claim(self, token: str) -> Unconfirmed | None:
        return self._by_token.pop(token, None)

    def socket_lost(self, token: str, now: float) -> None:
        while self._lapsing and self._lapsing[0][0] <= now:
            self.claim(self._lapsing.popleft()[1])
        if token in self._by_token:
            self._lapsing.append((now + self._seconds, token))

    def save_state(self) -> list[Lapsing]:
        """An open socket carries its own."""
        outputs = ((token, at, self._by_token.get(token)) for at, token in self._lapsing)
        return [Lapsing(token, at, output.as_lines()) for token, at, output in outputs if output]

    def adopt(self, carried: list[Lapsing]) -> None:
        for each in carried:
            self.offer(each.token, Unconfirmed(len(each.kept), each.kept))
            self._lapsing.append((each.at, each.token))
