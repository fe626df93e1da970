"""Run a home's own tests, which are in its folder `tests`.

They play in memory, so a running server and its database are not touched. Words after `--` go to
pytest, as in: mudserv test -- -k oxygen
"""

import argparse
import subprocess
import sys

from mudserv.app.home import Home, add_home_option
from mudserv.app.problem import OperatorError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", nargs="*", metavar="WORD", help="for pytest")
    add_home_option(parser)


def run(arguments: argparse.Namespace) -> int:
    home: Home = arguments.home
    if not (home.path / "tests").is_dir():
        raise OperatorError(f"{home} has no folder `tests`: name the game's home with --home")
    options = ("-q", "-p", "no:cacheprovider", "--rootdir=.", "-o", "testpaths=tests")
    words = [sys.executable, "-m", "pytest", *options, *arguments.words]
    return subprocess.run(words, cwd=home.path, check=False).returncode
