"""The lines that wait to be posted in one Discord channel."""

import re
import secrets
from collections import deque
from collections.abc import Callable
from typing import Any, Final

from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.task import deferLater

from mudserv.networks.backoff import Backoff
from mudserv.networks.discord.rest import Rest

MAX_WAITING: Final = 200
MAX_MESSAGE: Final = 2000
MAX_LINE: Final = 900
"""Before escaping, which can double it."""

_SUPPRESS_EMBEDS: Final = 1 << 2
_PUNCTUATION: Final = re.compile(r"[!-/:-@\[-`{-~]")


def escaped(text: str) -> str:
    """Text in which Discord finds no markup, mention, emoji or link."""
    short = text.encode("utf-16-le", "replace")[: 2 * MAX_LINE].decode("utf-16-le", "ignore")
    return _PUNCTUATION.sub(r"\\\g<0>", short if short == text else f"{short}…")


_Message = tuple[str, str]
"""Its content and its nonce, by which Discord drops a second copy if only its answer was lost."""
PosterState = tuple[_Message | None, int, list[str]]


class Poster:
    """Posts in order, one message at a time. Lines that have had to wait share a message."""

    def __init__(
        self, reactor: Any, rest: Rest, channel: str, refused: Callable[[str, int], None]
    ) -> None:
        self.waiting: deque[str] = deque(maxlen=MAX_WAITING)
        self._lost = 0
        self._under_way: _Message | None = None
        self._reactor = reactor
        self._rest = rest
        self._channel = channel
        self._refused = refused
        self._open = False
        self._posting: Deferred[None] | None = None

    def add(self, line: str) -> None:
        self._lost += len(self.waiting) == MAX_WAITING
        self.waiting.append(line)
        self._resume()

    def save_state(self) -> PosterState:
        return self._under_way, self._lost, list(self.waiting)

    def restore_state(self, state: PosterState) -> None:
        self._under_way, self._lost, waiting = state
        self.waiting += waiting

    def start(self) -> None:
        self._open = True
        self._resume()

    def stop(self) -> None:
        self._open = False
        if self._posting is not None:
            self._posting.cancel()

    def _resume(self) -> None:
        if self._open and (self._under_way or self.waiting) and self._posting is None:
            self._posting = Deferred.fromCoroutine(self._post_all())

    async def _post_all(self) -> None:
        try:
            while self._open and (self._under_way or self.waiting):
                self._under_way = self._under_way or (self._take_message(), secrets.token_hex(10))
                await self._post(*self._under_way)
        except CancelledError:
            pass
        finally:
            self._posting = None

    def _take_message(self) -> str:
        lines = [f"*({self._lost:,} lines were lost.)*"] if self._lost else []
        self._lost, size = 0, sum(map(len, lines))
        # Discord counts in UTF-16.
        while (
            self.waiting
            and (size := size + len(self.waiting[0].encode("utf-16")) // 2) < MAX_MESSAGE
        ):
            lines.append(self.waiting.popleft())
        return "\n".join(lines)

    async def _post(self, content: str, nonce: str) -> None:
        """It stays under way until Discord has taken it or refused it."""
        backoff = Backoff()
        while self._open:
            try:
                answer = await self._rest.request(
                    "POST",
                    f"/channels/{self._channel}/messages",
                    content=content,
                    allowed_mentions={"parse": []},
                    flags=_SUPPRESS_EMBEDS,
                    nonce=nonce,
                    enforce_nonce=True,
                )
            except Exception:  # Twisted has a dozen errors for a host that cannot be reached.
                if not self._open:
                    return
            else:
                if answer.status < 500:
                    self._under_way = None
                    if answer.status >= 400:
                        self._refused(self._channel, answer.status)
                        # Discord bans an address that keeps making requests which it refuses.
                        await deferLater(self._reactor, 10)
                    return
            await deferLater(self._reactor, backoff())
