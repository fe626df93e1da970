"""The game's prompt, to each player's own pattern."""

import re
from collections.abc import Callable
from typing import Final

from mudserv.content.terms import Stat
from mudserv.game.preferences import Preferences
from mudserv.game.progress import experience_to_go
from mudserv.text import Prompt, literal, markup
from mudserv.world import Player, World, topics

USUAL: Final = "%h/%Hhp %m/%Mmn %v/%Vmv> "
TOPICS: Final = topics.VITALS | topics.STATUS | topics.ROOM

_CODE = re.compile("%(.)")
_CODES: Final[dict[str, Callable[[World, Player], object]]] = {
    "h": lambda world, player: player.health,
    "H": lambda world, player: player.stat(Stat.HEALTH),
    "m": lambda world, player: player.mana,
    "M": lambda world, player: player.stat(Stat.MANA),
    "v": lambda world, player: player.moves,
    "V": lambda world, player: player.stat(Stat.MOVES),
    "x": lambda world, player: player.experience,
    "X": experience_to_go,
    "g": lambda world, player: player.gold,
    "r": lambda world, player: markup.strip(player.room.proto.name),
    "%": lambda world, player: "%",
}


def prompt_for(world: World, player: Player) -> Prompt:
    def fill(code: re.Match[str]) -> str:
        return str(_CODES[code[1]](world, player)) if code[1] in _CODES else code[0]

    return Prompt(literal(_CODE.sub(fill, player.facet(Preferences).prompt or USUAL)))
