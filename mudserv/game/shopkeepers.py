"""Who keeps a shop, and what it will take."""

import re
from typing import Final

from mudserv.engine.content.prototypes import ItemProto
from mudserv.engine.content.searching import shops_naming
from mudserv.engine.content.terms import Currency, ItemFlag
from mudserv.engine.content.zone import Shop
from mudserv.engine.world import Mob, Room, World
from mudserv.game.derived import derived
from mudserv.game.ruleset import formulas

_TOKEN: Final = re.compile(r"[()]|[^\s()]+")


def satisfies(condition: str, words: set[str]) -> bool:
    """Whether `sword and not (magic or cursed)` holds of a thing that these words describe."""
    # For each open bracket: some earlier alternative held, this one holds so far, `not` is pending.
    outer: list[tuple[bool, bool, bool]] = []
    earlier, current, negated = False, True, False
    for token in _TOKEN.findall(condition.lower()):
        if token == "not":
            negated = not negated
        elif token == "or":
            earlier, current = earlier or current, True
        elif token == "(":
            outer.append((earlier, current, negated))
            earlier, current, negated = False, True, False
        elif token != "and" and (token != ")" or outer):
            value = token in words
            if token == ")":
                value = earlier or current
                earlier, current, negated = outer.pop()
            current, negated = current and value != negated, False
    return earlier or current


def wants(shop: Shop, proto: ItemProto) -> bool:
    if ItemFlag.NO_SELL in proto.flags or ItemFlag.QUEST in proto.flags:
        return False
    words = {*proto.keywords.lower().split(), *proto.flags}
    return any(each.kind == proto.kind and satisfies(each.condition, words) for each in shop.buys)


def without_profit(
    world: World, proto: ItemProto, amount: int, currency: Currency = Currency.GOLD
) -> int:
    """No more than the least that any shop asks in that currency, as a product never runs out."""
    shops = [
        shop
        for shop in _shops_naming(world, proto.id)
        if proto.id in shop.products and shop.currency == currency
    ]
    if shops and (product := world.catalog.items.get(proto.id)):
        return min(amount, *[formulas(world).asking_price(shop, product, None) for shop in shops])
    return amount


def _looked_up(world: World) -> dict[int, list[Shop]]:
    return {}


def _shops_naming(world: World, number: int) -> list[Shop]:
    known = derived(world, _looked_up)
    if number not in known:
        known[number] = shops_naming(world.catalog, number)
    return known[number]


def shops_kept_by(world: World, mob: Mob) -> list[Shop]:
    return [shop for shop in _shops_naming(world, mob.proto.id) if shop.keeper == mob.proto.id]


def keeps_shop(world: World, mob: Mob) -> bool:
    return bool(shops_kept_by(world, mob))


def unattended_shop(world: World, room: Room) -> Shop | None:
    shops = reversed(_shops_naming(world, room.id))
    return next((shop for shop in shops if shop.keeper is None and room.id in shop.rooms), None)
