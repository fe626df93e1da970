"""Questions that await an answer: ours of other muds, and theirs of our drivers.

The original protocol numbers nothing, so an answer is matched by its player and mud, by any name
in its text, and then by age. A keyed peer repeats the question's reference.
"""

from collections.abc import Callable, Iterator
from dataclasses import field
from itertools import islice
from typing import Final, Generic, TypeVar

from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.networks.intermud.messages import Page, Tell, TellReply, Who

MAX_WAITING: Final = 10_000
_MAX_EXPIRED_AT_ONCE: Final = 200
_MAX_SEARCHED: Final = 200


@dataclass(slots=True, eq=False, kw_only=True)
class PendingQuestion:
    message: Tell | Page | Who
    mud: str
    """The other one."""
    asked_at: float
    reference: int = 0
    answered: bool = False
    """Any further answer is a later part, or is to be kept quiet."""


@dataclass(slots=True, eq=False, kw_only=True)
class Ask(PendingQuestion):
    """Sent to another mud for a player here, or for a driver."""

    player: str
    """Their real name, which the message may hide."""
    driver: int | None
    rows: int = 0
    """How many a who has brought so far."""


@dataclass(slots=True, eq=False, kw_only=True)
class Poll(PendingQuestion):
    """Put to every driver for another mud."""

    drivers: set[int] = field(default_factory=set)
    """Those that have yet to answer."""
    failure: str = ""


Q = TypeVar("Q", bound=PendingQuestion)


class PendingQuestions(Generic[Q]):
    def __init__(self) -> None:
        self.queues: dict[tuple[str, str], dict[Q, None]] = {}
        self.count = 0

    @property
    def full(self) -> bool:
        return self.count >= MAX_WAITING

    def add(self, question: Q) -> None:
        self.queues.setdefault(_key(question), {})[question] = None
        self.count += 1

    def remove(self, question: Q) -> None:
        key = _key(question)
        del self.queues[key][question]
        if not self.queues[key]:
            del self.queues[key]
        self.count -= 1

    def of(self, player: str, mud: str) -> Iterator[Q]:
        """Oldest first."""
        return iter(self.queues.get((player.lower(), mud.lower()), ()))

    def expire(self, overdue: Callable[[Q], bool]) -> list[Q]:
        expired: list[Q] = []
        for queue in self.queues.values():
            for question in queue:
                if len(expired) == _MAX_EXPIRED_AT_ONCE or not overdue(question):
                    break
                expired.append(question)
        for question in expired:
            self.remove(question)
        return expired


def answered_by(reply: TellReply, candidates: Iterator[Q]) -> Q | None:
    """A page is answered only on failure, so it is the last guess."""
    named = reply.text.partition(" ")[0].lower()
    best: tuple[int, Q] | None = None
    for question in islice(candidates, _MAX_SEARCHED):
        message = question.message
        if isinstance(message, Who) or (isinstance(message, Page) and reply.delivered):
            continue
        fits = reply.delivered or message.to_player.lower() == named
        doubt = (0 if fits else 2) + isinstance(message, Page)
        if not doubt:
            return question
        if best is None or doubt < best[0]:
            best = (doubt, question)
    return best and best[1]


def _key(question: PendingQuestion) -> tuple[str, str]:
    return question.message.from_player.lower(), question.mud.lower()
