"""Learns a fork's layouts from its own files.

A sample of each kind of record is laid out in columns. A field is looked for where the stock game
has it, and then wherever a column looks like it: most items can be taken, so the wear flags are
the column of odd numbers. A column that looks like nothing stays unknown, and is kept as text.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Final

from mudserv.importers.circle.folder import WorldText
from mudserv.importers.circle.layouts import (
    DICE,
    INTEGER,
    Form,
    Forms,
    Layout,
    Outline,
    bits,
    form_for,
    leading_number,
    outline,
    padded,
    written,
    zone_header,
    zone_texts,
)
from mudserv.importers.dialect import UNKNOWN

Rows = Sequence[Sequence[str]]
"""The same line of many records. All have the same number of words."""
Guess = Callable[[Rows, Form], Form]
"""Given the stock form for the rows, names their columns."""

MIN_TEXTS: Final = {"zone": 1, "room": 2, "mob": 4, "item": 4}
_MAX_SAMPLE: Final = 300
_MAX_HEAD_CHARACTERS: Final = 8000
_MIN_RECORDS: Final = 3
"""With a shape that is not the commonest. Fewer are taken to be damaged."""
_MIN_EVIDENCE: Final = 20
"""Records, before their figures can overrule the stock layout."""
_LIKE_FLAGS = re.compile(r".*[A-Za-z|].*|-?[0-9]{3,}")
_RECORD_START = re.compile(r"#(?<![^\n]#)[0-9]+(?: [0-9]+)? *\n")


def sample(kind: str, files: Iterable[WorldText]) -> list[Outline]:
    """Records from all over the world."""
    records = [record for _, text in files for record in _RECORD_START.split(text)[1:]]
    chosen = records[:: len(records) // _MAX_SAMPLE + 1]
    heads = (record[:_MAX_HEAD_CHARACTERS].split("\n") for record in chosen)
    if kind == "zone":
        headers = filter(None, (zone_header(filter(str.strip, head)) for head in heads))
        return [Outline(zone_texts(header), [header[-1].split()]) for header in headers]
    outlines = (outline(head, 0, MIN_TEXTS[kind]) for head in heads)
    return [each for each in outlines if each.rows]


def learn(kind: str, records: Sequence[Outline], stock: Layout) -> list[str]:
    """The layout of these records, as a dialect file writes it."""
    if not records:
        return [written(forms) for forms in stock]
    texts = _forms([each.texts for each in records], stock[0], _TEXTS[kind])
    lines = [written(texts)]
    found = _LINES[kind](records)
    for index in range(max(found) + 1):
        number, guess = found.get(index, (None, _as_stock))
        forms = ((UNKNOWN,),) if number is None else stock[number]
        lines.append(written(_forms(_line(records, index), forms, guess)))
    return lines


def _forms(rows: Rows, stock: Forms, guess: Guess) -> Forms:
    by_count: defaultdict[int, list[Sequence[str]]] = defaultdict(list)
    for row in rows:
        by_count[len(row)].append(row)
    forms = {len(form): form for form in stock}
    for count, alike in sorted(by_count.items()):
        if len(alike) >= _MIN_RECORDS or len(alike) * 2 > len(rows):
            form = padded(guess(alike, form_for(stock, count)), count)
            without = form_for(tuple(sorted(forms.values(), key=len)), count)
            if guess in _TEXTS.values() or len(without) > count or form != padded(without, count):
                forms[count] = form
    return tuple(forms.values())


# Columns


def _line(records: Sequence[Outline], index: int) -> Rows:
    return [rows[index] for _, rows in records if rows[index:]]


def _share(rows: Rows, column: int, fits: Callable[[str], object]) -> float:
    words = Counter([row[column] for row in rows if column < len(row)])
    return sum([count for word, count in words.items() if fits(word)]) / max(len(rows), 1)


def _between(least: int, most: int) -> Callable[[str], bool]:
    return lambda word: bool(INTEGER.fullmatch(word)) and least <= int(word) <= most


def _placed(count: int, columns: Mapping[str, int | range | None]) -> Form:
    form = [UNKNOWN] * count
    for name, where in columns.items():
        for column in () if where is None else [where] if isinstance(where, int) else where:
            if 0 <= column < count:
                form[column] = name
    return tuple(form)


def _as_stock(rows: Rows, stock: Form) -> Form:
    return stock


def _first_line(
    records: Sequence[Outline], start: int, fits: Callable[[Rows], bool], default: int
) -> int:
    """The index of the first line that most records have and that `fits`."""
    for index in range(start, max(len(each.rows) for each in records)):
        rows = _line(records, index)
        if len(rows) * 2 > len(records) and fits(rows):
            return index
    return default


# Texts


def _zone_texts(rows: Rows, stock: Form) -> Form:
    """Builders' names repeat and are short. Zones' names differ."""

    def variety(column: int) -> tuple[int, int]:
        return len({row[column] for row in rows}), sum(len(row[column]) for row in rows)

    count = len(rows[0])
    if count == 1 or len(rows) < _MIN_RECORDS:
        return stock
    name = max((0, 1), key=variety)
    return _placed(count, {"name": name, "builders": 1 - name})


def _room_texts(rows: Rows, stock: Form) -> Form:
    count = len(rows[0])
    longest = max(range(1, count), key=lambda column: sum(len(row[column]) for row in rows))
    return _placed(count, {"name": 0, "description": longest})


def _thing_texts(rows: Rows, stock: Form) -> Form:
    """Forks add names, such as plurals and cases, before the first text that is a sentence."""
    count = len(rows[0])
    ended = re.compile(r"[.!?]\W?\w?\s*$|\n$").search
    lengths = [sum(len(row[column]) for row in rows) for column in range(count)]

    later = range(2, count - 1)
    sentences = [column for column in later if _share(rows, column, ended) > 0.5]
    longer = [column for column in later if lengths[column] > 1.4 * lengths[1]]
    presence = (sentences or longer or [2])[0]
    return _placed(count, {"keywords": 0, "name": 1, "presence": presence, stock[-1]: presence + 1})


_TEXTS: Final[dict[str, Guess]] = {
    "zone": _zone_texts,
    "room": _room_texts,
    "mob": _thing_texts,
    "item": _thing_texts,
}


# Zones and rooms


def _zone_line(rows: Rows, stock: Form) -> Form:
    """A top below the bottom shows that the line starts with the top, as in Circle 3.0."""
    rising = sum(len(row) > 3 and leading_number(row[0]) <= leading_number(row[1]) for row in rows)
    if rising * 2 <= len(rows):
        return ("top", "minutes", "mode")
    return stock if len(stock) == len(rows[0]) else ("bottom", "top", "minutes", "mode")


def _room_line(rows: Rows, stock: Form) -> Form:
    count = len(rows[0])
    if count == 2:
        return ("flags", "sector")

    def is_sector(column: int) -> bool:
        small = _share(rows, column, _between(-1, 63))
        return small > 0.9 and _share(rows, column, _between(1, 63)) > 0.05

    usual = stock.index("sector")
    if _share(rows, 2, "-1".__eq__) > 0.9:  # SillyMUD's mark of a room that teleports.
        counted = count > 7 and _share(rows, 5, lambda word: bits(word) & 2) > 0.5
        return _placed(count, {"zone": 0, "flags": 1, "sector": min(6 + counted, count - 1)})
    if len(rows) < _MIN_EVIDENCE or is_sector(usual):
        return stock
    sector = next(filter(is_sector, range(2, count)), usual)
    return _placed(count, {"zone": 0, "flags": range(1, sector), "sector": sector})


# Mobs


def _mob_flags(rows: Rows, stock: Form) -> Form:
    count = len(rows[0])
    letter = re.compile("[A-Zse]").fullmatch
    forms = (
        column
        for column in range(count - 1, max(count - 4, 1), -1)
        if _share(rows, column, letter) > 0.6
    )
    form = next(forms, None)
    last = (count if form is None else form) - 1

    def extremes(column: int) -> float:
        within = _share(rows, column, _between(-1000, 1000)) > 0.8
        return within * _share(rows, column, re.compile(r"-[0-9]+|\+?[0-9]+[05]0").fullmatch)

    alignment = max(range(last, 1, -1), key=extremes, default=last)
    if len(rows) < _MIN_EVIDENCE or extremes(alignment) < extremes(last) + 0.2:
        alignment = last
    columns: dict[str, int | range | None] = {"alignment": alignment, "form": form}
    if alignment in (2, 8):
        width = alignment // 2
        return _placed(count, columns | {"flags": range(width), "affects": range(width, alignment)})
    return _placed(count, columns | {"flags": _first_flags(rows, range(alignment))})


def _first_flags(rows: Rows, columns: range) -> int | None:
    """Flags are letters or large numbers, where a race, a class or a level is a small number."""
    return next((c for c in columns if _share(rows, c, _LIKE_FLAGS.fullmatch) > 0.2), None)


def _dice_columns(rows: Rows) -> list[int]:
    return [each for each in range(max(map(len, rows))) if _share(rows, each, DICE.match) > 0.3]


def _mob_figures(rows: Rows, stock: Form) -> Form:
    count, dice = len(rows[0]), _dice_columns(rows)
    if not dice or (count >= 5 and set(dice) <= {3, 4}):
        return stock
    means = {column: sum(_mean(row[column]) for row in rows) for column in dice[1:]}
    damage = min(means, key=means.__getitem__, default=None)
    columns = {"level": 0, "thac0": 1, "armor": 2} if dice[0] == 3 else {"level": 0}
    return _placed(count, {**columns, "health": dice[0], "damage": damage})


def _mean(word: str) -> float:
    found = DICE.match(word)
    return int(found[1]) * int(found[2]) / 2 + int(found[3] or 0) if found else 0


def _mob_wealth(rows: Rows, stock: Form) -> Form:
    if _share(rows, 0, "-1".__eq__) > 0.9:  # SillyMUD's mark of experience that is worked out.
        return (UNKNOWN, "gold")
    if len(rows) >= _MIN_EVIDENCE and _share(rows, 1, "0".__eq__) > 0.9:
        return ("gold",)
    return stock


def _are_positions(rows: Rows) -> bool:
    alike = sum(len(row) > 2 and row[0] == row[1] for row in rows) > 0.7 * len(rows)
    return (
        alike and _share(rows, 0, _between(1, 20)) > 0.7 and _share(rows, 2, _between(0, 5)) > 0.9
    )


def _mob_lines(records: Sequence[Outline]) -> dict[int, tuple[int, Guess]]:
    figures = _first_line(records, 1, lambda rows: bool(_dice_columns(rows)), 1)
    found: dict[int, tuple[int, Guess]] = {0: (1, _mob_flags), figures: (2, _mob_figures)}
    usual = figures + 2
    positions = _first_line(records, figures + 1, _are_positions, -1)
    if positions < 0:
        # Where the stock line is not to be found, the lines after the figures are anything.
        stock_line = _line(records, usual)
        if len(records) >= _MIN_EVIDENCE and _share(stock_line, 0, _between(0, 20)) < 0.8:
            return found
        positions = usual
    if positions > figures + 1:
        found[positions - 1 if positions > usual + 1 else figures + 1] = 3, _mob_wealth
    return found | {positions: (4, _as_stock)}


# Items


def _odd_share(rows: Rows, column: int) -> float:
    return _share(rows, column, lambda word: bits(word) & 1)


def _item_type(rows: Rows, stock: Form) -> Form:
    count = len(rows[0])
    usual = stock.index("wear")
    wear = max(range(2, count), key=lambda column: _odd_share(rows, column), default=usual)
    if _odd_share(rows, wear) < _odd_share(rows, usual) + 0.4:
        wear = usual
    mostly_none = _share(rows, count - 1, "0".__eq__) > 0.6 or len(rows) < _MIN_EVIDENCE
    if wear == usual and count == len(stock) and (mostly_none or "affects" not in stock):
        return stock
    if wear == 5:
        return _placed(count, {"type": 0, "flags": range(1, 5), "wear": range(5, 9)})
    flags = 1 if wear == 2 else _first_flags(rows, range(1, wear))
    return _placed(count, {"type": 0, "flags": flags, "wear": wear})


def _item_weight(rows: Rows, stock: Form) -> Form:
    """A field beyond the third is trusted only on a line that has just the stock fields."""
    if _share(rows, 2, re.compile(r"100\.0+").fullmatch) > 0.3:
        return ("weight", "cost", "chance")
    trusted = len(stock) == len(rows[0]) and _share(rows, 3, _between(-1, 200)) > 0.7
    return stock if trusted else stock[:3]


def _are_types(rows: Rows) -> bool:
    kinds = Counter(row[0] for row in rows)
    taken = max(_odd_share(rows, column) for column in range(1, max(2, *map(len, rows))))
    return _share(rows, 0, _between(1, 99)) > 0.8 and len(kinds) > 4 and taken > 0.5


def _are_weights(rows: Rows) -> bool:
    positive = re.compile(r"[0-9.]*[1-9]").match
    return _share(rows, 0, positive) > 0.6 and _share(rows, 1, positive) > 0.4


def _item_lines(records: Sequence[Outline]) -> dict[int, tuple[int, Guess]]:
    kind, weight = 0, 2
    if len(records) >= _MIN_EVIDENCE:
        kind = _first_line(records, 0, _are_types, 0)
        weight = _first_line(records, kind + 2, _are_weights, kind + 2)
    return {kind: (1, _item_type), kind + 1: (2, _as_stock), weight: (3, _item_weight)}


_LINES: Final[dict[str, Callable[[Sequence[Outline]], dict[int, tuple[int, Guess]]]]] = {
    "zone": lambda records: {0: (1, _zone_line)},
    "room": lambda records: {0: (1, _room_line)},
    "mob": _mob_lines,
    "item": _item_lines,
}
"""By the index of a line: which of the stock lines it is, and how to name its columns."""
