"""Opens a home's database, unless the home shows that some or all of it has been lost."""

from mudserv.app.home import PRIVATE_FILE, Home
from mudserv.app.operations.backups import back_up, new_backup_path
from mudserv.app.operations.loss import refuse_loss
from mudserv.server.store.database import Database
from mudserv.server.store.tally import Tally


def open_database(home: Home) -> Database:
    """The home's database, made or brought up to date. Hold the home's lock."""
    refuse_loss(home)
    if not home.database.exists():
        home.database.touch(PRIVATE_FILE)
    database = Database(home.database, Tally(home.tally))
    database.upgrade(lambda: back_up(home, new_backup_path(home, "before-upgrade")))
    return database
