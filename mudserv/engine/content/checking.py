"""Checks that a world's parts fit together, whatever files they came from."""

from collections.abc import Iterator
from typing import NamedTuple

from mudserv.engine.content.catalog import Catalog
from mudserv.engine.content.references import TABLES, FieldPath, Known, Reference, dangling
from mudserv.engine.content.resets import Give, LoadMob, Put, SetDoor
from mudserv.engine.content.terms import Owner
from mudserv.engine.content.zone import Manifest, Zone


class Flaw(NamedTuple):
    path: FieldPath
    message: str


def flaws_in(part: Zone | Manifest, catalog: Catalog, names: Known) -> Iterator[Flaw]:
    """`names` holds what the catalog does not know of: spells and behaviours."""
    for reference in dangling(part, {**catalog.known, **names}):
        yield Flaw(reference.path, _missing(part, reference))
    if isinstance(part, Zone):
        yield from _idle_resets(part, catalog)
        yield from _misplaced_triggers(part, catalog)


def subject_of(part: Zone | Manifest, path: FieldPath) -> str:
    """What a path leads into, in words: `room 12`."""
    if isinstance(part, Manifest):
        return "the world"
    for kind, table in TABLES.items():
        if path[0] == table:
            return f"{kind} {getattr(part, table)[path[1]].id}"
    return f"a reset of zone {part.id}" if path[0] == "resets" else f"zone {part.id}"


def _missing(part: Zone | Manifest, reference: Reference) -> str:
    path, kind, value = reference
    within = path[2:] if len(path) > 2 else path
    field = ".".join(step for step in within if isinstance(step, str))
    where = "" if field in (kind, f"{kind}s") else f" ({field})"
    return f"{subject_of(part, path)} names {kind} {value!r}{where}, which does not exist"


def _idle_resets(zone: Zone, catalog: Catalog) -> Iterator[Flaw]:
    mob_loaded = False
    for index, step in enumerate(zone.resets):
        path = ("resets", index)
        if isinstance(step, LoadMob):
            mob_loaded = True
        elif isinstance(step, Give) and not mob_loaded:
            yield Flaw(path, f"item {step.item} is given before any mob is loaded")
        elif isinstance(step, Put):
            box = catalog.items.get(step.container)
            if box and box.container is None:
                yield Flaw(path, f"item {step.item} is put into item {box.id}, not a container")
        elif isinstance(step, SetDoor) and (room := catalog.rooms.get(step.room)):
            way = room.exits.get(step.direction)
            if way is None or way.door is None:
                yield Flaw(path, f"room {room.id} has no door {step.direction} to reset")


def _misplaced_triggers(zone: Zone, catalog: Catalog) -> Iterator[Flaw]:
    for owner in Owner:
        table = TABLES[owner]
        for index, proto in enumerate(getattr(zone, table)):
            for trigger in filter(None, map(catalog.triggers.get, proto.triggers)):
                if trigger.owner != owner:
                    yield Flaw(
                        (table, index, "triggers"),
                        f"{owner} {proto.id} has trigger {trigger.id}, "
                        f"which was written for {trigger.owner}s",
                    )
