"""When a mob holds back, and the behaviors that no other test plays."""

import msgspec
import pytest

from mudserv.engine.content.zone import Manifest, WorldSource, Zone
from mudserv.game.combat.death import kill
from mudserv.game.fights.engagement import start_fight
from mudserv.game.movement.moving import transport
from tests.support.scenes import afflict, scene
from tests.support.yard import CHAPEL, LANE, YARD, Yard, now


def attacked(*flags, typed="look", **hero):
    game, ann = scene(**hero)
    ann.do(typed)
    rat = game.beast("rat", hero.get("room", YARD), flags=["sentinel", *flags], health="900")
    game.wait(12)
    return rat.opponent is ann.player or "bite" in ann.read()


def test_an_aggressive_mob_spares_the_mighty_and_those_in_a_peaceful_room():
    assert attacked("aggressive")
    assert not attacked("aggressive", level=50)
    assert not attacked("aggressive", room=CHAPEL)


def test_a_coward_attacks_only_sleepers():
    assert not attacked("aggressive", "wimpy")
    assert attacked("aggressive", "wimpy", typed="sleep")


@pytest.mark.parametrize(("level", "mugged"), [(5, True), (40, False)])
def test_a_mugger_picks_on_those_a_little_above_it(level, mugged):
    game, ann = scene(level=level, mobs={"thug": {"behaviors": ["mugger"], "health": "900"}})
    game.wait(15)
    assert ("bite" in ann.read()) == mugged


def test_a_thief_is_noticed_by_the_wary_and_robs_the_sleeping():
    game, ann = scene(mobs={"cutpurse": {"behaviors": ["thief"]}})
    ann.player.gold, game.dice.luck = 1000, 0.1
    game.wait(15)
    assert ann.read() and ann.player.gold == 1000
    ann.do("sleep")
    game.wait(15)
    assert ann.player.gold < 1000


def test_rival_gangs_fight_until_a_peacekeeper_parts_them():
    game, ann = scene()
    red, blue = (
        game.beast(name, behaviors=["gang"], faction=name, health="9000")
        for name in ("red", "blue")
    )
    game.wait(15)
    assert red.opponent is blue
    game.beast("warden", behaviors=["peacekeeper"])
    ann.read()
    game.wait(15)
    assert "warden" in ann.read().lower()


@pytest.mark.parametrize(("flag", "leaves"), [("stay_indoors", True), ("stay_outdoors", False)])
def test_a_wanderer_keeps_to_its_side_of_the_door(flag, leaves):
    game, _ = scene(room=LANE)
    game.dice.luck = 0.01
    rat, rooms = game.beast("rat", flags=[flag]), set()
    for _ in range(40):
        game.wait(10)
        rooms.add(rat.room.id)
    assert (rooms != {YARD}) == leaves


def test_a_healer_mends_a_novice_unasked_and_turns_the_healthy_away():
    game, ann = scene(mobs={"nurse": {"behaviors": ["healer"], "level": 20}})
    assert now(ann, "heal") == "A nurse can find nothing wrong with you."
    bare, bob = scene()
    for world, seat in ((game, ann), (bare, bob)):
        world.hurt(seat.player, 2)
        world.wait(12)
    assert ann.player.health > bob.player.health


def test_talking_to_a_player_is_a_whisper():
    game, ann = scene()
    game.hero("Bob")
    assert ann.do("talk bob psst").startswith("You whisper")


def test_a_wounded_coward_leaves_even_a_sleeper_alone():
    game, ann = scene()
    ann.do("sleep")
    game.hurt(game.beast(flags=["sentinel", "aggressive", "wimpy"], health="900"), 90)
    game.wait(12)
    assert "attacks you" not in ann.read() and ann.player.opponent is None


def test_a_wounded_mugger_waits_to_heal():
    game, ann = scene(level=5)
    game.hurt(game.beast("thug", behaviors=["mugger"], health="900"), 90)
    game.wait(15)
    assert ann.read() == ""


def test_nobody_is_robbed_in_a_peaceful_room():
    game, ann = scene(room=CHAPEL, mobs={"cutpurse": {"behaviors": ["thief"]}})
    ann.player.gold, game.dice.luck = 1000, 0.1
    ann.do("sleep")
    game.wait(15)
    assert ann.player.gold == 1000


def test_a_grudge_ends_with_the_death_of_the_player():
    game, ann = scene()
    rat = game.beast(flags=["sentinel", "memory"], health="900")
    ann.do("kill rat")
    game.turn(kill, game.world, ann.player)
    game.turn(transport, game.world, ann.player, rat.room)
    game.wait(15)
    assert "not forgotten" not in ann.read() and rat.opponent is None


def test_mobs_stay_out_of_a_fight_between_mobs():
    game, _ = scene()
    red, blue = (game.beast(name, health="900") for name in ("red", "blue"))
    helper = game.beast(flags=["sentinel", "helper"])
    game.turn(start_fight, game.world, red, blue)
    game.wait(6)
    assert red.opponent is blue and helper.opponent is None


def test_a_janitor_stops_at_thirty_things():
    game, ann = scene()
    janitor = game.beast(behaviors=["janitor"])
    for _ in range(29):
        game.thing("rag", janitor, weight=0)
    for _ in range(2):
        game.thing("rag", ann.player.room, weight=0)
    game.wait(30)
    assert (len(janitor.items), len(ann.player.room.items)) == (30, 1)


def test_a_healer_cures_a_veterans_poison_unasked_and_tends_a_novice_for_nothing():
    game, ann = scene(level=30, mobs={"nurse": {"behaviors": ["healer"], "level": 40}})
    afflict(game, ann.player, "poisoned", name="poison")
    game.wait(10)
    assert "poison" not in ann.player.affects
    bob = game.hero("Bob", level=10)
    bob.player.gold = 0
    game.hurt(bob.player, 2)
    assert bob.do("heal") == "A nurse tends you, and you are well again."


def wanders_to(zones, *flags):
    game = Yard(WorldSource(manifest=Manifest(), zones=zones))
    game.hero(room=1)
    rat, rooms = game.beast(room=1, flags=list(flags)), set()
    for _ in range(30):
        game.wait(10)
        rooms.add(rat.room.id)
    return rooms


def test_a_wanderer_keeps_to_its_zone_or_stays_indoors_if_it_must():
    zones = [
        'id = 1\nname = "A"\nrooms = [{id = 1, name = "A", terrain = "inside", exits.up.to = 2}]',
        'id = 2\nname = "B"\nrooms = [{id = 2, name = "B", terrain = "field"}]',
    ]
    zones = tuple(msgspec.toml.decode(each, type=Zone) for each in zones)
    assert 2 in wanders_to(zones)
    assert wanders_to(zones, "stay_in_zone") == wanders_to(zones, "stay_indoors") == {1}


def casts_in_a_fight(*skills, health=900):
    game, ann = scene(level=50)
    rat = game.beast(level=20, health="900", damage="1", skills=skills)
    game.dice.luck = 0.1
    ann.do("kill rat")
    game.hurt(rat, min(health, rat.health))
    game.wait(2.5)
    return ann.read()


def test_a_mob_heals_itself_only_below_half_its_health():
    assert "cure light" not in casts_in_a_fight("cure light")
    assert "cure light" in casts_in_a_fight("cure light", health=400)


def test_a_mob_casts_its_harm_at_its_foe_and_uses_a_skill_with_no_words():
    assert "magic missile on you" in casts_in_a_fight("magic missile")
    told = casts_in_a_fight("kick")
    assert "kick" in told and "casts" not in told


def test_a_mob_wastes_no_round_on_what_is_not_for_a_fight():
    assert "casts" not in casts_in_a_fight("invisibility", "enchant weapon")
