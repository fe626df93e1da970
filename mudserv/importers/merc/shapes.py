"""Learns the layout of a record from the shape of its lines, where no known layout fits.

Forks add fields at the ends of lines and lines at the ends of records, and leave alone what is
easy to recognise: strings come first, the level stands before the dice, and so on. A field that
the shape does not settle is named `?`, and has no effect.
"""

import re
from collections.abc import Callable, Sequence
from itertools import islice, takewhile
from typing import Final

from mudserv.importers.merc import values
from mudserv.importers.merc.layouts import MAX_FIELDS, Layout, distinct_names

Head = tuple[Layout, dict[str, str], int]
Lines = Sequence[Sequence[str]]

_MAX_STRINGS: Final = 12
_MAX_LINES: Final = 20
_MAX_ADDED_LINES: Final = 5
_EXIT = re.compile(r"\nD ?[0-9]*[ \t]*\n")
_ENTRY = re.compile(r"\s*+(?:D[0-9][ \t]*+\n|S\s*+\Z)")
"""Straight after a room's description, it shows that the line of figures is missing."""
_STRING = re.compile(values.STRING)
_LINE = re.compile(r"(\S[^\n]*+)")
_TOKEN = re.compile(rf"{values.QUOTED}|[A-Za-z][A-Za-z -]{{0,40}}~|[^\s~]*~|\S+")
_FLAG_WORD: Final = r"(?:[-+0-9A-Z][\w|&.-]*+|[a-z]{1,6}+)"
_FIRST_LINE = re.compile(rf"\s*+[\w|&'+-]++(?:[ \t]++{_FLAG_WORD})*+[ \t]*+(?:\n|\Z)", re.ASCII)
_PROSE = re.compile(
    r"(?:[a-z]{2} +[A-Za-z][a-z]|[A-Z][a-z]{2,} +[a-z]{2})(?![\w|]* +(?:-?[0-9]|[A-Z]+[a-f]*\s*$))"
)
"""Small letters are flags too, but numbers or more flags follow those."""
_POSITIONS: Final = ("stand", "sit", "rest", "sleep", "fight", "dead", "stun", "incap", "mort")
_STRINGS: Final = {
    "mob": ("keywords", "short", "long", "description"),
    "item": ("keywords", "short", "long"),
    "room": ("name", "description"),
}
_SMAUG_MOB: Final = (
    "strength intelligence wisdom dexterity constitution charisma luck",
    "_ _ _ _ _",
    "race_number class height weight _ _ attacks",
    "hitroll damroll _ resist immune vulnerable offences defences",
)


def learn_head(kind: str, text: str, *, smaug: bool) -> Head | None:
    """The layout, the fields and where they end. None unless strings lead up to numbers."""
    strings: list[str] = []
    end = 0
    while len(strings) < _MAX_STRINGS and (found := _STRING.match(text, end)):
        if len(strings) >= len(_STRINGS[kind]) and _EXIT.search(found[1]):
            return None  # The head has gone by, and an exit's numbers must not be taken for it.
        strings.append(found[1])
        end = found.end()
        if kind == "room" and len(strings) == len(_STRINGS[kind]) and _ENTRY.match(text, end):
            return _head(kind, strings, [], [], end)
        lacking = len(_STRINGS[kind]) - len(strings)
        if lacking <= (kind == "mob") and _FIRST_LINE.match(text, end):
            rows = list(islice(_LINE.finditer(text, end), _MAX_LINES))
            lines = [_TOKEN.findall(row[1])[:MAX_FIELDS] for row in rows]
            if not _PROSE.search(rows[0][1]) and (named := _NAMERS[kind](lines, smaug)):
                # Lines of numbers after the known ones are fields too.
                named += ["" for _ in takewhile(_is_numbers, lines[len(named) :])]
                last = rows[len(named) - 1]
                return _head(kind, strings, named, lines, last.start(1) + len(last[1].rstrip()))
    return None


def _head(kind: str, strings: list[str], named: list[str], lines: Lines, end: int) -> Head:
    layout, texts = _string_names(kind, strings, " ".join(named).split()), list(strings)
    for names, tokens in zip(named, lines, strict=False):
        padded = [*names.split(), *["?"] * len(tokens)]
        layout += [name + "~" * t.endswith("~") for name, t in zip(padded, tokens, strict=False)]
        texts += [token.removesuffix("~") for token in tokens]
    if kind == "item" and layout[-1] == "?" and texts[-1] in ("A", "E"):
        # The first entry follows on the same line.
        layout, texts, end = layout[:-1], texts[:-1], end - 1
    return tuple(layout), dict(zip(distinct_names(tuple(layout)), texts, strict=True)), end


def _is_numbers(line: Sequence[str]) -> bool:
    return bool(line) and values.number(line[0].removesuffix("~")) is not None


def _string_names(kind: str, strings: list[str], others: list[str]) -> list[str]:
    names, count = list(_STRINGS[kind]), len(strings)
    if count < len(names):  # Only the line that a room shows has a line end before its tilde.
        names.remove("short" if strings[1].endswith("\n") else "long")
    if kind == "item":
        names.append("material" if "condition" in others else "_")
    elif kind == "mob" and "mana" in others:
        names.append("race")
    return [f"{name}~" for name in [*names, *["?"] * count][:count]]


def _mob(lines: Lines, smaug: bool) -> list[str]:
    """The flags stand before the line with the dice, though a fork may put short lines nearby."""
    diced = next((i for i in range(1, len(lines[:6])) if any(map(values.dice, lines[i]))), 1)
    long_enough = [index for index in range(diced) if len(lines[index]) >= 3]
    flags = max(long_enough, key=lambda index: (_has_letters(lines[index]), index), default=0)
    others = [*lines[:flags], *lines[flags + 1 : diced]]
    own = _mob_from_flags([lines[flags], *lines[diced:]], smaug)
    if not own or not all(map(_is_numbers, others)):
        return []
    between = [""] * (diced - flags - 1)
    if between and "level" not in own[1]:
        between[-1] = "level"
    return [*[""] * flags, own[0], *between, *own[1:]]


def _has_letters(line: Sequence[str]) -> tuple[bool, bool]:
    """At its end, as Merc's `S`, and anywhere."""
    return line[-1].isalpha(), any(values.number(token) is None for token in line)


def _mob_from_flags(lines: Lines, smaug: bool) -> list[str]:
    if len(lines) < 2 or not (_is_numbers(lines[1]) or values.dice(lines[1][0])):
        return []
    dice = [index for index, token in enumerate(lines[1]) if values.dice(token)]
    if len(lines[0]) < (2 if len(dice) == 3 else 3):
        return []
    figures = ["level", *["?"] * len(lines[1])]
    names = ("health", "mana", "damage") if len(dice) == 3 else ("health", "damage")
    for index, name in zip(dice, names, strict=False):
        figures[index] = name
    if len(dice) == 3:
        figures[dice[-1] + 1] = "attack"
        figures[1] = "hitroll" if dice[0] == 2 else figures[1]
        return [_flag_line(lines[0], "group"), " ".join(figures), *_rom_mob(lines[2:])]
    if dice[:1] == [3]:
        figures[1:3] = "thac0" if smaug else "_", "armor"
    rest = list(takewhile(_is_numbers, lines[2:]))
    posed = next((index for index in range(1, len(rest)) if len(rest[index]) >= 3), None)
    named = ["gold experience"] if rest and dice else []
    if named and posed:
        is_envy = rest[posed][1].endswith("~")
        named += [*[""] * (posed - 1), "position race sex" if is_envy else "position _ sex"]
    if smaug and posed:
        named += _SMAUG_MOB[: len(rest) - len(named)]
    return [_flag_line(lines[0], ""), " ".join(figures), *named]


def _flag_line(tokens: Sequence[str], last: str) -> str:
    """With more sets of flags than two, forks disagree on which of them holds the affects."""
    if len(tokens) == 2:
        return "act affects"
    last = "letter" if tokens[-1].isalpha() else last if len(tokens) > 3 else ""
    between = len(tokens) - 2 - bool(last)
    return f"act {'affects' if between == 1 else '? ' * between} alignment {last}"


def _rom_mob(lines: Lines) -> list[str]:
    posed = (
        i for i, line in enumerate(lines[:6]) if line and line[0].lower().startswith(_POSITIONS)
    )
    before = next(posed, 2)
    named = ["armor1 armor2 armor3 armor4", "offences immune resist vulnerable"]
    named = named if before == 2 else [named[0], *[""] * before][:before]
    return [*named, "position _ sex gold", "_ _ size material"][: len(lines)]


def _item(lines: Lines, smaug: bool) -> list[str]:
    if [len(line) for line in lines[:3]] == [1, 1, 1]:
        named = ["type", "extra", "wear"]
    elif len(lines[0]) >= 3:
        named = ["type extra wear layers level" if smaug else "type extra wear"]
    else:
        return []
    # The values are the next line that is long enough, and a fork may put its own before it.
    later = range(len(named), min(len(lines) - 1, len(named) + _MAX_ADDED_LINES))
    fitting = (i for i in later if _may_be_values(lines[i]) and _is_numbers(lines[i + 1]))
    at = next(fitting, len(named))
    if at + 1 >= len(lines) or not _is_numbers(last := lines[at + 1]):
        return []
    is_rom = not smaug and len(last) > 3 and (last[3].isalpha() or not _is_numbers(lines[0]))
    return [
        *named,
        *[""] * (at - len(named)),
        " ".join(f"value{index}" for index in range(len(lines[at]))),
        "level weight cost condition" if is_rom else "weight cost _",
    ]


def _may_be_values(line: Sequence[str]) -> bool:
    return len(line) >= 4 and any(_is_numbers([token]) for token in line)


def _room(lines: Lines, smaug: bool) -> list[str]:
    numbers = list(
        takewhile(lambda line: values.bits(line[0]) is not None, lines[:_MAX_ADDED_LINES])
    )
    if len(lines[0]) == 1:  # Each set of flags has a line, and then come the area and the sector.
        at = next((index for index, line in enumerate(numbers) if len(line) == 2), 0)
        return ["flags", *[""] * (at - 1), "_ sector"] if at and _is_numbers(lines[at]) else []
    if all(values.number(token) is None for token in lines[0]):
        return []
    if len(lines[0]) == 2:
        return ["flags sector"]
    if smaug:
        return ["_ flags sector teleport_delay teleport_room tunnel max_weight"]
    return ["_ flags sector" if _is_numbers(lines[0]) else "flags ? sector"]


_NAMERS: Final[dict[str, Callable[[Lines, bool], list[str]]]] = {
    "mob": _mob,
    "item": _item,
    "room": _room,
}


def settle_column(layout: Layout, rows: Sequence[dict[str, str]]) -> Layout:
    """Moves the wear flags or the sector to a later column of its line, if the values say so.

    `rows` are the fields of all the records that were given this layout. Returns the better one.
    """
    name = next((name for name in ("wear", "sector") if name in layout), None)
    if name is None:
        return layout
    keys, first = distinct_names(layout), layout.index(name)
    unknown = list(takewhile(lambda index: layout[index] == "?", range(first + 1, len(layout))))

    def score(index: int) -> int:
        column = [values.bits(row[keys[index]]) or 0 for row in rows]
        if name == "wear":  # Most items can be taken, and worn somewhere.
            return sum(1 + 3 * (each > 1) for each in column if each & 1)
        return len({each for each in column if each < 11}) * (max(column) < 100)

    best = max((first, *unknown), key=score)
    better = list(layout)
    better[first], better[best] = better[best], better[first]
    return tuple(better)
