"""The game's prompt, to each player's own pattern."""

import re
from collections.abc import Callable
from functools import lru_cache
from operator import attrgetter
from typing import Final

from mudserv.engine.content.terms import Stat
from mudserv.engine.text import Prompt, markup
from mudserv.engine.world import Player, World, topics
from mudserv.game.characters.progress import experience_to_go
from mudserv.game.characters.vitals import percent_health
from mudserv.game.clients.preferences import Preferences
from mudserv.game.communication.ignoring import Courtesy
from mudserv.game.rooms.exits import is_closed, obvious_exits

USUAL: Final = "%h/%Hhp %m/%Mmn %v/%Vmv> "
NONE: Final = "none"
MAX_LENGTH: Final = 200
TOPICS: Final = topics.VITALS | topics.STATUS | topics.ROOM

_Reading = Callable[[World, Player], object]


def _field(name: str) -> _Reading:
    get = attrgetter(name)
    return lambda world, player: get(player)


def _most(stat: Stat) -> _Reading:
    return lambda world, player: player.stats.get(stat, 0)


def _seen(reading: _Reading) -> _Reading:
    return lambda world, player: reading(world, player) if player.can_see(player.room) else "?"


def _exits(world: World, player: Player) -> str:
    ways = obvious_exits(world, player.room)
    return " ".join(world.terms.short(name) for name, way in ways if not is_closed(way)) or "none"


def _opponent(world: World, player: Player) -> str:
    foe = player.opponent
    return f"{percent_health(foe)}%" if foe else ""


_CODE = re.compile("%(.)")
_READINGS: Final[dict[str, _Reading]] = {
    "h": _field("health"),
    "H": _most(Stat.HEALTH),
    "m": _field("mana"),
    "M": _most(Stat.MANA),
    "v": _field("moves"),
    "V": _most(Stat.MOVES),
    "x": _field("experience"),
    "X": lambda world, player: experience_to_go(world, player),
    "g": _field("gold"),
    "l": _field("level"),
    "a": _field("alignment"),
    "p": _field("position"),
    "o": _opponent,
    "e": _seen(_exits),
    "r": _seen(lambda world, player: markup.strip(player.room.proto.name)),
    "R": _seen(_field("room.id")),
    "z": _seen(lambda world, player: markup.strip(player.room.zone.proto.name)),
    "%": lambda world, player: "%",
}


@lru_cache(maxsize=1024)
def _readings(pattern: str) -> tuple[_Reading, ...]:
    codes = [code for text, _ in markup.spans(pattern) for code in _CODE.findall(text)]
    return tuple(_READINGS[code] for code in codes if code in _READINGS)


@lru_cache(maxsize=4096)
def _filled(pattern: str, *values: object) -> Prompt:
    """A pattern may hold colors, as only its author sees it. Its values are never markup."""
    rest = iter(values)

    def fill(code: re.Match[str]) -> str:
        return str(next(rest)) if code[1] in _READINGS else code[0]

    return Prompt(tuple([(_CODE.sub(fill, text), style) for text, style in markup.spans(pattern)]))


def prompt_for(world: World, player: Player) -> Prompt:
    pattern = player.facet(Preferences).prompt or USUAL
    if pattern == NONE:
        pattern = ""
    if player.facet(Courtesy).away is not None:
        pattern = f"<dim>[afk]</> {pattern}"
    return _filled(pattern, *[read(world, player) for read in _readings(pattern)])
