"""Stored data that a feature keeps for itself: on a character or item, or in a table of records.

What was loaded stays as raw JSON until its feature asks for it. Loading is therefore cheap, and
the data of a plugin that has been removed is kept. So is data that no longer fits its type: the
feature gets what can be read of it, and the original is set aside under a key of its own.
"""

import warnings
from hashlib import sha256
from typing import ClassVar, Final, Protocol, TypeVar, cast

import msgspec

from mudserv.engine.world.lenient_json import mended

SET_ASIDE: Final = "unfit"
"""The table that keeps originals, and the start of their keys."""


class Facet(msgspec.Struct, omit_defaults=True):
    """Plain data. A new field needs a default, so that what is already stored still loads."""

    key: ClassVar[str]
    """Its name in the database."""


F = TypeVar("F", bound=Facet)
Facets = dict[str, Facet | msgspec.Raw]


class UnfitData(UserWarning):
    """Stored data did not fit its type. twistd writes warnings to the log."""


class _Tables(Protocol):
    def set_aside(self, key: str, original: msgspec.Raw) -> None: ...


def decoded(
    facets: Facets, key: str, kind: type[F], owner: object, records: _Tables | None = None
) -> F | None:
    """An original that is set aside goes to `records`, or else stays among `facets`."""
    found = facets.get(key)
    if type(found) is not msgspec.Raw:
        return found  # type: ignore[return-value]  # A cast would be a call, at every reading.
    try:
        facets[key] = facet = msgspec.json.decode(found, type=kind)
        return facet
    except (msgspec.DecodeError, UnicodeError) as fault:
        found = msgspec.Raw(bytes(found).decode(errors="replace").encode())
        place = key if records is None else f"{kind.key}:{key}"
        aside = f"{SET_ASIDE}:{place}:{sha256(found).hexdigest()[:8]}"
        words = f"The stored {kind.key} of {owner!r} does not fit ({fault}), and is kept as {aside}"
    if records is None:
        facets[aside] = found
    else:
        records.set_aside(aside, found)
    try:
        facets[key] = mended(found, kind, [])
    except msgspec.DecodeError:
        del facets[key]
    warnings.warn(words, UnfitData, stacklevel=1)
    return cast("F | None", facets.get(key))
