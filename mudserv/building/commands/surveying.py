"""Finding and inspecting what has been built. Any builder may look at any zone."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, Final

from mudserv.building.advice import advice_on
from mudserv.building.commands.editors import show
from mudserv.building.describing import EDITORS, name_in, root_of, sheet
from mudserv.building.entries import Address, locate
from mudserv.building.subjects import entry, is_number, kind_named, zone_named
from mudserv.building.workshop import Workshop
from mudserv.content.references import TABLES
from mudserv.content.terms import Stat
from mudserv.content.toml_writing import plain
from mudserv.content.zone import Zone
from mudserv.dispatch import REST, Command, Turn, command, resolver
from mudserv.game.clients.listing import Cell, counted, table, tap
from mudserv.game.scripts import Scripts
from mudserv.game.staff.grants import Grant
from mudserv.game.targets import abbreviation, find, find_nearby, reachable
from mudserv.text import Line, markup, sentence
from mudserv.world import Character, Item, Mob, Player, Refused, Rights, Room

MOST_LISTED: Final = 400
_LISTERS: Final = {
    "room": "rlist",
    "mob": "mlist",
    "item": "olist",
    "shop": "slist",
    "quest": "qlist",
    "trigger": "tlist",
}


def _listing(turn: Turn, kind: str, entries: Iterable[Any]) -> None:
    found = list(islice(entries, MOST_LISTED + 1))
    rows: list[list[Cell]] = [
        [
            tap(str(each.id), f"{EDITORS[kind]} {each.id}"),
            name_in(turn.world.catalog, kind, each.id),
            _note(kind, each),
        ]
        for each in found[:MOST_LISTED]
    ]
    lines = table(turn, ("", "", ""), rows) or [sentence("There is no such {kind}.", kind=kind)]
    if found[MOST_LISTED:]:
        lines.append(sentence("There are more, from {number}.", number=found[-1].id))
    turn.page(lines)


def _note(kind: str, record: Any) -> str:
    match kind:
        case "room":
            return " ".join(
                f"{abbreviation(d)}:{way.to}"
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
    return counted(len(record.products), "product")


def _lister(kind: str, verb: str) -> Command:
    def list_them(turn: Turn, which: str = "") -> None:
        if span := re.fullmatch(r"([0-9]{1,9})[ -]+([0-9]{1,9})", which):
            everything = getattr(turn.world.catalog, TABLES[kind])
            first, last = int(span[1]), int(span[2])
            numbers = sorted(number for number in everything if first <= number <= last)
            _listing(turn, kind, map(everything.get, numbers))
        else:
            _listing(turn, kind, getattr(zone_named(turn, which), TABLES[kind]))

    return Command(
        verb=verb,
        pattern="[<which:text>]",
        handler=list_them,
        help=f"List the {kind}s of this zone, of another (<command>{verb} 3</>), or between two "
        f"numbers (<command>{verb} 300 350</>).",
        topic="surveying",
        users=Rights.BUILDER,
    )


LISTERS: Final = tuple(_lister(kind, verb) for kind, verb in _LISTERS.items())


@command("zlist", users=Rights.BUILDER)
def zlist(turn: Turn) -> None:
    """List the zones, with their numbers and builders."""
    world = turn.world
    assigned: dict[int, list[str]] = {}
    for name, grant in world.records.all(Grant).items():
        for number in grant.zones:
            assigned.setdefault(number, []).append(world.roster.get(name, name))
    rows: list[list[Cell]] = [
        [
            tap(str(number), f"zedit {number}", f"rlist {number}"),
            markup.strip(zone.name),
            "-".join(map(str, zone.numbers or ())),
            "closed" if zone.closed else "open",
            ", ".join(assigned.get(number, ())),
        ]
        for number, zone in sorted(world.catalog.zones.items())
    ]
    turn.page(table(turn, ("Zone", "Name", "Numbers", "State", "Builders"), rows))


@command("vnum <kind:word> <name:text>", users=Rights.BUILDER)
def vnum(turn: Turn, kind: str, name: str) -> None:
    """Find numbers by name: <command>vnum mob rat</>. Also obj, room, quest and trigger."""
    kind = kind_named(kind)
    if kind not in TABLES or kind == "shop":
        raise Refused("Look for a mob, obj, room, quest or trigger.")
    found = list(getattr(turn.world.catalog, TABLES[kind]).values())
    for word in name.lower().split()[:8]:
        if kind in ("mob", "item"):
            found = [each for each in found if word in f"{each.keywords} {each.name}".lower()]
        else:
            found = [each for each in found if word in each.name.lower()]
    _listing(turn, kind, found)


@command("vstat <entry:entry>", users=Rights.BUILDER)
def vstat(turn: Turn, entry: Address) -> None:
    """Show a prototype: <command>vstat mob 301</>. Also obj, room, shop, quest, trigger, zone."""
    show(turn, entry)


@resolver(most_words=REST)
def inspected(turn: Turn, typed: str) -> Character | Item | Room | Address:
    actor, world = turn.actor, turn.world
    word, _, rest = typed.lower().partition(" ")
    if word in ("room", "zone") or is_number(rest):
        address: Address = entry.resolve(turn, typed)
        return world.rooms[int(address.id)] if address.kind == "room" else address
    name = rest if rest and word in ("mob", "obj", "item", "player") else typed
    found: Character | Item | None = None
    if word not in ("obj", "item"):
        player = world.players.get(name.lower())
        found = find_nearby(actor, name) or (
            player if player and player.known_to(actor.senses) else None
        )
    if found := found or find(actor, name, reachable(actor)):
        return found
    raise Refused("You see no '{name}'.", name=name[:40])


@command("stat [<what:inspected>]", users=Rights.BUILDER)
def stat(turn: Turn, what: Character | Item | Room | Address | None = None) -> None:
    """Show a mob, item, player or room as it is now; without a name, this room."""
    what = what or turn.actor.room
    if isinstance(what, Address):
        show(turn, what)
        return
    facts = _facts(what)
    lines = [sentence("<title>{what}</>", what=what)]
    lines += [
        sentence("<dim>{name}:</> {fact}", name=name, fact=fact) for name, fact in facts if fact
    ]
    turn.page([*lines, *turn.world.port(Scripts).stat(what), *_prototype(turn, what)])


def _facts(what: Character | Item | Room) -> Iterator[tuple[str, str]]:
    if isinstance(what, Room):
        yield "Zone", f"{what.area.id}, {markup.strip(what.area.zone.name)}"
        yield "Light", "dark" if what.dark else "lit"
        yield (
            "Doors",
            ", ".join(f"{d} {way.door.state}" for d, way in what.exits.items() if way.door),
        )
        yield "Mobs", _named(what.mobs)
    elif isinstance(what, Item):
        yield (
            "Copy",
            f"{what.id}, in room {what.room.id}{', once owned by a player' * what.durable}",
        )
        yield "Differs in", ", ".join(what.overrides or ())
    else:
        if isinstance(what, Player):
            yield "Player", f"{what.class_name}, {what.role}, {what.experience:,} experience"
        yield "State", f"level {what.level}, {what.position} in room {what.room.id}"
        points = {Stat.HEALTH: what.health, Stat.MANA: what.mana, Stat.MOVES: what.moves}
        yield "Points", ", ".join(f"{now}/{what.stat(k)} {k}" for k, now in points.items())
        yield "Stats", ", ".join(f"{k} {n}" for k, n in what.stats.items() if k not in points)
        yield "Gold", f"{what.gold:,}"
        yield "Alignment", str(what.alignment)
        yield "Affects", ", ".join([*what.affects, *sorted(what.conditions)])
        yield "Fighting", what.opponent.name if what.opponent else ""
        yield "Following", what.leader.name if what.leader else ""
        yield "Wears", _named(what.worn)
    yield "Holds", _named(what.items)


def _named(things: Iterable[Mob] | Iterable[Item]) -> str:
    copies = Counter(f"{thing.name} ({thing.proto.id})" for thing in things)
    return ", ".join(f"{count} x {name}" if count > 1 else name for name, count in copies.items())


def _prototype(turn: Turn, what: Character | Item | Room) -> list[Line]:
    if not isinstance(what, Mob | Item | Room):
        return []
    kind, catalog = type(what).__name__.lower(), turn.world.catalog
    if (address := locate(catalog, kind, what.proto.id)) is None:
        return []
    heading = sentence("<dim>Made from {entry}:</>", entry=str(address))
    return [heading, *sheet(catalog, address, root_of(kind, plain(what.proto)))]


@command("zcheck [<zone:any_zone>]", users=Rights.BUILDER)
def zcheck(turn: Turn, zone: Zone | None = None) -> None:
    """Look over this zone, or another, for what is broken or unfinished."""
    checked = zone or zone_named(turn, "")

    def steps() -> Iterator[None]:
        lines = []
        for findings in advice_on(turn.world, checked):
            lines += [sentence("{text}.", text=text[0].upper() + text[1:]) for text in findings]
            yield
        found = counted(len(lines), "thing") + " to look at" if lines else "nothing is amiss"
        summary = sentence("Zone {zone}: {found}.", zone=checked.id, found=found)
        turn.page([summary, *lines[:MOST_LISTED]])

    turn.world.port(Workshop).gradually(steps())
