"""One record of a foreign file, while its values are turned into ours."""

from collections.abc import Iterable, Mapping
from enum import Enum
from typing import Any, Final, TypeVar

from msgspec import Struct

from mudserv.engine.content.problems import Place
from mudserv.importers.log import ImportLog

T = TypeVar("T")
K = TypeVar("K")
E = TypeVar("E", bound=Enum)

MAX_NUMBER: Final = 2**31 - 1
_MAX_IN_DICE: Final = 999_999_999
_MAX_DICE: Final = 9_999


class Inert(Struct, frozen=True):
    """A value that the other game knows, and that has no effect in this one."""

    name: str


class Behaves(Struct, frozen=True):
    """A flag that is a behaviour here."""

    name: str


FlagTable = Mapping[int, Any]
"""What each bit means: a term, a tuple of them, `Inert`, or None for mere bookkeeping."""


class SourceRecord:
    """Turns one record's values into ours, and keeps in `foreign` those that have no place."""

    __slots__ = ("_applies", "_log", "foreign", "place", "subject")

    def __init__(self, log: ImportLog, place: Place, subject: str) -> None:
        self._log = log
        self.place = place
        """Moves on as the record is read."""
        self.subject = subject
        self.foreign: dict[str, str] = {}
        self._applies: list[tuple[int, int]] = []

    def list_apply(self, location: int, change: int) -> None:
        self._applies.append((location, change))
        self._log.applies[self.subject] = self._applies

    def warn(self, message: str) -> None:
        self._log.files.report(self.place, f"{self.subject}: {message}")

    def note(self, message: str) -> None:
        self._log.note(self.place, message)

    def doubt(self, message: str) -> None:
        """Warn that a part of the record was not understood."""
        self._log.doubted.add(self.subject)
        self.warn(message)

    def keep(self, what: str, value: object) -> None:
        kept = self.foreign.get(what)
        self.foreign[what] = f"{kept}, {value}" if kept else str(value)

    def inert(self, what: str, name: str, detail: object = "") -> None:
        self.keep(what, f"{name} {detail}".strip())
        self.note(f"{what} {name!r} has no effect here")

    def unknown(self, what: str, value: object) -> None:
        self.keep(what, value)
        self._log.unknown[what].add(self.subject)
        self.doubt(f"unknown {what} {value!r}")

    def unread(self, what: str, text: str) -> None:
        """`what` names a part that is passed over, such as `entry Q`."""
        self.keep(what, text)
        self.doubt(f"{what} is not understood, and is kept as text")

    def pass_over(self, what: str, text: str, message: str) -> None:
        """As `unread`, for what a fork has in most records. It is told once, with a count."""
        self.keep(what, text)
        self._log.doubted.add(self.subject)
        self._log.note(self.place, f"{message}, kept as text", "warning")

    def pick(self, table: Mapping[K, T | Inert], key: K, what: str, default: T) -> T:
        if key not in table:
            self.unknown(what, key)
            return default
        found = table[key]
        if isinstance(found, Inert):
            self.inert(what, found.name)
            return default
        return found

    def flags(self, bits: int, table: FlagTable, what: str) -> list[Any]:
        meanings: list[Any] = []
        while bits > 0:
            bit = (bits & -bits).bit_length() - 1
            bits &= bits - 1
            if bit not in table:
                self.unknown(f"{what} bit", bit)
            elif type(meaning := table[bit]) is Inert:
                self.inert(what, meaning.name)
            elif meaning is not None:
                meanings += meaning if type(meaning) is tuple else (meaning,)
        if bits < 0:
            self.unknown(what, bits)
        return meanings

    def within(self, value: int, what: str, least: int = 0, most: int = MAX_NUMBER) -> int:
        if least <= value <= most:
            return value
        held = max(least, min(value, most))
        self.keep(what, value)
        self.warn(f"{what} {value} is out of range, so {held} is used")
        return held

    def dice(self, count: int, sides: int, bonus: int, what: str) -> str:
        if not (0 <= count <= _MAX_DICE and 0 <= sides <= _MAX_IN_DICE >= abs(bonus)):
            written, count = count, self.within(count, f"{what} dice", most=_MAX_DICE)
            sides = self.within(sides, f"{what} sides", most=_MAX_IN_DICE)
            if written > count and sides:  # The dice that are not rolled add their mean.
                bonus += (written - count) * (sides + 1) // 2
            bonus = self.within(bonus, f"{what} bonus", -_MAX_IN_DICE, _MAX_IN_DICE)
        if not count or not sides:
            return str(max(bonus, 0))
        return f"{count}d{sides}{bonus:+}" if bonus else f"{count}d{sides}"


_NOTHING: Final[frozenset[Any]] = frozenset()


def only(kind: type[E], meanings: Iterable[Any]) -> frozenset[E]:
    terms = meanings and [each for each in meanings if type(each) is kind]
    return frozenset(terms) if terms else _NOTHING


def behaviors_in(meanings: Iterable[object]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([each.name for each in meanings if isinstance(each, Behaves)]))


def vnum(number: int, first: int = 0) -> int | None:
    """None for the numbers that stand for nothing."""
    return number if number >= first else None
