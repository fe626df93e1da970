"""A record of a `.shp` file.

Its lists have a fixed length, which forks change, or else end with -1. So unless the dialect has
a layout, each list runs up to the next thing of another shape: the factors, messages or hours.
"""

import re
from typing import Final

from mudserv.engine.content.terms import ItemFlag, ItemKind
from mudserv.engine.content.zone import Shop, Trade
from mudserv.importers.circle.heads import pick
from mudserv.importers.circle.keyed import sections
from mudserv.importers.circle.layouts import bits, leading_number, leading_numbers
from mudserv.importers.circle.lines import Lines
from mudserv.importers.circle.rooms import reference
from mudserv.importers.dialect import UNKNOWN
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
_MIN_WITHOUT_MESSAGES: Final = 15
_LISTS: Final = ("products", "buys", "rooms")
_KEY = re.compile(r"[A-Za-z]+:")
_KEYS: Final = {
    "keeper": "keeper",
    "profitbuy": "markup",
    "profitsell": "offer",
    "buytypes": "buys",
    **dict.fromkeys(("open", "close"), "hours"),
    "nosuchitemkeeper": "not_in_stock",
    "nosuchitemplayer": "not_carried",
    "doesntbuy": "not_wanted",
    "nonuyen": "customer_short",
    "buy": "bought",
    "sell": "sold",
}

_Fields = dict[str, list[str]]
"""The lines of each field."""


def read_shop(lines: Lines, number: int, record: SourceRecord) -> Shop:
    layout = [name for forms in lines.context.layouts["shop"] for name in forms[0]]
    if _KEY.match(lines.within()):
        fields = _keyed(lines, record)
    else:
        fields = _laid_out(lines, layout) if layout else _by_shape(lines, record)
    shop = _make_shop(lines, number, record, fields)
    for name, rows in fields.items():
        if any(row.strip("0 ") for row in rows):
            record.pass_over(name, "\n".join(rows), f"shops have {name}")
    for what, text in record.foreign.items():
        lines.context.assembly.log.keep(record.place, f"{record.subject}, {what}", text)
    return shop


def _make_shop(lines: Lines, number: int, record: SourceRecord, fields: _Fields) -> Shop:
    """Takes what it uses from `fields`."""

    def take(name: str, default: str = "0") -> str:
        return (fields.pop(name, None) or [default])[0]

    keeper = leading_numbers(take("keeper", "")) or lines.fail("the number of the shop's keeper")
    markup, offer = (_FACTOR.match(take(name, "1")) for name in ("markup", "offer"))
    if not markup or not offer:
        lines.fail("two price factors, such as 1.15")
    types = [row for row in fields.pop("buys", ()) if row[:1] not in "-" and row != "0"]
    hours = [*map(leading_number, fields.pop("hours", ("0", "24"))), 0, 0, 0]
    spans = [(hours[0], hours[1]), *([(hours[2], hours[3])] if hours[3] > hours[1] else [])]
    refusals = bits(*take("refusals").split()[:1])
    messages = {name: _message(lines, name, take(name, "")) for name in _MESSAGES}
    fields.pop("temper", None)
    return Shop(
        id=number,
        keeper=reference(keeper[0]),
        rooms=_vnums(fields.pop("rooms", [])),
        products=_vnums(fields.pop("products", [])),
        markup=float(markup[0]),
        offer=float(offer[0]),
        buys=tuple(filter(None, (_trade(lines, record, row) for row in types))),
        messages={name: words for name, words in messages.items() if words},
        keeper_fights=_FIGHTS
        in record.flags(bits(*take("flags").split()[:1]), _FLAGS, "shop flag"),
        refuses=tuple(record.flags(refusals, lines.context.tables["refusals"], "refusal")),
        hours=() if hours[0] <= 0 and hours[1] >= 23 else tuple(spans),
    )


def _laid_out(lines: Lines, layout: list[str]) -> _Fields:
    fields: _Fields = {}
    for name in layout:
        rows = fields.setdefault("unknown fields" if name == UNKNOWN else name, [])
        rows.append(lines.text(name) if name in _MESSAGES else _row(lines, name))
        while name in _LISTS and layout.count(name) == 1 and rows[-1][0] != "-":
            rows.append(_row(lines, f"-1, to end the {name}"))
    return fields | {"further lines": _rest(lines)}


def _keyed(lines: Lines, record: SourceRecord) -> _Fields:
    fields: _Fields = {}
    for section in sections(lines, record):
        for key, value in section.values.items():
            name = "products" if key == "vnum" else _KEYS.get(key, f"the key {key!r}")
            fields.setdefault(name, []).append(value)
    if re.fullmatch("[01]{1,256}", kinds := "".join(fields.get("buys", ()))):
        fields["buys"] = [str(bit) for bit, digit in enumerate(kinds[::-1]) if digit == "1"]
    return fields


def _by_shape(lines: Lines, record: SourceRecord) -> _Fields:
    rows = []
    while (line := lines.within()) and "~" not in line and not line.startswith("%s"):
        rows.append(_row(lines, "more"))
    if not line and len(rows) > _MIN_WITHOUT_MESSAGES:
        lines.context.assembly.log.assume(
            "shops without messages end in: keeper refusals rooms hours*4"
        )
        keeper, refusals, room, *hours = rows[-7:]
        staffing = {"keeper": [keeper], "refusals": [refusals], "rooms": [room], "hours": hours}
        return _lists(lines, rows[:-7]) | staffing
    if not line:
        lines.data("the keeper's messages")
    fields = _lists(lines, rows)
    fields |= {name: [lines.text("one of the keeper's seven messages")] for name in _MESSAGES}
    while "~" in lines.within():
        fields.setdefault("further messages", []).append(lines.text("a message"))
    return fields | _staffing(lines)


def _row(lines: Lines, expected: str) -> str:
    return lines.data(expected).partition(";")[0].strip() or "-1"


def _rest(lines: Lines) -> list[str]:
    return [lines.data("more") for _ in iter(lines.within, "")]


def _lists(lines: Lines, rows: list[str]) -> _Fields:
    """From the lines before the messages: products, two price factors, and types of item."""
    ends = (index + 1 for index, row in enumerate(rows) if row[0] == "-" and rows[-1][0] == "-")
    decimals = (index for index, row in enumerate(rows) if "." in row.split()[0])
    first = next(decimals, None)
    first = next(ends, len(rows) - _FIXED_TYPES - 2) if first is None else first
    follows_the_end = rows[first - 2 : first - 1] == ["-1"] != rows[first - 1 : first]
    leaves_the_types = len(rows) - first - 1 == _FIXED_TYPES and rows[-1][0] != "-"
    if (
        first > 1
        and (follows_the_end or leaves_the_types)
        and "." not in "".join(rows[first + 1 :])
    ):
        first -= 1  # The first factor is a whole number.
    factors = rows[max(first, 0) : first + 2]
    if len(factors) < 2 or not all(map(_FACTOR.match, factors)):
        lines.fail("two price factors, such as 1.15, before the types of item")
    products, types = rows[:first], rows[first + 2 :]
    return {"products": products, "markup": factors[:1], "offer": factors[1:], "buys": types}


def _staffing(lines: Lines) -> _Fields:
    expected = "the shop's temper, flags, keeper, refusals, room and hours"
    _, flags, keeper, refusals, *rest = [lines.data(expected) for _ in range(9)] + _rest(lines)
    ended = [index for index, row in enumerate(rest[:-4]) if row.startswith("-1")]
    first_hour = ended[0] + 1 if ended else 1
    return {
        "flags": [flags],
        "keeper": [keeper],
        "refusals": [refusals],
        "rooms": rest[:first_hour],
        "hours": rest[first_hour : first_hour + 4],
        "further lines": rest[first_hour + 4 :],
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


def _message(lines: Lines, name: str, text: str) -> str:
    text = lines.context.name(text)
    words = as_template(text.removeprefix("%s").removeprefix(","))
    price = "{price}" if name in ("bought", "sold") else "some"
    return words.replace("%d", price).replace("%s", "friend").replace("%%", "%")
