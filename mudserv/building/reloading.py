"""Brings changes made by hand in the files into the running world."""

from collections.abc import Iterator
from typing import Final

import msgspec
from msgspec.structs import replace
from twisted.internet.task import deferLater

from mudserv.building import history, live
from mudserv.building.entries import WORLD, Change, Part, data_at, differences, locate, part_of
from mudserv.building.errands import Read, Reading
from mudserv.building.unwritten import Unwritten, by_part, overlaid, settle
from mudserv.building.workshop import Workshop
from mudserv.content.problems import Problem
from mudserv.content.references import TABLES
from mudserv.content.zone import Manifest, Zone
from mudserv.game.clients.listing import counted
from mudserv.game.places.resets import reset_area
from mudserv.world import Character

_MOST_PROBLEMS: Final = 20


class Reload:
    def __init__(self, workshop: Workshop, actor: Character) -> None:
        self._workshop = workshop
        self._world = workshop.world
        self._folder = workshop.editable()
        self._actor = actor
        self._changed = 0

    async def run(self) -> None:
        hub = self._workshop.hub
        await deferLater(hub.reactor, 0)  # Out of the turn that asked for it.
        reading = await self._workshop.ask_clerk(Read(str(self._folder.root)), Reading)
        if errors := [problem for problem in reading.problems if problem.severity == "error"]:
            hub.run(self._report, errors, "<warning>Nothing was reloaded.</>")
            return
        self._folder.zone_files |= reading.zone_files
        filed: dict[int, Part | None] = {}
        for part_id in dict.fromkeys([*reading.parts, *self._world.catalog.zones]):
            part = self._unpacked(part_id, reading.parts.get(part_id))
            if part != part_of(self._world.catalog, part_id):
                filed[part_id] = part
            await deferLater(hub.reactor, 0)
        # An entry that moves between zones must leave the one as it joins the other.
        trading = {number for part in filed.values() for number in self._traders(part)}
        together = {number: filed.pop(number) for number in sorted(trading & filed.keys())}
        for batch in [together, *(dict([pair]) for pair in filed.items())]:
            hub.run(self._apply, batch)
            await deferLater(hub.reactor, 0)
        done = f"Reloaded: {counted(self._changed, 'change')}."
        hub.run(self._report, reading.problems, done)
        self._workshop.write_soon()

    def _unpacked(self, part_id: int, packed: bytes | None) -> Part | None:
        if packed is None:
            return None
        if part_id != WORLD:
            return msgspec.msgpack.decode(packed, type=Zone)
        manifest, start = msgspec.msgpack.decode(packed, type=Manifest), self._folder.start_room
        return manifest if start is None else replace(manifest, start_room=start)

    def _traders(self, part: Part | None) -> Iterator[int]:
        """It and each zone that it takes an entry from, if there is any."""
        if not isinstance(part, Zone):
            return
        catalog = self._world.catalog
        for kind, table in TABLES.items():
            own = {entry.id for entry in getattr(catalog.zones.get(part.id), table, ())}
            for number in {entry.id for entry in getattr(part, table)} - own:
                if former := locate(catalog, kind, number):
                    yield from (part.id, former.part)

    def _apply(self, filed: dict[int, Part | None]) -> None:
        world = self._world
        waiting = by_part(world.records.all(Unwritten).values())
        parts: dict[int, Part | None] = {}
        changes: list[Change] = []
        for part_id, part in filed.items():
            running = part_of(world.catalog, part_id)
            if edits := waiting.get(part_id):
                for address, data in settle(part, edits, filed.values())[0].items():
                    rebased = Unwritten(address, [data_at(part, address)], data)
                    world.records.put(address.key, rebased)
                part = overlaid(part, edits, filed.values()) if part else running
            parts[part_id] = part
            changes += differences(running, part, part_id)
        fresh = [number for number, part in parts.items() if part and number not in world.areas]
        live.install(world, parts, [change.address for change in changes])
        for area in filter(None, map(world.areas.get, fresh)):
            reset_area(world, area)
        if changes:
            self._changed += len(changes)
            history.record(world, self._actor.name, "reload", changes, personal=False)

    def _report(self, problems: list[Problem], verdict: str) -> None:
        for problem in problems[:_MOST_PROBLEMS]:
            self._actor.tell("{problem}", problem=str(problem))
        if unshown := problems[_MOST_PROBLEMS:]:
            self._actor.tell("... and {count} more.", count=len(unshown))
        self._actor.tell(verdict)
