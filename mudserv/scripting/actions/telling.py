"""A script's own words, to one person, a room, a zone or everyone."""

import re
from collections.abc import Iterable
from typing import Final

from mudserv.engine.content.terms import TriggerType
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.text import Layout, Line, Value, capitalized
from mudserv.engine.text.template import ALL_SENSES, Template
from mudserv.engine.world import Character, Event, Room, World
from mudserv.engine.world.senses import AWAKE
from mudserv.scripting.finding import Thing, by_id, need_character, need_room
from mudserv.scripting.language.values import INERT, REFERENCE, as_markup, first_word, plain
from mudserv.scripting.nearby import at_hand
from mudserv.scripting.reach import reaches
from mudserv.scripting.reports import ScriptError
from mudserv.scripting.run import Action, Run

# tbaMUD's signs for a possessive or a pronoun, where one stands before a reference.
_MENTION = re.compile(f"([~|^&*`]?)({REFERENCE}[0-9]+)")
_FORMS: Final = {"|": "{%s}'s", "^": "{%s:his}", "&": "{%s:he}", "*": "{%s:him}"}


@dataclass(slots=True)
class Echoed(Event):
    """Emitted only where some mob has an act trigger."""

    room: Room
    text: str
    source: Thing


class _Words:
    """Put into a line once for each set of senses, since a reference may be to someone unseen."""

    def __init__(self, world: World, text: str) -> None:
        pieces = _MENTION.split(text)
        self._values: dict[str, Value] = {}
        source = _as_template(pieces[0])
        for sign, mention, following in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
            slot = f"thing{len(self._values)}"
            thing = by_id(world, mention)
            self._values[slot] = thing or "someone"
            source += _FORMS.get(sign if thing else "", "{%s}") % slot + _as_template(following)
        self._template = Template(source)
        self._begins_with_name = text.startswith(INERT)
        self._layout = Layout.FIXED if "   " in text else Layout.PROSE
        self._lines: dict[int, Line] = {}

    def line(self, senses: int) -> Line:
        if senses not in self._lines:
            spans = self._template.fill(self._values, senses)
            self._lines[senses] = Line(
                capitalized(spans) if self._begins_with_name else spans, self._layout
            )
        return self._lines[senses]


def _as_template(text: str) -> str:
    return as_markup(text).replace("{", "{{").replace("}", "}}")


def _tell_room(run: Run, room: Room, text: str, but: Character | None = None) -> None:
    words = _Words(run.world, text)
    for senses, feed in room.feeds.items():
        if senses & AWAKE:
            feed.send(words.line(senses), [but.outbox] if but else [])
    if TriggerType.ACT in at_hand(run.world, room):
        run.world.emit(Echoed(room, str(words.line(ALL_SENSES)), run.owner))


def _tell_each(run: Run, listeners: Iterable[Character], text: str) -> None:
    words = _Words(run.world, text)
    told = [each for each in listeners if each.awake]
    for listener in told:
        listener.send(words.line(listener.senses))
    run.charge(len(told) // 2)


def _send(run: Run, rest: str) -> None:
    """It reaches a sleeper too, for scripts tell of dreams."""
    target, text = first_word(rest)
    listener = need_character(run, target)
    listener.send(_Words(run.world, text).line(listener.senses))


def _echo_around(run: Run, rest: str) -> None:
    target, text = first_word(rest)
    subject = need_character(run, target)
    _tell_room(run, subject.room, text, but=subject)


def _echo_next_door(run: Run, text: str) -> None:
    for to in dict.fromkeys(way.to for way in run.room.exits.values()):
        if (room := run.world.room(to)) and room is not run.room:
            _tell_room(run, room, text)


def _echo_in_room(run: Run, rest: str) -> None:
    place, text = first_word(rest)
    _tell_room(run, need_room(run, place), text)


def _echo_in_zone(run: Run, rest: str) -> None:
    place, text = first_word(rest)
    _tell_each(run, need_room(run, place).zone.players, text)


def _echo_everywhere(run: Run, text: str) -> None:
    zones = [
        zone for zone in run.world.zones.loaded.values() if zone.players and reaches(run, zone)
    ]
    _tell_each(run, [player for zone in zones for player in zone.players], text)


def _log(run: Run, text: str) -> None:
    raise ScriptError(plain(text))


TELLING: Final[dict[str, Action]] = {
    "asound": _echo_next_door,
    "echo": lambda run, text: _tell_room(run, run.room, text),
    "echoaround": _echo_around,
    "gecho": _echo_everywhere,
    "log": _log,
    "recho": _echo_in_room,
    "send": _send,
    "zoneecho": _echo_in_zone,
}
