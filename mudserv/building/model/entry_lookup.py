"""Finds the entry that a builder means."""

from typing import Final

from mudserv.building.model.entries import (
    RECORDS,
    WORLD,
    Address,
    current,
    header_of,
    id_of,
    locate,
)
from mudserv.building.model.values import one_of, split_word, unquoted
from mudserv.engine.content.zone import Help, Zone
from mudserv.engine.dispatch import Turn, resolver
from mudserv.engine.world import Facet, Refused, Room

_OTHER_NAMES: Final = {"obj": "item", "object": "item", "o": "item", "mobile": "mob", "m": "mob"}


class EditTarget(Facet):
    """What each editor works on until it is told of another."""

    key = "bench"

    latest: dict[str, Address] = {}


def remember(turn: Turn, address: Address) -> None:
    turn.actor.facet(EditTarget).latest[address.kind] = address
    turn.world.save(turn.actor)


def is_number(word: str) -> bool:
    return word.isascii() and word.isdecimal() and len(word) < 10


def kind_named(word: str) -> str:
    return _OTHER_NAMES.get(word.lower()) or one_of(word, RECORDS, "a kind of entry")


def numbered(turn: Turn, kind: str, number: int) -> Address:
    if found := locate(turn.world.catalog, kind, number):
        return found
    raise Refused("There is no {kind} {number}.", kind=kind, number=number)


def subject(turn: Turn, kind: str, typed: str) -> tuple[Address, str]:
    """The entry that `typed` begins by naming, or else the usual one; and the other words."""
    word, rest = split_word(typed)
    room = turn.actor.room
    if kind == "world":
        return header_of(WORLD), typed
    if kind == "help" and word:
        return _help_entry(turn, unquoted(word).lower()), rest
    if is_number(word):
        return numbered(turn, kind, int(word)), rest
    if kind in ("room", "zone"):
        return numbered(turn, kind, room.id if kind == "room" else room.zone.id), typed
    return latest(turn, kind), typed


def latest(turn: Turn, kind: str) -> Address:
    address = turn.actor.facet(EditTarget).latest.get(kind)
    if address is None or current(turn.world.catalog, address) is None:
        raise Refused("Which {kind}? Name one, or make one with <command>new</>.", kind=kind)
    return address


def _help_entry(turn: Turn, keyword: str) -> Address:
    """The one with just these keywords, or else the first that has it; this zone's first."""
    catalog = turn.world.catalog
    zones = sorted(zone.id for zone in catalog.outlines.values() if zone.helps)
    found = [
        Address(part_id, "help", id_of(entry))
        for part_id in (turn.actor.room.zone.id, *zones, WORLD)
        for entry in (
            catalog.manifest.helps if part_id == WORLD else catalog.entries(part_id, "helps")
        )
        if keyword in _answers_to(entry)
    ]
    if not found:
        raise Refused("This world has no help of its own on '{word}'.", word=keyword[:40])
    return min(found, key=lambda address: address.id != keyword)


def _answers_to(entry: Help) -> list[int | str]:
    return [id_of(entry), *map(str.lower, entry.keywords)]


def room_named(turn: Turn, typed: str) -> tuple[Room, str]:
    address, rest = subject(turn, "room", typed)
    return turn.world.rooms[int(address.id)], rest


def zone_named(turn: Turn, typed: str) -> Zone:
    """With no words, or a dot, the one that they stand in."""
    address, rest = subject(turn, "zone", "" if typed == "." else typed)
    if rest:
        raise Refused("'{typed}' is not a zone's number.", typed=rest[:40])
    return turn.world.catalog.zones[address.part]


@resolver(max_words=2)
def entry(turn: Turn, typed: str) -> Address:
    """Such as `mob 301`, or `room` for this one."""
    word, _, number = typed.partition(" ")
    kind = kind_named(word)
    address, rest = subject(turn, kind, f'"{number}"' if kind == "help" and number else number)
    if rest:
        raise Refused("'{typed}' is not a number.", typed=rest[:40])
    return address
