"""A record of a `.zon` file: a zone's header, and its resets."""

import re
from typing import Any, Final

from mudserv.engine.content import resets
from mudserv.engine.content.problems import Place, Unreadable
from mudserv.engine.content.terms import DoorState, Owner, ResetMode
from mudserv.engine.content.zone import Zone
from mudserv.importers import diku
from mudserv.importers.chances import loading_odds
from mudserv.importers.circle.heads import Head, pick
from mudserv.importers.circle.layouts import (
    form_for,
    leading_numbers,
    padded,
    zone_header,
    zone_texts,
)
from mudserv.importers.circle.lines import Lines
from mudserv.importers.circle.rooms import reference
from mudserv.importers.circle.scripts import OWNERS
from mudserv.importers.records import MAX_NUMBER, SourceRecord

_NUMBERS_AFTER: Final = {"M": 4, "O": 4, "G": 3, "E": 4, "P": 4, "D": 4, "R": 3, "T": 4, "V": 4}
_RESET_MODES: Final = dict(enumerate(ResetMode))
_FURTHER_LINES: Final = "zones have further lines in their headers"
_RESET_OR_END = re.compile(r"S\b.*|[A-Za-z]\s+-?[0-9]+\s+-?[0-9].*")
_NOBODY = re.compile(r"(?i)^none\.?$")
_END = re.compile(r"S(\s+[^-0-9\s].*)?")


def read_zone(lines: Lines, number: int, record: SourceRecord) -> None:
    assembly, place = lines.context.assembly, record.place
    header = _header(lines, number, record)
    if (line := lines.within()) and not _RESET_OR_END.fullmatch(line):
        start = lines.taken
        while (line := lines.within()) and not _RESET_OR_END.fullmatch(line):
            lines.skip()
        record.pass_over("header", lines.since(start), _FURTHER_LINES)
    draft = assembly.new_zone(header, place)
    draft.resets += _resets(lines, record)
    # A zone has no field for what was not understood.
    for what, text in record.foreign.items():
        assembly.log.keep(place, f"{record.subject}, {what}", text)


def _head(lines: Lines, record: SourceRecord) -> Head:
    """Unlike other records, a zone has one text to a line, and forks put anything between them."""
    expected = "a zone's name, and a line with its range, lifespan and reset mode"
    header = zone_header(iter(lambda: lines.data(expected), None)) or lines.fail(expected)
    head, texts = Head(lines.context, record), zone_texts(header)
    text_forms, *_, forms = lines.context.layouts["zone"]
    head.add_texts("zone", padded(form_for(text_forms, len(texts)), len(texts)), texts)
    if further := [line for line in header[1:-1] if "~" not in line]:
        record.pass_over("header", "\n".join(further), _FURTHER_LINES)
    record.place = lines.place
    head.add_line("zone", 1, forms, header[-1])
    return head


def _header(lines: Lines, number: int, record: SourceRecord) -> Zone:
    context = lines.context
    head = _head(lines, record)
    ranges = (zone.header.numbers for zone in reversed(context.assembly.zones))
    first_free = next(filter(None, ranges), (0, -1))[1] + 1
    bottom, top = head.number("bottom", first_free), min(head.number("top", -1), MAX_NUMBER)
    lowest, highest = (min(head.number(n, 0), MAX_NUMBER) for n in ("min_level", "max_level"))
    flags = head.flags("flags", "zone_flags")
    for name in flags:
        if name == "no astral":
            context.astral_barred.add(number)
        elif name != "closed":
            record.note(f"zone flag {name!r} has no effect here")
    return Zone(
        id=number,
        name=head.name("name"),
        builders=_NOBODY.sub("", head.name("builders")),
        numbers=(bottom, top) if 0 <= bottom <= top else None,
        levels=(max(lowest, 0), highest) if highest > 0 else None,
        closed="closed" in flags,
        reset_minutes=record.within(head.number("minutes", 15), "lifespan"),
        reset_mode=record.pick(
            _RESET_MODES, head.number("mode", 2), "reset mode", ResetMode.ALWAYS
        ),
    )


def _resets(lines: Lines, record: SourceRecord) -> list[tuple[resets.Reset, Place]]:
    steps, mob_is_lost = [], False
    while line := lines.within():
        lines.skip()
        record.place, letter = lines.place, line[0].upper()
        if letter == "S" and _END.fullmatch(line):
            break
        try:
            if mob_is_lost and letter in "GE":  # Or the mob before would get its things.
                raise Unreadable(lines.place, "the mob that it is for is left out")
            if step := _reset(lines, record, line):
                steps.append((step, record.place))
            mob_is_lost &= letter != "M"
        except Unreadable as failure:
            lines.context.assembly.log.leave_out("reset", None, failure, line)
            mob_is_lost |= letter == "M"
    return steps


def _reset(lines: Lines, record: SourceRecord, line: str) -> resets.Reset | None:
    letter, numbers = line[0].upper(), leading_numbers(line[1:])
    if letter not in _NUMBERS_AFTER or (letter in "TV" and not lines.context.has_triggers):
        raise Unreadable(lines.place, f"{line.split()[0][:20]!r} is not a known kind of reset")
    if len(numbers) < _NUMBERS_AFTER[letter]:
        lines.fail(f"{_NUMBERS_AFTER[letter]} numbers after {letter}")
    if letter in "TV":
        return _script_step(lines, record, line, numbers)
    if letter not in "RD":
        return _loading_step(lines, record, letter, numbers)
    chained, number = bool(numbers[0]), diku.required_vnum(numbers[1])
    if letter == "R":
        return resets.RemoveItem(chained=chained, room=number, item=diku.required_vnum(numbers[2]))
    direction = pick(lines.context, record, "directions", numbers[2], None)
    state = record.pick(diku.DOOR_STATES, numbers[3], "door state", DoorState.CLOSED)
    if direction is None:
        return None
    return resets.SetDoor(chained=chained, room=number, direction=direction, state=state)


def _loading_step(
    lines: Lines, record: SourceRecord, letter: str, numbers: tuple[int, ...]
) -> resets.Reset:
    dialect = lines.context.dialect
    chained, first, limit, target, extra = (*numbers, 0, 0)[:5]
    is_waived = letter not in dialect.limit_in or (limit == 0 and dialect.zero_is_no_limit)
    # No builder writes a negative limit to mean that nothing loads.
    common: dict[str, Any] = {"limit": None if is_waived or limit < 0 else limit}
    if dialect.chance != "none" and letter in dialect.chance_in:
        last = target if letter == "G" and len(numbers) == 4 else extra
        common |= loading_odds(dialect.chance, limit, last)
    common["chained"] = bool(chained)
    # With no limit in the game, copies must not pile up in their place.
    in_place = int(is_waived or (dialect.chance == "limit" and letter in dialect.chance_in))
    number, holder = diku.required_vnum(first), diku.required_vnum(target)
    if letter == "M":
        return resets.LoadMob(mob=number, room=holder, room_limit=in_place, **common)
    if letter == "O":
        in_room = in_place or int(dialect.one_item_to_a_room)
        return resets.LoadItem(item=number, room=reference(target), room_limit=in_room, **common)
    if letter == "P":
        return resets.Put(item=number, container=holder, fill_to=in_place, **common)
    slot = pick(lines.context, record, "slots", target, None) if letter == "E" else None
    return resets.Give(item=number, slot=slot, **common)


def _script_step(
    lines: Lines, record: SourceRecord, line: str, numbers: tuple[int, ...]
) -> resets.Reset | None:
    chained, kind, argument, target = numbers[:4]
    owner = record.pick(OWNERS, kind, "kind of script owner", None)
    if owner is None:
        return None
    common: dict[str, Any] = {"chained": bool(chained), "owner": owner}
    common["room"] = diku.required_vnum(target) if owner == Owner.ROOM else None
    if line[0] in "Tt":
        return resets.Attach(trigger=diku.required_vnum(argument), **common)
    words = line[1:].split(maxsplit=5)
    if len(words) < 5:
        lines.fail("four numbers, a name and a value after V")
    name, value = [*words[4:], ""][:2]
    return resets.SetVariable(context=argument, name=name, value=value, **common)
