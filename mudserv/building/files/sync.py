"""Keeps the running world and its files in step, one file job at a time."""

from collections.abc import Awaitable, Callable
from dataclasses import field
from functools import partial
from pathlib import Path
from time import time
from typing import Any, Final

from msgspec.structs import replace
from twisted.internet.defer import Deferred, DeferredLock
from twisted.internet.interfaces import IDelayedCall
from twisted.logger import Logger

from mudserv.building.files.jobs import FileEdits, WriteResult, write_files
from mudserv.building.files.pending_edits import Clash, PendingEdit, by_part, conflicting_zones
from mudserv.building.files.restoring import MAX_DELETIONS, DeletedText, Deletions
from mudserv.building.model.entries import WORLD, Address, header_of
from mudserv.engine.content.files import WorldFiles
from mudserv.engine.content.folder import MANIFEST, unused, zone_file
from mudserv.engine.dispatch import Turn
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import Refused
from mudserv.game.staff.grants import may_build
from mudserv.game.staff.on_duty import staff_present
from mudserv.server.sessions.scheduler import Scheduler

_CANNOT_WRITE: Final = (
    "<warning>An edit is live and safe, but cannot reach its file yet:</> {why}. "
    "See <command>clashes</>."
)
_RETRY_SECONDS: Final = 30
_MAX_START_SECONDS: Final = 30


@dataclass()
class Folder:
    """A world in our own format."""

    root: Path
    zone_files: dict[int, str]
    run_job: Callable[[Callable[[], Any]], Deferred[Any]]
    """Runs one of `jobs` in the file worker."""
    start_room: int | None = None
    """The operator's setting, which outranks the manifest's."""
    read_at: float = field(default_factory=lambda: time() - _MAX_START_SECONDS)
    """No later than when the files were read."""


class ZoneFileSync:
    _log = Logger()

    def __init__(self, scheduler: Scheduler) -> None:
        self.scheduler = scheduler
        self.world = scheduler.world
        self.folder: Folder | None = None
        """None for a world that is read in place from another game's files."""
        self.clashes: dict[Address, Clash] = {}
        self.errors: dict[int, str] = {}
        """Why a part's file could not be written."""
        self.restarting = False
        """While set, a job that waits for the files may end with the process, and never run."""
        self._lock = DeferredLock()
        self._due: IDelayedCall | None = None
        self._write_queued = False
        self._stopped = False

    def editable(self) -> Folder:
        if self.folder is None:
            raise Refused(
                "This world is read in place from another game's files, which are never changed. "
                "To edit it, stop the server, run <command>mudserv world import OLD NEW</>, and "
                "start again with <command>--world NEW</>. Characters come along."
            )
        return self.folder

    def write_soon(self, seconds: float = 0) -> None:
        self._cancel()
        if self.folder is not None and not self._stopped:
            self._due = self.scheduler.reactor.callLater(seconds, self._queue_write)

    async def stop(self) -> None:
        """Write the pending edits. Call it while the database can still commit."""
        self._stopped = True
        self._cancel()
        if self.folder is not None:
            await self.run_exclusively(self._write)
            await self.scheduler.checkpoint()

    def run_exclusively(self, work: Callable[[], Awaitable[None]]) -> Deferred[None]:
        """Run `work` once no other write, reload or restart is using the files."""

        async def guarded() -> None:
            async with self._lock:
                try:
                    await work()
                except Exception as fault:
                    self.world.turns.on_fault(fault)

        return Deferred.fromCoroutine(guarded())

    def _cancel(self) -> None:
        if self._due is not None and self._due.active():
            self._due.cancel()

    def _queue_write(self) -> None:
        if not self._write_queued:
            self._write_queued = True
            self.run_exclusively(self._write)

    async def _write(self) -> None:
        await self.scheduler.checkpoint()  # After a large edit, let the reactor run first.
        self._write_queued = False
        edits = list(self.world.records.all(PendingEdit).values())
        if not edits:
            return
        batches = [
            FileEdits(part, self._file(part), own, self._deletions(part))
            for part, own in by_part(edits).items()
        ]
        folder = self.editable()
        conflicting = {self._file(zone.id) for zone in conflicting_zones(self.world.catalog, edits)}
        terms = self.scheduler.world.terms
        job = partial(write_files, batches, folder.root, folder.read_at, conflicting, terms)
        self.scheduler.run(self._begin, edits)
        await self.scheduler.checkpoint()
        try:
            results = await folder.run_job(job)
        except Exception as fault:
            self.world.turns.on_fault(fault)
            results = [WriteResult(error=f"{each.file}: see the server's log") for each in batches]
        for batch, result in zip(batches, results, strict=True):
            self.scheduler.run(self._finish, batch, result)
        if self.errors and not (self._due and self._due.active()):
            self.write_soon(_RETRY_SECONDS)

    def _file(self, part: int) -> str:
        folder = self.editable()
        if part == WORLD:
            return str(WorldFiles().find(folder.root, MANIFEST) or folder.root / MANIFEST)
        if part not in folder.zone_files and (zone := self.world.catalog.zones.get(part)):
            folder.zone_files[part] = str(unused(zone_file(folder.root, zone)))
        return folder.zone_files.get(part) or str(folder.root / f"zones/{part}.toml")

    def _deletions(self, part: int) -> list[DeletedText]:
        return (self.world.records.get(Deletions, str(part)) or Deletions()).latest

    def _begin(self, edits: list[PendingEdit]) -> None:
        """After a crash from here on, a file may hold either what it held or what it is sent."""
        for edit in edits:
            if edit.latest not in edit.bases:
                sent = replace(edit, bases=[*edit.bases, edit.latest])
                self.world.records.put(edit.address.key, sent)

    def _finish(self, batch: FileEdits, result: WriteResult) -> None:
        clashes = {clash.address: clash for clash in result.clashes}
        known = set(self.clashes)
        for sent in batch.edits:
            self._record_result(sent, clashes.get(sent.address), failed=bool(result.error))
        if new := [address for address in self.clashes if address not in known]:
            more = f" (and {len(new) - 1} more)" if new[1:] else ""
            self._warn(batch.part, f"{new[0]}{more} was also changed by hand ({batch.file})")
        if result.deletions is not None:
            self.world.records.put(str(batch.part), Deletions(result.deletions[-MAX_DELETIONS:]))
        if self._is_gone(batch.part):
            self.editable().zone_files.pop(batch.part, None)  # The next zone has its own name.
        earlier = self.errors.pop(batch.part, "")
        if result.error:
            self.errors[batch.part] = result.error
            if result.error != earlier:
                self._warn(batch.part, result.error)

    def _is_gone(self, part: int) -> bool:
        """Whether the zone has left both the game and its file."""
        waiting = self.world.records.get(PendingEdit, header_of(part).key)
        return part not in self.world.catalog.zones and waiting is None

    def _record_result(self, sent: PendingEdit, clash: Clash | None, *, failed: bool) -> None:
        records, address = self.world.records, sent.address
        now = records.get(PendingEdit, address.key) or sent
        if now.bases[0] != sent.bases[0]:
            return  # Its clash was resolved meanwhile, and the next write will tell.
        if clash is not None:
            self.clashes[address] = clash
        if clash is not None or failed:
            records.put(address.key, replace(now, bases=sent.bases))
            return
        self.clashes.pop(address, None)
        if now.latest == sent.latest:
            records.delete(PendingEdit, address.key)
        else:
            records.put(address.key, PendingEdit(address, [sent.latest], now.latest))

    def _warn(self, part: int, why: str) -> None:
        self._log.warn("An edit cannot reach its file yet: {why}", why=why)
        for player in staff_present(self.world):
            if may_build(Turn(self.world, player, player.rights), part):
                player.tell(_CANNOT_WRITE, why=why)
