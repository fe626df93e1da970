"""What sessions need from the database."""

from twisted.internet.defer import Deferred
from zope.interface import Interface

from mudserv.world import Player
from mudserv.world.ledger import Changes


class IStore(Interface):
    def save(changes: Changes) -> Deferred[None]:
        """Copy the changes now, and commit them in order as one transaction.

        Fires once they are on disk, however long that takes. Meanwhile any trouble is in
        `Ledger.failure`.
        """

    def load_player(name: str) -> Deferred[Player | None]:
        """The character of that name in any letter case, as of every earlier `save`.

        They hold their belongings, and are not yet in the game.
        """

    def password_hash(name: str) -> Deferred[str | None]:
        """None if there is no such character."""
