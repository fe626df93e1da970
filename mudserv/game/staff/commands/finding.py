"""Finding things and players, and the figures of the game as a whole."""

import operator
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from heapq import nlargest
from typing import Any, Final, TypeVar

from mudserv.engine.content.prototypes import RoomProto
from mudserv.engine.content.searching import named, zones_flagged
from mudserv.engine.content.terms import RoomFlag
from mudserv.engine.dispatch import Dispatcher, Turn, commands_under
from mudserv.engine.text import markup, sentence
from mudserv.engine.world import (
    Character,
    Item,
    Mob,
    Refused,
    Rights,
    Started,
    World,
    reaction,
)
from mudserv.engine.world.world import NO_ID
from mudserv.game.clients.listing import Cell, ago, table, tap
from mudserv.game.communication.whois import LastVisit
from mudserv.game.rooms.finding import Search, gather, items_numbered, made_in_play, mobs_numbered
from mudserv.game.targets import character_id_of, names

command = commands_under("watching")

T = TypeVar("T", Mob, Item)
F = TypeVar("F")

MAX_FOUND: Final = 200

_LATEST: Final = 20
_FLAGGED: Final = {"death": RoomFlag.DEATH_TRAP, "godrooms": RoomFlag.STAFF_ONLY}
_SHOWN_BY: Final = {"zones": "zlist", "shops": "slist", "houses": "houses", "player": "stat"}


def _copies(
    world: World, kind: str, numbered: Callable[[World, Iterable[int]], Search[T]], typed: str
) -> Search[T]:
    if typed.isdecimal() and len(typed) <= 10:
        yield from numbered(world, [int(typed)])
        return
    protos = named(world.catalog, kind, typed.lower().split(), operator.eq)
    yield from numbered(world, (proto.id for proto in protos))
    index: Any = world.mobs_of if kind == "mob" else world.items_of
    yield from made_in_play(index, lambda keywords: names(keywords, typed))


def _flagged(world: World, flag: RoomFlag) -> Search[RoomProto]:
    for zone_id in zones_flagged(world.catalog, flag):
        yield from (room for room in world.catalog.entries(zone_id, "rooms") if flag in room.flags)
        yield None


def _place(room: RoomProto) -> tuple[Cell, Cell]:
    return tap(str(room.id), f"goto {room.id}"), markup.strip(room.name)


def _page(
    turn: Turn, headings: tuple[str, ...], search: Search[F], row: Callable[[F], tuple[Cell, ...]]
) -> None:
    def show_them(found: list[F]) -> None:
        if not found:
            Refused("None is in the game now.").tell(turn.actor)
            return
        lines = table(turn, headings, list(map(row, found[:MAX_FOUND])))
        if len(found) > MAX_FOUND:
            lines.append(sentence("Only the first {most} are shown.", most=MAX_FOUND))
        turn.page(lines)

    gather(turn.world, search, MAX_FOUND + 1, show_them)


def _number(thing: Mob | Item) -> str:
    """No zone describes a corpse, a newcomer's kit or what a spell has made."""
    return "none" if thing.proto.id == NO_ID else str(thing.proto.id)


def _mob_row(mob: Mob) -> tuple[Cell, ...]:
    return _number(mob), mob.name, *_place(mob.room.proto)


@command("mwhere <which:text>", users=Rights.BUILDER)
def mwhere(turn: Turn, which: str) -> None:
    """List where each copy of a mob is, by its keywords or its number."""
    _page(turn, ("Mob", "", "Room", ""), _copies(turn.world, "mob", mobs_numbered, which), _mob_row)


def _item_row(item: Item) -> tuple[Cell, ...]:
    holder, root = item.holder, item.root
    inside = [f"in {holder.name}"] if isinstance(holder, Item) else []
    held = ", ".join([*inside, f"with {root.name}"] if isinstance(root, Character) else inside)
    return _number(item), item.name, *_place(item.room.proto), held


@command("owhere <which:text>", users=Rights.BUILDER)
def owhere(turn: Turn, which: str) -> None:
    """List where each copy of an item is, by its keywords or its number.

    What absent players have is not in the game, and so is not listed.
    """
    items = _copies(turn.world, "item", items_numbered, which)
    _page(turn, ("Item", "", "Room", "", ""), items, _item_row)


@command("last [<name:word>]", users=Rights.ADMIN)
def last(turn: Turn, name: str = "") -> None:
    """List who came or went most lately, and from where; or tell that of one player."""
    world = turn.world
    if name:
        key = str(character_id_of(world, name))
        visits = {key: visit} if (visit := world.records.get(LastVisit, key)) else {}
    else:
        visits = world.records.all(LastVisit)
    rows: list[tuple[Cell, ...]] = [
        (
            world.roster.name_of(int(key)) or "",
            visit.calling,
            visit.address,
            f"{datetime.fromtimestamp(visit.at, UTC):%Y-%m-%d %H:%M}"
            if visit.at is not None
            else "",
            "playing" if world.player(int(key)) else "",
        )
        for key, visit in nlargest(_LATEST, visits.items(), key=lambda pair: pair[1].at or 0)
    ]
    if not rows:
        raise Refused("No visit of theirs is on record.")
    turn.page(table(turn, ("Name", "", "Address", "UTC", ""), rows))


def _started_at(world: World) -> float:
    return world.clock()


@reaction(Started)
def note_the_start(world: World, started: Started) -> None:
    world.part(_started_at)


def _show_figures(turn: Turn) -> None:
    world = turn.world
    figures = {
        "Players in the game": len(world.players),
        "Characters": len(world.roster),
        "Zones": len(world.zones),
        "Rooms": len(world.rooms),
        "Zones in memory": len(world.zones.loaded),
        "Mobs in them": sum(map(len, world.mobs_of.values())),
        "Items in them": sum(map(len, world.items_of.values())),
    }
    turn.reply("Started or restarted {when}.", when=ago(world.clock() - world.part(_started_at)))
    turn.page(table(turn, ("", ""), list(figures.items())))


@command("show [<what:word>] [<which:text>]", users=Rights.BUILDER)
def show(turn: Turn, what: str = "stats", which: str = "") -> None:
    """Show how long the game has run, and how much is in it.

    <command>show death</> lists the death traps, and <command>show godrooms</> the rooms for staff.
    It also takes zones, shops, houses and player NAME.
    """
    choices = ("stats", *_FLAGGED, *_SHOWN_BY)
    meant = next((each for each in choices if each.startswith(what.lower())), None)
    if meant is None:
        raise Refused("You can show: {choices}.", choices=", ".join(choices))
    if meant in _SHOWN_BY:
        turn.world.part(Dispatcher).perform(turn.actor, f"{_SHOWN_BY[meant]} {which}", turn.rights)
    elif meant in _FLAGGED:
        _page(turn, ("Room", ""), _flagged(turn.world, _FLAGGED[meant]), _place)
    else:
        _show_figures(turn)
