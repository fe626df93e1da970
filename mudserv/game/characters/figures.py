"""What a character's sheet holds. `score`, `who`, the prompt and every client draw from here."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from typing import Final

from mudserv.engine.content.fields import Record
from mudserv.engine.content.terms import Currency, Stat
from mudserv.engine.world import Character, Player, World
from mudserv.engine.world.rulebook import Declaration
from mudserv.engine.world.tables import Table
from mudserv.game.characters.origins import race_of, races
from mudserv.game.characters.progress import experience_to_go
from mudserv.game.characters.vitals import level_of
from mudserv.game.features import has

Reading = Callable[[World, Player], int | str | None]


class SheetStyle(Record, frozen=True, kw_only=True):
    prompt: str = ""
    short: dict[str, str] = {}
    gmcp: dict[str, str] = {}


sheet_style: Final = Table("sheet", SheetStyle)


@dataclass(frozen=True, slots=True)
class SheetEntry(Declaration):
    key: str
    label: str
    """With none, it is only for clients' scripts and for prompts."""
    read: Reading


def sheet_entry(key: str, label: str | None = None) -> Callable[[Reading], SheetEntry]:
    """Declare a line of the sheet, by a function that gives its value, or None to leave it out.

    Clients are sent a new value after `world.changed(player, topics.STATUS)`.
    """
    return partial(SheetEntry, key, label_of(key) if label is None else label)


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
    if has(world, "alignment"):
        yield SheetEntry("alignment", "", _field("alignment"))


def added_entries(world: World) -> list[SheetEntry]:
    return world.rulebook.all(SheetEntry)


def _entries(world: World) -> dict[str, SheetEntry]:
    return {each.key: each for each in (*_own_entries(world), *added_entries(world))}


def sheet_entries(world: World) -> dict[str, SheetEntry]:
    """The game's own and then those declared, which replace any with the same key."""
    return world.part(_entries)


def calling_of(world: World, player: Player) -> str:
    """As in "level 3 elf mage", with whichever of the three the game has."""
    level = f"level {player.level}" if has(world, "levels") else ""
    class_name = player.class_name if has(world, "classes") else ""
    race = race_of(world, player) if races(world) else ""
    return " ".join(filter(None, (level, race, class_name)))


@dataclass(frozen=True, slots=True, eq=False)
class Gauge:
    pool: Stat
    gmcp: str
    read: Callable[[Character], int]
    """What is left. The most is the character's stat of the same name."""


def gauges(world: World) -> tuple[Gauge, ...]:
    """One for each pool: `world.part(gauges)`."""
    names = sheet_style(world).gmcp
    return tuple(
        Gauge(pool, names.get(pool, str(pool)), _reader(pool)) for pool in world.terms.pools
    )


def _reader(pool: Stat) -> Callable[[Character], int]:
    """Every blow reads these, and the three that are fields need no Python call."""
    fields = (Stat.HEALTH, Stat.MANA, Stat.MOVES)
    return attrgetter(str(pool)) if pool in fields else partial(level_of, pool=pool)
