"""Finds a catalog's entries by number, by name, and by what they name."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, Final

from mudserv.engine.content.catalog import Catalog
from mudserv.engine.content.index import ZoneIndex
from mudserv.engine.content.references import TABLES, dangling
from mudserv.engine.content.terms import RoomFlag
from mudserv.engine.content.zone import Shop, Zone

_WIDE: Final = 100
"""So many hundreds are too many to list."""

Fit = Callable[[str, str], bool]
"""Whether a word of an entry's answers to one that was typed, such as `str.startswith`."""


def _packed_index(catalog: Catalog, name: str) -> ZoneIndex[Any]:
    return catalog.index(PACKED_INDEXES[name], name)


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
    return _packed_index(catalog, "hundreds")


def _hundreds_in_use(catalog: Catalog, first: int, last: int) -> Sequence[int]:
    wanted = _hundreds(first, last)
    if len(wanted) < _WIDE:
        return wanted
    in_use = number_index(catalog).holders()
    return sorted(each for each in in_use if each is not None and each in wanted)


def zone_holding(catalog: Catalog, kind: str, number: int) -> Zone | None:
    if (wanted := catalog.table(kind).get(number)) is not None:
        for zone_id in number_index(catalog).ids_with([number // 100]):
            if id(wanted) in map(id, catalog.entries(zone_id, TABLES[kind])):
                return catalog.zones[zone_id]
    return None


def zones_given(catalog: Catalog, first: int, last: int) -> list[Zone]:
    """The outlines of those whose `numbers` include any from `first` to `last`."""
    ids = number_index(catalog).ids_with([None, *_hundreds_in_use(catalog, first, last)])
    near = filter(None, map(catalog.outlines.get, ids))
    return [z for z in near if z.numbers and z.numbers[0] <= last and first <= z.numbers[1]]


def numbered_between(catalog: Catalog, kind: str, first: int, last: int) -> Iterator[Any]:
    """In order of number."""
    for hundred in _hundreds_in_use(catalog, first, last):
        low, high = max(first, hundred * 100), min(last, hundred * 100 + 99)
        ids = number_index(catalog).ids_with([hundred])
        near = [entry for each in ids for entry in catalog.entries(each, TABLES[kind])]
        found = [entry for entry in near if low <= entry.id <= high]
        yield from sorted(found, key=lambda entry: entry.id)


# By name


def _text_of(entry: Any) -> str:
    return f"{getattr(entry, 'keywords', '')} {entry.name}".lower()


def _words_of(table: str, zone: Zone) -> list[str]:
    return " ".join(map(_text_of, getattr(zone, table))).split()


_WORDS_OF: Final = {kind: partial(_words_of, table) for kind, table in TABLES.items()}


def word_index(catalog: Catalog, kind: str) -> ZoneIndex[str]:
    return catalog.index(_WORDS_OF[kind], kind if kind in PACKED_INDEXES else "")


def _keywords_of(table: str, zone: Zone) -> list[str]:
    return " ".join(entry.keywords for entry in getattr(zone, table)).lower().split()


def keyword_index(catalog: Catalog, kind: str) -> ZoneIndex[str]:
    """Of mobs or items. Their names are left out, since a word such as `a` is in every zone."""
    return _packed_index(catalog, f"{kind} keywords")


def named(catalog: Catalog, kind: str, typed: Sequence[str], fits: Fit) -> Iterator[Any]:
    """Those with a word that fits each of `typed`, which is in lower case. Zone by zone."""
    if not typed:
        return
    index = word_index(catalog, kind)
    vocabulary = index.holders()
    meant = [{word for word in vocabulary if each in word and fits(word, each)} for each in typed]
    for zone_id in sorted(set.intersection(*[set(index.ids_with(each)) for each in meant])):
        for entry in catalog.entries(zone_id, TABLES[kind]):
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
    return list(filter(None, map(catalog.zones.get, borrowing_index(catalog).ids_with(entries))))


def _named_by(shop: Shop) -> tuple[int, ...]:
    return *shop.products, *(shop.rooms if shop.keeper is None else [shop.keeper])


def _named_by_shops(zone: Zone) -> list[int]:
    return [number for shop in zone.shops for number in _named_by(shop)]


def shops_naming(catalog: Catalog, number: int) -> list[Shop]:
    """As a product, as their keeper or, if they have none, as a room."""
    zone_ids = _packed_index(catalog, "shops").ids_with([number])
    near = [shop for zone_id in zone_ids for shop in catalog.entries(zone_id, "shops")]
    return [catalog.shops[shop.id] for shop in near if number in _named_by(shop)]


# By what they are like


def _flags_of(zone: Zone) -> set[RoomFlag]:
    return {flag for room in zone.rooms for flag in room.flags}


def zones_flagged(catalog: Catalog, flag: RoomFlag) -> list[int]:
    """The ids of those that may have a room with this flag."""
    return _packed_index(catalog, "room flags").ids_with([flag])


def _behaviors_of(zone: Zone) -> set[str]:
    return {mention.partition(":")[0] for mob in zone.mobs for mention in mob.behaviors}


def zones_behaving(catalog: Catalog, name: str) -> list[int]:
    """The ids of those that may have a mob with this behavior."""
    return _packed_index(catalog, "behaviors").ids_with([name])


PACKED_INDEXES: Final[dict[str, Callable[[Zone], Iterable[Any]]]] = {
    "hundreds": _hundreds_of,
    "mob": _WORDS_OF["mob"],
    "item": _WORDS_OF["item"],
    "mob keywords": partial(_keywords_of, "mobs"),
    "item keywords": partial(_keywords_of, "items"),
    "shops": _named_by_shops,
    "room flags": _flags_of,
    "behaviors": _behaviors_of,
}
"""Those that a command cannot wait for. They are made when a world is packed."""
