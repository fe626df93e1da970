"""What earlier migrations have put into a home, so that another brings nothing twice."""

from hashlib import blake2b
from typing import Final

import msgspec

from mudserv.app.startup.identity import Identity
from mudserv.importers.players.records import StaffLevels

LEDGER_FACT: Final = "migration"


class Ledger(msgspec.Struct):
    world: Identity | None = None
    """The old one, which builders here may since have left far behind."""
    staff: StaffLevels | None = None
    """As the operator last stated them, so that a later run does not take every role away."""
    characters: dict[str, int] = {}
    """Their ids here, by their old names in lower case. One who is deleted here stays listed."""
    houses: dict[int, list[int]] = {}
    """The items that were put into each room."""
    clans: dict[str, int] = {}
    digests: set[str] = set()
    """Of letters, notes and bans, which stay gone once somebody removes them here."""

    def enter(self, thing: object) -> bool:
        """Returns whether it is new."""
        digest = blake2b(msgspec.json.encode(thing), digest_size=10).hexdigest()
        is_new = digest not in self.digests
        self.digests.add(digest)
        return is_new
