"""Seeded duels under the standard rules, at every level, against each family's mobs."""

import statistics
from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from mudserv.app.arena import Arena
from mudserv.app.startup.game import NO_WORLD
from mudserv.app.startup.rules import RuleChoice
from mudserv.engine.content.bundled import STARTER_WORLD
from mudserv.engine.content.prototypes import ItemProto, MobProto, Weapon
from mudserv.engine.content.terms import DamageType, MobFlag, Slot, Stat
from mudserv.game.characters import vitals
from mudserv.game.characters.creation import new_player
from mudserv.game.characters.progress import set_level
from mudserv.game.characters.skills import proficiency, set_proficiency
from mudserv.importers import load_world
from mudserv.server.store import Database
from tests.support.shared import WORLDS, needs_worlds
from tests.support.tables import ABILITIES, CLASSES

FAMILIES = ["circle31/lib", "tbamud/lib", "merc/area", "envy/area", "rom24/area"]
# Best first.
ATTACKS = {
    "warrior": "kick",
    "thief": "circle, trip",
    "cleric": "harm, flamestrike, cause critical, cause serious, cause light",
    "mage": "disintegrate, acid blast, fireball, lightning bolt, shocking grasp, burning hands, "
    "magic missile",
}
CURES = ["heal", "cure critical", "cure serious", "cure light"]


class Duelist:
    """A plainly equipped player, of the mob's level, who types as a sensible one would."""

    def __init__(self, class_name):
        database = Database()
        database.upgrade()
        self.arena = Arena(NO_WORLD, database, RuleChoice(), [], plain=False)
        self.world = self.arena.world
        self.player = new_player(self.world, "Hero", class_name)
        self.arena.admit(self.player)

    def duel(self, proto):
        self.arena.turn(self._prepare, proto.level)
        self.arena.remember()
        return self.arena.fight(replace(proto, keywords="foe"), self._next_command)

    def _next_command(self):
        world, player = self.world, self.player
        if player.opponent is None:
            return "backstab foe" if proficiency(world, player, "backstab") else "kill foe"
        cures = CURES if vitals.percent_health(player) < 40 else []
        for name in cures + ATTACKS[player.class_name].split(", "):
            if proficiency(world, player, name) and ABILITIES[name].mana <= player.mana:
                return ABILITIES[name].verb or f"cast '{name}'"
        return ""

    def _prepare(self, level):
        world, player = self.world, self.player
        for item in [*player.items, *player.worn]:
            world.destroy(item)
        player.affects.clear()
        set_level(world, player, level)
        for name, comes_at in CLASSES[player.class_name].learns.items():
            known = 0 if comes_at > level else 65 if comes_at == level else 85
            set_proficiency(world, player, name, known)
        weapon = Weapon(damage=f"1d6+{round(0.5 + 0.4 * level)}", damage_type=DamageType.PIERCE)
        gear = {Stat.ARMOR: 10 + 3 * level, Stat.HITROLL: level // 5, Stat.DAMROLL: level // 5}
        kit = ItemProto(id=1, name="a kit", keywords="kit", weapon=weapon, modifiers=gear)
        kit = replace(kit, conditions=frozenset({"detect_invisible", "detect_hidden"}))
        world.create(kit, player, Slot.WIELD)


@cache
def mobs_of(path):
    mobs = [mob for zone in load_world(path).zones for mob in zone.mobs]
    fair = [mob for mob in mobs if 1 <= mob.level <= 60 and MobFlag.NO_KILL not in mob.flags]
    return Random(1).choices(fair, k=25)


@pytest.mark.parametrize("class_name", CLASSES)
def test_an_ordinary_mob_is_beaten_at_a_price(class_name):
    duelist = Duelist(class_name)
    mobs = [MobProto(id=1, name="a foe", keywords="foe", level=level) for level in range(1, 61, 4)]
    outcomes = [duelist.duel(mob) for mob in mobs]
    assert all(each.won for each in outcomes)
    assert 0.08 < statistics.median(each.health_lost for each in outcomes) < 0.45
    assert 3 <= statistics.median(each.rounds for each in outcomes) <= 10


@pytest.mark.parametrize("class_name", CLASSES)
@pytest.mark.parametrize(
    "path", [STARTER_WORLD, *[pytest.param(WORLDS / each, marks=needs_worlds) for each in FAMILIES]]
)
def test_a_fight_that_consider_does_not_warn_of_can_be_won(path, class_name):
    duelist = Duelist(class_name)
    outcomes = [duelist.duel(mob) for mob in mobs_of(path)]
    unwarned = [each.won for each in outcomes if each.threat < 2]
    assert len(unwarned) >= len(outcomes) / 2
    assert statistics.mean(unwarned) >= 0.8
