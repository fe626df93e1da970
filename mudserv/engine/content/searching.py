"""Finds a catalog's entries by number, by name, and by what they name."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, Final

from mudserv.engine.content.catalog import Catalog
from mudserv.engine.content.index import ZoneIndex
from mudserv.engine.content.references import TABLES, dangling
from mudserv.engine.content.zone import Zone

_WIDE: Final = 100
"""So many hundreds are too many to list."""

Fit = Callable[[str, str], bool]
"""Whether a word of an entry's answers to one that was typed, such as `str.startswith`."""


# By number


def _hundreds(first: int, last: int) -> range:
    return range(first // 100, last // 100 + 1)


def _hundreds_of(zone: Zone) -> Iterator[int | None]:
    """Those that it uses or has been given. None stands for a great many."""
    yield from {entry.id // 100 for table in TABLES.values() for entry in getattr(zone, table)}
    if zone.numbers:
        given = _hundreds(*zone.numbers)
        yield from given if len(given) < _WIDE else [None]


def number_index(catalog: Catalog) -> ZoneIndex[int | None]:
    return catalog.index(_hundreds_of)


def _hundreds_in_use(catalog: Catalog, first: int, last: int) -> Sequence[int]:
    wanted = _hundreds(first, last)
    if len(wanted) < _WIDE:
        return wanted
    in_use = number_index(catalog).keys()
    return sorted(each for each in in_use if each is not None and each in wanted)


def zone_holding(catalog: Catalog, kind: str, number: int) -> Zone | None:
    if (wanted := getattr(catalog, TABLES[kind]).get(number)) is not None:
        for zone in number_index(catalog).zones_with([number // 100]):
            if id(wanted) in map(id, getattr(zone, TABLES[kind])):
                return zone
    return None


def zones_given(catalog: Catalog, first: int, last: int) -> list[Zone]:
    """Those whose `numbers` include any from `first` to `last`."""
    near = number_index(catalog).zones_with([None, *_hundreds_in_use(catalog, first, last)])
    return [z for z in near if z.numbers and z.numbers[0] <= last and first <= z.numbers[1]]


def numbered_between(catalog: Catalog, kind: str, first: int, last: int) -> Iterator[Any]:
    """In order of number."""
    for hundred in _hundreds_in_use(catalog, first, last):
        low, high = max(first, hundred * 100), min(last, hundred * 100 + 99)
        zones = number_index(catalog).zones_with([hundred])
        found = [e for zone in zones for e in getattr(zone, TABLES[kind]) if low <= e.id <= high]
        yield from sorted(found, key=lambda entry: entry.id)


# By name


def _text_of(entry: Any) -> str:
    return f"{getattr(entry, 'keywords', '')} {entry.name}".lower()


def _words_of(table: str, zone: Zone) -> list[str]:
    return " ".join(map(_text_of, getattr(zone, table))).split()


_WORDS_OF: Final = {kind: partial(_words_of, table) for kind, table in TABLES.items()}


def word_index(catalog: Catalog, kind: str) -> ZoneIndex[str]:
    return catalog.index(_WORDS_OF[kind])


def named(catalog: Catalog, kind: str, typed: Sequence[str], fits: Fit) -> Iterator[Any]:
    """Those with a word that fits each of `typed`, which is in lower case. Zone by zone."""
    if not typed:
        return
    index = word_index(catalog, kind)
    vocabulary = index.keys()
    meant = [{word for word in vocabulary if each in word and fits(word, each)} for each in typed]
    for zone_id in sorted(set.intersection(*map(index.ids_with, meant))):
        for entry in getattr(catalog.zones.get(zone_id), TABLES[kind], ()):
            text = _text_of(entry)
            if typed[0] in text and not any(each.isdisjoint(text.split()) for each in meant):
                yield entry


# By what they name


def _borrowed_by(zone: Zone) -> Iterator[tuple[str, int | str]]:
    own = {kind: {entry.id for entry in getattr(zone, table)} for kind, table in TABLES.items()}
    return ((kind, value) for _, kind, value in dangling(zone, own))


def borrowing_index(catalog: Catalog) -> ZoneIndex[tuple[str, int | str]]:
    return catalog.index(_borrowed_by)


def borrowers(catalog: Catalog, entries: Iterable[tuple[str, int | str]]) -> list[Zone]:
    """The zones that may name any of these, each a kind and a number, without holding it."""
    return borrowing_index(catalog).zones_with(entries)
