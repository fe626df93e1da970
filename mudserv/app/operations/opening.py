"""Opens a home's database, unless the home shows that some or all of it has been lost."""

from contextlib import closing

from mudserv.app.home import PRIVATE_FILE, Home
from mudserv.app.operations.backups import back_up, new_backup_path
from mudserv.app.problem import OperatorError
from mudserv.server.store.database import Database, format_of
from mudserv.server.store.tally import Tally


def open_database(home: Home) -> Database:
    """The home's database, made or brought up to date. Hold the home's lock."""
    _refuse_loss(home)
    if not home.database.exists():
        home.database.touch(PRIVATE_FILE)
    database = Database(home.database, Tally(home.tally))
    database.upgrade(lambda: back_up(home, new_backup_path(home, "before-upgrade")))
    return database


def _refuse_loss(home: Home) -> None:
    # The tally is read first, since a server may be committing beside its restart's rehearsal.
    told = Tally(home.tally).read()
    if not home.has_database or format_of(home.database) == 0:
        home.refuse_if_used()
        return
    with closing(Database(home.database)) as database:
        missing = told - database.commits
    if missing > 0:
        raise OperatorError(
            f"{home.database} lacks its last {missing:,} commits: its -wal file was lost, or it is "
            f"an old copy. Put the file back, or {home.restore_advice}. To play on without those "
            f"changes, delete {home.tally}"
        )
