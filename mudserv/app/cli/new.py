"""Make a home for a game of your own, ready for git.

`tarry` is the starter world, a fantasy. `station` is science fiction, with rules and code of its
own. `blank` is one room. Each becomes yours to change, and no upgrade touches it.
"""

import argparse
import shlex
import shutil
from pathlib import Path
from typing import Final

from mudserv.app.home import PRIVATE_FILE, Home
from mudserv.app.problem import OperatorError
from mudserv.app.settings import settings_for
from mudserv.app.settings_file import read_settings
from mudserv.app.startup.protocols import own_protocols
from mudserv.engine.content.bundled import DATA, STARTER_WORLD

_GAMES: Final = DATA / "games"
_STARTER: Final = "tarry"
_IGNORED: Final = """\
# Only what you write is kept. The rest holds passwords, keys and players' letters.
/*
!/.gitignore
!/README*
!/world/
!/rules/
!/plugins/
!/tests/
__pycache__/

# The settings can hold tokens and keys. If yours never will, take away the # below.
# !/mudserv.toml
"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("home", type=Home, metavar="DIR")
    games = [_STARTER, *sorted(each.name for each in _GAMES.iterdir() if each.is_dir())]
    about = f"the game to begin with (default: {_STARTER})"
    parser.add_argument("--from", dest="game", choices=games, default=_STARTER, help=about)


def run(arguments: argparse.Namespace) -> None:
    home: Home = arguments.home
    if home.path.is_dir() and any(each.name != ".git" for each in home.path.iterdir()):
        raise OperatorError(f"{home} is not empty: name a new folder")
    home.create()
    if arguments.game == _STARTER:
        _copy(STARTER_WORLD, home.world)
        _copy(_GAMES / "blank" / "tests", home.path / "tests")
    else:
        _copy(_GAMES / arguments.game, home.path)
    home.rules.mkdir(exist_ok=True)
    home.plugins.mkdir(exist_ok=True)
    (home.path / ".gitignore").write_text(_IGNORED, encoding="utf-8")
    read_settings(home.settings, settings_for(own_protocols()))
    home.settings.chmod(PRIVATE_FILE)
    option = f"--home {shlex.quote(str(home))}"
    print(f"Made {home} from {arguments.game}.")
    print(f"To play:  twistd -n --pidfile= mudserv {option}\nTo test:  mudserv test {option}")


def _copy(source: Path, target: Path) -> None:
    """No permissions are copied, since an installed package may be read-only."""
    target.mkdir(exist_ok=True)
    for each in source.iterdir():
        if each.is_file():
            shutil.copyfile(each, target / each.name)
        elif each.name != "__pycache__":
            _copy(each, target / each.name)
