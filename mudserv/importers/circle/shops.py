"""A `.shp` file."""

import re
from collections.abc import Iterator
from typing import Any, Final

from mudserv.engine.content.problems import Place
from mudserv.engine.content.terms import ItemKind
from mudserv.engine.content.zone import Shop, Trade
from mudserv.importers.circle import tables
from mudserv.importers.circle.lines import Lines, leading_numbers
from mudserv.importers.circle.rooms import reference
from mudserv.importers.records import SourceRecord
from mudserv.importers.socials import as_template

_OPERATORS: Final = {
    **dict.fromkeys("|+", "or"),
    **dict.fromkeys("&*", "and"),
    **dict.fromkeys("^'", "not"),
    **dict.fromkeys("([{", "("),
    **dict.fromkeys(")]}", ")"),
}
_TRADE = re.compile(rf"(-?[0-9]+|{'|'.join(tables.TRADE_NAMES)})(.*)", re.IGNORECASE | re.ASCII)
_CONDITION_WORD = re.compile(r"[][(){}|+&*^']|[^][(){}|+&*^'\s]+")
_FACTOR = re.compile(r"[0-9]{1,5}\.?[0-9]*|\.[0-9]+")


def read_shops(lines: Lines) -> Iterator[tuple[Shop, Place]]:
    open_lists = False
    while not lines.at_end():
        title = lines.data("#number").partition("~")[0].strip()
        if title.startswith("#"):
            place = lines.place
            number = max(lines.number(title[1:], "#number, to start a shop"), 0)
            record = lines.assembly.record(place, f"shop {number}")
            yield _shop(lines, number, record, open_lists), place
        elif "v3.0" in title:
            open_lists = True
        else:
            lines.assembly.files.report(
                lines.place, f"{title[:40]!r} is not a shop, and is skipped"
            )


def _shop(lines: Lines, number: int, record: SourceRecord, open_lists: bool) -> Shop:
    products = _vnums(lines, "a product's number", None if open_lists else 5)
    markup, offer = _factor(lines), _factor(lines)
    kinds = _entries(lines, "a type of item", None if open_lists else 5)
    buys = [_trade(lines, record, line) for line in kinds]
    messages = {name: _message(lines, name) for name in tables.SHOP_MESSAGES}
    lines.numbers(1, "the keeper's temper")
    record.flags(lines.numbers(1, "the shop's flags")[0], tables.SHOP_FLAGS, "shop flag")
    return Shop(
        id=number,
        products=products,
        markup=markup,
        offer=offer,
        buys=tuple(filter(None, buys)),
        messages={name: words for name, words in messages.items() if words},
        **_staffing(lines, record, open_lists),
    )


def _staffing(lines: Lines, record: SourceRecord, open_lists: bool) -> dict[str, Any]:
    keeper = reference(lines.numbers(1, "the keeper's number")[0])
    refusals = lines.numbers(1, "whom the shop refuses")[0]
    record.place = lines.place
    rooms = _vnums(lines, "a room's number", None if open_lists else 1)
    hours = [lines.numbers(1, "an opening or closing hour")[0] for _ in range(4)]
    spans = [(hours[0], hours[1]), *([(hours[2], hours[3])] if hours[3] > hours[1] else [])]
    return {
        "keeper": keeper,
        "rooms": rooms,
        "refuses": tuple(record.flags(refusals, tables.REFUSALS, "refusal")),
        "hours": () if hours[0] <= 0 and hours[1] >= 23 else tuple(spans),
    }


def _entries(lines: Lines, expected: str, length: int | None) -> Iterator[str]:
    """The lines of a list that has this `length`, or else ends with -1."""
    taken = 0
    while taken != length:
        line = lines.data(f"{expected}, or -1").partition(";")[0].strip()
        taken += 1
        if not line.startswith("-"):
            yield line
        elif length is None:
            return


def _vnums(lines: Lines, expected: str, length: int | None) -> tuple[int, ...]:
    numbers = [lines.number(line, expected) for line in _entries(lines, expected, length)]
    return tuple(number for number in numbers if reference(number) is not None)


def _factor(lines: Lines) -> float:
    expected = "a price factor, such as 1.15"
    return float((_FACTOR.match(lines.data(expected)) or lines.fail(expected))[0])


def _trade(lines: Lines, record: SourceRecord, line: str) -> Trade | None:
    record.place = lines.place
    if "~" in line:
        lines.fail("a type of item, or -1")
    found = _TRADE.match(line)
    if found is None:
        record.unknown("item type", line)
        return None
    code = tables.TRADE_NAMES.get(found[1].lower()) or leading_numbers(found[1])[0]
    kinds = tables.TBA_ITEM_KINDS if lines.dialect.tbamud else tables.ITEM_KINDS
    kind: ItemKind | None = record.pick(kinds, code, "item type", None)
    words = (
        _OPERATORS.get(word) or tables.TRADE_FLAGS.get(word.upper()) or word.lower()
        for word in _CONDITION_WORD.findall(found[2])
    )
    return Trade(kind=kind, condition=" ".join(words)) if kind else None


def _message(lines: Lines, name: str) -> str:
    words = as_template(lines.name("one of the keeper's seven messages").removeprefix("%s"))
    price = "{price}" if name in ("bought", "sold") else "some"
    return words.replace("%d", price).replace("%s", "friend").replace("%%", "%")
