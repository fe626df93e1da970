"""A `.zon` file: a zone's header, and its resets."""

import re
from typing import Any, Final, NamedTuple

from mudserv.engine.content import resets
from mudserv.engine.content.terms import DoorState, Owner, ResetMode
from mudserv.engine.content.zone import Zone
from mudserv.importers import diku
from mudserv.importers.circle import tables
from mudserv.importers.circle.dialects import ZoneShape
from mudserv.importers.circle.lines import Lines, bits, leading_numbers
from mudserv.importers.circle.rooms import reference
from mudserv.importers.prose import one_line
from mudserv.importers.records import SourceRecord

_NUMBERS_AFTER: Final = {"M": 4, "O": 4, "G": 3, "E": 4, "P": 4, "D": 4, "R": 3, "T": 4, "V": 4}
_ZONE_LINE = re.compile(r"[0-9]+\s+-?[0-9]+\s+-?[0-9]+[^~]*")
_MAX_HEADER_LINES: Final = 5


class _Header(NamedTuple):
    number: int
    record: SourceRecord
    texts: list[str]
    words: list[str]


def header_shape(lines: Lines) -> ZoneShape:
    header = _header(lines)
    return ZoneShape(len(header.texts) > 1, _field_count(header.words))


def read_zone(lines: Lines, first_free: int) -> None:
    """`first_free` is where the zone's range starts if it does not say."""
    number, record, texts, words = _header(lines)
    place, record.place = record.place, lines.place
    fields, numbers = _field_count(words), leading_numbers(" ".join(words))
    bottom, top, minutes, mode = (numbers if fields > 3 else [first_free, *numbers])[:4]
    name, builders, *others = [*texts, ""]
    # Editors for 3.0 put the builders after the name, and later ones before it.
    if fields > 3 and len(texts) > 1:
        name, builders = builders, name
    if any(others):
        record.warn("a further line of its header is left out")
    header = Zone(
        id=number,
        name=name,
        builders=builders,
        numbers=(bottom, top) if bottom <= top else None,
        reset_minutes=record.within(minutes, "lifespan"),
        reset_mode=record.pick(tables.RESET_MODES, mode, "reset mode", ResetMode.ALWAYS),
        **(_long_form(record, words) if fields == 10 else {}),
    )
    draft = lines.assembly.new_zone(header, place)
    while (line := lines.data("a reset, or S"))[0] not in "S$":
        record.place = lines.place
        if step := _reset(lines, record, line):
            draft.resets.append((step, record.place))


def _header(lines: Lines) -> _Header:
    if lines.peek().startswith("@Version"):  # CircleMUD 3.5 and its relatives.
        lines.data("a version")
    number, record = next(lines.records("zone"), None) or lines.fail("#number, to start a zone")
    expected = "a zone's range, lifespan and reset mode"
    texts = [lines.data("a zone's name")]
    while not _ZONE_LINE.fullmatch(line := lines.data(expected)):
        if len(texts) == _MAX_HEADER_LINES or not _adds_to_header(lines, line, len(texts)):
            lines.fail(expected)
        texts.append(line)
    names = [one_line(lines.colors.markup(text.partition("~")[0])) for text in texts]
    return _Header(number, record, names, line.split())


def _adds_to_header(lines: Lines, line: str, position: int) -> bool:
    """A second text, which may lack its tilde, and after that whatever a fork put there."""
    if position == 1:
        return "~" in line or bool(_ZONE_LINE.fullmatch(lines.peek()))
    return "~" in line or len(leading_numbers(line)) == len(line.split())


def _field_count(words: list[str]) -> int:
    """A top below the bottom shows that a fourth number is only an addition to 3.0's three."""
    numbers = leading_numbers(" ".join(words[:4]))
    if len(numbers) < 4 or numbers[0] > numbers[1] + 1:
        return 3
    return 10 if len(leading_numbers(" ".join(words[8:10]))) == 2 else 4


def _long_form(record: SourceRecord, words: list[str]) -> dict[str, Any]:
    lowest, highest = leading_numbers(" ".join(words[8:10]))
    return {
        "closed": tables.CLOSED in record.flags(bits(*words[4:8]), tables.ZONE_FLAGS, "zone flag"),
        "levels": (max(lowest, 0), highest) if highest > 0 else None,
    }


def _reset(lines: Lines, record: SourceRecord, line: str) -> resets.Reset | None:
    letter = line[0].upper()
    if letter not in _NUMBERS_AFTER:
        record.warn(f"unknown reset {line[:40]!r} is left out")
        return None
    numbers = leading_numbers(line[1:])
    if len(numbers) < _NUMBERS_AFTER[letter]:
        lines.fail(f"{_NUMBERS_AFTER[letter]} numbers after {letter}")
    chained, (first, second, third) = bool(numbers[0]), [*numbers[1:], 0][:3]
    if letter in "TV":
        return _script_step(lines, record, line, chained, [first, second, third])
    number = diku.required_vnum(first)
    if letter == "R":
        return resets.RemoveItem(chained=chained, room=number, item=diku.required_vnum(second))
    if letter == "D":
        direction = record.pick(diku.DIRECTIONS, second, "direction", None)
        state = record.pick(diku.DOOR_STATES, third, "door state", DoorState.CLOSED)
        if direction is None:
            return None
        return resets.SetDoor(chained=chained, room=number, direction=direction, state=state)
    common: dict[str, Any] = {"chained": chained, "limit": max(second, 0)}
    if letter == "M":
        return resets.LoadMob(mob=number, room=diku.required_vnum(third), room_limit=0, **common)
    if letter == "O":
        return resets.LoadItem(item=number, room=reference(third), room_limit=0, **common)
    if letter == "P":
        return resets.Put(item=number, container=diku.required_vnum(third), fill_to=0, **common)
    slot = record.pick(diku.SLOTS, third, "slot", None) if letter == "E" else None
    return resets.Give(item=number, slot=slot, **common)


def _script_step(
    lines: Lines, record: SourceRecord, line: str, chained: bool, numbers: list[int]
) -> resets.Reset | None:
    owner = record.pick(tables.OWNERS, numbers[0], "kind of script owner", None)
    if owner is None:
        return None
    room = diku.required_vnum(numbers[2]) if owner == Owner.ROOM else None
    if line[0] in "Tt":
        trigger = diku.required_vnum(numbers[1])
        return resets.Attach(chained=chained, owner=owner, trigger=trigger, room=room)
    words = line[1:].split(maxsplit=5)
    if len(words) < 5:
        lines.fail("four numbers, a name and a value after V")
    name, value = [*words[4:], ""][:2]
    return resets.SetVariable(
        chained=chained, owner=owner, context=numbers[1], room=room, name=name, value=value
    )
