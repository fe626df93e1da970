"""The port through which staff have the server load new code."""

from abc import ABC, abstractmethod

from mudserv.engine.world import Player


class Restarts(ABC):
    @abstractmethod
    def request(self, asker: Player) -> None:
        """It begins after this turn. If it cannot be done, `asker` is told why."""
