"""The game's prompt, to each player's own pattern."""

import re
from collections.abc import Callable
from functools import lru_cache
from operator import attrgetter
from typing import Final, NamedTuple

from msgspec import Struct

from mudserv.engine.content.terms import Stat
from mudserv.engine.text import Prompt, Spans, markup
from mudserv.engine.world import Player, World, topics
from mudserv.engine.world.rulebook import Declaration
from mudserv.game.characters.figures import Gauges, Sheet, sheet_style
from mudserv.game.characters.progress import experience_to_go
from mudserv.game.characters.vitals import level_of, percent_health
from mudserv.game.clients.color_codes import ColorCodes
from mudserv.game.clients.preferences import Preferences
from mudserv.game.communication.ignoring import Courtesy
from mudserv.game.features import has
from mudserv.game.rooms.exits import is_closed, obvious_exits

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


def open_exits(world: World, player: Player) -> str:
    ways = obvious_exits(world, player.room)
    return " ".join(world.terms.short(name) for name, way in ways if not is_closed(way)) or "none"


def _opponent(world: World, player: Player) -> str:
    foe = player.opponent
    return f"{percent_health(foe)}%" if foe else ""


def _left(pool: Stat) -> _Reading:
    return _field(pool) if pool in _LETTERS else lambda world, player: level_of(player, pool)


class Code(NamedTuple):
    about: str
    read: _Reading
    feature: str = ""


class PromptCode(Declaration, Struct, frozen=True):
    """Declares a code of a rule set's own, or gives a usual one another meaning."""

    letter: str
    code: Code


class _Pattern(NamedTuple):
    forms: Spans
    """For `str.format`, with a numbered field for each of the readings."""
    readings: tuple[_Reading, ...]


_CODE_OR_BRACE = re.compile(r"%(\{\w+\}|.)|[{}]")
_LETTERS: Final = {Stat.HEALTH: "h", Stat.MANA: "m", Stat.MOVES: "v"}
_CODES: Final = {
    "x": Code("experience", _field("experience"), "levels"),
    "X": Code("experience to go", experience_to_go, "levels"),
    "l": Code("level", _field("level"), "levels"),
    "a": Code("alignment", _field("alignment"), "alignment"),
    "g": Code("money", _field("gold")),
    "p": Code("position", _field("position")),
    "o": Code("your opponent's health", _opponent),
    "e": Code("the open exits", _seen(open_exits)),
    "r": Code("the room's name", _seen(lambda world, player: markup.strip(player.room.proto.name))),
    "R": Code("the room's number", _seen(_field("room.id"))),
    "z": Code("the zone", _seen(lambda world, player: markup.strip(player.room.zone.proto.name))),
    "c": Code("a new line", lambda world, player: "\r\n"),
    "%": Code("a percent sign", lambda world, player: "%"),
}


def _code_of(pool: Stat) -> str:
    """For what is left in it. In capitals, the code is for the most that it holds."""
    return _LETTERS.get(pool, f"{{{pool}}}")


class Prompts:
    """The codes and the usual prompt that one game's rules give: `world.part(Prompts)`."""

    def __init__(self, world: World) -> None:
        self.codes: dict[str, Code] = {}
        self.gauges = world.part(Gauges)
        for pool in world.terms.pools:
            self.codes[_code_of(pool)] = Code(pool, _left(pool))
            self.codes[_code_of(pool).upper()] = Code(f"most {pool}", _most(pool))
        self.codes |= {key: each for key, each in _CODES.items() if has(world, each.feature)}
        self.codes |= {each.letter: each.code for each in world.rulebook.all(PromptCode)}
        self._colors = world.part(ColorCodes)
        for entry in world.part(Sheet).added:
            self.codes[f"{{{entry.key}}}"] = Code(entry.label.lower() or entry.key, entry.read)
        style = sheet_style(world)
        pools = [
            f"%{_code_of(pool)}/%{_code_of(pool).upper()}{style.short.get(pool, f' {pool}')}"
            for pool in world.terms.pools
        ]
        # Mudlet's mapper knows a prompt by its angle brackets, with no space before them.
        self.usual = style.prompt or f"<{' '.join(pools)}> "
        self.parsed = lru_cache(maxsize=1024)(self._parsed)
        self.filled = lru_cache(maxsize=4096)(self._filled)
        self.of_pools = None if style.prompt else lru_cache(maxsize=4096)(self._of_pools)

    def _of_pools(self, amounts: tuple[int, ...]) -> Prompt:
        """Most players keep the usual prompt, which one reading of the gauges settles."""
        pairs = self.gauges.by_pool(amounts)
        return self._filled(self.usual, *[amount for _, *pair in pairs for amount in pair])

    def _parsed(self, pattern: str) -> _Pattern:
        """A pattern may hold colors, as only its author sees it."""
        readings: list[_Reading] = []

        def field(found: re.Match[str]) -> str:
            if (code := self.codes.get(found[1])) is None:
                return found[0].replace("{", "{{").replace("}", "}}")
            readings.append(code.read)
            return f"{{{len(readings) - 1}}}"

        spans = self._colors.applied(markup.spans(pattern))
        forms = tuple([(_CODE_OR_BRACE.sub(field, text), style) for text, style in spans])
        return _Pattern(forms, tuple(readings))

    def _filled(self, pattern: str, *values: object) -> Prompt:
        """The values are never markup."""
        texts = ["" if value is None else str(value) for value in values]
        forms = self.parsed(pattern).forms
        return Prompt(tuple([(form.format(*texts), style) for form, style in forms]))


def prompt_for(world: World, player: Player) -> Prompt:
    prompts = world.part(Prompts)
    own, away = player.facet(Preferences).prompt, player.facet(Courtesy).away is not None
    if prompts.of_pools and not (own or away):
        return prompts.of_pools(prompts.gauges.read(player))
    pattern = "" if own == NONE else own or prompts.usual
    if away:
        pattern = f"<dim>[afk]</>{'' if markup.strip(pattern).startswith('<') else ' '}{pattern}"
    readings = prompts.parsed(pattern).readings
    return prompts.filled(pattern, *[read(world, player) for read in readings])
