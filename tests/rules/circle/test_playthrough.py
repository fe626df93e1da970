"""A bot of each class plays stock CircleMUD and stock tbaMUD from creation to level 10."""

from functools import cache
from heapq import nlargest
from itertools import product

import pytest

from mudserv.engine.content.dice import average
from mudserv.engine.content.terms import MobFlag, RoomFlag, Slot, Stat
from mudserv.game.characters.pvp import PREDATORY
from mudserv.game.characters.skills import Training, proficiency
from mudserv.game.combat.melee import weapon_of
from mudserv.game.ruleset import formulas
from mudserv.game.shopkeepers import keeps_shop
from mudserv.game.targets import pinned
from mudserv.importers import load_world
from mudserv.testing import TestGame
from tests.support.bot import DROWSY, Bot
from tests.support.shared import WORLDS, needs_worlds

pytestmark = [pytest.mark.soak, pytest.mark.timeout(900), needs_worlds]

FOLDERS = {"circle": "circle31", "tbamud": "tbamud"}
BOLTS = {"magic missile": 5, "burning hands": 14, "shocking grasp": 17, "lightning bolt": 30}
"""With the harm that each does."""
# Each class's guildmaster, and what it practices there, best last.
GUILDS = {
    "mage": (3020, [*BOLTS]),
    "cleric": (3021, ["armor", "cure light"]),
    "thief": (3022, ["backstab"]),
    "warrior": (3023, ["kick"]),
}
HARMLESS = {"janitor", "corpse_eater", "scavenger", "thief"}
DARING = 0.7
"""The most of its health that it will stake on a fight."""
MOST_WAITS = 30
"""After so many waits for good prey in one level, it takes what there is."""
OUTFITTERS = (3002, 3003, 3004)
BRISK = DROWSY | {"everyday": "appetite.full_hours = 100_000"}
"""The bot is spared its meals, without which it would sleep four times as long."""

stock = cache(lambda rule_set: load_world(WORLDS / FOLDERS[rule_set]))


def worth(proto):
    """What an item is worth in a fight."""
    if Slot.LIGHT in proto.slots:
        return 2 if proto.light_hours is None else proto.light_hours / 1000
    bonus = proto.modifiers.get
    edge = (average(proto.weapon.damage) if proto.weapon else 0) + bonus(Stat.DAMROLL, 0)
    return 10 * edge + 5 * bonus(Stat.HITROLL, 0) + bonus(Stat.ARMOR, 0)


class Regular(Bot):
    def __init__(self, game, class_name, name):
        super().__init__(game, class_name, "she", "", name=name)
        self.master, self.studies = GUILDS[class_name]
        self.needs_mana, self.rules = class_name == "mage", formulas(self.world)
        self.quarry, self.kills, self.waits = set(), 0, 0
        self.haunts = {}
        """For each room where it has killed, the prize and when that should be back."""
        self.tolls = {}
        # The numbers of rooms, mobs and items that it has given up on until its next level.
        self.shunned, self.spurned, self.tried = set(), set(), set()
        self.type("autoloot on")

    def _knows(self, name):
        return proficiency(self.world, self.player, name) > 40

    def _bolt(self):
        return next(filter(self._knows, reversed(BOLTS)), None)

    def _harm(self, attacker, victim):
        """What a round does on average."""
        weapon = weapon_of(attacker)
        bare = "1" if attacker is self.player else attacker.proto.damage
        blow = average(weapon.damage if weapon else bare) + attacker.stat(Stat.DAMROLL)
        return max(1, blow) * self.rules._hit_percent(attacker, victim) / 100

    def _risk(self, mob):
        """The part of its health that a fight should cost."""
        player, health = self.player, mob.stat(Stat.HEALTH)
        if mob.proto.id not in self.tolls:
            dealt = self._harm(player, mob)
            bolts = 4 * BOLTS.get(self._bolt(), 0)
            rounds = max(health / (dealt + bolts / 4), (health - bolts) / dealt)
            rounds *= 1 + ("sanctuary" in mob.conditions)
            taken = self._harm(mob, player) + 10 * (not HARMLESS.issuperset(mob.proto.behaviors))
            self.tolls[mob.proto.id] = taken * (rounds + 1)
        return self.tolls[mob.proto.id] / player.stat(Stat.HEALTH)

    def avoids(self, room):
        if RoomFlag.DEATH_TRAP in room.proto.flags or room.id in self.shunned:
            return True
        return sum(self._risk(mob) for mob in room.mobs if mob.proto.flags & PREDATORY) > 0.5

    def _is_fair(self, mob):
        room = mob.room
        if mob.proto.id in self.spurned or self._risk(mob) > DARING:
            return False
        helped = any(MobFlag.HELPER in each.proto.flags for each in room.mobs if each is not mob)
        safe = RoomFlag.PEACEFUL in room.proto.flags or keeps_shop(self.world, mob)
        dark = room.dark and not self.player.wearing(Slot.LIGHT)
        return not (helped or safe or dark or "invisible" in mob.conditions)

    def _prize(self, mob):
        return mob.proto.experience // 3 + mob.level * mob.health + self._booty(mob.worn)

    def _booty(self, items):
        return 2000 * any(self._improves(item.proto) for item in items)

    def _best_in(self, room):
        return max(filter(self._is_fair, room.mobs), key=self._prize, default=None)

    def survey(self):
        """Picks out the rooms best worth a walk, and counts on what it killed to be back."""
        appeal, now = {}, self.world.clock()
        least = self.player.experience / 250 if self.waits < MOST_WAITS else 0
        for room, route in self.routes():
            prize, back = self.haunts.get(room, (0, 0))
            mob = self._best_in(room)
            prize = max(prize * (now > back), self._prize(mob) if mob else 0)
            prize += self._booty(room.items)
            if prize > least:
                appeal[room] = prize / (len(route) + 50)
        best = nlargest(12, appeal, key=appeal.get)
        self.quarry = {room for room in best if appeal[room] > appeal[best[0]] / 3}

    def start_over(self):
        super().start_over()
        self.game.wait(600)
        self.waits += 1
        self.spurned.clear()
        self.quarry.clear()

    def step(self, direction):
        """It does not try again where a guard or a script has turned it back."""
        here = self.player.room
        moved = super().step(direction)
        if self.player.room is here and not self.player.opponent and direction in here.exits:
            self.shunned.add(here.exits[direction].to)
        return moved

    def hunt(self):
        player = self.player
        if not self.quarry:
            self.survey()
        room, route = next((each for each in self.routes() if each[0] in self.quarry), (None, ()))
        if room is None:
            self.start_over()
        elif all(map(self.step, route)) and player.room is room:
            if room in self.haunts:
                self.haunts[room] = self.haunts[room][0] * 0.7, self.world.clock() + 900
            for item in [each for each in room.items if self._improves(each.proto)]:
                self.type(f"get {pinned(item)}")
                self._dress()
                self.tried.add(item.proto.id)
            if mob := self._best_in(room):
                self._attack(mob)
        self.quarry.discard(room)
        self._fight()
        if player.health < 0.9 * player.stat(Stat.HEALTH) or (self.needs_mana and player.mana < 90):
            self.recover()

    def _attack(self, mob):
        room, prize = mob.room, self._prize(mob)
        if self._knows("armor") and not self.player.affects:
            self.type("cast 'armor'")
        if self._knows("backstab"):
            self.type(f"backstab {pinned(mob)}")
        self.type(f"kill {pinned(mob)}")
        self._fight()
        if mob.present:
            self.spurned.add(mob.proto.id)
        else:
            self.kills += 1
            self.haunts[room] = prize, self.world.clock() + 1500
            self._dress()

    def _outmatched(self):
        foe = self.player.opponent
        return foe and self._risk(foe) > 2 * DARING

    def _fight(self):
        player = self.player
        while player.opponent or player.health <= 0:
            if player.health < player.stat(Stat.HEALTH) / 3 or self._outmatched():
                self.type("flee")
            elif player.mana >= 30 and self._bolt():
                self.type(f"cast '{self._bolt()}'")
            elif player.mana >= 30 and self._knows("cure light") and player.health < 40:
                self.type("cast 'cure light'")
            elif self._knows("kick") and player.health > player.stat(Stat.HEALTH) * 0.8:
                self.type("kick")
            self.game.wait(2)

    def _improves(self, proto):
        if proto.id in self.tried:
            return False
        worn = (self.player.wearing(slot) for slot in proto.slots)
        return any(worth(proto) > (worth(each.proto) if each else 0) for each in worn)

    def _dress(self):
        player = self.player
        for item in sorted(player.items, key=lambda item: -worth(item.proto)):
            if self._improves(item.proto):
                old = player.wearing(item.proto.slots[0])
                if old:
                    self.type(f"remove {pinned(old)}")
                self.type(f"wear {pinned(item)}")
                if not item.slot:
                    self.tried.add(item.proto.id)
                    self.type(f"wear {pinned(old)}" if old else "wear all")
                self.tolls.clear()
        if player.items:
            self.type("drop all")

    def shop(self):
        for keeper in OUTFITTERS:
            shop = next(each for each in self.world.catalog.shops.values() if each.keeper == keeper)
            if self.go_to(lambda mob, keeper=keeper: mob.proto.id == keeper):
                wares = filter(None, map(self.world.catalog.items.get, shop.products))
                for proto in sorted(wares, key=worth, reverse=True):
                    if self._improves(proto):
                        self.type(f"buy {proto.keywords}")
                        self._dress()

    def study(self):
        """Returns whether it got to its guild."""
        self.type("recall")
        if not self.go_to(lambda mob: mob.proto.id == self.master):
            return False
        for name in reversed(self.studies):
            self.type(f"practice {name}")
            self.type(f"practice {name}")
        self.type(f"wimpy {self.player.stat(Stat.HEALTH) // 3}")
        self.waits = 0
        for notes in (self.tolls, self.quarry, self.shunned, self.spurned, self.tried):
            notes.clear()
        return True


def well_rolled(game, class_name):
    """Makes characters until the dice are kind, as regulars do."""
    for letters in product("bdfglmnprst", "aeiou", "bdglmnrt"):
        bot = Regular(game, class_name, "Wren" + "".join(letters))
        rolls = [bot.player.stat(each) for each in game.world.terms.attributes]
        if max(rolls) == 18 and sum(rolls) >= 87:
            return bot
        bot.type("quit")
    raise AssertionError("no good roll")


@pytest.mark.parametrize("class_name", GUILDS)
@pytest.mark.parametrize("rule_set", FOLDERS)
def test_a_bot_reaches_level_10(rule_set, class_name):
    bot = well_rolled(TestGame(stock(rule_set), rule_set=rule_set, rules=BRISK), class_name)
    player, studied = bot.player, 0
    assert (player.class_name, player.level) == (class_name, 1)
    for _ in range(2000):
        if player.level >= 10:
            break
        if player.level > studied and bot.study():
            studied = player.level
            bot.shop()
        bot.hunt()
    assert player.level >= 10, f"{bot.kills} kills, and ended in room {player.room.id}"
    assert max(player.facet(Training).learned.values()) > 50
