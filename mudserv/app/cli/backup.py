"""Copy a game, running or not, as it is at one moment.

The zip file holds the database, the settings, and the home's folder `world`.
A world that is read from any other place is not in it.
"""

import argparse
from pathlib import Path

from mudserv.app.home import Home, add_home_option
from mudserv.app.operations.backups import back_up, new_backup_path
from mudserv.app.problem import OperatorError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "target",
        nargs="?",
        type=Path,
        metavar="PATH",
        help="a new file, or a folder to put one in (default: the home's `backups`)",
    )
    add_home_option(parser)


def run(arguments: argparse.Namespace) -> None:
    home: Home = arguments.home
    home.require_game()
    target: Path = arguments.target or new_backup_path(home, "manual")
    if target.is_dir():
        target /= new_backup_path(home, "manual").name
    if target.exists():
        raise OperatorError(f"{target} already exists")
    if not target.parent.is_dir():
        raise OperatorError(f"there is no folder {target.parent}")
    with home.database_problems():
        print(back_up(home, target))
