"""Prices, which move with the charisma of the keeper and of the customer."""

from array import array

from mudserv.engine.content.prototypes import ItemProto
from mudserv.engine.content.terms import Stat
from mudserv.engine.content.zone import Shop
from mudserv.engine.world import Character
from mudserv.rules.circle.characters import MAX_MORTAL_ATTRIBUTE, MOB_ATTRIBUTE, Characters


class Trade(Characters):
    def _keepers_edge(self, shop: Shop, customer: Character | None) -> float:
        keeper = self.world.catalog.mobs.get(-1 if shop.keeper is None else shop.keeper)
        own = keeper.stats.get(Stat.CHARISMA, MOB_ATTRIBUTE) if keeper else MOB_ATTRIBUTE
        theirs = self.attribute(customer, Stat.CHARISMA) if customer else MAX_MORTAL_ATTRIBUTE
        return (own - theirs) / 70

    def asking_price(self, shop: Shop, proto: ItemProto, customer: Character | None) -> int:
        charm = _single(1 + _single(self._keepers_edge(shop, customer)))
        return int(_single(_single(proto.cost * _single(shop.markup)) * charm))

    def offer(self, shop: Shop, proto: ItemProto, customer: Character, copies: int) -> int:
        edge = self._keepers_edge(shop, customer)
        rate = min(_single(shop.offer) * (1 - edge), _single(shop.markup) * (1 + edge))
        return int(_single(proto.cost * _single(rate)))


def _single(number: float) -> float:
    """CircleMUD reckons prices in single precision, which decides the last coin."""
    return array("f", [number])[0]
