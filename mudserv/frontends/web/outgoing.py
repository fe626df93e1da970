"""The commands that the server sends. `static/protocol.js` reads them."""

import struct
from collections.abc import Callable, Collection
from functools import lru_cache, partial
from math import atan2
from typing import Final, TypeVar

from msgspec import Struct

from mudserv.comm import Opcodes, Out
from mudserv.comm.codec import packed_text
from mudserv.engine.dispatch import Dispatcher
from mudserv.engine.dispatch.verbs import Verbs
from mudserv.engine.text import ROLES, Bell, Layout, Line, Prompt, Spans, Style
from mudserv.engine.text.message import OwnLine
from mudserv.engine.text.style import DEFAULT, Span
from mudserv.engine.world import Player, World, topics
from mudserv.game.characters.figures import Fact, Gauges, calling_in
from mudserv.game.characters.questions import Asked
from mudserv.game.clients.actions import Action
from mudserv.game.display import views
from mudserv.game.display.browser import server_opcode
from mudserv.game.maps import mapping
from mudserv.game.maps.layout import STEPS
from mudserv.game.maps.mapping import KnownRoom, Survey, Way, Whereabouts
from mudserv.server.sessions.results import Goodbye, LoginResult, ResumeToken

T = TypeVar("T")

_NONE: Final = -1
_HEADING: Final = 3
_OWN_TALK: Final = 4
_TITLE: Final = ROLES["title"]
_HAS_COLOR: Final = 16
_HAS_BACKGROUND: Final = 32
_HAS_ACTIONS: Final = 64
SUGGESTED: Final = 128
"""Among a span's flags: it is in the style of a command, whether or not it has its color."""
_MAX_LISTED: Final = 0xFFFF
_FARTHEST: Final = 109
"""Cells. A Float wraps beyond this."""


class Hello(Struct, frozen=True):
    version: str
    longest_line: int
    greeting: list[Line]


class Interview(Struct, frozen=True):
    answered: list[tuple[Asked, str]]


class Pong(Struct, frozen=True):
    value: int


class Taken(Struct, frozen=True):
    count: int


class Offers(Struct, frozen=True):
    thing: str
    actions: list[Action]


class Effects(Struct, frozen=True):
    ends_at: tuple[tuple[str, int | None], ...]
    clock: Callable[[], float]


@views.view(views.affects.topics)
def effects(world: World, player: Player) -> Effects:
    """With the clock, so that the time left is worked out only when it is sent."""
    affects = views.affects.look(world, player)
    assert isinstance(affects, views.Affects)
    return Effects(affects.ends_at, world.clock)


@views.view(topics.STATUS)
def usable_verbs(world: World, player: Player) -> Verbs:
    return world.part(Dispatcher).verbs(player.rights)


def _pack_list(out: Out, entries: Collection[T], pack: Callable[[Out, T], object]) -> None:
    out.pack_int16u(min(len(entries), _MAX_LISTED))
    for _, entry in zip(range(_MAX_LISTED), entries, strict=False):
        pack(out, entry)


def _pack_name(out: Out, name: str) -> Out:
    """Half of what a LongString holds always fits, even if it is all surrogate pairs."""
    return out.pack_long_string(name[: _MAX_LISTED // 2])


def _pack_id(out: Out, room_id: int | None) -> Out:
    return out.pack_int32(_NONE if room_id is None else room_id)


@lru_cache(maxsize=4096)
def _packed_style(style: Style) -> bytes:
    color, background, emphasis, actions = style
    colors = {_HAS_COLOR: color, _HAS_BACKGROUND: background}
    given = {flag: value for flag, value in colors.items() if value != DEFAULT}
    emphasis |= SUGGESTED * (style == ROLES["command"])
    out = Out().pack_int8u(emphasis | sum(given) | _HAS_ACTIONS * bool(actions))
    for value in given.values():
        out.pack_int32(value)
    if actions:
        _pack_list(out, actions, _pack_name)
    return bytes(out)


# Most spans of a new line are not new: a name, or the words of a template.
@lru_cache(maxsize=512)
def _packed_span(span: Span) -> bytes:
    return _packed_style(span[1]) + packed_text(span[0], 4)


def _packed_spans(spans: Spans) -> bytes:
    """Joined without an `Out`, as every line that anyone says comes through here."""
    spans = spans[:_MAX_LISTED]
    return len(spans).to_bytes(2, "little") + b"".join(map(_packed_span, spans))


@lru_cache(maxsize=256)
def _packed_setting(layout: int, channel: str) -> bytes:
    return bytes(Out().pack_int8u(layout).pack_string(channel))


def _is_heading(line: Line) -> bool:
    """A title, with nothing after it but an aside such as a room's number."""
    spans = line.spans
    if not spans or spans[0][1] != _TITLE or line.layout != Layout.PROSE:
        return False
    return all(style in (_TITLE, ROLES["dim"]) or text.isspace() for text, style in spans)


def _pack_item(out: Out, item: views.ItemView) -> None:
    _pack_name(_pack_name(out, item.name), item.handle)
    out.pack_string(item.kind).pack_int8u(item.wearable).pack_string(item.slot or "")


def _pack_action(out: Out, action: Action) -> None:
    _pack_name(_pack_name(_pack_name(out, action.label), action.detail), action.line)


def _pack_member(out: Out, member: views.Member) -> None:
    _pack_name(out, member.name).pack_int16u(member.level or 0)
    _pack_list(out, member.percents, lambda out, each: out.pack_string(each[0]).pack_int8u(each[1]))
    _pack_id(out, member.room)


@lru_cache(maxsize=8)
def _vitals_packer(gauges: Gauges) -> Callable[..., bytes]:
    """The pools' names are packed only once, as every blow sends them."""
    out = Out()
    _pack_list(out, gauges.pools, Out.pack_string)
    names = bytes(out)
    return partial(struct.Struct(f"<{len(names)}s{2 * len(gauges.pools)}i").pack, names)


def _pack_fact(out: Out, fact: Fact) -> None:
    value = fact.value
    _pack_name(_pack_name(out, fact.label), f"{value:,}" if isinstance(value, int) else value)


def _pack_way(out: Out, way: Way) -> None:
    _pack_id(out.pack_string(way.direction), way.to).pack_int8u(way.barrier).pack_int8u(way.returns)


# Rooms that are explored all round look the same to everyone, so most are packed only once.
@lru_cache(maxsize=4096)
def _packed_room(room: KnownRoom) -> bytes:
    out = _pack_name(Out().pack_int32(room.id), room.name)
    _pack_list(out.pack_string(room.terrain).pack_int8u(room.deadly), room.ways, _pack_way)
    return bytes(out)


@server_opcode("table", Opcodes)
def table(out: Out, opcodes: Opcodes) -> None:
    """Every opcode, in both directions. It is always the first command, and always 0.

    list of (Int8U code, String name)
    """
    _pack_list(
        out, list(opcodes), lambda out, entry: out.pack_int8u(entry[0]).pack_string(entry[1])
    )


@server_opcode("pong", Pong, size=5)
def pong(out: Out, answer: Pong) -> None:
    """Answers `ping`.

    Int32U value
    """
    out.pack_int32u(answer.value)


@server_opcode("hello", Hello)
def hello(out: Out, greeting: Hello) -> None:
    """Answers `watch`. A page of another version should load itself again.

    String version, Int32U longest line, list of *line*
    """
    out.pack_string(greeting.version).pack_int32u(greeting.longest_line)
    _pack_list(out, greeting.greeting, line.write)


@server_opcode("line", Line)
def line(out: Out, said: Line) -> None:
    """A *line*. Layouts: 0 prose, 1 table row, 2 art, 3 heading, 4 the player's own talk.

    Int8U layout, String channel (empty but for talk), list of *span*
    """
    layout: int = said.layout
    if type(said) is OwnLine:
        layout = _OWN_TALK
    elif not said.channel and _is_heading(said):
        layout = _HEADING
    out.pack_bytes(_packed_setting(layout, said.channel) + _packed_spans(said.spans))


@server_opcode("prompt", Prompt)
def prompt(out: Out, asked: Prompt) -> None:
    """Ends a reply. The question is empty in ordinary play. A secret answer is not shown.

    String question, Int8U secret, list of *span*
    """
    out.pack_string(asked.question).pack_int8u(asked.secret).pack_bytes(_packed_spans(asked.spans))


@server_opcode("bell", Bell, size=1)
def bell(out: Out, _: Bell) -> None:
    """Calls for the player's attention."""


@server_opcode("result", LoginResult)
def result(out: Out, outcome: LoginResult) -> None:
    """Answers `login`, `create` or `resume`. The field is the one at fault, if any.

    Int8U ok, String field, LongString message
    """
    _pack_name(out.pack_int8u(outcome.ok).pack_string(outcome.field), outcome.message)


@server_opcode("token", ResumeToken)
def token(out: Out, granted: ResumeToken) -> None:
    """Follows each login, and is good for a `resume`.

    String token
    """
    out.pack_string(granted.token)


@server_opcode("goodbye", Goodbye)
def goodbye(out: Out, farewell: Goodbye) -> None:
    """The server is closing the socket on purpose, so do not resume.

    LongString reason
    """
    _pack_name(out, farewell.reason)


@server_opcode("vitals", views.Vitals, view=views.vitals)
def vitals(out: Out, now: views.Vitals) -> None:
    """The gauges: one for each pool that the rules declare.

    list of String pool; an Int32 for what is left in each; an Int32 for the most of each
    """
    out.pack_bytes(_vitals_packer(now.gauges)(*now.amounts))


@server_opcode("opponent", views.Vitals)
def opponent(out: Out, now: views.Vitals) -> None:
    """Follows `vitals`. The name is empty outside a fight.

    LongString name, Int8U percent of health
    """
    _pack_name(out, now.opponent).pack_int8u(now.opponent_percent)


@server_opcode("status", views.Status, view=views.status)
def status(out: Out, now: views.Status) -> None:
    """Who the character is, and the lines of their sheet. A calling is as "level 3 elf mage".

    String each: name, calling, role, position; list of (LongString each: label, value)
    """
    facts = now.facts
    for word in (now.name, calling_in(facts), now.role, now.position):
        out.pack_string(word)
    _pack_list(out, [fact for fact in facts if fact.label], _pack_fact)


@server_opcode("belongings", views.Belongings, view=views.belongings)
def belongings(out: Out, now: views.Belongings) -> None:
    """What is carried, then what is worn.

    list of *item*, list of *item*
    """
    _pack_list(out, now.carried, _pack_item)
    _pack_list(out, now.worn, _pack_item)


@server_opcode("affects", Effects, view=effects)
def affects(out: Out, now: Effects) -> None:
    """Spells and the like. One with no end has -1 seconds.

    list of (LongString name, Int32 seconds left)
    """
    out.pack_int16u(len(now.ends_at))
    for name, end in now.ends_at:
        _pack_name(out, name).pack_int32(_NONE if end is None else max(0, end - now.clock()))


@server_opcode("party", views.Party, view=views.party)
def party(out: Out, now: views.Party) -> None:
    """The group, leader first. A room that the character has not explored is -1.

    list of (LongString name, Int16U level or 0, list of (String pool, Int8U percent), Int32 room)
    """
    _pack_list(out, now.members, _pack_member)


@server_opcode("verbs", Verbs, view=usable_verbs)
def verbs(out: Out, usable: Verbs) -> None:
    """The commands that the character may type, and then their other names.

    list of String
    """
    ranked = sorted(usable.commands, key=lambda command: (command.minor, command.verb))
    names = dict.fromkeys([*(command.verb for command in ranked), *usable.by_name])
    _pack_list(out, names, Out.pack_string)


@server_opcode("here", Whereabouts, view=mapping.whereabouts)
def here(out: Out, now: Whereabouts) -> None:
    """The character's room, and the step that led there. The heading is clockwise from north.

    LongString zone, Int32 last room (-1 unless seen and walked from), Rad heading, Int8 climb,
    Int8U visible, and if so a *room*
    """
    east, north, climb = STEPS[now.facing]
    _pack_id(_pack_name(out, now.zone), now.came_from)
    out.pack_rad(atan2(east, north)).pack_int8(climb).pack_int8u(now.room is not None)
    if now.room is not None:
        out.pack_bytes(_packed_room(now.room))


@server_opcode("map", Survey)
def explored_map(out: Out, survey: Survey) -> None:
    """Answers `survey`: explored rooms, the character's first, in cells from that one.

    list of (Float east, Float north, Float up, *room*)
    """
    places = survey.places
    near = [room for room in survey.rooms.values() if max(map(abs, places[room.id])) <= _FARTHEST]
    out.pack_int16u(len(near))
    for room in near:
        x, y, z = places[room.id]
        out.pack_float(x).pack_float(y).pack_float(z).pack_bytes(_packed_room(room))


@server_opcode("taken", Taken, size=5)
def taken(out: Out, answer: Taken) -> None:
    """Answers `tally`: how many of `command`, `tap` and the like have come, on any socket.

    Int32U count, which lasts as long as a `resume` can
    """
    out.pack_int32u(answer.count)


@server_opcode("actions", Offers)
def actions(out: Out, offers: Offers) -> None:
    """Answers `inquire`, likeliest first. A line that ends in a space is left to be finished.

    LongString thing, list of (LongString each: label, detail, line)
    """
    _pack_list(_pack_name(out, offers.thing), offers.actions, _pack_action)


@server_opcode("questions", Interview)
def questions(out: Out, interview: Interview) -> None:
    """Answers `choose`: what a new player is asked, each with the answer that now stands.

    list of (String each: key, label; LongString answer, Int8U takes several,
    list of (String option, LongString summary))
    """
    out.pack_int16u(len(interview.answered))
    for asked, answer in interview.answered:
        _pack_name(out.pack_string(asked.key).pack_string(asked.label), answer)
        out.pack_int8u(asked.several)
        options = asked.options.items()
        _pack_list(out, options, lambda out, each: _pack_name(out.pack_string(each[0]), each[1]))
