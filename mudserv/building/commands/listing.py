"""Listing and finding what has been built, in any zone."""

import operator
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, Final

from mudserv.building.files.sync import ZoneFileSync
from mudserv.building.model.describing import EDITORS, MAX_ROWS, name_in
from mudserv.building.model.entries import RECORDS
from mudserv.building.model.entry_lookup import kind_named, zone_named
from mudserv.building.model.schema import shape_of
from mudserv.engine.content.references import TABLES
from mudserv.engine.content.searching import (
    borrowing_index,
    named,
    number_index,
    numbered_between,
    word_index,
)
from mudserv.engine.dispatch import Command, Turn, commands_under
from mudserv.engine.text import markup, sentence
from mudserv.engine.world import STAFF, Event, Refused, Rights, Started, World, reaction
from mudserv.engine.world.turns import LongJobs
from mudserv.game.characters.presence import Entered
from mudserv.game.characters.roles import Appointed
from mudserv.game.clients.listing import Cell, counted, table, tap
from mudserv.game.staff.grants import all_grants
from mudserv.game.staff.on_duty import staff_present

command = commands_under("listing")

_MAX_WORDS: Final = 8
_LISTERS: Final = {
    "room": "rlist",
    "mob": "mlist",
    "item": "olist",
    "shop": "slist",
    "quest": "qlist",
    "recipe": "reclist",
    "trigger": "tlist",
}


def _listing(turn: Turn, kind: str, entries: Iterable[Any]) -> None:
    found = list(islice(entries, MAX_ROWS + 1))
    rows: list[list[Cell]] = [
        [
            tap(str(each.id), f"{EDITORS[kind]} {each.id}"),
            name_in(turn.world.catalog, kind, each.id),
            _note(turn.world, kind, each),
        ]
        for each in found[:MAX_ROWS]
    ]
    lines = table(turn, ("", "", ""), rows) or [sentence("There is no such {kind}.", kind=kind)]
    if found[MAX_ROWS:]:
        lines.append(sentence("There are more, from {number}.", number=found[-1].id))
    turn.page(lines)


def _note(world: World, kind: str, record: Any) -> str:
    match kind:
        case "room":
            return " ".join(
                f"{world.terms.short(d)}:{way.to}"
                for d, way in record.exits.items()
                if way.to is not None
            )
        case "mob":
            return f"level {record.level}"
        case "item":
            return str(record.kind)
        case "trigger":
            return f"{record.owner}: {', '.join(sorted(record.types))}"
        case "quest":
            return f"{record.goal} {record.target}"
        case "recipe":
            return "" if record.makes is None else name_in(world.catalog, "item", record.makes)
    return counted(len(record.products), "product")


def _lister(kind: str, verb: str) -> Command:
    def list_them(turn: Turn, which: str = "") -> None:
        if span := re.fullmatch(r"([0-9]{1,9})[ -]+([0-9]{1,9})", which):
            between = numbered_between(turn.world.catalog, kind, int(span[1]), int(span[2]))
            _listing(turn, kind, between)
        else:
            _listing(turn, kind, getattr(zone_named(turn, which), TABLES[kind]))

    return Command(
        verb=verb,
        pattern="[<which:text>]",
        handler=list_them,
        help=f"List the {kind}s of this zone, of another (<command>{verb} 3</>), or between two "
        f"numbers (<command>{verb} 300 350</>).",
        topic="listing",
        users=Rights.BUILDER,
    )


LISTERS: Final = tuple(_lister(kind, verb) for kind, verb in _LISTERS.items())


@command("zlist [<first:number>]", users=Rights.BUILDER)
def zlist(turn: Turn, first: int = 0) -> None:
    """List the zones, with their numbers and builders; or those from a number on."""
    world = turn.world
    zones = [zone for number, zone in sorted(world.catalog.outlines.items()) if number >= first]
    assigned: dict[int, list[str]] = {}
    for name, numbers in all_grants(world).items():
        for number in numbers:
            assigned.setdefault(number, []).append(name)
    rows: list[list[Cell]] = [
        [
            tap(str(zone.id), f"zedit {zone.id}", f"rlist {zone.id}"),
            markup.strip(zone.name),
            "-".join(map(str, zone.numbers or ())),
            "closed" if zone.closed else "open",
            ", ".join(assigned.get(zone.id, ())),
        ]
        for zone in zones[:MAX_ROWS]
    ]
    lines = table(turn, ("Zone", "Name", "Numbers", "State", "Builders"), rows)
    if rest := zones[MAX_ROWS:]:
        lines.append(sentence("The list goes on: {more}", more=tap(f"zlist {rest[0].id}")))
    turn.page(lines or [sentence("There is no such zone.")])


@command("vnum <kind:word> <name:text>", users=Rights.BUILDER)
def vnum(turn: Turn, kind: str, name: str) -> None:
    """Find numbers by name: <command>vnum mob rat</>. Also obj, room, quest, recipe, trigger."""
    kind = kind_named(kind)
    if kind not in TABLES or kind == "shop":
        raise Refused("Look for a mob, obj, room, quest, recipe or trigger.")
    catalog, words = turn.world.catalog, name.lower().split()[:_MAX_WORDS]

    def steps() -> Iterator[None]:
        yield from word_index(catalog, kind).catch_up()
        found = []
        for each in islice(named(catalog, kind, words, operator.contains), MAX_ROWS + 1):
            found.append(each)
            yield
        _listing(turn, kind, found)

    turn.world.port(LongJobs).run_in_slices(steps())


def _warm_up(world: World, event: Event) -> None:
    """Once staff are in the game, build the indexes that their first commands would wait for."""
    arrivals = [event.actor] if isinstance(event, Entered | Appointed) else staff_present(world)
    if not any(each.rights & STAFF for each in arrivals):
        return
    catalog = world.catalog
    steps: list[Iterable[object]] = [
        number_index(catalog).catch_up(),
        word_index(catalog, "mob").catch_up(),
    ]
    if world.port(ZoneFileSync).folder is not None:
        steps += [map(shape_of, RECORDS), borrowing_index(catalog).catch_up()]
    world.port(LongJobs).run_in_slices(chain(*steps))


WARM_UPS: Final = tuple(reaction(kind)(_warm_up) for kind in (Started, Entered, Appointed))
