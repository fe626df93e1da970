"""A line of `#SHOPS`."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from msgspec.structs import replace

from mudserv.engine.content.zone import Shop, Trade
from mudserv.importers import diku
from mudserv.importers.assembly import FIRST_GENERATED_ID, Assembly, ZoneDraft
from mudserv.importers.merc import values
from mudserv.importers.merc.fields import Vocabulary
from mudserv.importers.merc.keyed import pairs_in
from mudserv.importers.merc.sections import Passage, records_in

_NUMBERS = re.compile(rf"(?:\s*+{values.NUMBER}(?!\w))++")
_KEYS: Final = ("profit_buy", "profit_sell", "open_hour", "close_hour")
_NAMED_TYPE = re.compile(r" ([a-z_]++)~")
_STOCK_TYPES: Final = 5
_MIN_SELLING_PERCENT: Final = 100
_MAX_PERCENT: Final = 10**6


def joined(lines: Iterable[Passage]) -> list[Passage]:
    """A line of a few numbers and nothing else goes on in the next, if that has too few too."""
    shops: list[Passage] = []
    for line in lines:
        if shops and _is_unfinished(shops[-1]) and _is_short(line):
            shops[-1] = shops[-1]._replace(text=f"{shops[-1].text} {line.text}")
        else:
            shops.append(line)
    return shops


def _is_unfinished(line: Passage) -> bool:
    return line.text != "0" and _is_short(line) and bool(_NUMBERS.fullmatch(line.text))


def _numbers_in(line: Passage) -> list[int]:
    found = _NUMBERS.match(line.text)
    return [values.number(token) or 0 for token in found[0].split()] if found else []


def _is_short(line: Passage) -> bool:
    return len(_numbers_in(line)) < 1 + _STOCK_TYPES + 4


def keyed_shops(body: Passage) -> Iterator[Passage]:
    """Each as Merc's line, but with names for its types. A key that is left out is 0."""
    for keeper, _, record in records_in(body):
        pairs = [(key, value) for key, value, _ in pairs_in(record.text)]
        figures = [dict(pairs).get(key, "0") for key in _KEYS]
        kinds = [value for key, value in pairs if key == "buy_type"]
        words = [keeper, *[0] * _STOCK_TYPES, *figures, *kinds]
        yield record._replace(text=" ".join(map(str, words)) if keeper else record.text)


def read_shop(line: Passage, zone: ZoneDraft, words: Vocabulary, assembly: Assembly) -> None:
    keeper, *numbers = _numbers_in(line) or [0]
    if _is_short(line):
        failure = line.failure("a keeper, five item types, two percentages and two hours")
        assembly.log.leave_out("shop", keeper or None, failure, line.text)
        return
    # Some forks have more types. No type is as large as a price.
    prices = (
        i for i in range(_STOCK_TYPES, len(numbers) - 3) if numbers[i] >= _MIN_SELLING_PERCENT
    )
    count = next(prices, _STOCK_TYPES)
    sells, buys, opens, closes = numbers[count : count + 4]
    keeper = diku.required_vnum(keeper)
    record = assembly.record(line.place, f"shop {keeper}")
    types = [*(str(code) for code in numbers[:count] if code > 0), *_NAMED_TYPE.findall(line.text)]
    kinds = (words.pick(record, token, "item_types", "item type", None) for token in types)
    shop = Shop(
        id=keeper,
        keeper=keeper,
        buys=tuple(Trade(kind=kind) for kind in dict.fromkeys(kinds) if kind),
        markup=record.within(sells, "selling percentage", most=_MAX_PERCENT) / 100,
        offer=record.within(buys, "buying percentage", most=_MAX_PERCENT) / 100,
        duplicate_discount=words.dialect.duplicate_discount,
        hours=() if opens <= 0 and closes >= 23 else ((opens, closes),),
    )
    shops = assembly.tables["shop"]
    # A keeper has one shop, the latest. An earlier one is kept with nobody to run it.
    if earlier := shops.get(keeper):
        record.warn(f"replaces the one at {assembly.places['shop', keeper]}")
        shops[keeper] = shop
        shop = replace(earlier, id=FIRST_GENERATED_ID + len(shops), keeper=None)
    assembly.add("shop", shop, zone, line.place)
