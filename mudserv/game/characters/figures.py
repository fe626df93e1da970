"""What a character's sheet holds. `score`, `who`, the prompt and every client draw from here."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from operator import attrgetter, itemgetter
from typing import Any, Final, NamedTuple

from msgspec import Struct

from mudserv.engine.content.fields import Record
from mudserv.engine.content.terms import Currency, Stat
from mudserv.engine.world import Character, Player, World
from mudserv.engine.world.rulebook import Declaration
from mudserv.engine.world.tables import Table
from mudserv.game.characters.origins import race_of, races
from mudserv.game.characters.progress import experience_to_go, percent_of_level
from mudserv.game.characters.vitals import level_of
from mudserv.game.features import has

Reading = Callable[[World, Player], int | str | None]


class SheetStyle(Record, frozen=True, kw_only=True):
    prompt: str = ""
    short: dict[str, str] = {}
    gmcp: dict[str, str] = {}


sheet_style: Final = Table("sheet", SheetStyle)


class SheetEntry(Declaration, Struct, frozen=True):
    key: str
    label: str
    """With none, it is only for clients' scripts and for prompts."""
    read: Reading


def sheet_entry(key: str, label: str | None = None) -> Callable[[Reading], SheetEntry]:
    """Declare a line of the sheet, by a function that gives its value, or None to leave it out.

    Clients are sent a new value after `world.changed(player, topics.STATUS)`.
    """
    shown = label_of(key) if label is None else label
    return lambda read: SheetEntry(key, shown, partial(_guarded, read))


def _guarded(read: Reading, world: World, player: Player) -> int | str | None:
    """A plugin's fault costs only its own line."""
    try:
        value: object = read(world, player)
    except Exception as fault:
        world.turns.on_fault(fault)
        return None
    return value if value is None or isinstance(value, int) else str(value)


def label_of(key: str) -> str:
    return key[:1].upper() + key[1:].replace("_", " ")


def _field(name: str) -> Reading:
    get = attrgetter(name)
    return lambda world, player: get(player)


def _balance(currency: Currency, world: World, player: Player) -> int:
    return player.balance(currency)


def _own_entries(world: World) -> Iterator[SheetEntry]:
    if has(world, "classes"):
        yield SheetEntry("class", "", _field("class_name"))
    if races(world):
        yield SheetEntry("race", "", race_of)
    for currency, entry in world.terms.currencies.items():
        yield SheetEntry(str(currency), label_of(entry.many), partial(_balance, currency))
    if has(world, "banks"):
        yield SheetEntry("bank", "", _field("bank"))
    if has(world, "levels"):
        yield SheetEntry("level", "", _field("level"))
        yield SheetEntry("xp", "", _field("experience"))
        yield SheetEntry("tnl", "To next level", experience_to_go)
        yield SheetEntry("tnlpct", "", percent_of_level)
    if has(world, "alignment"):
        yield SheetEntry("alignment", "", _field("alignment"))


class Fact(NamedTuple):
    key: str
    gmcp: str
    label: str
    value: int | str


class Sheet:
    """One game's entries: `world.part(Sheet)`. One that is declared replaces the game's own."""

    def __init__(self, world: World) -> None:
        self.added = world.rulebook.all(SheetEntry)
        self.entries = {each.key: each for each in (*_own_entries(world), *self.added)}
        self._readings = [each.read for each in self.entries.values()]
        self._gmcp = sheet_style(world).gmcp

    def read(self, world: World, player: Player) -> list[int | str | None]:
        """Bare values are quick to make and to compare. `facts` gives them their names."""
        return [read(world, player) for read in self._readings]

    def facts(self, values: list[int | str | None]) -> list[Fact]:
        return [
            Fact(key, self._gmcp.get(key, key), entry.label, value)
            for (key, entry), value in zip(self.entries.items(), values, strict=True)
            if value is not None
        ]


def calling_in(facts: list[Fact]) -> str:
    """As in "level 3 elf mage", with whichever of the three the game has."""
    known = {fact.key: fact.value for fact in facts}
    forms = {"level": "level {}", "race": "{}", "class": "{}"}
    return " ".join([form.format(known[key]) for key, form in forms.items() if known.get(key)])


class Gauges:
    """Reads all of a character's pools at once, as every blow needs: `world.part(Gauges)`."""

    def __init__(self, world: World) -> None:
        self.pools = pools = world.terms.pools
        names = [sheet_style(world).gmcp.get(pool, str(pool)) for pool in pools]
        self.gmcp = (*names, *[f"max{name}" for name in names])
        # Health, mana and moves are fields, so most games' gauges are read with no Python call.
        self._plain = len(pools) > 1 and set(pools) <= {Stat.HEALTH, Stat.MANA, Stat.MOVES}
        self._left: Callable[[Character], Any] = attrgetter(*map(str, pools))
        self._most: Callable[[Mapping[Stat, int]], Any] = itemgetter(*pools)

    def read(self, character: Character) -> tuple[int, ...]:
        """Returns what is left in each pool, and then the most that each holds."""
        if self._plain and type(character) is Player:  # A player has every stat.
            amounts: tuple[int, ...] = self._left(character) + self._most(character.stats)
            return amounts
        left = [level_of(character, pool) for pool in self.pools]
        return (*left, *map(character.stat, self.pools))

    def by_pool(self, amounts: tuple[int, ...]) -> Iterator[tuple[Stat, int, int]]:
        """Yields each pool of a reading, with what is left and the most."""
        return zip(self.pools, amounts, amounts[len(self.pools) :], strict=False)
