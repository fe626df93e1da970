"""Shorthand: a player's own (`alias kk kick $1; kill $1`), and speedwalks (`3n2e`)."""

import re
from typing import Final

from mudserv.game.preferences import Preferences
from mudserv.world import Player

MOST_ALIASES: Final = 100
MOST_BODY: Final = 400
MOST_COMMANDS: Final = 50
MOST_LENGTH: Final = 4096

_PARAMETER = re.compile(r"\$([1-9*$])")
_SPEEDWALK = re.compile(r"(?:[0-9]{0,2}[neswud])+")


def expand(player: Player, line: str) -> list[str] | None:
    """The commands that `line` stands for. They are not expanded again, so no alias can loop."""
    aliases = player.facet(Preferences).aliases
    name, _, rest = line.strip().partition(" ")
    body = aliases.get(name.lower()) if aliases else None
    if body is None:
        walking = not name.isalpha() and _SPEEDWALK.fullmatch(name.lower())
        return [f"run {line}"] if walking else None
    if not _PARAMETER.search(body):
        body += " $*"
    values = {"*": rest, "$": "$"} | {str(n): word for n, word in enumerate(rest.split()[:9], 1)}
    return [
        _PARAMETER.sub(lambda found: values.get(found[1], ""), part)[:MOST_LENGTH].strip()
        for part in body.split(";")[:MOST_COMMANDS]
    ]
