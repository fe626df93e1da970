"""Finds sessions by how a name or an address begins, without looking at the others."""

import sys
from bisect import bisect_left, insort

from mudserv.server.sessions.session import Session


class SessionIndex:
    def __init__(self) -> None:
        self._keys: dict[Session, str] = {}
        self._sorted: list[Session] = []

    def file(self, session: Session, key: str) -> None:
        if self._keys.get(session) != key:
            self.discard(session)
            self._keys[session] = key
            insort(self._sorted, session, key=self._keys.__getitem__)

    def discard(self, session: Session) -> None:
        if session in self._keys:
            del self._sorted[self._sorted.index(session, self._place(self._keys[session]))]
            del self._keys[session]

    def beginning_with(self, start: str) -> list[Session]:
        return self._sorted[self._place(start) : self._place(start + chr(sys.maxunicode))]

    def _place(self, key: str) -> int:
        return bisect_left(self._sorted, key, key=self._keys.__getitem__)
