"""Who keeps a shop, and what it will take."""

import re
from typing import Final

from mudserv.engine.content.prototypes import ItemProto
from mudserv.engine.content.terms import Currency, ItemFlag
from mudserv.engine.content.zone import Shop
from mudserv.engine.world import Mob, World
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
    shops = derived(world, ShopIndex).selling.get((proto.id, currency))
    if shops and (product := world.catalog.items.get(proto.id)):
        return min(amount, *[formulas(world).asking_price(shop, product, None) for shop in shops])
    return amount


class ShopIndex:
    """Shops by their keepers and their products, and those that have none by their rooms."""

    def __init__(self, world: World) -> None:
        self.kept_by: dict[int, list[Shop]] = {}
        self.unattended: dict[int, Shop] = {}
        self.selling: dict[tuple[int, Currency], list[Shop]] = {}
        for shop in world.catalog.shops.loaded.values():
            for product in shop.products:
                self.selling.setdefault((product, shop.currency), []).append(shop)
            if shop.keeper is None:
                self.unattended |= dict.fromkeys(shop.rooms, shop)
            else:
                self.kept_by.setdefault(shop.keeper, []).append(shop)


def keeps_shop(world: World, mob: Mob) -> bool:
    return mob.proto.id in derived(world, ShopIndex).kept_by
