"""Finds what a player means by `sword`, `2.guard`, `all.coin` or `5*bread`.

A tap sends a thing's *handle*. Where that would find a namesake, it is *pinned* to the one thing
by its id, as in `sword#812`.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Final, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from mudserv.engine.content.terms import COMPASS, Currency, Direction
from mudserv.engine.dispatch import Turn, resolver
from mudserv.engine.world import Character, Item, Player, Refused, Room, World

PHRASE: Final = 4
"""The most words that name one thing."""

T = TypeVar("T", bound=Character | Item)
R = TypeVar("R")

_SELECTOR = re.compile(r"(?:([0-9]{1,6})(\.|\s*\*\s*|\s+)|(all)(?:[. ]|$))?(.*)")
_PINNED = re.compile(r"(\S+)#([0-9]{1,18})")
_AMOUNT = re.compile(r"([0-9]{1,10})\s*\*?\s*(.+)")
_SELF: Final = frozenset({"me", "self", "myself"})
_RESERVED: Final = frozenset(
    {"all", "around", *_SELF, "ne", "nw", "se", "sw"}
    | {name[:length] for name in COMPASS for length in range(1, len(name) + 1)}
)
"""Typed alone, these may not be taken for a keyword."""


class Selector(Struct, frozen=True):
    words: tuple[str, ...]
    skip: int = 0
    count: int | None = 1
    """None for all."""
    id: int | None = None

    @property
    def name(self) -> str:
        return " ".join(self.words)

    def spells_out(self, keywords: str) -> bool:
        """Whether each word is a whole keyword, and not just the start of one."""
        return all(f" {word} " in _spaced(keywords) for word in self.words)

    def select(self, seeker: Character, candidates: Iterable[T]) -> list[T]:
        if self.id is not None:
            candidates = [each for each in candidates if each.id == self.id]
        stop = None if self.count is None else self.skip + self.count
        return list(islice(self._matches(seeker, candidates), self.skip, stop))

    def select_every(self, seeker: Character, candidates: Iterable[T]) -> list[T]:
        """For a caller who counts them together with things of another kind."""
        return replace(self, skip=0, count=None).select(seeker, candidates)

    def _matches(self, seeker: Character, candidates: Iterable[T]) -> Iterator[T]:
        """Whole words before beginnings, so that `ann` is Ann though Annabel came first."""
        partial = []
        starts = [f" {word}" for word in self.words]
        first = starts[0] if starts else ""
        for candidate in candidates:
            keywords = _spaced(candidate.keywords)
            if first not in keywords:  # Settles nearly all of a crowd.
                continue
            if all(start in keywords for start in starts) and seeker.can_see(candidate):
                if all(f"{start} " in keywords for start in starts):
                    yield candidate
                else:
                    partial.append(candidate)
        yield from partial


@lru_cache(maxsize=16384)
def _spaced(keywords: str) -> str:
    return f" {' '.join(keywords.lower().split())} "


def names(keywords: str, typed: str) -> bool:
    """Whether each typed word begins one of the keywords."""
    return all(f" {word}" in _spaced(keywords) for word in typed.lower().split())


def parse_selector(typed: str) -> Selector:
    if pin := _PINNED.fullmatch(typed.lower()):
        return Selector((pin[1],), id=int(pin[2]))
    found = _SELECTOR.fullmatch(typed.lower())
    assert found is not None
    number, mark, everything, rest = found.groups()
    words = tuple(rest.split())
    if everything:
        return Selector(words, count=None)
    if not words or (number and mark != "." and not int(number)):
        return Selector((typed.lower(),))
    if mark == ".":
        return Selector(words, skip=max(int(number) - 1, 0))
    return Selector(words, count=int(number or 1))


def find(seeker: Character, typed: str, candidates: Iterable[T]) -> T | None:
    """One thing. `all` names none."""
    wanted = parse_selector(typed)
    found = wanted.select(seeker, candidates) if wanted.count == 1 else []
    return found[0] if found else None


def find_nearby(seeker: Character, typed: str) -> Character | None:
    if typed.lower() in _SELF:
        return seeker
    others = (other for other in seeker.room.characters if other is not seeker)
    return find(seeker, typed, others) or find(seeker, typed, (seeker,))


def lying(room: Room) -> list[Item]:
    """As they are listed and counted: the newest first, so `corpse` is the one just made."""
    return list(reversed(room.items))


def reachable(seeker: Character) -> tuple[Item, ...]:
    return (*seeker.items, *lying(seeker.room), *seeker.worn)


def not_found(reason: str, typed: str) -> Refused:
    """Nobody typed a pin, and its thing's namesakes may be in plain view."""
    if pin := _PINNED.fullmatch(typed):
        return Refused("That {thing} is no longer there.", thing=pin[1])
    return Refused(reason, typed=typed)


def not_here(typed: str) -> Refused:
    return not_found("You see no '{typed}' here.", typed)


def nobody_here(typed: str) -> Refused:
    return not_found("Nobody here is called '{typed}'.", typed)


def not_carried(typed: str) -> Refused:
    return not_found("You are not carrying '{typed}'.", typed)


def select_carried(owner: Character, wanted: Selector) -> list[Item]:
    if found := wanted.select(owner, owner.items):
        return found
    if not wanted.words:
        raise Refused("You are not carrying anything.")
    check_not_worn(owner, wanted)
    raise not_carried(wanted.name)


def check_not_worn(owner: Character, wanted: Selector) -> None:
    if wanted.words and (worn := wanted.select(owner, owner.worn)):
        raise Refused("You would have to <command>remove</> {item} first.", item=worn[0])


def character_id_of(world: World, typed: str) -> int:
    """The id of the player who has this whole name, in the game or not."""
    if (found := world.roster.id_of(typed)) is None:
        raise Refused("There is no player called '{name}'.", name=typed[:40])
    return found


def row_index(typed: str, rows: int) -> int | None:
    """Of the row with this number, counting from 1, if a list of so many has one."""
    fits = typed.isdecimal() and len(typed) < 7 and 1 <= int(typed) <= rows
    return int(typed) - 1 if fits else None


def row_meant(typed: str, rows: Sequence[R], mark_of: Callable[[R], object]) -> R:
    """By its number, or by `#MARK`. A link gives that, since rows move up when one is removed."""
    if typed.startswith("#"):
        if (found := next((row for row in rows if f"#{mark_of(row)}" == typed), None)) is None:
            raise Refused("That one is no longer there.")
        return found
    if (index := row_index(typed, len(rows))) is None:
        words = "Give a number from 1 to {last}." if rows else "There is nothing there yet."
        raise Refused(words, last=len(rows))
    return rows[index]


def choose(typed: str, labels: Sequence[str]) -> int | None:
    """Which row of a numbered list is meant, by its number or by words in it."""
    if (number := typed.removeprefix("#")).isdecimal():
        return row_index(number, len(labels))
    return next((index for index, label in enumerate(labels) if names(label, typed)), None)


def means_money(world: World, word: str) -> bool:
    """The main currency, which is all that mobs have."""
    named = world.terms.money_named(word)
    return named is not None and named[0] is Currency.GOLD


class Sum(NamedTuple):
    amount: int
    currency: Currency = Currency.GOLD


def sum_of(world: World, count: int, unit: str) -> Sum | None:
    """Returns None unless `unit` is a word for money."""
    named = world.terms.money_named(unit)
    return named and Sum(count * named[1], named[0])


def handle(keywords: str) -> str:
    """The word that names a thing with these keywords."""
    return _words(keywords)[0]


def pinned(thing: Character | Item) -> str:
    """The command is echoed, so it takes the keyword that ends the name: `knife`, not `gutting`."""
    words, noun = _words(thing.keywords), thing.name.lower().rpartition(" ")[2]
    return f"{noun if noun in words else words[0]}#{thing.id}"


def overshadowed(things: Iterable[Character | Item]) -> set[Character | Item]:
    """Those whose handle would find an earlier one, or is a word with a meaning of its own."""
    taken: set[str] = set()
    found = set()
    for thing in things:
        words = _words(thing.keywords)
        if words[0] in taken or words[0] in _RESERVED:
            found.add(thing)
        taken.update(words)
    return found


def handle_within_reach(seeker: Character, item: Item) -> str:
    return pinned(item) if item in overshadowed(reachable(seeker)) else handle(item.keywords)


@lru_cache(maxsize=4096)
def _words(keywords: str) -> tuple[str, ...]:
    return tuple(keywords.lower().split()) or ("",)


@resolver(max_words=PHRASE)
def selector(turn: Turn, typed: str) -> Selector:
    return parse_selector(typed)


@resolver(max_words=PHRASE)
def nearby(turn: Turn, typed: str) -> Character:
    if found := find_nearby(turn.actor, typed):
        return found
    raise nobody_here(typed)


@resolver()
def online(turn: Turn, typed: str) -> Player:
    found = turn.world.players.get(typed.lower())
    if found is None or not found.known_to(turn.actor.senses):
        raise Refused("Nobody called '{typed}' is playing.", typed=typed)
    return found


@resolver(max_words=PHRASE)
def carried(turn: Turn, typed: str) -> Item:
    if found := find(turn.actor, typed, turn.actor.items):
        return found
    raise not_carried(typed)


@resolver(max_words=PHRASE)
def carried_items(turn: Turn, typed: str) -> list[Item]:
    return select_carried(turn.actor, parse_selector(typed))


@resolver(max_words=PHRASE)
def goods(turn: Turn, typed: str) -> list[Item] | Sum:
    """Carried items, or money."""
    found = _AMOUNT.fullmatch(typed)
    if found and (money := sum_of(turn.world, int(found[1]), found[2])):
        return money
    return select_carried(turn.actor, parse_selector(typed))


@resolver(max_words=PHRASE)
def within_reach(turn: Turn, typed: str) -> Item:
    if found := find(turn.actor, typed, reachable(turn.actor)):
        return found
    raise not_here(typed)


@resolver(max_words=PHRASE)
def container(turn: Turn, typed: str) -> Item:
    """Anything within reach, but of a `bag of tricks` and a `bag`, the one that holds things."""
    holders = [item for item in reachable(turn.actor) if item.proto.container]
    return find(turn.actor, typed, holders) or within_reach.resolve(turn, typed)


@resolver()
def direction(turn: Turn, typed: str) -> Direction:
    if found := turn.world.terms.direction_named(typed):
        return found
    raise Refused("'{typed}' is not a direction.", typed=typed)
