"""The terms that one game's rules declare, as `terms.toml` lists them, and the check on records."""

from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from itertools import chain
from operator import attrgetter
from typing import Annotated, Any, Final, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from mudserv.engine.content.fields import Positive, Record
from mudserv.engine.content.references import FieldPath, by_type, field_types, type_parts
from mudserv.engine.content.terms import (
    COMPASS,
    Condition,
    Currency,
    DamageType,
    Direction,
    ItemFlag,
    MobFlag,
    RoomFlag,
    Slot,
    Stat,
    Term,
    Terrain,
)
from mudserv.engine.content.toml_reading import hint


class Entry(Record, frozen=True, kw_only=True):
    """A term with no rules of its own, for zone files, scripts and plugins to use."""


class StatEntry(Entry, frozen=True, kw_only=True):
    kind: Literal["attribute", "pool", "figure"] = "figure"
    """A pool is spent and regained, and its stat is the most that it holds."""
    default: int | None = None
    """What a character has whose class or prototype does not say."""
    recovery: float = 1
    """For a pool, times the usual rate of recovery."""
    listed: bool = True
    """Whether `score` shows it."""


class CurrencyEntry(Entry, frozen=True, kw_only=True):
    one: str
    many: str
    coins: dict[str, Positive] = {}
    """What each kind of coin is worth, where there are several. A purse makes its own change."""
    banked: bool = True
    """Whether banks take it."""
    portable: bool = True
    """Whether it can be dropped, given and split."""

    def worth(self, word: str) -> int:
        """What one of what a player has named is worth. Returns 0 if that is not this money."""
        word = word.lower()
        return self.coins.get(word) or int(word in (self.one.lower(), self.many.lower()))

    def counted(self, amount: int) -> str:
        parts, left = [], max(0, amount)
        for name, worth in sorted(self.coins.items(), key=lambda pair: -pair[1]):
            count, left = divmod(left, worth)
            parts += [f"{count:,} {name}"] * bool(count)
        if parts and not left:
            return " and ".join(parts)
        return f"{amount:,} {self.one if amount == 1 else self.many}"


class SlotEntry(Entry, frozen=True, kw_only=True):
    label: str
    """How `equipment` lists it."""
    verb: str = "wear"
    where: str = ""
    """What follows the item's name when it is put on. `{}` stands for your, his or her."""
    count: Positive = 1


class TerrainEntry(Entry, frozen=True, kw_only=True):
    indoors: bool = False
    lit: bool = False
    """Not dark at night."""
    needs: frozenset[Condition] = frozenset()
    """Only those in one of these conditions can enter."""
    boats: bool = False
    """A boat serves in place of `needs`."""
    refusal: str = "You cannot go there as you are."
    glyph: Annotated[str, Meta(min_length=1, max_length=1)] = " "
    color: str = "white"


class DirectionEntry(Entry, frozen=True, kw_only=True):
    opposite: Direction
    bearing: Direction
    """The point of the compass, or up or down, at which maps draw it."""
    short: str = ""
    toward: str = ""
    """As in "the door to the north", which is the default form."""
    source: str = ""
    """As in "arrives from the north", which is the default form."""


class Terms(Record, frozen=True, kw_only=True, dict=True):
    stats: dict[Stat, StatEntry] = {}
    currencies: dict[Currency, CurrencyEntry] = {}
    damage_types: dict[DamageType, Entry] = {}
    conditions: dict[Condition, Entry] = {}
    slots: dict[Slot, SlotEntry] = {}
    terrains: dict[Terrain, TerrainEntry] = {}
    room_flags: dict[RoomFlag, Entry] = {}
    mob_flags: dict[MobFlag, Entry] = {}
    item_flags: dict[ItemFlag, Entry] = {}
    directions: dict[Direction, DirectionEntry] = {}

    def declared(self, kind: type[Term]) -> Mapping[Any, Entry]:
        entries: Mapping[Any, Entry] = getattr(self, SECTIONS[kind])
        return entries

    @cached_property
    def attributes(self) -> tuple[Stat, ...]:
        return tuple(stat for stat, entry in self.stats.items() if entry.kind == "attribute")

    @cached_property
    def pools(self) -> tuple[Stat, ...]:
        return tuple(stat for stat, entry in self.stats.items() if entry.kind == "pool")

    @cached_property
    def default_stats(self) -> dict[Stat, int]:
        return {stat: each.default for stat, each in self.stats.items() if each.default is not None}

    @property
    def money(self) -> CurrencyEntry:
        """The currency of mobs, inns and pets, and of any shop that names no other."""
        return self.currencies[Currency.GOLD]

    def money_named(self, word: str) -> tuple[Currency, int] | None:
        """The currency that a player means, and what one of what they have named is worth."""
        for currency, entry in self.currencies.items():
            if worth := entry.worth(word):
                return currency, worth
        return (Currency.GOLD, 1) if word.lower() in ("gold", "money") else None

    def slot(self, slot: Slot) -> SlotEntry:
        """An item may still be worn in a slot that the rules have dropped."""
        return self.slots.get(slot) or SlotEntry(label=slot.replace("_", " "))

    def opposite(self, direction: Direction) -> Direction:
        return self.directions[direction].opposite if direction in self.directions else direction

    def bearing(self, direction: Direction) -> Direction:
        return self.directions[direction].bearing if direction in self.directions else COMPASS[0]

    def short(self, direction: Direction) -> str:
        return (direction in self.directions and self.directions[direction].short) or str(direction)

    def toward(self, direction: Direction) -> str:
        entry = self.directions.get(direction)
        return (entry and entry.toward) or f"to the {direction}"

    def direction_named(self, typed: str) -> Direction | None:
        """By its name, its short form, or a prefix, which goes to the first that has it."""
        return self._direction_words.get(typed.lower())

    @cached_property
    def _direction_words(self) -> dict[str, Direction]:
        names = reversed(self.directions)
        prefixes = {name[:length]: name for name in names for length in range(1, len(name))}
        shorts = {entry.short: name for name, entry in self.directions.items() if entry.short}
        return prefixes | shorts | {str(name): name for name in self.directions}

    def undeclared(self, value: Any, path: FieldPath = ()) -> Iterator[tuple[FieldPath, Term]]:
        """Yields each term in a record or a container, at any depth, that these do not declare."""
        if isinstance(value, Term):
            if value not in self.declared(type(value)):
                yield path, value
        elif isinstance(value, Struct):
            for name in _fields_with_terms(type(value)):
                if member := getattr(value, name):
                    yield from self.undeclared(member, (*path, name))
        elif isinstance(value, dict):
            for key, member in value.items():
                yield from self.undeclared(key, step := (*path, str(key)))
                yield from self.undeclared(member, step)
        elif isinstance(value, tuple | frozenset):
            for index, member in enumerate(value):
                yield from self.undeclared(member, (*path, index) if type(value) is tuple else path)

    def pruned(self, value: Any) -> Any:
        """Without its undeclared flags and figures. A terrain or an exit cannot be left out."""

        def stays(member: Any) -> bool:
            return not isinstance(member, Term) or member in self.declared(type(member))

        if isinstance(value, Struct):
            names = _fields_with_terms(type(value))
            return replace(value, **{name: self.pruned(getattr(value, name)) for name in names})
        if isinstance(value, dict):
            return {
                key: self.pruned(member)
                for key, member in value.items()
                if stays(key) or isinstance(member, Struct)
            }
        if isinstance(value, tuple | frozenset):
            return type(value)(map(self.pruned, filter(stays, value)))
        return value

    def problems(self, value: Any) -> Iterator[tuple[FieldPath, str]]:
        if any(term not in self.declared(type(term)) for term in _distinct_terms([value])):
            for path, term in self.undeclared(value):
                yield path, self.complaint(path, term)

    def complaint(self, path: FieldPath, term: Term) -> str:
        field = ".".join(step for step in path if isinstance(step, str) and step != term)
        advice = hint(term, [str(each) for each in self.declared(type(term))])
        return f"{field}{field and ': '}unknown value {str(term)!r}: {advice}"


SECTIONS: Final[dict[type[Term], str]] = {
    Stat: "stats",
    Currency: "currencies",
    DamageType: "damage_types",
    Condition: "conditions",
    Slot: "slots",
    Terrain: "terrains",
    RoomFlag: "room_flags",
    MobFlag: "mob_flags",
    ItemFlag: "item_flags",
    Direction: "directions",
}


def _distinct_terms(values: list[Any]) -> Iterator[Term]:
    """Takes a field of all records at once, which is several times quicker but loses the paths."""
    for kind, alike in by_type(values):
        if issubclass(kind, Term):
            yield from set(alike)
        elif issubclass(kind, Struct):
            for name in _fields_with_terms(kind):
                yield from _distinct_terms(list(map(attrgetter(name), alike)))
        elif issubclass(kind, dict | tuple | frozenset):
            # A dict's keys and values go apart, since a list of one type needs no sorting.
            yield from _distinct_terms(list(chain(*alike)))
            if issubclass(kind, dict):
                yield from _distinct_terms(list(chain(*map(dict.values, alike))))


@cache
def _fields_with_terms(shape: type[Struct]) -> list[str]:
    hints = field_types(shape)
    return [
        name for name in shape.__struct_fields__ if any(map(_has_terms, type_parts(hints[name])))
    ]


def _has_terms(part: Any) -> bool:
    if not isinstance(part, type):
        return False
    return issubclass(part, Term) or (issubclass(part, Struct) and bool(_fields_with_terms(part)))
