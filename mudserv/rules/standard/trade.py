"""What shops charge and pay."""

from mudserv.engine.content.prototypes import ItemProto, MobProto
from mudserv.engine.content.terms import ItemKind, Stat
from mudserv.engine.content.zone import Shop
from mudserv.engine.world import Character
from mudserv.game.characters.attributes import BEST_BONUS, bonus
from mudserv.rules.standard.base import Formulas


class Trade(Formulas):
    def asking_price(self, shop: Shop, proto: ItemProto, customer: Character | None) -> int:
        """Charm only narrows the keeper's margin."""
        charm = BEST_BONUS if customer is None else bonus(customer, Stat.CHARISMA)
        haggled = charm * self.everyday.trade.haggling_percent / 100
        rate = shop.markup - max(0, shop.markup - 1) * haggled
        return max(1, int(_worth(proto) * rate + 1e-9))

    def offer(self, shop: Shop, proto: ItemProto, customer: Character, copies: int) -> int:
        rate = shop.offer * (1 - shop.duplicate_discount) ** copies
        return min(int(_worth(proto) * rate + 1e-9), self.asking_price(shop, proto, customer))

    def purchase_price(self, customer: Character, ware: ItemProto | MobProto, asked: int) -> int:
        return asked

    def sale_price(self, shop: Shop, proto: ItemProto, customer: Character, offered: int) -> int:
        return offered

    def pet_price(self, pet: MobProto) -> int:
        return max(1, pet.level) * self.everyday.trade.pet_price_per_level

    def offering_worth(self, proto: ItemProto) -> int:
        worth = max(1, proto.level) * self.everyday.trade.sacrifice_coins_per_level
        return worth if proto.kind == ItemKind.CORPSE else min(worth, proto.cost // 4)


def _worth(proto: ItemProto) -> float:
    if proto.magic and proto.kind in (ItemKind.WAND, ItemKind.STAFF):
        return proto.cost * min(1, proto.magic.charges / max(1, proto.magic.max_charges))
    return proto.cost
