"""Buying and selling.

A shop's products never run out. What it has bought is in its keeper's hands, and is sold on.
Its till is the rest of the world, so there is nothing in it to rob.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import ClassVar, Final

from mudserv.engine.content.prototypes import ItemProto
from mudserv.engine.content.terms import ItemFlag, ItemKind
from mudserv.engine.content.zone import Shop, Wording
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.text import Spans
from mudserv.engine.text.template import template
from mudserv.engine.world import Character, Item, Mob, Refused, World
from mudserv.game import shopkeepers
from mudserv.game.everyday import everyday
from mudserv.game.items.bulk import ItemAct, Several, for_each
from mudserv.game.items.carrying import burden
from mudserv.game.items.coins import coins
from mudserv.game.items.handling import check_parts_with
from mudserv.game.items.wearing import kinds_of
from mudserv.game.rooms.sight import darkness
from mudserv.game.ruleset import formulas
from mudserv.game.shopkeepers import shops_kept_by, unattended_shop
from mudserv.game.sky.calendar import clock_time, hour_of
from mudserv.game.spawning import spawn_item

_USUAL_WORDS: Final = {
    "not_in_stock": "I have none of those. Ask for my <command>list</>.",
    "not_carried": "You don't seem to have one.",
    "not_wanted": "That's not something I can use.",
    "keeper_short": "That's worth more than I could raise.",
    "customer_short": "Your purse is too light for that.",
}
_TELLS: Final = '{keeper} tells you, "<speech>{words}</>"'


@dataclass(slots=True)
class Bought(ItemAct):
    wording: ClassVar[Wording] = Wording(others="{actor} buys {item}.")

    keeper: Mob | None


@dataclass(slots=True)
class Sold(ItemAct):
    wording: ClassVar[Wording] = Wording(others="{actor} sells {item}.")

    keeper: Mob | None
    price: int


@dataclass(slots=True)
class Ware:
    proto: ItemProto
    price: int
    copies: list[Item] | None
    """None for a product."""


@dataclass(slots=True)
class Counter:
    """One customer's dealings with one shop."""

    world: World
    customer: Character
    shop: Shop
    keeper: Mob | None

    def counted(self, amount: int) -> str:
        return coins(self.world, amount, self.shop.currency)

    def refusal(self, occasion: str) -> Refused:
        """In the shop's own words for the occasion, if it has any."""
        return self._rebuff(_spoken(self.shop.messages.get(occasion) or _USUAL_WORDS[occasion]))

    def _rebuff(self, words: str | Spans) -> Refused:
        if self.keeper is None:
            return Refused("{words}", words=words)
        return Refused(_TELLS, keeper=self.keeper, words=words)

    def _remark(self, occasion: str, price: int) -> None:
        if self.keeper is not None and (words := self.shop.messages.get(occasion)):
            self.customer.tell(_TELLS, keeper=self.keeper, words=_spoken(words, price))

    def check_serves(self) -> None:
        shop, keeper, hour = self.shop, self.keeper, hour_of(self.world)
        if keeper is not None and (not keeper.awake or keeper.opponent is not None):
            raise Refused("{keeper} cannot attend to you just now.", keeper=keeper)
        if not self.customer.can_see(self.customer.room):
            raise Refused(darkness(self.customer))
        if shop.hours and not any(_within(hour, *span) for span in shop.hours):
            opens = min((first for first, _ in shop.hours), key=lambda first: (first - hour) % 24)
            raise self._rebuff(f"We're shut. Come back at {clock_time(opens)}.")
        if keeper is not None and not keeper.can_see(self.customer):
            raise self._rebuff("I don't deal with anyone I can't see.")
        if any(kind in shop.refuses for kind in kinds_of(self.customer)):
            raise self._rebuff("We don't serve your sort here.")

    def _second_hand(self) -> list[Item]:
        held = self.keeper.items if self.keeper else ()
        return [
            item for item in held if item.proto.id not in self.shop.products and item.proto.cost
        ]

    def wares(self) -> list[Ware]:
        products = map(self.world.catalog.items.get, dict.fromkeys(self.shop.products))
        wares = [Ware(proto, self._asking_price(proto), None) for proto in products if proto]
        alike: dict[tuple[object, int], list[Item]] = {}
        for item in filter(self.customer.can_see, self._second_hand()):
            price = self._asking_price(item.proto)
            alike.setdefault((_sort_of(item.proto), price), []).append(item)
        return wares + [Ware(items[0].proto, price, items) for (_, price), items in alike.items()]

    def _asking_price(self, proto: ItemProto) -> int:
        return formulas(self.world).asking_price(self.shop, proto, self.customer)

    def buy(self, ware: Ware, count: int) -> None:
        world, customer = self.world, self.customer
        if ware.copies is not None and count > len(ware.copies):
            raise self._rebuff(f"I have only {len(ware.copies)} of those.")
        total = ware.price * count
        if customer.balance(self.shop.currency) < total:
            raise self.refusal("customer_short")
        items = (ware.copies or [])[:count]
        weight = sum(item.weight for item in items) or ware.proto.weight * count
        if limit := burden(world, customer, count, weight):
            raise Refused(
                "You cannot carry that {much}.",
                much="many things" if limit == "many" else "much weight",
            )
        total = count * formulas(world).purchase_price(customer, ware.proto, ware.price)
        world.pay(total, payer=customer, payee=None, currency=self.shop.currency)
        for item in items:
            world.move(item, customer)
        items = items or [spawn_item(world, ware.proto, customer) for _ in range(count)]
        for_each(world, customer, items, lambda item: Bought(customer, item, self.keeper))
        customer.tell(
            "You buy {items} for {coins}.", items=Several(items), coins=self.counted(total)
        )
        self._remark("bought", total)

    def offer(self, item: Item) -> int:
        proto = item.proto
        copies = sum(_sort_of(each.proto) == _sort_of(proto) for each in self._second_hand())
        copies += proto.id in self.shop.products
        price = formulas(self.world).offer(self.shop, proto, self.customer, copies)
        price = shopkeepers.without_profit(self.world, proto, price, self.shop.currency)
        if not price or not shopkeepers.wants(self.shop, proto):
            raise self.refusal("not_wanted")
        if price > everyday(self.world).trade.most_offer:
            raise self.refusal("keeper_short")
        return price

    def sell(self, items: Sequence[Item]) -> None:
        done = for_each(self.world, self.customer, items, self._sell_one)
        total = sum(each.price for each in done if isinstance(each, Sold))
        sold = Several([each.item for each in done])
        self.customer.tell("You sell {items} for {coins}.", items=sold, coins=self.counted(total))
        self._remark("sold", total)

    def _sell_one(self, item: Item) -> Sold:
        world = self.world
        check_parts_with(item)
        sale = Sold(self.customer, item, self.keeper, self.offer(item))
        if item.items:
            raise Refused("Empty {item} first.", item=item)
        world.propose(sale)
        haggled = formulas(world).sale_price(self.shop, item.proto, self.customer, sale.price)
        sale.price = shopkeepers.without_profit(world, item.proto, haggled, self.shop.currency)
        world.pay(sale.price, payer=None, payee=self.customer, currency=self.shop.currency)
        self._take_into_stock(item)
        return sale

    def _take_into_stock(self, item: Item) -> None:
        world, keeper = self.world, self.keeper
        if (
            keeper is None
            or item.proto.id in self.shop.products
            or item.proto.kind == ItemKind.TRASH
            or ItemFlag.SELL_EXTRACT in item.proto.flags
        ):
            world.destroy(item)
            return
        world.move(item, keeper)
        bought = [each for each in keeper.items if each.durable]
        for oldest in bought[: -everyday(world).trade.most_stock]:
            world.destroy(oldest)


def _sort_of(proto: ItemProto) -> tuple[int, str]:
    """The name as well, since all that is made in play shares one id."""
    return proto.id, proto.name


def _spoken(words: str, price: int = 0) -> Spans:
    """A slot that means nothing here is left empty."""
    return template(words).fill(defaultdict(str, price=price))


def _within(hour: int, first: int, last: int) -> bool:
    return first <= hour <= last if first <= last else hour >= first or hour <= last


def counters(world: World, customer: Character) -> list[Counter]:
    """The shops here that will serve them. Refuses if none will."""
    room = customer.room
    here = [
        Counter(world, customer, shop, mob)
        for mob in room.mobs
        for shop in shops_kept_by(world, mob)
        if mob is not customer and (not shop.rooms or room.id in shop.rooms)
    ]
    if shop := unattended_shop(world, room):
        here.append(Counter(world, customer, shop, None))
    if not here:
        raise Refused("There is no shop here.")
    serving: list[Counter] = []
    for counter in here:
        try:
            counter.check_serves()
        except Refused:
            if counter is here[-1] and not serving:
                raise
        else:
            serving.append(counter)
    return serving
