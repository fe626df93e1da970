"""Notices from a home that some or all of its database has been lost."""

from contextlib import closing

from mudserv.app.home import Home
from mudserv.app.problem import OperatorError
from mudserv.server.store.database import Database, format_of
from mudserv.server.store.tally import Tally


def refuse_loss(home: Home) -> None:
    # The tally is read first, since a server may be committing meanwhile.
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
