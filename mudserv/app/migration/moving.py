"""A whole migration. All is written to a draft, which one rename makes the real thing."""

import os
import shutil
import sqlite3
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Final, TypeVar

from tqdm import tqdm

from mudserv.app.home import PRIVATE_FILE, Home
from mudserv.app.migration.additions import Additions, write_tables
from mudserv.app.migration.community import Community
from mudserv.app.migration.destination import Destination
from mudserv.app.migration.ledger import LEDGER_FACT, Ledger
from mudserv.app.migration.people import People
from mudserv.app.migration.report import MigrationReport
from mudserv.app.operations.backups import back_up, new_backup_path
from mudserv.app.operations.opening import open_database
from mudserv.app.problem import OperatorError
from mudserv.app.startup.default_rules import RULES_FACT
from mudserv.app.startup.identity import WORLD_FACT, Identity
from mudserv.app.startup.plugins import choice_of
from mudserv.app.startup.rules import STANDARD, RuleChoice, rule_sets
from mudserv.app.startup.worlds import check_command, read_runnable
from mudserv.engine.content.catalog import Catalog
from mudserv.engine.content.files import sync_folder
from mudserv.engine.content.folder import save_text, save_world
from mudserv.engine.content.problems import Unreadable
from mudserv.engine.world.rulebook import Declaration
from mudserv.engine.world.tables import TableFile
from mudserv.game.clients.listing import counted
from mudserv.importers.native import NativeImporter
from mudserv.importers.players import read_people
from mudserv.importers.players.folder import OldFolder, cause_of
from mudserv.importers.players.records import StaffLevels
from mudserv.importers.players.translation import Translator
from mudserv.importers.report import unread_text
from mudserv.server.store.database import Database, fact_in, read_only

T = TypeVar("T")

REPORT: Final = "migration.txt"
_DRAFT: Final = ".migrating"


@dataclass(frozen=True, slots=True)
class MigrationRequest:
    old: Path
    home: Home
    dialect: str | None = None
    staff: StaffLevels | None = None
    dry_run: bool = False


def migrate(request: MigrationRequest) -> MigrationReport:
    """Raises `OperatorError`, and has then changed nothing."""
    home = request.home
    if home.path.resolve().is_relative_to(request.old.resolve()):
        raise OperatorError(f"{home} is inside {request.old}, which is never written to")
    if not home.has_database and home.path.exists():
        home.refuse_if_used()
        if not home.path.is_dir() or any(home.path.iterdir()):
            raise OperatorError(f"{home} is not empty, and holds no game: name a new folder")
    with home.database_problems():
        move = _Move(request)
        return move.again() if home.has_database else move.first()


def _progress(steps: Sequence[T], job: str) -> Iterable[T]:
    return tqdm(steps, desc=job, file=sys.stderr, mininterval=0.1 if sys.stderr.isatty() else 2)


class _Move:
    def __init__(self, request: MigrationRequest) -> None:
        self._request = request
        self._home = home = request.home
        self._reading = reading = read_runnable(request.old, request.dialect)
        if reading.editable:
            raise OperatorError(f"{request.old} is a mudserv world, and not another game")
        self._identity = Identity.of(reading)
        earlier = fact_in(home.database, LEDGER_FACT, Ledger) if home.has_database else None
        self._earlier = earlier or Ledger()
        self._staff = request.staff or self._earlier.staff
        self._folder = OldFolder(reading, self._staff)
        try:
            self._game = read_people(self._folder)
        except Unreadable as failure:
            raise OperatorError(cause_of(failure)) from None
        if self._home.path.resolve().is_relative_to(self._game.folder):
            raise OperatorError(f"{self._home} is inside the old game, which is never written to")

    def first(self) -> MigrationReport:
        reading = self._reading
        name = next((r.name for r in rule_sets(()) if reading.dialect in r.dialects), STANDARD)
        if self._request.dry_run:
            return self._begin(Database(), name, self._home)[0]
        with _draft_beside(self._home) as draft:
            save_world(reading.source, draft.world, lambda zones: _progress(zones, "Zones"))
            if unread := unread_text(reading):
                save_text(unread, draft.world / "unread.txt")
            draft.database.touch(PRIVATE_FILE)
            report, tables = self._begin(Database(draft.database), name, draft)
            write_tables(tables)
            _file(report, draft)
        return report

    def _begin(
        self, database: Database, rules: str, home: Home
    ) -> tuple[MigrationReport, list[TableFile]]:
        reading = self._reading
        path = str(self._home.world.resolve())
        converted = Identity(path, NativeImporter.family, self._identity.marks)
        facts = {WORLD_FACT: converted, RULES_FACT: rules}
        with closing(database):
            database.upgrade()
            report, tables = self._bring(database, RuleChoice(rules), [], home, facts)
        world = (
            f"The world: {counted(len(reading.source.zones), 'zone')}, under the rule set {rules}."
        )
        if reading.problems:
            world += f" For its problems: {check_command(self._request.old, self._request.dialect)}"
        report.heading.insert(1, world)
        return report, tables

    def again(self) -> MigrationReport:
        home = self._home
        known = self._earlier.world or fact_in(home.database, WORLD_FACT, Identity)
        if known is not None and not self._identity.continues(known):
            raise OperatorError(
                f"{self._request.old} has a different world from the home {home}, so its items "
                "would turn into others: name a new --home"
            )
        if self._earlier.characters and not self._game.entries:
            raise OperatorError(
                f"{self._game.folder} has no characters, so this would remove those who came "
                "from it: is it only part of the game?"
            )
        choice, plugins, _ = choice_of(home)
        if self._request.dry_run:
            with closing(Database.copy_of(home.database)) as database:
                return self._bring(database, choice, plugins, home, {})[0]
        with home.locked(), _draft_database(home) as draft:
            with closing(Database(draft)) as database:
                report, tables = self._bring(database, choice, plugins, home, {})
            backup = back_up(home, new_backup_path(home, "before-migrate")).path
            report.heading.insert(1, f"The world is left as it is. The game as it was: {backup}")
            # These come first, as they do no harm without the people who need them.
            write_tables(tables)
        _file(report, home)
        return report

    def _bring(
        self,
        database: Database,
        choice: RuleChoice,
        plugins: list[Declaration],
        home: Home,
        facts: dict[str, object],
    ) -> tuple[MigrationReport, list[TableFile]]:
        game, catalog = self._game, Catalog(self._reading.source)
        to = Destination(database, choice.load(plugins), catalog, Translator(self._folder, game))
        additions = Additions(to, game)
        to.ledger.world, to.ledger.staff = self._identity, self._staff
        people = People(to, game, additions)
        people.bring(_progress)
        Community(to, game, people).bring()
        to.finish(facts)
        tables = additions.files(home.rules, choice.files)
        # Rules that cannot be loaded would keep the game from starting.
        files = {file.table: file for file in (*choice.files, *tables)}
        RuleChoice(choice.name, tuple(files.values())).load(plugins)
        to.report.heading += [f"From {game.folder} ({game.format}) to {self._home}.", ""]
        return to.report, tables


def _file(report: MigrationReport, home: Home) -> None:
    save_text("\n".join(report.lines(in_full=True)) + "\n", home.path / REPORT)


@contextmanager
def _draft_beside(home: Home) -> Iterator[Home]:
    """A draft that a kill has left behind is cleared by the next run."""
    target = home.path.resolve()
    if os.path.ismount(target):
        raise OperatorError(f"{home} is a mount point: name a new folder inside it")
    draft = Home(target.with_name(f".{target.name}{_DRAFT}"))
    draft.create()
    with draft.locked():
        try:
            for path in draft.path.iterdir():
                if path.name != "lock":
                    shutil.rmtree(path) if path.is_dir() else path.unlink()
            yield draft
            sync_folder(draft.path)
            draft.path.rename(target)
        except BaseException:
            shutil.rmtree(draft.path, ignore_errors=True)
            raise
        sync_folder(target.parent)


@contextmanager
def _draft_database(home: Home) -> Iterator[Path]:
    """Hold the home's lock."""
    folder = home.path / _DRAFT
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    draft = folder / home.database.name
    try:
        open_database(home).close()
        draft.touch(PRIVATE_FILE)
        with read_only(home.database) as source, closing(sqlite3.connect(draft)) as copy:
            source.backup(copy)
        yield draft
        # The last to close a database removes its journal, which must not outlive the file.
        open_database(home).close()
        if Path(f"{home.database}-wal").exists():
            raise OperatorError(f"another program has {home.database} open: close it")
        draft.replace(home.database)
        sync_folder(home.path)
    finally:
        shutil.rmtree(folder, ignore_errors=True)
