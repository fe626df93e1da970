"""The unit of editing: one room, mob, item, recipe, help or the like, or a zone's own fields.

An entry is handled as plain data, just as its file would hold it, and None is its absence.
"""

import heapq
from collections.abc import Iterator, Mapping
from operator import attrgetter
from typing import Any, Final

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from mudserv.engine.content.catalog import Catalog
from mudserv.engine.content.fields import Record
from mudserv.engine.content.prototypes import ItemProto, MobProto, RoomProto
from mudserv.engine.content.references import TABLES
from mudserv.engine.content.searching import zone_holding
from mudserv.engine.content.toml_writing import plain
from mudserv.engine.content.zone import Help, Manifest, Quest, Recipe, Shop, Trigger, Zone

Data = dict[str, Any]
Part = Zone | Manifest
"""What one file holds."""
Parts = dict[int, Part | None]
"""By number. None is a zone that is gone."""

WORLD: Final = -1
"""The manifest's number, among those of the zones."""
RECORDS: Final[Mapping[str, type[Record]]] = {
    "room": RoomProto,
    "mob": MobProto,
    "item": ItemProto,
    "shop": Shop,
    "quest": Quest,
    "recipe": Recipe,
    "trigger": Trigger,
    "help": Help,
    "zone": Zone,
    "world": Manifest,
}
LISTS: Final = {**TABLES, "help": "helps"}
"""The field of a part that holds each kind."""


class Address(Struct, frozen=True, array_like=True):
    part: int
    kind: str
    id: int | str
    """A help entry goes by its keywords."""

    def __str__(self) -> str:
        return "the world" if self.kind == "world" else f"{self.kind} {self.id}"

    @property
    def key(self) -> str:
        return f"{self.part} {self.kind} {self.id}"


class Change(Struct, frozen=True, array_like=True):
    address: Address
    before: Data | None
    after: Data | None


def header_of(part_id: int) -> Address:
    return Address(part_id, "world" if part_id == WORLD else "zone", part_id)


def id_of(entry: Any) -> int | str:
    return " ".join(entry.keywords).lower() if isinstance(entry, Help) else int(entry.id)


def part_of(catalog: Catalog, part_id: int) -> Part | None:
    return catalog.manifest if part_id == WORLD else catalog.zones.get(part_id)


def locate(catalog: Catalog, kind: str, number: int) -> Address | None:
    if kind == "zone":
        return header_of(number) if number in catalog.zones else None
    zone = zone_holding(catalog, kind, number)
    return Address(zone.id, kind, number) if zone else None


def record_at(part: Part | None, address: Address) -> Record | None:
    if part is None:
        return None
    if address.kind not in LISTS:
        return _bare(part)
    entries = getattr(part, LISTS[address.kind])
    ids = list(map(id_of if address.kind == "help" else attrgetter("id"), entries))
    return entries[ids.index(address.id)] if address.id in ids else None


def data_at(part: Part | None, address: Address) -> Data | None:
    return _data(record_at(part, address))


def current(catalog: Catalog, address: Address) -> Data | None:
    return data_at(part_of(catalog, address.part), address)


def to_record(kind: str, data: Data) -> Any:
    return msgspec.convert(data, RECORDS[kind])


def records_in(part: Part | None, part_id: int) -> dict[Address, Record]:
    if part is None:
        return {}
    found: dict[Address, Record] = {header_of(part_id): _bare(part)}
    for kind, name in LISTS.items():
        for entry in getattr(part, name, ()):
            found.setdefault(Address(part_id, kind, id_of(entry)), entry)
    return found


def differences(old: Part | None, new: Part | None, part_id: int) -> Iterator[Change]:
    before, after = records_in(old, part_id), records_in(new, part_id)
    for address in before | after:
        if before.get(address) != after.get(address):
            yield Change(address, _data(before.get(address)), _data(after.get(address)))


def amended(part: Part | None, entries: Mapping[Address, Data | None]) -> Part | None:
    """Without its own fields a part is gone, whatever it held."""
    held = {name: getattr(part, name) for name in LISTS.values() if hasattr(part, name)}
    changed: dict[str, dict[int | str, Record | None]] = {}
    for address, data in entries.items():
        record = None if data is None else to_record(address.kind, data)
        if address.kind in LISTS:
            changed.setdefault(LISTS[address.kind], {})[address.id] = record
        else:
            part = record
    for name, records in changed.items():
        held[name] = _merged(held.get(name, ()), records)
    return None if part is None else replace(part, **held)


def _merged(old: tuple[Record, ...], records: dict[Any, Record | None]) -> tuple[Record, ...]:
    """New ones go in order of number, so that what is restored is back in its place."""
    members = [records.pop(id_of(entry), entry) for entry in old]
    new = [records[number] for number in sorted(records)]
    return tuple(heapq.merge(filter(None, members), filter(None, new), key=_rank))


def _rank(entry: Record) -> int:
    return getattr(entry, "id", 0)


def _bare(part: Part) -> Part:
    return replace(part, **{name: () for name in LISTS.values() if hasattr(part, name)})


def _data(record: Record | None) -> Data | None:
    return None if record is None else plain(record)
