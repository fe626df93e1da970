"""A player's own shorthand: `alias kk kick $1; kill $1`."""

import re
from typing import Final

from mudserv.engine.world import Player
from mudserv.game.clients.preferences import Preferences

MAX_ALIASES: Final = 100
MAX_BODY: Final = 400
MAX_COMMANDS: Final = 50
MAX_LENGTH: Final = 4096

_PARAMETER = re.compile(r"\$([1-9*$])")


def expand(player: Player, line: str) -> list[str] | None:
    """The commands that `line` stands for. They are not expanded again, so no alias can loop."""
    aliases = player.facet(Preferences).aliases
    if not aliases:
        return None
    name, _, rest = line.strip().partition(" ")
    body = aliases.get(name.lower())
    if body is None:
        return None
    if not _PARAMETER.search(body):
        body += " $*"
    values = {"*": rest, "$": "$"} | {str(n): word for n, word in enumerate(rest.split()[:9], 1)}
    return [
        _PARAMETER.sub(lambda found: values.get(found[1], ""), part)[:MAX_LENGTH].strip()
        for part in body.split(";")[:MAX_COMMANDS]
    ]
