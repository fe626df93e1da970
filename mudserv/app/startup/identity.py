"""Tells whether a world is the one that a home's characters live in.

A foreign world has nowhere to carry a name tag, and its path and format may change. So a world
is known by its contents: a hash of the id and name of each room, mob and item, and another of the
id and description. The home takes them anew at each start, and so follows any amount of editing.
"""

from array import array
from typing import Final

from msgspec import Struct

from mudserv.engine.content.marks import marks_of
from mudserv.importers import Reading

WORLD_FACT: Final = "world"
"""Where the database keeps its world's `Identity`."""

_MOSTLY: Final = 0.5
_NEARLY_ALL: Final = 0.97
"""tbaMUD has nine tenths of CircleMUD in it, and is another world."""
_A_FEW: Final = 10
_OURS: Final = "mudserv"
_IN_PLACE: Final = 0.2
_SKETCH: Final = 40
"""A world with this few marks can be rewritten from end to end in one sitting."""


class Identity(Struct, frozen=True):
    path: str
    dialect: str
    marks: bytes
    """Hashes of 32 bits, little-endian."""

    @classmethod
    def of(cls, reading: Reading) -> "Identity":
        return cls(reading.root, reading.dialect, marks_of(reading.source.zones))

    def continues(self, earlier: "Identity") -> bool:
        """Whether this is `earlier`, perhaps moved, edited, grown or cut down."""
        if self.marks == earlier.marks:
            return True
        old, new = (set(array("I", each.marks)) for each in (earlier, self))
        shared, smaller, larger = len(old & new), *sorted((len(old), len(new)))
        if self.dialect != earlier.dialect and _OURS not in (self.dialect, earlier.dialect):
            return shared >= _NEARLY_ALL * larger  # Envy has all of Merc in it.
        if shared >= max(min(_NEARLY_ALL * smaller, smaller - _A_FEW), _MOSTLY * smaller):
            return True
        if self.dialect != earlier.dialect:
            return False  # An import changes nothing, while kindred games share most stock zones.
        if self.path != earlier.path:
            return shared >= _MOSTLY * larger
        return larger <= _SKETCH or shared >= max(_IN_PLACE * larger, _MOSTLY * smaller)
