"""Move another game here: its world, and its players with all that is theirs.

OLD is the top folder of a tbaMUD, CircleMUD 3, ROM, Merc or SmaugFUSS game, and is never changed.
A new home gets the world and the people. A stopped home that has the world gets only the people,
and keeps anyone who has played there. All of it happens, or none.
"""

import argparse
import re
from pathlib import Path
from shlex import quote

from mudserv.app.home import add_home_option
from mudserv.app.migration.moving import REPORT, MigrationRequest, migrate
from mudserv.importers.players.records import StaffLevels


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("old", type=Path, metavar="OLD")
    add_home_option(parser)
    parser.add_argument("--dry-run", action="store_true", help="report, and change nothing")
    parser.add_argument("--all", action="store_true", help="print the report in full")
    parser.add_argument("--dialect", help="the world's format, if its files do not tell")
    parser.add_argument(
        "--staff-levels",
        type=_staff_levels,
        metavar="FIRST-TOP",
        help="the levels of immortals, such as 101-110, if they are not the stock ones",
    )


def _staff_levels(text: str) -> StaffLevels:
    found = re.fullmatch("([0-9]{1,6})-([0-9]{1,6})", text)
    if found is None or not 1 < int(found[1]) <= int(found[2]):
        raise argparse.ArgumentTypeError("expected the lowest and the highest, such as 101-110")
    return StaffLevels(int(found[1]), int(found[2]))


def run(arguments: argparse.Namespace) -> None:
    home, dry_run = arguments.home, arguments.dry_run
    report = migrate(
        MigrationRequest(arguments.old, home, arguments.dialect, arguments.staff_levels, dry_run)
    )
    print(*report.lines(in_full=arguments.all), "", sep="\n")
    if dry_run:
        print("This was a dry run, and nothing has changed. Add --all to list everything.")
    else:
        print(f"The whole report is in {home.path / REPORT}.")
        print(f"To start the game: twistd -n --pidfile= mudserv --home {quote(str(home))}")
