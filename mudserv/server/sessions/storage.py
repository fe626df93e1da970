"""What sessions need from the database."""

from twisted.internet.defer import Deferred
from zope.interface import Interface

from mudserv.engine.world import Player
from mudserv.engine.world.changes import Changes


class IStore(Interface):
    def save(changes: Changes) -> Deferred[None]:
        """Copy the changes now, and commit them in order as one transaction.

        Fires once they are on disk, however long that takes. Meanwhile any trouble is in
        `ChangeTracker.failure`.
        """

    def flush() -> Deferred[None]:
        """Fires once every earlier `save` is on disk."""

    def load_player(name: str) -> Deferred[Player | None]:
        """The character of that name in any letter case, as they are when this fires.

        One who is in the game by then is returned themselves. Any other is a new copy that holds
        their belongings: admit or save it at once, or drop it. It fails with `Refused` if the
        database does not answer, or has yet to take their latest changes and cannot.
        """

    def password_hash(name: str) -> Deferred[str | None]:
        """None if there is no such character."""
