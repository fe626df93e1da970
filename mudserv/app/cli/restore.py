"""Put a backup into a home, new or old, whose server is stopped.

The backup is checked first, and whatever it replaces is kept.
"""

import argparse
from pathlib import Path

from mudserv.app.home import Home, add_home_option
from mudserv.app.operations.restoring import restore


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("archive", type=Path, metavar="FILE", help="made by `mudserv backup`")
    add_home_option(parser)


def run(arguments: argparse.Namespace) -> None:
    home: Home = arguments.home
    home.create()
    with home.locked():
        restored = restore(home, arguments.archive)
    print(f"Restored {arguments.archive} into {home}.")
    if restored.replaced is not None:
        print(f"What it replaced is in {restored.replaced}.")
    if restored.world_origin is not None:
        copy = home.outside_world
        print(f"The backup's world is in {copy}, and {restored.world_origin} was not written to.")
        print("To use that world, copy it into place, or name it with --world.")
