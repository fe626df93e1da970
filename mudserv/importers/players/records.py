"""What another game knows about its people, in one shape whatever its format.

Numbers that a dialect's tables explain, such as flags, slots and applies, are still that game's.
So is the colour in a text. `translation` turns both into ours.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from mudserv.engine.content.terms import Stat


class OldAffect(NamedTuple):
    """One modifier of a spell. A spell with several has one of these for each."""

    name: str
    hours: float | None
    location: int
    modifier: int
    bits: int = 0
    level: int = 0
    target: str = "affects"
    """The dialect's table that names the `bits`."""


class ItemChanges(Struct, frozen=True, kw_only=True, cache_hash=True, gc=False):
    """What was saved of an item. None means that its prototype decides."""

    vnum: int | None
    """None for an item that was made in play, such as a letter."""
    slot: int | None = None
    keywords: str | None = None
    name: str | None = None
    presence: str | None = None
    writing: str | None = None
    kind: int | None = None
    flags: int | None = None
    wear_flags: int | None = None
    affect_flags: int | None = None
    level: int | None = None
    weight: int | None = None
    cost: int | None = None
    hours: int = 0
    """Until it crumbles."""
    values: tuple[int, ...] | None = None
    spells: tuple[str, ...] | None = None
    """With None, `values` has their numbers."""
    keeps_applies: bool = True
    """Whether its prototype's applies still count."""
    applies: tuple[tuple[int, int, int], ...] = ()
    """The index, location and modifier of each that stands in place of the prototype's."""
    affects: tuple[OldAffect, ...] = ()
    details: tuple[tuple[str, str], ...] = ()
    unused: tuple[tuple[str, str], ...] = ()


class OldItem(Struct, gc=False):
    changes: ItemChanges
    contents: "list[OldItem]" = []


class OldPet(NamedTuple):
    vnum: int
    keywords: str
    sex: int | None
    health: int
    most_health: int
    """0 if it was not saved."""
    affects: list[OldAffect]
    items: list[OldItem]


@dataclass(slots=True, kw_only=True)
class OldCharacter:
    name: str
    password: str
    id: int | None = None
    """Where houses and mail go by it."""
    level: int
    trust: int = 0
    class_name: str
    race: str = ""
    sex: int = 0
    title: str = ""
    description: str = ""
    created_at: float | None = None
    last_seen: float | None = None
    room: int | None = None
    alignment: int = 0
    experience: int = 0
    gold: int = 0
    """In the game's smallest coin."""
    bank: int = 0

    pools: tuple[int, int, int] = (1, 0, 0)
    """What is left of health, mana and moves."""
    stats: dict[Stat, int] = field(default_factory=dict)
    """More is better, as here."""
    with_gear: frozenset[Stat] = frozenset()
    """The `stats` that already include what is worn."""
    with_spells: frozenset[Stat] = frozenset()
    affects: list[OldAffect] = field(default_factory=list)
    items: list[OldItem] = field(default_factory=list)
    pets: list[OldPet] = field(default_factory=list)

    skills: dict[str, int] = field(default_factory=dict)
    practices: int = 0
    trains: int = 0
    creation_points: int | None = None
    groups: list[str] = field(default_factory=list)
    seconds_played: int = 0

    prompt: str = ""
    aliases: dict[str, str] = field(default_factory=dict)
    preferences: dict[str, Any] = field(default_factory=dict)
    """By their names here."""
    quest_points: int = 0
    quests_done: list[int] = field(default_factory=list)
    quest: tuple[int, int] | None = None
    """The one under way, and how many of its goals are left."""
    variables: dict[str, str] = field(default_factory=dict)
    notes_read: dict[str, float] = field(default_factory=dict)
    clan: str = ""
    zone: int | None = None
    """The one that they may edit."""

    frozen: bool = False
    muted: bool = False
    denied: bool = False
    gone: str = ""
    """Why the old game no longer knows them, though it still has their record."""
    unused: dict[str, str] = field(default_factory=dict)


class Entry(NamedTuple):
    """A character whose files have yet to be read."""

    name: str
    read: Callable[[], OldCharacter]
    """Raises `Unreadable`."""
    id: int | None = None


Who = str | int
"""A character's name, or their id in the old game."""


@dataclass(slots=True, kw_only=True)
class OldHouse:
    room: int
    owner: Who | None = None
    guests: Sequence[Who] = ()
    clan: str = ""
    """With neither this nor an owner, it is a room for everyone whose floor is saved."""
    items: list[OldItem] = field(default_factory=list)


@dataclass(slots=True, kw_only=True)
class OldClan:
    name: str
    tag: str = ""
    motto: str = ""
    leader: str = ""
    officers: Sequence[str] = ()
    leader_title: str = ""
    officer_title: str = ""


class OldMessage(Struct, frozen=True, kw_only=True):
    kind: Literal["letter", "board message", "note"]
    place: str | int = ""
    """The vnum of a board, or the name of a note's."""
    author: Who
    to: tuple[Who, ...] = ()
    subject: str = ""
    text: str
    at: float


class OldBan(Struct, frozen=True, kw_only=True):
    site: str
    """With `*` where it is open-ended."""
    only_new: bool = False
    by: str = ""
    reason: str = ""
    until: float | None = None


OldTitles = dict[int, tuple[str, str]]
"""By level: a man's and a woman's."""


class StaffLevels(NamedTuple):
    first: int
    top: int


class OldClass(NamedTuple):
    caster: bool
    learns: dict[str, int]


class OldRace(NamedTuple):
    stats: dict[Stat, int]
    traits: list[OldAffect]


@dataclass(slots=True, kw_only=True)
class OldGame:
    format: str
    folder: Path
    entries: list[Entry]
    staff: StaffLevels
    doubles_dollars: bool = False
    """See `old_passwords.wrap`."""
    has_silver: bool = False
    knows_only_usable: bool = False
    """Whether a mortal who has a skill is of the level to use it, whatever the rules here say."""
    colors: dict[str, str] | None = None
    """The marks in what players wrote, where they are not the world's."""
    classes: dict[str, OldClass] = field(default_factory=dict)
    races: dict[str, OldRace] = field(default_factory=dict)
    titles: dict[str, OldTitles] = field(default_factory=dict)
    houses: list[OldHouse] = field(default_factory=list)
    clans: list[OldClan] = field(default_factory=list)
    messages: list[OldMessage] = field(default_factory=list)
    bans: list[OldBan] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    """A sentence for each file, or part of one, that gave nothing."""


def every_item(items: Sequence[OldItem]) -> Iterator[OldItem]:
    waiting = list(items)
    while waiting:
        yield (item := waiting.pop())
        waiting += item.contents
