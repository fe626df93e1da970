"""Books that must balance: what the rules may make and unmake, against what the world holds.

An item or a coin may appear or vanish only inside one of the rules listed here. All else, such
as dropping coins, banking, looting and dying, must come to nothing.
"""

import sys
from collections import Counter

from mudserv.engine.content.terms import Currency, ItemKind
from mudserv.engine.world import Mob, Player, everything_in
from mudserv.game.behaviors import healer
from mudserv.game.clans.records import Clan
from mudserv.game.combat import corpses
from mudserv.game.crafting import work
from mudserv.game.followers import pets
from mudserv.game.health import appetite
from mudserv.game.items import kits, litter, offerings
from mudserv.game.magic import devices
from mudserv.game.magic.effects import making, travel
from mudserv.game.quests import goals, quests
from mudserv.game.rooms.resets import reset_zone
from mudserv.game.shops import services
from mudserv.game.shops.trade import Counter as Shop
from mudserv.scripting.actions import making as scripted


def rules(*declared):
    functions = (getattr(each, "handler", getattr(each, "apply", each)) for each in declared)
    return {function.__code__ for function in functions}


MAKERS = rules(
    reset_zone,
    kits.outfit,
    Shop.buy,
    quests.finish,
    making.create,
    travel.portal,
    scripted._load,
    work.work_on,
)
# These may use up what a player has owned.
CONSUMERS = rules(
    appetite.eat,
    devices.invoke,
    Shop.sell,
    offerings.sacrifice,
    offerings.swallow,
    goals.count_delivery,
    quests.finish,
    litter.crumble,
    work.work_on,
    scripted._purge,
)
# These may take only what no player has owned.
SWEEPERS = rules(corpses.consume, pets.purge, reset_zone)
PAYERS = rules(Shop.sell, quests.finish, offerings._reward, kits.outfit)
CHARGERS = rules(Shop.buy, services.stay_at_inn, services.buy_pet, healer.tend)


def within(allowed):
    frame = sys._getframe()
    while frame is not None and frame.f_code not in allowed:
        frame = frame.f_back
    return frame is not None


def is_goods(item):
    """Piles are counted as coins, and a corpse is only a place where things are."""
    return item.proto.kind not in (ItemKind.MONEY, ItemKind.CORPSE)


class Audit:
    def __init__(self, world):
        self._world = world
        self.items, self.coins = self._census()
        for name in ("create", "destroy", "pay", "add_character", "remove_character"):
            self._watch(name)

    def _watch(self, name):
        primitive, note = getattr(self._world, name), getattr(self, f"_{name}")
        setattr(self._world, name, lambda *args, **named: note(primitive, *args, **named))

    def _create(self, create, *args, **named):
        item = create(*args, **named)
        if within(MAKERS):
            self.items |= {item.id} if is_goods(item) else set()
            self.coins += item.proto.coins
        return item

    def _destroy(self, destroy, item):
        doomed = [item, *everything_in(item)] if item.present else []
        destroy(item)
        for each in doomed:
            if within(CONSUMERS) or (within(SWEEPERS) and not each.durable):
                self.items.discard(each.id)
                self.coins -= each.proto.coins

    def _pay(self, pay, amount, *, payer, payee, currency=Currency.GOLD):
        pay(amount, payer=payer, payee=payee, currency=currency)
        if currency != Currency.GOLD:
            return
        if payer is None and within(PAYERS):
            self.coins += amount
        if payee is None and within(CHARGERS):
            self.coins -= amount

    def _add_character(self, add, character):
        add(character)
        if isinstance(character, Mob):
            self.coins += character.gold

    def _remove_character(self, remove, character):
        remove(character)
        if isinstance(character, Mob) and within(SWEEPERS):
            self.coins -= character.gold

    def _census(self):
        """Taken by walking every floor and pack, and not from the world's own indexes."""
        rooms = [*self._world.rooms.values(), self._world.void]
        characters = [one for room in rooms for one in room.characters]
        items = [item for holder in (*rooms, *characters) for item in everything_in(holder)]
        assert max(Counter(item.id for item in items).values()) == 1, "an item is in two places"
        assert {*items, *characters} == set(self._world.entities.values())
        for holder in (*characters, *items):
            self._check_holder(holder)
        banked = sum(one.bank for one in characters if isinstance(one, Player))
        banked += sum(clan.treasury for clan in self._world.records.all(Clan).values())
        loose = sum(one.gold for one in characters) + sum(item.proto.coins for item in items)
        return {item.id for item in items if is_goods(item)}, banked + loose

    @staticmethod
    def _check_holder(holder):
        held = [*holder.items, *getattr(holder, "worn", ())]
        assert all(item.holder is holder for item in held)
        assert abs(holder.load - sum(item.weight for item in held)) < 0.01
        assert getattr(holder, "gold", 0) >= 0

    def check(self):
        """Every player must be in the game."""
        items, coins = self._census()
        assert not self.items - items, "items were lost"
        assert not items - self.items, "items came from nowhere"
        assert coins == self.coins
