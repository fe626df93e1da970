"""The bundled science-fiction game, and the words that must not show in it."""

import re
import shutil
from pathlib import Path

STATION = Path(__file__).parents[2] / "data" / "games" / "station"

_FANTASY = re.compile(
    r"""\b(mana|(max)?m[pv]|moves|spell\w*|magic\w*|cast|potions?|scrolls?|wands?|swords?|torch\w*
    |gold|coins?|levels?|lvl|experience|xp|tnl|practice|class(es)?|mages?|clerics?|warriors?|thief
    |thieves|race|elf|dwarf|dragons?|wizards?|wizlist|guilds?|alignment|evil|holy|gods?|sacrifice
    |tavern|inn|realm|north\w*|south\w*|east|west)\b""",
    re.IGNORECASE | re.VERBOSE,
)


def fantasy_in(text):
    """Returns each such word, with a little of what surrounds it."""
    return [text[max(0, at.start() - 30) : at.end() + 30] for at in _FANTASY.finditer(text)]


def station_at(home):
    shutil.copytree(STATION, home, dirs_exist_ok=True)
    return home
