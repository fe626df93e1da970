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


class Poster:
    """Posts in order, one message at a time. Lines that have had to wait share a message."""

    def __init__(
        self, reactor: Any, rest: Rest, channel: str, refused: Callable[[str, int], None]
    ) -> None:
        self.waiting: deque[str] = deque(maxlen=MAX_WAITING)
        self._lost = 0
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

    def start(self) -> None:
        self._open = True
        self._resume()

    def stop(self) -> None:
        self._open = False
        if self._posting is not None:
            self._posting.cancel()

    def _resume(self) -> None:
        if self._open and self.waiting and self._posting is None:
            self._posting = Deferred.fromCoroutine(self._post_all())

    async def _post_all(self) -> None:
        try:
            while self._open and self.waiting:
                await self._post(self._take_message())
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

    async def _post(self, content: str) -> None:
        """The nonce lets Discord drop a second copy, if only its answer to the first was lost."""
        backoff, nonce = Backoff(), secrets.token_hex(10)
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
                if answer.status < 400:
                    return
                if answer.status < 500:
                    self._refused(self._channel, answer.status)
                    # Discord bans an address that keeps making requests which it refuses.
                    await deferLater(self._reactor, 10)
                    return
            await deferLater(self._reactor, backoff())
