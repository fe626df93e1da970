"""Put a backup into a home, new or old, whose server is stopped.

The backup is checked first, and whatever it replaces is kept.
"""

import argparse
from pathlib import Path

from mudserv.app.home import Home, add_home_option
from mudserv.app.operations.backups import restore


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("archive", type=Path, metavar="FILE", help="made by `mudserv backup`")
    add_home_option(parser)


def run(arguments: argparse.Namespace) -> None:
    home: Home = arguments.home
    home.create()
    with home.locked():
        aside = restore(home, arguments.archive)
    print(f"Restored {arguments.archive} into {home}.")
    if aside is not None:
        print(f"What it replaced is in {aside}.")
