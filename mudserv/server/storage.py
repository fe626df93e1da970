"""What sessions and accounts need from the database."""

from abc import ABC, abstractmethod

from twisted.internet.defer import Deferred

from mudserv.engine.world import Player
from mudserv.engine.world.changes import Changes


class Storage(ABC):
    @abstractmethod
    def save(self, changes: Changes) -> Deferred[None]:
        """Copy the changes now, and commit them in order as one transaction.

        Fires once they are on disk, however long that takes. Meanwhile any trouble is in
        `ChangeTracker.failure`.
        """

    @abstractmethod
    def flush(self) -> Deferred[None]:
        """Fires once every earlier `save` is on disk."""

    @abstractmethod
    def load_player(self, name: str) -> Deferred[Player | None]:
        """The character of that name in any letter case, as they are when this fires.

        One who is in the game by then is returned themselves. Any other is a new copy that holds
        their belongings: admit or save it at once, or drop it. It fails with `Refused` if the
        database does not answer, or has yet to take their latest changes and cannot.
        """
