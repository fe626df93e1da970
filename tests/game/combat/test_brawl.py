"""Players of every class type at random among every kind of mob."""

from random import Random

import pytest

from mudserv.engine.content.terms import Owner
from mudserv.engine.world import Character, reaction
from mudserv.game.behavior import Behavior
from mudserv.game.characters.attackers import Attackers
from mudserv.game.characters.pvp import between_players
from mudserv.game.characters.skills import set_proficiency
from mudserv.game.characters.vitals import restore
from mudserv.game.fights.events import Damaged
from tests.support.tables import ABILITIES, CLASSES
from tests.support.yard import ZONE, Yard, now

TOPICS = {"fighting", "skills", "magic", "groups", "character"}
NAMES = ["warrior", "cleric", "mage", "thief", "rat", "rat", "2.rat", "zombie", "double"]
ODDITIES = ["me", "all", "pin", "coins", "5", "-1", "9" * 30, "'", "{x}", "<red>", "kill rat"]
FLAGS = ["aggressive", "memory", "helper", "wimpy", "sentinel", "undead", "aware"]


@pytest.mark.parametrize("player_killing", [False, True])
def test_nothing_faults_and_no_player_loses_a_weapon(player_killing):
    between = []

    @reaction(Damaged)
    def watch(world, harm):
        if harm.attacker and between_players(harm.attacker, harm.target):
            between.append(harm)

    game = Yard(ZONE.replace('"Home" }', '"Home", exits.up.to = 2 }'), extra=[watch])
    world = game.world
    rng = world.rng = Random(3)
    game.allow(player_killing=player_killing)
    seats = [game.hero(name.title(), name, 15) for name in CLASSES]
    pins = [game.thing("pin", each.player, "wield", weapon={"damage": "2d6"}) for each in seats]
    for seat in seats:
        for name in ABILITIES:
            set_proficiency(world, seat.player, name, 80)
    commands = game.scheduler.dispatcher.verbs(seats[0].player.rights).commands
    verbs = [each.verb for each in commands if each.topic in TOPICS]
    verbs = [verb for verb in verbs if verb not in ("quit", "description")]
    verbs += [f"cast '{name}'" for name in ABILITIES] + ["up", "south", "stand"] * 10
    kinds = world.rulebook.all(Behavior)
    behaviors = [each.name for each in kinds if each.moment and Owner.MOB in each.owners]

    for _ in range(4000):
        seat = rng.choice(seats)
        if len(world.zones[1].mobs) < 6:
            fields = {"behaviors": rng.sample(behaviors, 2), "flags": rng.sample(FLAGS, 2)}
            game.beast(level=15, skills=rng.sample(sorted(ABILITIES), 3), **fields)
        words = rng.choices(NAMES * 2 + ODDITIES, k=rng.choice([0, 1, 1, 1, 2]))
        now(seat, " ".join([rng.choice(verbs), *words]))
        if rng.random() < 0.3:
            game.turn(restore, world, seat.player)
            game.wait(2)
        check_links(world)

    assert all(pin.present for pin in pins)
    assert bool(between) == player_killing


def check_links(world):
    for each in world.entities.values():
        if isinstance(each, Character):
            assert 0 < each.health <= max(1, each.stat("health"))
            assert all(follower.leader is each and follower.present for follower in each.followers)
            assert each.leader is None or (each.leader.present and each in each.leader.followers)
            assert each.group is None or (each in each.group.members and each.group.members[1:])
            if each.opponent is not None:
                assert each.opponent.present
                assert each in world.part(Attackers).of(each.opponent)
                assert "round" in each.timers
