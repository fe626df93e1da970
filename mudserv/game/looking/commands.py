"""Looking at the world."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, islice
from typing import Final

from mudserv.engine.content.prototypes import Detail
from mudserv.engine.content.terms import Direction, ItemFlag, Position, RoomFlag
from mudserv.engine.content.zone import Wording
from mudserv.engine.dispatch import Turn, commands_under
from mudserv.engine.text import (
    ROLES,
    Line,
    Spans,
    document,
    literal,
    markup,
    sentence,
    with_actions,
)
from mudserv.engine.world import STAFF, Character, Item, Refused, Room, act
from mudserv.game.characters import skills
from mudserv.game.characters.vitals import lag
from mudserv.game.clients.listing import laid_out, run_on, table, tap
from mudserv.game.items.bulk import Several
from mudserv.game.items.equipment_lines import worn_rows
from mudserv.game.items.handling import Examined, holds_things
from mudserv.game.looking import examining
from mudserv.game.mail.commands import board
from mudserv.game.mail.notes import writing_on
from mudserv.game.rooms.additions import added_lines
from mudserv.game.rooms.exits import (
    answers_to,
    door_name,
    is_closed,
    is_secret,
    obvious_exits,
)
from mudserv.game.rooms.sight import darkness, show_room
from mudserv.game.targets import (
    Selector,
    find,
    find_nearby,
    names,
    not_here,
    parse_selector,
    reachable,
)

command = commands_under("looking")

MAX_SCANNED: Final = 10
MAX_FOUND: Final = 100

_RESTING: Final = Position.RESTING
_DISTANCES: Final = ("", ", farther", ", far off")
"""One for each room that a scan reaches."""


def _check_light(viewer: Character) -> None:
    if not viewer.can_see(viewer.room):
        raise Refused(darkness(viewer))


def _look_at_character(turn: Turn, one: Character) -> None:
    lines = examining.portrait(turn.actor, one) + added_lines(turn.world, turn.actor, one)
    if rows := worn_rows(turn.world, turn.actor, one):
        lines += [sentence("{one} is using:", one=one), *table(turn, ("", ""), rows)]
    if one is not turn.actor and skills.check(turn.world, turn.actor, "peek"):
        carried = [item for item in one.items if turn.actor.can_see(item)]
        words = "You glimpse what {one} carries: {items}." if carried else "{one} carries nothing."
        lines.append(sentence(words, one=one, items=Several(carried) if carried else ""))
    turn.page(lines)


def _look_at_item(turn: Turn, item: Item, typed: str, *, closely: bool) -> None:
    lines = examining.appearance(turn.actor, item, typed) + writing_on(turn.world, item)
    lines += added_lines(turn.world, turn.actor, item)
    if closely and ItemFlag.FIXED not in item.proto.flags:
        lines.append(examining.particulars(turn.world, item))
    if holds_things(item) or item.proto.drink:
        lines += examining.contents(turn.world, turn.actor, item)
    turn.page(lines)
    turn.world.emit(Examined(turn.actor, item))


def look_at(turn: Turn, typed: str, *, closely: bool = False) -> None:
    """The start of a direction, such as `nor`, gives way to anything else of that name."""
    viewer = turn.actor
    _check_light(viewer)
    direction = turn.world.terms.direction_named(typed)
    if direction and (len(typed) < 3 or direction == typed.lower()):
        return turn.page(examining.view_toward(turn.world, viewer, direction))
    wanted = parse_selector(typed)
    one, sight = find_nearby(viewer, typed), examining.find_sight(viewer, typed)
    plainly_a_thing = sight and wanted.spells_out(sight.keywords)
    if one and (wanted.spells_out(f"{one.keywords} me self") or not plainly_a_thing):
        return _look_at_character(turn, one)
    if isinstance(sight, Detail):
        return turn.page(document(sight.text))
    if sight:
        return _look_at_item(turn, sight, typed, closely=closely)
    ways = viewer.room.exits.items()
    named = (to for to, way in ways if answers_to(way, typed) and not is_secret(way))
    if direction := direction or next(named, None):
        return turn.page(examining.view_toward(turn.world, viewer, direction))
    raise not_here(typed)


@command("look [<what:text>]", aliases=("l",), position=_RESTING)
def look(turn: Turn, what: str = "") -> None:
    """Look around, at someone or something, in a direction, or <command>in</> a container.

    Many things that a description mentions can be looked at too.
    """
    if not what or what.lower() == "around":
        return show_room(turn.world, turn.actor)
    first, _, rest = what.partition(" ")
    if first.lower() in ("in", "inside", "into") and rest:
        if (item := find(turn.actor, rest, reachable(turn.actor))) is None:
            raise not_here(rest)
        return turn.page(examining.contents(turn.world, turn.actor, item))
    return look_at(turn, rest if first.lower() == "at" and rest else what)


@command("examine <what:text>", aliases=("x",), position=_RESTING)
def examine(turn: Turn, what: str) -> None:
    """Look at something closely: its weight, its use, and what is in it."""
    look_at(turn, what, closely=True)


@command("exits", aliases=("ex",), position=_RESTING)
def exits(turn: Turn) -> None:
    """List the ways out, and where they lead."""
    world, viewer = turn.world, turn.actor
    _check_light(viewer)
    ways = []
    for direction, way in obvious_exits(world, viewer.room):
        door = door_name(way) if is_closed(way) else ""
        beyond = None if door else world.room(way.to)
        seen = beyond.proto.name if beyond and viewer.can_see(beyond) else "too dark to tell"
        ways.append((direction, door, seen))
    turn.page(_exit_rows(tuple(ways), turn.screen_reader))


@lru_cache(maxsize=1024)
def _exit_rows(ways: tuple[tuple[Direction, str, str], ...], spoken: bool) -> tuple[Line, ...]:
    """Each way has its direction, the name of any closed door, and what is seen beyond."""
    rows = [
        (
            with_actions(literal(direction, ROLES["exit"]), direction.value),
            with_actions(literal(f"a closed {door}"), f"open {direction}")
            if door
            else markup.spans(seen),
        )
        for direction, door, seen in ways
    ]
    return tuple(laid_out(("", ""), rows, spoken=spoken)) or (markup.line("You see no way out."),)


def _seen_in(viewer: Character, room: Room) -> list[Spans]:
    seen = (one for one in room.characters if one is not viewer and viewer.can_see(one))
    found = [one.styled_name() for one in islice(seen, MAX_SCANNED + 1)]
    return [*found[:-1], literal("and more")] if len(found) > MAX_SCANNED else found


@command("scan [<way:direction>]", position=_RESTING)
def scan(turn: Turn, way: Direction | None = None) -> None:
    """See who is in the rooms nearby, as far as the view is clear."""
    viewer = turn.actor
    _check_light(viewer)
    lines: list[Line] = []
    for direction in [way] if way else turn.world.terms.directions:
        room: Room | None = viewer.room
        for distance in _DISTANCES:
            onward = room.exits.get(direction) if room else None
            room = turn.world.room(onward.to) if onward and not is_closed(onward) else None
            if room and (seen := _seen_in(viewer, room)):
                label = literal(f"{direction.capitalize()}{distance}: ", ROLES["exit"])
                lines.append(run_on(seen, label))
    turn.page(lines or [markup.line("You see nobody nearby.")])


@command("search", position=Position.STANDING, in_fight=False)
def search(turn: Turn) -> None:
    """Hunt for hidden doors."""
    viewer = turn.actor
    _check_light(viewer)
    lag(turn.world, viewer, 1)
    act(Wording(others="{actor} searches about."), viewer)
    secrets = [(direction, way) for direction, way in viewer.room.exits.items() if is_secret(way)]
    for direction, way in secrets:
        words = "<good>You find a hidden {door} {where}.</> Try {open}."
        turn.reply(
            words,
            door=door_name(way),
            where=turn.world.terms.toward(direction),
            open=tap(f"open {direction}"),
        )
    if not secrets:
        turn.reply("You find nothing hidden.")


def _whereabouts(viewer: Character, room: Room) -> Spans:
    return markup.spans(room.proto.name if viewer.can_see(room) else "somewhere dark")


@command("where [<name:text>]", position=_RESTING)
def where(turn: Turn, name: str = "") -> None:
    """Name the zone that you are in and the players in it, or find someone in it by name."""
    viewer, zone = turn.actor, turn.actor.room.zone
    everyone: Iterable[Character] = chain(zone.players, zone.mobs if name else ())
    findable = (
        one for one in everyone if one is viewer or RoomFlag.NO_WHERE not in one.room.proto.flags
    )
    found = Selector(tuple(name.lower().split()), count=MAX_FOUND).select(viewer, findable)
    rows = [(one.styled_name(), _whereabouts(viewer, one.room)) for one in found]
    if not rows:
        raise Refused("You find nobody called '{name}' in this zone.", name=name)
    title = sentence("You are in <title>{zone}</>.", zone=markup.spans(zone.proto.name))
    turn.page([title, *table(turn, ("", ""), rows)])


@command("areas [<which:text>]", aliases=("zones",))
def areas(turn: Turn, which: str = "") -> None:
    """List the zones, easiest first. Give a number, or part of a name, to see fewer."""
    zones = turn.world.catalog.with_rooms()
    zones = [zone for zone in zones if not zone.closed or turn.rights & STAFF]
    if which.isdecimal() and len(which) < 5:
        level = int(which)
        zones = [one for one in zones if one.levels and one.levels[0] <= level <= one.levels[1]]
    else:
        zones = [zone for zone in zones if names(markup.strip(zone.name), which)]
    zones.sort(key=lambda zone: (not zone.levels, zone.levels or (), zone.name))
    rows = [
        (
            markup.strip(zone.name),
            "{} to {}".format(*zone.levels) if zone.levels else "",
            markup.strip(zone.builders),
        )
        for zone in zones
    ]
    headings = ("Zone", "Levels" * any(row[1] for row in rows), "By")
    turn.page(table(turn, headings, rows) or [markup.line("No zone fits that.")])


@command("read <what:text>", topic="writing", position=Position.RESTING)
def read(turn: Turn, what: str) -> None:
    """Read a sign or a note, or a message on a board by its number."""
    if what.isdecimal():
        board.handler(turn, "read", what)
    else:
        look_at(turn, what)
