"""Copy a game, running or not, as it is at one moment.

The zip file holds the database, the settings, the home's `rules` and `plugins`, and the world,
wherever it lies. A world in another game's format is never written to, and is left out.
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
        backup = back_up(home, target)
    print(backup.path)
    if backup.omissions:
        raise OperatorError(backup.shortfall)
