"""The rules of chains and limits, which a zone's resets and their rehearsal both follow."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Generic, TypeVar

from mudserv.engine.content.resets import Loading, LoadItem, LoadMob, Put, Reset

P = TypeVar("P")
"""Stands for a room or a container."""


class Stocker(ABC, Generic[P]):
    """Decides which steps are taken and how much they may load. A subclass counts and loads."""

    @abstractmethod
    def _take(self, step: Reset) -> bool:
        """Returns whether it succeeded."""

    @abstractmethod
    def _load(self, step: Loading, place: P) -> bool:
        """One copy, if the step `_is_allowed`."""

    @abstractmethod
    def _copies(self, step: Loading) -> int:
        """Of what it loads, in the whole game."""

    @abstractmethod
    def _copies_in(self, step: Loading, place: P) -> int: ...

    @abstractmethod
    def _wins(self, percent: float) -> bool:
        """A roll of the dice."""

    def _follow(self, steps: Iterable[Reset], *, succeeded: bool = False) -> bool:
        """`succeeded` and the result are the outcome on which the next chained step depends."""
        for step in steps:
            if succeeded or not step.chained:
                outcome = self._take(step)
                succeeded = succeeded if step.optional else outcome
        return succeeded

    def _is_allowed(self, step: Loading) -> bool:
        if step.chance < 100 and not self._wins(step.chance):
            return False
        under_limit = step.limit is None or self._copies(step) < step.limit
        return under_limit or self._wins(step.over_limit_chance)

    def _place(self, step: LoadMob | LoadItem, room: P) -> bool:
        is_full = step.room_limit and self._copies_in(step, room) >= step.room_limit
        return not is_full and self._load(step, room)

    def _fill(self, step: Put, box: P) -> bool:
        wanted = step.fill_to - self._copies_in(step, box) if step.fill_to else 1
        added = 0
        while added < wanted and self._load(step, box):
            added += 1
        return added > 0
