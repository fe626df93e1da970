"""What the game sends to clients, before any client's encoding is chosen.

A message remembers its bytes for each profile that it has met. A hundred listeners with one
profile therefore share one encoding, and a cached line is never encoded twice.
"""

from collections.abc import Iterable
from enum import IntEnum
from typing import Final, Protocol

from mudserv.engine.text.style import Spans, plain_text

# Long-lived lines must not collect bytes for every window width ever seen.
_MAX_ENCODINGS: Final = 16


class Profile(Protocol):
    """A way of encoding. Equal ways are one interned object, hashed by identity."""

    def encode(self, message: "Message") -> bytes:
        """The message's bytes, or none where such clients have no use for it."""


class Message:
    __slots__ = ("encodings",)

    def __init__(self) -> None:
        self.encodings: dict[Profile, bytes] = {}

    def encode(self, profile: Profile) -> bytes:
        """Encode afresh. Callers go through `encode_all`, which remembers."""
        return profile.encode(self)


def encode_all(messages: Iterable[Message], profile: Profile) -> list[bytes]:
    chunks = []
    for message in messages:
        encodings = message.encodings
        data = encodings.get(profile)
        if data is None:
            if len(encodings) >= _MAX_ENCODINGS:
                encodings.clear()
            data = encodings[profile] = message.encode(profile)
        chunks.append(data)
    return chunks


class Layout(IntEnum):
    PROSE = 0
    """Wraps to the window."""
    FIXED = 1
    """Keeps its shape: a table or a sign."""
    ART = 2
    """Keeps its shape, and is withheld from screen readers."""


class Line(Message):
    """One paragraph, or one row of a table. It holds no line break or other control code."""

    __slots__ = ("channel", "layout", "spans", "speaker")

    def __init__(
        self, spans: Spans, layout: Layout = Layout.PROSE, channel: str = "", speaker: str = ""
    ) -> None:
        self.encodings = {}
        self.spans = spans
        self.layout = layout
        self.channel = channel
        """Set on talk ("say", "tell", "gossip"), which clients may also show in a chat pane."""
        self.speaker = speaker

    def __str__(self) -> str:
        return plain_text(self.spans)

    def __repr__(self) -> str:
        return f"Line({str(self)!r})"


class PrivateLine(Line):
    """Repeats what was typed, which may be a password, and so is kept from snoopers."""

    __slots__ = ()


class OwnLine(Line):
    """Talk as its speaker is shown it, which a client need not mark as unread."""

    __slots__ = ()


class Prompt(Message):
    """What stands before the cursor."""

    __slots__ = ("question", "secret", "spans")

    def __init__(self, spans: Spans, question: str = "", *, secret: bool = False) -> None:
        self.encodings = {}
        self.spans = spans
        self.question = question
        """What is being asked ("name", "password", "pager"); empty for the game's own prompt."""
        self.secret = secret

    def __str__(self) -> str:
        return plain_text(self.spans)


class Data(Message):
    """A typed value, such as a character's vitals, for the profiles that know its type."""

    __slots__ = ("value",)

    def __init__(self, value: object) -> None:
        self.encodings = {}
        self.value = value


class Bell(Message):
    """Calls for the player's attention."""

    __slots__ = ()
