"""Duels between a mob and a plainly equipped player who types as a sensible one would.

`python -m tests.support.duels [WORLD]` prints how each class fares.
"""

import statistics
import sys
from dataclasses import dataclass
from pathlib import Path
from random import Random

from msgspec.structs import replace

from mudserv.engine.content.prototypes import ItemProto, MobProto, Weapon
from mudserv.engine.content.terms import DamageType, MobFlag, Slot, Stat
from mudserv.game.characters import vitals
from mudserv.game.characters.affects import remove_affect
from mudserv.game.characters.progress import set_level
from mudserv.game.characters.skills import proficiency, set_proficiency
from mudserv.game.followers.pets import purge
from mudserv.game.ruleset import formulas
from mudserv.game.spawning import spawn_mob
from mudserv.importers import load_world
from mudserv.testing import TestGame
from tests.support.tables import ABILITIES, CLASSES

ARENA = 'id = 1\nname = "Arena"\nrooms = [{ id = 1, name = "Home" }, { id = 2, name = "Pit" }]'
BANDS = ((1, 5), (6, 15), (16, 30), (31, 60))

# Best first.
ATTACKS = {
    "warrior": ["kick"],
    "thief": ["circle", "trip"],
    "cleric": ["harm", "flamestrike", "cause critical", "cause serious", "cause light"],
    "mage": [
        "disintegrate",
        "acid blast",
        "fireball",
        "lightning bolt",
        "shocking grasp",
        "burning hands",
        "magic missile",
    ],
}
CURES = ["heal", "cure critical", "cure serious", "cure light"]


@dataclass
class Outcome:
    won: bool
    health_lost: float
    rounds: float
    threat: float


def ordinary_mob(level):
    return MobProto(id=1, name="a foe", keywords="foe", level=level)


def fightable_mobs(world_path):
    zones = load_world(Path(world_path)).zones
    mobs = [mob for zone in zones for mob in zone.mobs]
    return [mob for mob in mobs if 1 <= mob.level <= 60 and MobFlag.NO_KILL not in mob.flags]


class Arena:
    def __init__(self, class_name):
        self.game = TestGame(ARENA)
        self.seat = self.game.join("Hero", class_name)
        self.player = self.seat.player

    def duel(self, proto):
        game, world, player = self.game, self.game.world, self.player
        game.turn(self._prepare, proto.level)
        proto = replace(proto, keywords="foe", triggers=(), flags=proto.flags - {MobFlag.WIMPY})
        game.turn(spawn_mob, world, proto, world.rooms[2])
        (mob,) = world.rooms[2].mobs
        danger, began = formulas(world).threat(mob, player.level), world.clock()
        if proficiency(world, player, "backstab"):
            self.seat.do("backstab foe")
        while mob.present and player.room is mob.room and world.clock() < began + 200:
            if player.busy_until <= world.clock():
                self.seat.do(self._next_command())
            game.wait(1)
        won = not mob.present
        lost = 1 - vitals.percent_health(player) / 100 if won else 1
        if mob.present:
            game.turn(purge, world, mob)
        return Outcome(won, lost, (world.clock() - began) / 2, danger)

    def _next_command(self):
        player = self.player
        hurt = vitals.percent_health(player) < 40
        for name in (CURES if hurt else []) + ATTACKS[player.class_name]:
            ability = ABILITIES[name]
            if (
                proficiency(self.game.world, player, name)
                and ability.mana <= player.mana
                and player.opponent
            ):
                return ability.verb or f"cast '{name}'"
        return "" if player.opponent else "kill foe"

    def _prepare(self, level):
        world, player = self.game.world, self.player
        for room in world.rooms.values():
            for item in [*room.items, *player.items, *player.worn]:
                world.destroy(item)
        for name in list(player.affects):
            remove_affect(world, player, name)
        world.place(player, world.rooms[2])
        set_level(world, player, level)
        for name, comes_at in CLASSES[player.class_name].learns.items():
            known = 0 if comes_at > level else 65 if comes_at == level else 85
            set_proficiency(world, player, name, known)
        weapon = Weapon(damage=f"1d6+{round(0.5 + 0.4 * level)}", damage_type=DamageType.PIERCE)
        gear = {Stat.ARMOR: 10 + 3 * level, Stat.HITROLL: level // 5, Stat.DAMROLL: level // 5}
        kit = ItemProto(id=1, name="a kit", keywords="kit", weapon=weapon, modifiers=gear)
        kit = replace(kit, conditions=frozenset({"detect_invisible", "detect_hidden"}))
        world.create(kit, player, Slot.WIELD)
        vitals.restore(world, player)
        player.busy_until = 0


def sample(mobs, low, high, count):
    band = [mob for mob in mobs if low <= mob.level <= high]
    return Random(1).choices(band, k=count) if band else []


def report(mobs, count=40):
    """Percent won, median health lost and median rounds, against mobs of the player's level."""
    arenas = {name: Arena(name) for name in CLASSES}
    for low, high in BANDS:
        if chosen := sample(mobs, low, high, count):
            cells = []
            for name, arena in arenas.items():
                outcomes = [arena.duel(mob) for mob in chosen]
                won = statistics.mean(each.won for each in outcomes)
                lost = statistics.median(each.health_lost for each in outcomes)
                rounds = statistics.median(each.rounds for each in outcomes)
                cells.append(f"{name} {won:4.0%} {lost:4.0%} {rounds:4.1f}")
            danger = statistics.median(each.threat for each in outcomes)
            print(f"{low:2}-{high:2}  threat {danger:.1f}  ", "   ".join(cells))


if __name__ == "__main__":
    report(fightable_mobs(sys.argv[1]) if sys.argv[1:] else list(map(ordinary_mob, range(1, 61))))
