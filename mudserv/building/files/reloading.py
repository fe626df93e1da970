"""Brings changes made by hand in the files into the running world."""

from collections.abc import Iterator
from functools import partial
from typing import Final

import msgspec
from msgspec.structs import replace
from twisted.internet.task import deferLater

from mudserv.building.edits import history, live
from mudserv.building.files.jobs import ReadResult, read_files
from mudserv.building.files.pending_edits import (
    PendingEdit,
    by_part,
    conflicting_zones,
    merge_with_file,
    overlaid,
)
from mudserv.building.files.sync import ZoneFileSync
from mudserv.building.model.entries import (
    WORLD,
    Address,
    Part,
    Parts,
    amended,
    data_at,
    differences,
    locate,
    part_of,
)
from mudserv.engine.content.problems import Problem
from mudserv.engine.content.references import TABLES
from mudserv.engine.content.zone import Manifest, Zone
from mudserv.engine.world import Character
from mudserv.game.clients.listing import counted
from mudserv.game.houses.records import all_houses
from mudserv.game.rooms.resets import reset_zone

_MAX_PROBLEMS: Final = 20


class Reload:
    def __init__(self, file_sync: ZoneFileSync, actor: Character) -> None:
        self._file_sync = file_sync
        self._world = file_sync.world
        self._folder = file_sync.editable()
        self._actor = actor
        self._changed = 0

    async def run(self) -> None:
        scheduler = self._file_sync.scheduler
        await deferLater(scheduler.reactor, 0)  # Out of the turn that asked for it.
        try:
            reading = await self._folder.run_job(
                partial(read_files, self._folder.root, scheduler.world.terms)
            )
        except Exception:
            scheduler.run(
                self._report, [], "<warning>Nothing was reloaded.</> See the server's log."
            )
            raise
        if errors := [problem for problem in reading.problems if problem.severity == "error"]:
            scheduler.run(self._report, errors, "<warning>Nothing was reloaded.</>")
            return
        batches = await self._batches(reading)
        if lost := self._lost_houses(batches):
            words = f"Room {min(lost)} is a house, and is missing from the files."
            scheduler.run(self._report, [], f"<warning>Nothing was reloaded.</> {words}")
            return
        self._note_files(reading.zone_files)
        for batch in batches:
            scheduler.run(self._apply, batch)
            await deferLater(scheduler.reactor, 0)
        done = f"Reloaded: {counted(self._changed, 'change')}."
        scheduler.run(self._report, reading.problems, done)
        self._file_sync.write_soon()

    def _lost_houses(self, batches: list[Parts]) -> set[int]:
        """Their contents would be turned out into a public room."""
        parts = {number: part for batch in batches for number, part in batch.items()}
        kept = {room.id for part in parts.values() if isinstance(part, Zone) for room in part.rooms}
        rooms = (room for each in parts for room in self._world.catalog.entries(each, "rooms"))
        return {room.id for room in rooms} & all_houses(self._world).keys() - kept

    def _note_files(self, found: dict[int, str]) -> None:
        """A file that is missing may come back, unless it has become another zone's."""
        taken, known = set(found.values()), self._folder.zone_files
        self._folder.zone_files = {
            n: file for n, file in known.items() if file not in taken
        } | found

    async def _batches(self, reading: ReadResult) -> list[Parts]:
        """The parts that differ from the running world, grouped as they can be put in its place."""
        catalog = self._world.catalog
        on_disk: Parts = {}
        trading: set[int] = set()
        for part_id in dict.fromkeys([*reading.parts, *catalog.zones]):
            part = self._unpacked(part_id, reading.parts.get(part_id))
            if part != (catalog.manifest if part_id == WORLD else catalog.peek(part_id)):
                on_disk[part_id] = part
                for former in self._taken_by(part):
                    trading |= {part_id, former.part}
            await deferLater(self._file_sync.scheduler.reactor, 0)
        # An entry that moves between zones must leave the one as it joins the other.
        together = {number: on_disk.pop(number) for number in sorted(trading & on_disk.keys())}
        return [together, *({number: part} for number, part in on_disk.items())]

    def _unpacked(self, part_id: int, packed: bytes | None) -> Part | None:
        if packed is None:
            return None
        if part_id != WORLD:
            return msgspec.msgpack.decode(packed, type=Zone)
        manifest, start = msgspec.msgpack.decode(packed, type=Manifest), self._folder.start_room
        return manifest if start is None else replace(manifest, start_room=start)

    def _taken_by(self, part: Part | None) -> Iterator[Address]:
        """The part's entries that the running world has in another zone."""
        if not isinstance(part, Zone):
            return
        catalog = self._world.catalog
        for kind, table in TABLES.items():
            own = {entry.id for entry in getattr(catalog.zones.get(part.id), table, ())}
            for number in {entry.id for entry in getattr(part, table)} - own:
                if former := locate(catalog, kind, number):
                    yield former

    def _with_edits(self, on_disk: Parts) -> Parts:
        """What should run: these files, under the online edits that have yet to reach them."""
        world, parts = self._world, dict(on_disk)
        for part_id, edits in by_part(world.records.all(PendingEdit).values()).items():
            if part_id not in on_disk:
                continue
            part, running = on_disk[part_id], part_of(world.catalog, part_id)
            unchanged = [
                zone for zone in conflicting_zones(world.catalog, edits) if zone.id not in on_disk
            ]
            others = [*on_disk.values(), *unchanged]
            for address, data in merge_with_file(part, edits, others)[0].items():
                world.records.put(address.key, PendingEdit(address, [data_at(part, address)], data))
            parts[part_id] = overlaid(part, edits, others) if part else running
        # A number that a file has gained is lost to a zone that has it only in the game.
        for former in [each for part in parts.values() for each in self._taken_by(part)]:
            holder = parts.get(former.part, world.catalog.zones[former.part])
            parts[former.part] = amended(holder, {former: None})
        return parts

    def _apply(self, on_disk: Parts) -> None:
        world, parts = self._world, self._with_edits(on_disk)
        changes = [
            change
            for part_id, part in parts.items()
            for change in differences(part_of(world.catalog, part_id), part, part_id)
        ]
        fresh = [number for number, part in parts.items() if part and number not in world.zones]
        live.install(world, parts, [change.address for change in changes])
        for zone in filter(None, map(world.zones.get, fresh)):
            reset_zone(world, zone)
        if changes:
            self._changed += len(changes)
            history.record(world, self._actor.name, "reload", changes, personal=False)

    def _report(self, problems: list[Problem], verdict: str) -> None:
        for problem in problems[:_MAX_PROBLEMS]:
            self._actor.tell("{problem}", problem=str(problem))
        if unshown := problems[_MAX_PROBLEMS:]:
            self._actor.tell("... and {count} more.", count=len(unshown))
        self._actor.tell(verdict)
