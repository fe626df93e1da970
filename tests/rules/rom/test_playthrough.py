"""A bot of each class plays ROM's own world from creation to level 10."""

from functools import partial

import pytest

from mudserv.engine.content.dice import average
from mudserv.engine.content.terms import MobFlag, Slot, Stat
from mudserv.game.characters.skills import Training, proficiency
from mudserv.game.shopkeepers import keeps_shop
from mudserv.game.targets import pinned
from mudserv.importers import load_world
from mudserv.testing import TestGame
from tests.support.bot import DROWSY, Bot
from tests.support.shared import WORLDS, needs_worlds

pytestmark = [pytest.mark.soak, pytest.mark.timeout(900), needs_worlds]

BOLTS = ("magic missile", "chill touch", "burning hands")
# What each class practices, how it opens a fight, and the spells of which it casts its latest.
PLANS = {
    "warrior": (("sword", "enhanced damage", "parry", "second attack", "shield block"), "kill", ()),
    "cleric": (("mace", "cure light", "shield block", "armor"), "kill", ()),
    "thief": (("dagger", "dodge", "backstab"), "backstab", ()),
    "mage": (("dagger", *BOLTS), "kill", BOLTS),
}
HARMLESS = {"janitor", "corpse_eater", "scavenger", "thief"}
HELPERS = {MobFlag.HELPER, MobFlag.HELPS_RACE, MobFlag.HELPS_KIND, MobFlag.HELPS_ALIGNMENT}


class Regular(Bot):
    def __init__(self, game, class_name):
        race = "elf" if class_name == "mage" else "dwarf"
        super().__init__(game, class_name, race, "she", "neutral", "")
        self.studies, self.opening, self.spells = PLANS[class_name]
        self.needs_mana, self.shunned, self.kills = bool(self.spells), set(), 0
        self.stoop, self.daring = 1, 8

    def avoids(self, room):
        return "no_recall" in room.proto.flags or any(
            MobFlag.AGGRESSIVE in mob.proto.flags and mob.level > self.player.level
            for mob in room.mobs
        )

    def start_over(self):
        super().start_over()
        self.stoop, self.daring = self.stoop + 1, self.daring * 1.03
        self.shunned.clear()

    def _is_prey(self, mob):
        proto, level = mob.proto, self.player.level
        alone = len(mob.room.mobs) == 1 or not (HELPERS & proto.flags or proto.faction)
        blows = 1 + (MobFlag.FAST in proto.flags)
        menace = mob.stat(Stat.HEALTH) * average(proto.damage) * blows
        if menace > self.daring * self.player.stat(Stat.HEALTH) or "sanctuary" in mob.conditions:
            return False
        fair = level - self.stoop <= mob.level <= level + 2 and HARMLESS.issuperset(proto.behaviors)
        free = "peaceful" not in mob.room.proto.flags and not keeps_shop(self.world, mob)
        return fair and alone and free and proto.id not in self.shunned and self.player.can_see(mob)

    def hunt(self):
        player = self.player
        if player.opponent is None and (mob := self.go_to(self._is_prey)):
            self.type(f"{self.opening} {pinned(mob)}")
            self.type(f"kill {pinned(mob)}")
            self._fight()
            self.kills, self.stoop = self.kills + (not mob.present), 1
            if mob.present:
                self.shunned.add(mob.proto.id)
                self.daring = max(3, self.daring * 0.9)
            else:
                self.daring *= 1.02
                self._loot()
        self._fight()
        if player.health < 0.8 * player.stat(Stat.HEALTH) or (self.spells and player.mana < 70):
            self.recover()

    def _loot(self):
        player = self.player
        self.type("get all corpse")
        self.type("wear all")
        own = [each for each in (*player.worn, *player.items) if each.proto.level <= player.level]
        arms = [each for each in own if getattr(each.proto.weapon, "skill", "") == self.studies[0]]
        best = max(arms, key=lambda each: average(each.proto.weapon.damage), default=None)
        if best and not best.slot:
            self.type(f"wield {pinned(best)}")
        self.type("drop all")

    def _fight(self):
        player = self.player
        known = partial(proficiency, self.world, player)
        weapon = player.wearing(Slot.WIELD)
        while player.opponent or player.health <= 0:
            if weapon and weapon.holder is player.room:
                self.type(f"get {pinned(weapon)}")
                self.type("wear all")
            if player.health < player.stat(Stat.HEALTH) / 3:
                self.type("flee")
            elif player.mana >= 35 and (
                spells := [each for each in self.spells if known(each) > 50]
            ):
                self.type(f"cast {spells[-1]}")
            self.game.wait(3)

    def study(self):
        training = self.player.facet(Training)
        if self.go_to(lambda mob: "trainer" in mob.proto.behaviors):
            for name in self.studies:
                while training.practices and "drills you" in self.type(f"practice {name}"):
                    pass
            while training.trains:
                self.type("train hp")


@pytest.mark.parametrize("class_name", PLANS)
def test_a_bot_reaches_level_10(class_name):
    game = TestGame(load_world(WORLDS / "rom24"), rule_set="rom", rules=DROWSY)
    bot = Regular(game, class_name)
    player, studied = bot.player, 0
    assert (player.class_name, player.room.id) == (class_name, 3700)
    for _ in range(3000):
        if player.level == 10:
            break
        if player.level > studied:
            bot.study()
            studied = player.level * (player.facet(Training).trains == 0)
            bot.shunned.clear()
        bot.hunt()
    assert player.level == 10, f"{bot.kills} kills, and ended in room {player.room.id}"
    assert max(player.facet(Training).learned.values()) > 75
