"""Which options are on, by the Q method of RFC 1143, which cannot loop.

It differs in one way. Where the RFC queues a change of mind until the earlier request has been
answered, this sends it at once and skips the overtaken answer. A client that never answers would
otherwise be left without its echo after a password.
"""

from dataclasses import field
from enum import IntEnum
from typing import Final

from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.frontends.telnet.codes import DO, DONT, IAC, WILL, WONT

MAX_ANSWERS: Final = 300
"""A client that has no Q method of its own may ask for ever."""

OURS: Final = WILL
THEIRS: Final = DO
"""A side is known by the verb with which the server turns its options on. The next turns off."""


class State(IntEnum):
    NO = 0
    YES = 1
    WANT_NO = 2
    WANT_YES = 3


def side_of(verb: int) -> int:
    """Whose option a client's verb is about."""
    return OURS if verb in (DO, DONT) else THEIRS


@dataclass(slots=True)
class Negotiation:
    ours: dict[int, State] = field(default_factory=dict)
    theirs: dict[int, State] = field(default_factory=dict)
    overtaken: dict[tuple[int, int], int] = field(default_factory=dict)
    """By side and option, how many answers are still to come to requests since reversed."""
    answers: int = 0

    def is_on(self, side: int, option: int) -> bool:
        return self._states(side).get(option) == State.YES

    def ask(self, side: int, option: int, *, on: bool = True) -> bytes:
        """Returns the request to send, if one is needed."""
        states = self._states(side)
        state = states.get(option, State.NO)
        if on == (state in (State.YES, State.WANT_YES)):
            return b""
        if state in (State.WANT_NO, State.WANT_YES):
            self.overtaken[side, option] = self.overtaken.get((side, option), 0) + 1
        states[option] = State.WANT_YES if on else State.WANT_NO
        return _command(side, option, on)

    def receive(self, verb: int, option: int, *, acceptable: bool) -> bytes:
        """Returns the answer to send, if one is due."""
        side, on = side_of(verb), verb not in (DONT, WONT)
        states = self._states(side)
        state = states.get(option, State.NO)
        if state in (State.WANT_NO, State.WANT_YES):
            if self.overtaken.get((side, option)):
                self.overtaken[side, option] -= 1
            else:
                states[option] = State.YES if on and state == State.WANT_YES else State.NO
            return b""
        if on == (state == State.YES) or self.answers >= MAX_ANSWERS:
            return b""
        self.answers += 1
        if acceptable or not on:
            states[option] = State.YES if on else State.NO
        return _command(side, option, on and acceptable)

    def _states(self, side: int) -> dict[int, State]:
        return self.ours if side == OURS else self.theirs


def _command(side: int, option: int, on: bool) -> bytes:
    return bytes([IAC, side if on else side + 1, option])
