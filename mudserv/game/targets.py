"""Finds what a player means by `sword`, `2.guard`, `all.coin` or `5*bread`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Final, TypeVar

from mudserv.content.terms import Direction
from mudserv.dispatch import Turn, resolver
from mudserv.world import Character, Item, Player, Refused

PHRASE: Final = 4
"""The most words that name one thing."""

T = TypeVar("T", bound=Character | Item)

_SELECTOR = re.compile(r"(?:([0-9]{1,6})(\.|\s*\*\s*)|(all)(?:[. ]|$))?(.*)")
_SELF: Final = frozenset({"me", "self", "myself"})
_DIRECTIONS: Final = {
    name[:length]: name for name in reversed(Direction) for length in range(1, len(name) + 1)
} | {
    "ne": Direction.NORTHEAST,
    "nw": Direction.NORTHWEST,
    "se": Direction.SOUTHEAST,
    "sw": Direction.SOUTHWEST,
}


@dataclass(frozen=True, slots=True)
class Selector:
    words: tuple[str, ...]
    skip: int = 0
    count: int | None = 1
    """None for all."""

    @property
    def name(self) -> str:
        return " ".join(self.words)

    def select(self, seeker: Character, candidates: Iterable[T]) -> list[T]:
        stop = None if self.count is None else self.skip + self.count
        return list(islice(self._matches(seeker, candidates), self.skip, stop))

    def _matches(self, seeker: Character, candidates: Iterable[T]) -> Iterator[T]:
        """Whole words before beginnings, so that `ann` is Ann though Annabel came first."""
        partial = []
        for candidate in candidates:
            keywords = _spaced(candidate.keywords)
            if all(f" {word}" in keywords for word in self.words) and seeker.can_see(candidate):
                if all(f" {word} " in keywords for word in self.words):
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
    found = _SELECTOR.fullmatch(typed.lower())
    assert found is not None
    number, mark, everything, rest = found.groups()
    words = tuple(rest.split())
    if everything:
        return Selector(words, count=None)
    if not words:
        return Selector((typed,))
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


def parse_direction(typed: str) -> Direction | None:
    return _DIRECTIONS.get(typed.lower())


def handle(keywords: str) -> str:
    """What to type to name a thing with these keywords."""
    return " ".join(keywords.lower().split()[:2])


@resolver(most_words=PHRASE)
def selector(turn: Turn, typed: str) -> Selector:
    return parse_selector(typed)


@resolver(most_words=PHRASE)
def nearby(turn: Turn, typed: str) -> Character:
    if found := find_nearby(turn.actor, typed):
        return found
    raise Refused("Nobody here is called '{typed}'.", typed=typed)


@resolver()
def online(turn: Turn, typed: str) -> Player:
    found = turn.world.players.get(typed.lower())
    if found is None or not found.known_to(turn.actor.senses):
        raise Refused("Nobody called '{typed}' is playing.", typed=typed)
    return found


@resolver(most_words=PHRASE)
def carried(turn: Turn, typed: str) -> Item:
    if found := find(turn.actor, typed, turn.actor.items):
        return found
    raise Refused("You are not carrying '{typed}'.", typed=typed)


@resolver(most_words=PHRASE)
def carried_items(turn: Turn, typed: str) -> list[Item]:
    wanted = parse_selector(typed)
    if found := wanted.select(turn.actor, turn.actor.items):
        return found
    if not wanted.words:
        raise Refused("You are not carrying anything.")
    raise Refused("You are not carrying '{typed}'.", typed=wanted.name)


@resolver(most_words=PHRASE)
def within_reach(turn: Turn, typed: str) -> Item:
    actor = turn.actor
    if found := find(actor, typed, (*actor.items, *actor.room.items, *actor.worn)):
        return found
    raise Refused("You see no '{typed}' here.", typed=typed)


@resolver()
def direction(turn: Turn, typed: str) -> Direction:
    if found := parse_direction(typed):
        return found
    raise Refused("'{typed}' is not a direction.", typed=typed)
