"""Delivery once and in order between keyed peers: a sliding window, as plain data.

Each start of a sender opens a stream with a higher number than its last. The receiver stores how
far it has read, so a recorded datagram is worthless even after a restart, and neither side needs
a handshake or a clock that agrees with the other's. A sender that was stopped with parts still
unacknowledged goes on with its old stream, so that they too arrive once.
"""

from collections import deque
from dataclasses import field
from typing import ClassVar, Final

from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import Facet
from mudserv.networks.intermud.signing import PART_BYTES, Part, Receipt

WINDOW: Final = 64
MAX_WAITING: Final = 8192
"""Parts that one peer has yet to acknowledge."""
MAX_MESSAGE: Final = 65536

_RETRY_SECONDS: Final = 0.2
_PROMPT_RETRIES: Final = 10
"""Loss is met at a steady pace. Only a longer silence means that the peer is down."""
_SLOWEST_RETRY_SECONDS: Final = 30


class Unacknowledged(Facet):
    """What a peer had yet to acknowledge when this server was stopped."""

    key: ClassVar[str] = "intermud backlog"

    stream: int
    oldest: int
    waiting: list[tuple[bool, bytes]]

    def resume(self) -> "SendWindow":
        sent = min(len(self.waiting), WINDOW)
        return SendWindow(self.stream, self.oldest, deque(self.waiting), sent)


@dataclass(slots=True)
class SendWindow:
    stream: int
    oldest: int = 0
    waiting: deque[tuple[bool, bytes]] = field(default_factory=deque)
    sent: int = 0
    """How many of those waiting have gone at least once."""
    early: int = 0
    retries: int = 0
    """Since the peer was last heard."""
    retry_at: float = 0

    def has_room(self, size: int) -> bool:
        return size <= MAX_MESSAGE and len(self.waiting) + size // PART_BYTES < MAX_WAITING

    def add(self, message: bytes, now: float) -> None:
        if not self.waiting:
            self.retry_at = now + _RETRY_SECONDS
        for start in range(0, len(message), PART_BYTES):
            end = start + PART_BYTES
            self.waiting.append((end >= len(message), message[start:end]))

    def acknowledge(self, receipt: Receipt, now: float) -> bool:
        """Returns whether anything more has arrived."""
        if (receipt.stream, receipt.expected) > (self.stream, self.oldest + self.sent):
            # It has read more than we have sent: our clock or our database has gone back.
            self.stream, self.sent, self.early = receipt.stream + 1, 0, 0
        arrived = receipt.expected - self.oldest
        if receipt.stream != self.stream or arrived < 0:
            return False
        for _ in range(arrived):
            self.waiting.popleft()
        self.oldest += arrived
        self.sent -= arrived
        self.early = receipt.early
        self.hurry(now)
        if arrived:
            self.retry_at = now + _RETRY_SECONDS
        return arrived > 0

    def hurry(self, now: float) -> None:
        """The peer has shown that it is up."""
        self.retries = 0
        self.retry_at = min(self.retry_at, now + _RETRY_SECONDS)

    def due(self, now: float) -> list[Part]:
        """What to send now."""
        places: list[int] = []
        if self.sent and not now < self.retry_at <= now + _SLOWEST_RETRY_SECONDS:
            self.retries += 1
            silence = min(max(self.retries - _PROMPT_RETRIES, 0), 10)
            self.retry_at = now + min(_RETRY_SECONDS * 2**silence, _SLOWEST_RETRY_SECONDS)
            missing = [place for place in range(1, self.sent) if not self.early >> place & 1]
            places = [0] if silence else [0, *missing]
        window = min(len(self.waiting), WINDOW)
        places += range(self.sent, window)
        self.sent = window
        return [
            Part(self.stream, self.oldest, self.oldest + place, *self.waiting[place])
            for place in places
        ]


class StreamPosition(Facet):
    """How far a peer's stream has been read."""

    key: ClassVar[str] = "intermud stream"

    stream: int = 0
    expected: int = 0
    partial: bytes = b""


@dataclass(slots=True)
class ReceiveWindow:
    progress: StreamPosition
    early: dict[int, Part] = field(default_factory=dict)

    def is_new(self, part: Part) -> bool:
        progress = self.progress
        read = (part.stream, part.number) < (progress.stream, progress.expected)
        return not read and not (part.stream == progress.stream and part.number in self.early)

    def accept(self, part: Part) -> list[bytes]:
        """Take a new part, and return the messages that it completes."""
        progress = self.progress
        if (part.stream, part.oldest) > (progress.stream, progress.expected):
            progress.stream, progress.expected, progress.partial = part.stream, part.oldest, b""
            self.early.clear()
        if 0 <= part.number - progress.expected < WINDOW:
            self.early[part.number] = part
        messages = []
        while (following := self.early.pop(progress.expected, None)) is not None:
            progress.expected += 1
            progress.partial = (progress.partial + following.data)[:MAX_MESSAGE]
            if following.last:
                messages.append(progress.partial)
                progress.partial = b""
        return messages

    def receipt(self) -> Receipt:
        expected = self.progress.expected
        early = sum([1 << (number - expected) for number in self.early])
        return Receipt(self.progress.stream, expected, early)
