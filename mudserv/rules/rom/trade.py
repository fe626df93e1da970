"""What shops charge and pay, in silver."""

from mudserv.engine.content.prototypes import ItemProto, MobProto
from mudserv.engine.content.terms import ItemFlag, ItemKind
from mudserv.engine.content.zone import Shop
from mudserv.engine.world import Character, Refused
from mudserv.game.characters.kennel import is_bought
from mudserv.game.characters.skills import exercise
from mudserv.rules.rom.progress import Progress
from mudserv.rules.rom.rolls import percent


def _priced(proto: ItemProto, rate: float) -> int:
    return proto.cost * round(100 * rate) // 100


def _by_charges(proto: ItemProto, price: int) -> int:
    if proto.magic is None or proto.kind not in (ItemKind.WAND, ItemKind.STAFF):
        return price
    most = proto.magic.max_charges
    return price * min(most, proto.magic.charges) // most if most else price // 4


class Trade(Progress):
    def asking_price(self, shop: Shop, proto: ItemProto, customer: Character | None) -> int:
        """With no customer, haggling is left out: ROM lets a good haggler trade at a profit."""
        return max(1, _by_charges(proto, _priced(proto, shop.markup)))

    def offer(self, shop: Shop, proto: ItemProto, customer: Character, copies: int) -> int:
        """A half for what the shop makes itself, and a quarter off for each that it has bought."""
        price = _priced(proto, shop.offer)
        if ItemFlag.SELL_EXTRACT not in proto.flags:
            if proto.id in shop.products:
                price, copies = price // 2, copies - 1
            for _ in range(copies):
                price = price * 3 // 4
        return _by_charges(proto, price)

    def _haggled(self, customer: Character, ware: ItemProto | MobProto, cost: int) -> int:
        """What haggling moves the price by."""
        roll, fixed = percent(self.world), ItemFlag.SELL_EXTRACT in ware.flags
        if fixed or roll >= self.proficiency(customer, "haggle"):
            return 0
        customer.tell("You haggle over the price.")
        exercise(self.world, customer, "haggle")
        return cost // 2 * roll // 100

    def purchase_price(self, customer: Character, ware: ItemProto | MobProto, asked: int) -> int:
        if ware.level > customer.level:
            raise Refused("That is not sold to anyone below level {level}.", level=ware.level)
        if isinstance(ware, ItemProto):
            return max(1, asked - self._haggled(customer, ware, ware.cost))
        if any(map(is_bought, customer.followers)):
            raise Refused("You have a pet already.")
        return asked - self._haggled(customer, ware, asked)

    def sale_price(self, shop: Shop, proto: ItemProto, customer: Character, offered: int) -> int:
        if more := self._haggled(customer, proto, proto.cost):
            return min(offered + more, 95 * self.asking_price(shop, proto, customer) // 100)
        return offered

    def pet_price(self, pet: MobProto) -> int:
        return 10 * pet.level**2

    def offering_worth(self, proto: ItemProto) -> int:
        worth = max(1, proto.level * self.everyday.trade.sacrifice_coins_per_level)
        return worth if proto.kind == ItemKind.CORPSE else min(worth, proto.cost)
