"""A record of a `.shp` file.

Its lists have a fixed length, which forks change, or else end with -1. So each list is taken to
run up to the next thing of another shape: the price factors, the messages or the hours.
"""

import re
from typing import Any, Final

from mudserv.engine.content.terms import ItemFlag, ItemKind
from mudserv.engine.content.zone import Shop, Trade
from mudserv.importers.circle.heads import pick
from mudserv.importers.circle.layouts import bits, leading_number, leading_numbers
from mudserv.importers.circle.lines import Lines
from mudserv.importers.circle.rooms import reference
from mudserv.importers.meanings import meaning
from mudserv.importers.records import Inert, SourceRecord
from mudserv.importers.socials import as_template

_MESSAGES: Final = (
    "not_in_stock",
    "not_carried",
    "not_wanted",
    "keeper_short",
    "customer_short",
    "bought",
    "sold",
)
_FIGHTS: Final = "keeper fights"
_FLAGS: Final = {0: _FIGHTS, 1: Inert("banks its money"), 2: None}
_OPERATORS: Final = {
    **dict.fromkeys("|+", "or"),
    **dict.fromkeys("&*", "and"),
    **dict.fromkeys("^'", "not"),
    **dict.fromkeys("([{", "("),
    **dict.fromkeys(")]}", ")"),
}
_TYPE_NAMES: Final = {"liq container": "drink_container", "fire weapon": "fire_weapon"}
_TRADE = re.compile(
    rf"([0-9]{{1,9}}|{'|'.join(_TYPE_NAMES)}|[a-z_]+)(.*)", re.IGNORECASE | re.ASCII
)
_CONDITION_WORD = re.compile(r"[][(){}|+&*^']|[^][(){}|+&*^'\s]+")
_FACTOR = re.compile(r"[0-9]{1,5}\.[0-9]*|\.[0-9]+|[0-9]{1,5}$")
_FIXED_TYPES: Final = 5


def read_shop(lines: Lines, number: int, record: SourceRecord) -> Shop:
    products, factors, types = _lists(lines)
    buys = [_trade(lines, record, line) for line in types if line[0] != "-" and line != "0"]
    messages = {name: _message(lines, name) for name in _MESSAGES}
    while "~" in lines.within():
        record.pass_over("messages", lines.text("a message"), "shops have further messages")
    shop = Shop(
        id=number,
        products=_vnums(products),
        markup=factors[0],
        offer=factors[1],
        buys=tuple(filter(None, buys)),
        messages={name: words for name, words in messages.items() if words},
        **_staffing(lines, record),
    )
    for what, text in record.foreign.items():
        lines.context.assembly.log.keep(record.place, f"{record.subject}, {what}", text)
    return shop


def _lists(lines: Lines) -> tuple[list[str], list[float], list[str]]:
    """The lines before the messages: products, two price factors, and types of item."""
    rows = []
    while "~" not in lines.within() and not lines.within().startswith("%s"):
        rows.append(lines.data("the keeper's messages").partition(";")[0].strip() or "-1")
    ends = (index + 1 for index, row in enumerate(rows) if row[0] == "-" and rows[-1][0] == "-")
    decimals = (index for index, row in enumerate(rows) if "." in row.split()[0])
    first = next(decimals, None)
    first = next(ends, len(rows) - _FIXED_TYPES - 2) if first is None else first
    if (
        first > 1
        and rows[first - 2] == "-1" != rows[first - 1]
        and "." not in "".join(rows[first + 1 :])
    ):
        first -= 1  # The first factor is a whole number.
    factors = [_FACTOR.match(row) for row in rows[max(first, 0) : first + 2]]
    if len(factors) < 2 or not all(factors):
        lines.fail("two price factors, such as 1.15, before the types of item")
    return rows[:first], [float(found[0]) for found in factors if found], rows[first + 2 :]


def _staffing(lines: Lines, record: SourceRecord) -> dict[str, Any]:
    rows = [
        lines.data("the shop's temper, flags, keeper, refusals, room and hours") for _ in range(9)
    ]
    while lines.within():
        rows.append(lines.data("more"))
    record.place = lines.place
    _, flags, keeper, refusals, *rest = rows
    if not leading_numbers(keeper):
        lines.fail("the keeper's number, three lines after the messages")
    ended = [index for index, row in enumerate(rest[:-4]) if row.startswith("-1")]
    first_hour = ended[0] + 1 if ended else 1
    hours = [leading_number(row) for row in rest[first_hour : first_hour + 4]]
    if further := rest[first_hour + 4 :]:
        record.pass_over("further lines", "\n".join(further), "shops have further lines")
    habits = record.flags(bits(flags.split()[0]), _FLAGS, "shop flag")
    spans = [(hours[0], hours[1]), *([(hours[2], hours[3])] if hours[3] > hours[1] else [])]
    refused = record.flags(bits(*refusals.split()[:1]), lines.context.tables["refusals"], "refusal")
    return {
        "keeper": reference(leading_number(keeper)),
        "rooms": _vnums(rest[:first_hour]),
        "keeper_fights": _FIGHTS in habits,
        "refuses": tuple(refused),
        "hours": () if hours[0] <= 0 and hours[1] >= 23 else tuple(spans),
    }


def _vnums(rows: list[str]) -> tuple[int, ...]:
    numbers = (numbers[0] for row in rows if (numbers := leading_numbers(row)))
    return tuple(number for number in numbers if reference(number) is not None)


def _trade(lines: Lines, record: SourceRecord, line: str) -> Trade | None:
    found = _TRADE.match(line)
    kind: ItemKind | None
    if found is None:
        record.unknown("item type", line)
        return None
    if found[1].isdigit():
        kind = pick(lines.context, record, "item_types", int(found[1]), None)
    else:
        name = _TYPE_NAMES.get(found[1].lower(), found[1].lower())
        kind = record.pick({name: meaning("item_types", name)}, name, "item type", None)
    words = map(_condition_word, _CONDITION_WORD.findall(found[2]))
    return Trade(kind=kind, condition=" ".join(words)) if kind else None


def _condition_word(word: str) -> str:
    flag = meaning("item_flags", word.lower().removesuffix("_item"))
    return _OPERATORS.get(word) or (flag if isinstance(flag, ItemFlag) else word.lower())


def _message(lines: Lines, name: str) -> str:
    text = lines.context.name(lines.text("one of the keeper's seven messages"))
    words = as_template(text.removeprefix("%s").removeprefix(","))
    price = "{price}" if name in ("bought", "sold") else "some"
    return words.replace("%d", price).replace("%s", "friend").replace("%%", "%")
