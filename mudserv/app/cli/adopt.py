"""Tell a stopped home that a world is its own, however different it looks.

Use it after a rewrite so thorough that a start is refused. Rooms and items are matched by number,
so in a world that really is another, players would wake elsewhere with other things in their hands.
A backup is made first.
"""

import argparse
from contextlib import closing
from pathlib import Path

from mudserv.app.home import Home, add_home_option
from mudserv.app.operations.backups import back_up, new_backup_path
from mudserv.app.operations.opening import open_database
from mudserv.app.startup.identity import WORLD_FACT, Identity
from mudserv.app.startup.plugins import rules_of
from mudserv.app.startup.worlds import read_runnable
from mudserv.engine.world.tables import term_table
from mudserv.server.store.batch import Batch


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("world", type=Path, metavar="PATH")
    parser.add_argument("--dialect", help="its format, if that cannot be told from the files")
    add_home_option(parser)


def run(arguments: argparse.Namespace) -> None:
    home: Home = arguments.home
    home.require_game()
    with home.locked(), home.database_problems(), closing(open_database(home)) as database:
        reading = read_runnable(
            arguments.world, arguments.dialect, terms=rules_of(arguments.home).tables[term_table]
        )
        backup = back_up(home, new_backup_path(home, "before-adopt")).path
        database.commit(Batch(facts={WORLD_FACT: Identity.of(reading)}))
    print(f"{home} now belongs to {reading.root}. The game as it was is in {backup}.")
