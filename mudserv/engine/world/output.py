"""Output on its way to players.

Each player has an outbox. What a whole room or channel hears goes to a feed instead, once,
however many listen. An outbox follows one feed at a time, and keeps only its place in it. When
something else arrives, or the slice ends, the stretch that it has passed becomes one message.
So order is exact, and the work grows with the number of listeners plus the number of lines,
not with their product.

What bystanders merely see can wait a few pulses, so that several lines share one write.
A listener who is sent anything else meanwhile gets those lines with it.
"""

from collections import deque
from collections.abc import Iterable
from itertools import accumulate
from typing import Final, Protocol

from mudserv.engine.text import Message, Profile, encode_all

CROWD: Final = 16

_MAX_WAITING: Final = 64
"""Lines in one feed. A batch that is still growing is joined anew for each excerpt."""
_LISTENERS_PER_PULSE: Final = 5
_MAX_PULSES: Final = 5
"""A crowd's lines wait longer than a party's: it has more of them, and each costs more writes."""
_RELEASED_AT_ONCE: Final = 32
"""Listeners, in one slice. With more, replies would wait behind what had no hurry."""


class FeedBatch(Message):
    """Everything that one feed carried in one slice, or since it began to wait."""

    __slots__ = ("messages", "offsets", "pulses")

    def __init__(self) -> None:
        self.encodings = {}
        self.messages: list[Message] = []
        self.offsets: dict[Profile, tuple[bytes, list[int]]] = {}
        """For each profile, the bytes, and where each message begins in them."""
        self.pulses = 0
        """How many it has waited."""

    def encode(self, profile: Profile) -> bytes:
        joined = self.offsets.get(profile)
        if joined is None or len(joined[1]) <= len(self.messages):
            chunks = encode_all(self.messages, profile)
            joined = self.offsets[profile] = b"".join(chunks), [0, *accumulate(map(len, chunks))]
        return joined[0]


class Excerpt(Message):
    """The part of a passage that one listener heard."""

    __slots__ = ("end", "passage", "start")

    def __init__(self, passage: FeedBatch, start: int, end: int) -> None:
        self.encodings = {}
        self.passage = passage
        self.start = start
        self.end = end

    def encode(self, profile: Profile) -> bytes:
        passage = self.passage
        joined = passage.offsets.get(profile)
        if joined is None or len(joined[1]) <= self.end:
            passage.encode(profile)
            joined = passage.offsets[profile]
        data, offsets = joined
        return data[offsets[self.start] : offsets[self.end]]


def unbundled(messages: Iterable[Message]) -> list[Message]:
    """The same output, with shared stretches spelled out."""
    single: list[Message] = []
    for message in messages:
        if isinstance(message, FeedBatch):
            single += message.messages
        elif isinstance(message, Excerpt):
            single += message.passage.messages[message.start : message.end]
        else:
            single.append(message)
    return single


class Reader(Protocol):
    def flush(self) -> None:
        """Take what is in the outbox and send it."""


class Outbox:
    __slots__ = ("_cursor", "_feed", "_touched", "messages", "reader", "stale")

    def __init__(self, post: "PendingOutput", reader: Reader) -> None:
        self.reader = reader
        self.messages: list[Message] = []
        self.stale = 0
        """The topics whose state may have changed since the last flush."""
        self._touched = post.touched
        self._feed: Feed | None = None
        self._cursor = 0

    def send(self, *messages: Message) -> None:
        feed = self._feed
        if feed is not None and feed.passage and self._cursor < len(feed.passage.messages):
            self._catch_up(feed.passage)
        self.messages += messages
        self._touched[self] = None

    def touch(self) -> None:
        """Have it flushed, even if it stays empty."""
        self._touched[self] = None

    def mark_stale(self, topics: int) -> None:
        self.stale |= topics
        self._touched[self] = None

    def _catch_up(self, passage: FeedBatch) -> None:
        end = len(passage.messages)
        if self._cursor < end:
            self.messages.append(Excerpt(passage, self._cursor, end))
            self._touched[self] = None
            self._cursor = end

    def _follow(self, feed: "Feed | None") -> None:
        if (old := self._feed) is not None:
            if old.passage is not None:
                self._catch_up(old.passage)
            del old.following[self]
            old.elsewhere[self] = None
        self._feed = feed
        self._cursor = len(feed.passage.messages) if feed and feed.passage else 0


class Feed:
    """Output that many outboxes share."""

    __slots__ = ("_post", "elsewhere", "following", "passage")

    def __init__(self, post: "PendingOutput") -> None:
        self._post = post
        self.passage: FeedBatch | None = None
        self.following: dict[Outbox, None] = {}
        self.elsewhere: dict[Outbox, None] = {}
        """Listeners who last heard some other feed."""

    @property
    def size(self) -> int:
        return len(self.following) + len(self.elsewhere)

    def add(self, outbox: Outbox) -> None:
        if outbox._feed is not self:
            self.elsewhere[outbox] = None

    def discard(self, outbox: Outbox) -> None:
        if outbox._feed is self:
            outbox._follow(None)
        self.elsewhere.pop(outbox, None)

    def send(
        self, message: Message, skip: Iterable[Outbox | None] = (), can_wait: bool = False
    ) -> None:
        """To every listener but those in `skip`."""
        passage = self.passage
        if passage is None:
            passage = self.passage = FeedBatch()
        if can_wait and len(passage.messages) < _MAX_WAITING:
            self._post.new_waiting[self] = None
        else:
            self._post.open_feeds[self] = None
        if self.elsewhere:
            for listener in self.elsewhere:
                listener._follow(self)
            self.following |= self.elsewhere
            self.elsewhere.clear()
        after = len(passage.messages) + 1
        for outbox in skip:
            if outbox is not None and outbox._feed is self:
                outbox._catch_up(passage)
                outbox._cursor = after
        passage.messages.append(message)

    def count_pulse(self) -> bool:
        """Returns whether its lines have now waited long enough."""
        if (passage := self.passage) is None:
            return True
        passage.pulses += 1
        return passage.pulses >= min(self.size / _LISTENERS_PER_PULSE, _MAX_PULSES)

    def seal(self) -> None:
        passage, self.passage = self.passage, None
        if passage is None:  # Talk has taken its waiting lines along.
            return
        touched = self._post.touched
        for outbox in self.following:
            if outbox._cursor:
                outbox._catch_up(passage)
                outbox._cursor = 0
            else:
                outbox.messages.append(passage)
                touched[outbox] = None


class PendingOutput:
    """Knows which outboxes and feeds have had output in this slice."""

    __slots__ = ("new_waiting", "open_feeds", "overdue", "touched", "waiting")

    def __init__(self) -> None:
        self.touched: dict[Outbox, None] = {}
        self.open_feeds: dict[Feed, None] = {}
        """Those whose lines go at the end of this slice."""
        self.new_waiting: dict[Feed, None] = {}
        """Those that have had, in this slice, a line that can wait."""
        self.waiting: dict[Feed, None] = {}
        """The same, from earlier slices."""
        self.overdue: deque[Feed] = deque()
        """Those of them that have waited long enough, oldest first."""

    @property
    def reaches_crowd(self) -> bool:
        """Whether so many are about to be written to that further lines should share the writes."""
        return any(feed.size >= CROWD for feed in self.open_feeds)

    def count_pulse(self) -> None:
        """New lines do not count until their slice has ended, since a commit may hold them."""
        self.overdue = deque(filter(Feed.count_pulse, self.waiting))

    def release_overdue(self) -> None:
        """Some of the overdue lines go at the end of this slice."""
        listeners = 0
        while self.overdue and listeners < _RELEASED_AT_ONCE:
            feed = self.overdue.popleft()
            self.waiting.pop(feed, None)
            self.open_feeds[feed] = None
            listeners += feed.size

    def hurry(self, *, only_new: bool = False) -> None:
        """Lines that wait go at the end of this slice."""
        self.open_feeds |= self.new_waiting
        self.new_waiting.clear()
        if not only_new:
            self.open_feeds |= self.waiting
            self.waiting.clear()

    def catch_up(self) -> None:
        """Gives the lines that wait to those who are about to be written to anyway."""
        self.waiting |= self.new_waiting
        self.new_waiting.clear()
        for outbox in self.touched:
            if outbox._feed is not None and outbox._feed.passage is not None:
                outbox._catch_up(outbox._feed.passage)

    def collect(self) -> list[Outbox]:
        """End the slice. Returns the outboxes that have something to flush."""
        for feed in self.open_feeds:
            feed.seal()
        self.open_feeds.clear()
        if self.new_waiting or self.waiting:
            self.catch_up()
        outboxes = list(self.touched)
        self.touched.clear()
        return outboxes
