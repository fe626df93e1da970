"""Edits that the database has and their files do not have yet.

Each is committed before its builder hears of it, and deleted once the file has been replaced.
So the running world is always the files with these laid over them, also after a crash.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

import msgspec
from msgspec import Struct

from mudserv.building.model.entries import (
    WORLD,
    Address,
    Change,
    Data,
    Part,
    Parts,
    amended,
    data_at,
    header_of,
    record_at,
    records_in,
)
from mudserv.building.model.merging import merge
from mudserv.engine.content.catalog import Catalog
from mudserv.engine.content.references import TABLES
from mudserv.engine.content.searching import zone_holding
from mudserv.engine.content.zone import Manifest, WorldSource, Zone
from mudserv.engine.world import Facet, World


class PendingEdit(Facet):
    key = "unwritten"

    address: Address
    bases: list[Data | None]
    """What the file holds, unless it was changed by hand. A write under way makes it two."""
    latest: Data | None
    insisted: bool = False
    """True if a zone's deletion is to go ahead whatever its file has gained."""


class Clash(Struct, frozen=True):
    address: Address
    theirs: Data | None
    """What the file holds."""


def note(world: World, change: Change) -> None:
    earlier = world.records.get(PendingEdit, change.address.key)
    bases = earlier.bases if earlier else [change.before]
    world.records.put(change.address.key, PendingEdit(change.address, bases, change.after))


def by_part(edits: Iterable[PendingEdit]) -> dict[int, list[PendingEdit]]:
    parts = defaultdict(list)
    for edit in edits:
        parts[edit.address.part].append(edit)
    return dict(parts)


def merge_with_file(
    on_disk: Part | None, edits: list[PendingEdit], others: Collection[Part | None]
) -> tuple[dict[Address, Data | None], list[Clash]]:
    """The entries that a file should get, and those that must wait for someone to choose.

    `others` are the other files that may have been changed by hand.
    """
    if insisted := [edit.address for edit in edits if edit.insisted]:
        return dict.fromkeys(insisted), []
    entries, clashes = {}, []
    for edit in edits:
        theirs = data_at(on_disk, edit.address)
        merged = merge(edit.bases, edit.latest, theirs)
        twice = theirs is None and merged.value and _is_elsewhere(edit.address, others)
        if merged.clashes or twice:
            clashes.append(Clash(edit.address, theirs))
        else:
            entries[edit.address] = merged.value
    part_id = edits[0].address.part
    header = header_of(part_id)
    if entries.get(header, on_disk) is None:
        # A zone that either side has deleted must not take the other side's work with it.
        left = {address for address, data in entries.items() if data is not None}
        if clashes or left or records_in(on_disk, part_id).keys() - entries.keys():
            return {}, [Clash(edit.address, data_at(on_disk, edit.address)) for edit in edits]
    return entries, clashes


def _is_elsewhere(address: Address, others: Collection[Part | None]) -> bool:
    """A number that two files define would keep the server from starting."""
    zones = [each for each in others if isinstance(each, Zone) and each.id != address.part]
    return address.kind in TABLES and any(record_at(zone, address) for zone in zones)


def conflicting_zones(catalog: Catalog, edits: Iterable[PendingEdit]) -> Iterator[Zone]:
    """The running zones that have a number which one of the edits is waiting for elsewhere."""
    for part_id, own in by_part(edits).items():
        running = records_in(catalog.zones.get(part_id), part_id)
        for address in (edit.address for edit in own if edit.address not in running):
            if address.kind in TABLES and (
                holder := zone_holding(catalog, address.kind, int(address.id))
            ):
                yield holder


def overlaid(
    on_disk: Part | None, edits: list[PendingEdit], others: Collection[Part | None]
) -> Part | None:
    """What the game runs. In a clash that is the online edit, unless its number is taken."""
    entries, _ = merge_with_file(on_disk, edits, others)
    for edit in edits:
        if edit.address not in entries and not _is_elsewhere(edit.address, others):
            entries[edit.address] = edit.latest
    return amended(on_disk, entries)


def with_pending_edits(
    source: WorldSource, records: Iterable[tuple[str, str, bytes]]
) -> WorldSource:
    """The world as it was last played. `records` are the database's: table, key and data."""
    stored = [data for table, _, data in records if table == PendingEdit.key]
    if not (stored and source.zones):  # A stopped game is amended without its world.
        return source
    on_disk = tuple(source.zones)
    parts: Parts = {zone.id: zone for zone in on_disk}
    parts[WORLD] = source.manifest
    for part_id, edits in by_part(_readable(stored)).items():
        parts[part_id] = overlaid(parts.get(part_id), edits, on_disk)
    manifest = parts[WORLD]
    assert isinstance(manifest, Manifest)
    zones = tuple(part for part in parts.values() if isinstance(part, Zone))
    return WorldSource(manifest=manifest, zones=zones)


def _readable(stored: Iterable[bytes]) -> Iterator[PendingEdit]:
    """A damaged record is set aside and named when the records are first read."""
    for data in stored:
        with suppress(msgspec.DecodeError):
            yield msgspec.json.decode(data, type=PendingEdit)
