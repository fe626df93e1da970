"""What a world of this family asks of the game, beyond its rooms and figures."""

import pytest

from mudserv.engine.content.terms import RoomFlag
from mudserv.game.characters.skills import Training
from mudserv.game.combat.damage import damage
from mudserv.importers import load_world, read_world
from mudserv.testing import TestGame
from tests.importers.samples import write_circle

ZONE = "#1\nNobody~\nZ~\n100 199 10 1 {} 0 0 0 1 5\nS\n$\n"
MOB = """#{}\n{name}~\n{name}~\n{}\n~\n~\n2 0 0 0 0 0 0 0 0 E\n1 20 10 0d0+30 1d1+0\n0 0\n8 8 1
SavingSpell: 7\nStrAdd: 50\nE\n"""
ITEM = """#{}\n{name}~\n{name}~\n{}~\n~\n12 0 0 0 0 a 0 0 0 0 0 0 0\n0 0 0 0\n1 1 0 0 1
A\n21 -4\nA\n9 5\n"""
FILES = {
    "zon/1.zon": ZONE.format(0),
    "wld/1.wld": "#100\nPit~\n~\n1 0 0 0 0 0\nS\n$\n",
    "mob/1.mob": MOB.format(100, "An imp grins.", name="imp")
    + MOB.format(101, ".A ghost drifts.", name="ghost")
    + "$\n",
    "obj/1.obj": ITEM.format(100, "A cup is here.", name="cup")
    + ITEM.format(101, ".A lever is here.", name="lever")
    + "$\n",
}


def entry(number, name):
    said = [f"{name} {how} {role}" for how in ("kill", "miss", "hit", "god") for role in "ATO"]
    return f"* {name}\nM\n {number}\n" + "".join(f"{each} $n>$N $S\n" for each in said) + "\n"


def write(folder, messages="", **changes):
    write_circle(folder, FILES | {name.replace("_", "/1."): text for name, text in changes.items()})
    (folder / "lib/misc").mkdir(exist_ok=True)
    (folder / "lib/misc/messages").write_text(f"{messages}$\n")
    return folder


@pytest.fixture
def game(tmp_path):
    messages = entry(10, "Spray") + entry(300, "Fist") + entry(134, "Boot")
    return TestGame(load_world(write(tmp_path, messages)), rule_set="tbamud")


def test_the_worlds_messages_tell_spells_to_each_role(game):
    ann, bob = game.join("Ann"), game.join("Bob")
    imp = game.mob(100, 100)
    game.turn(damage, game.world, imp, 5, "energy", ann.player, "color spray")
    assert (ann.read(), bob.read()) == ("Spray hit A Ann>imp his (5)", "Spray hit O Ann>imp his")
    game.turn(damage, game.world, ann.player, 2, "energy", imp, "color spray")
    assert ann.read() == "Spray hit T imp>Ann their (2)"
    game.turn(damage, game.world, imp, 50, "energy", ann.player, "color spray")
    assert ann.read().startswith("Spray kill A Ann>imp his (50)")


def test_a_weapons_misses_and_kills_are_the_worlds_and_its_hits_are_ours(game):
    ann = game.join("Ann")
    ann.player.base["health"] = ann.player.health = 500
    ann.player.facet(Training).learned["kick"] = 1
    game.mob(100, 100)
    ann.do("remove all")
    seen = ann.do("kick imp")
    assert seen.startswith("Boot miss A")
    game.wait(200)
    seen = ann.read()
    assert all(each in seen for each in ("Fist miss A", "Fist miss T", "Fist kill A", "Your blow"))
    assert "Fist hit" not in seen


@pytest.mark.parametrize("broken", ["M\nten\n", "M\n10\nOnly one line.\n"])
def test_a_broken_message_costs_only_itself(tmp_path, broken):
    reading = read_world(write(tmp_path, entry(5, "hands") + broken))
    assert list(reading.source.manifest.fight_messages) == ["burning hands"]
    assert reading.left_out == "1 fight message"


def test_a_line_that_begins_with_a_dot_is_hidden_but_its_owner_is_there(game):
    ann, owner = game.join("Ann"), game.join("Olga", role="owner")
    for number in (100, 101):
        game.mob(number, 100)
        game.item(number, 100)
    seen = ann.do("look")
    assert "imp grins" in seen and "A cup" in seen and "ghost" not in seen and "lever" not in seen
    assert ann.do("get lever") == "You get lever."
    owner.player.holy_light = True
    assert "ghost drifts" in owner.do("look")


def test_an_item_outlasts_its_timer(game):
    game.join("Ann")
    cup = game.item(100, 100)
    game.wait(200)
    assert cup.present and cup.proto.lifetime_hours == 1


def test_figures_keep_their_own_names(game):
    catalog = game.world.catalog
    assert catalog.items[100].modifiers == {"save_rod": 4, "age": 5}
    assert catalog.mobs[100].stats == {"save_spell": -7, "strength_percent": 50}


def test_no_spell_leads_out_of_a_zone_without_astral(tmp_path, game):
    (barred,) = load_world(write(tmp_path / "other", zon_zon=ZONE.format("f"))).zones[0].rooms
    assert barred.flags == {RoomFlag.NO_RECALL, RoomFlag.NO_TELEPORT}
    assert not game.world.rooms[100].proto.flags


@pytest.mark.parametrize("fights", [0, 1])
def test_a_shop_says_whether_its_keeper_fights(tmp_path, fights):
    said = "%s No.~\n" * 7
    shop = f"CircleMUD v3.0 Shop File~\n#1~\n-1\n1.1\n0.5\n-1\n{said}0\n{fights}\n100\n0\n100\n-1\n"
    game = TestGame(load_world(write(tmp_path, shp_shp=f"{shop}0\n28\n0\n0\n$~\n")))
    ann, imp = game.join("Ann"), game.mob(100, 100)
    ann.do("kill imp")
    assert (imp.opponent is ann.player) == bool(fights)
