"""A game with the vocabulary of the manual's example."""

import re

import pytest

from harness.server import Server, mudserv
from mudserv import api
from mudserv.app.problem import OperatorError
from mudserv.game.display.views import RoomView
from tests.support.ship import ship, write_ship
from tests.support.yard import Yard

OXYGEN = api.Stat("oxygen")


def test_directions_are_walked_told_swung_and_drawn():
    game = ship()
    ann, bob = game.hero("Ann", room=2), game.hero("Bob", room=1)
    assert [way.short for way in ann.state(RoomView).exits] == ["f", "a"]
    assert "Bridge" in ann.do("f")
    assert bob.read() == "Ann arrives from astern."
    assert "Hold" in bob.do("aft")
    assert ann.read() == "Bob leaves aft."
    assert bob.do("close fore") == "You close the hatch forward."
    assert "closed" in ann.do("aft")
    assert "Hold" in ann.do("open a", "run a")
    rows = ann.do("map").splitlines()
    assert next(n for n, row in enumerate(rows) if "[ ]" in row) < next(
        n for n, row in enumerate(rows) if "[@]" in row
    )
    assert "north" not in ann.do("commands")


def test_a_slot_a_condition_a_terrain_and_a_damage_type():
    game = ship()
    ann = game.hero()
    assert ann.do("aft") == "Not without a suit."
    game.item(1, ann.player)
    assert ann.do("wear visor") == "You lower a visor over your eyes."
    assert re.search("as a visor +a visor", ann.do("equipment"))
    game.world.sky.night = True
    assert "Outside" in ann.do("aft")
    full = ann.player.health
    game.turn(api.damage, game.world, ann.player, 10, api.DamageType("radiation"))
    assert ann.player.health == full - 5


def test_a_pool_is_spent_shown_saved_and_regained():
    game = ship()
    ann = game.hero()
    game.turn(api.set_proficiency, game.world, ann.player, "sprint", 100)
    ann.do("sprint")
    game.wait(2)
    score = ann.do("score")
    assert "Oxygen 40 of 100" in score and "Nerve 10" in score and "Mana" not in score
    assert ann.do("sprint") == "That takes 60 oxygen, and you have 40."
    ann.do("quit")
    game = ship(database=game.database)
    player = game.come_back().player
    assert api.level_of(player, OXYGEN) == 40
    game.wait(5.1)
    assert api.level_of(player, OXYGEN) == 42
    game.turn(api.restore, game.world, player)
    assert api.level_of(player, OXYGEN) == 100
    with pytest.raises(ValueError, match="no pool 'oxigen'"):
        api.adjust(game.world, player, oxigen=1)


def test_scripts_staff_and_purses_know_the_terms():
    game = ship()
    ann, boss = game.hero(), game.join("Boss", room=1, role="owner")
    game.item(1, ann.player, api.Slot("visor"))
    assert ann.do("say gauge").endswith("115 11 3 3\nsealed")
    boss.do("set ann nerve 15", "set ann oxygen 7", "set ann scrip 9", "set ann gold 5")
    assert (ann.player.stat(api.Stat("nerve")), api.level_of(ann.player, OXYGEN)) == (16, 7)
    assert "You have 5 credits, and 0 in the bank.\nYou have 9 scrip." in ann.do("worth")
    assert ann.do("drop 2 credits", "get credits") == "You drop 2 credits.\nYou get 2 credits."


def test_terms_can_come_and_go_at_no_cost_to_a_character():
    game = Yard()
    game.hero("Ann", "mage").do("quit")
    game = ship(database=game.database)
    ann = game.come_back()
    assert api.level_of(ann.player, OXYGEN) == 100
    ann.player.base[api.Stat("nerve")] = 17
    game.turn(lambda: game.world.pay(4, payer=None, payee=ann.player, currency="scrip"))
    game.item(1, ann.player, api.Slot("visor"))
    mana = ann.player.mana
    ann.do("quit")

    game = Yard(database=game.database)
    ann = game.come_back()
    assert ann.player.mana == mana and "Nerve" not in ann.do("score")
    assert "visor" in ann.do("equipment")
    ann.do("quit")

    told = ship(database=game.database).come_back().do("score")
    assert "Nerve 18" in told and "4 scrip" in told


@pytest.mark.parametrize(
    ("table", "text", "cause"),
    [
        ("classes", "\n[mage]\nprime = 'wisdon'", "3: mage.prime: unknown value 'wisdon': did you"),
        ("everyday", "[travel.costs]\nswamp = 3", "2: travel.costs: unknown value 'swamp'"),
        ("spells", "[harm]\neffects = [{ effect = 'damage', type = 'fier' }]", "mean 'fire'"),
        ("spells", "[heal]\neffects = [{ effect = 'heal', stat = 'armor' }]", "not a pool"),
        ("skills", "[kick]\ncosts = { armor = 1 }", "2: costs: armor is not a pool"),
        ("terms", "[stats]\n'Big Word' = {}", "2: "),
        ("terms", "remove = ['stats.health']", "needs the pool `health`"),
        ("terms", "remove = ['currencies.gold']", "keep the currency"),
        ("terms", "remove = ['directions.north']", "the opposite of north must be"),
        ("terms", "[directions]\nup.short = 'l'", "2: the verb 'l' is taken"),
        ("terms", "[directions]\nlook = { opposite = 'look', bearing = 'up' }", "verb 'look' is"),
        ("terms", "[stats]\nair.kind = 'gauge'", "expected one of attribute, pool, figure"),
        ("terms", "[stats]\nhealth.default = 0", "2: default: "),
        (
            "features",
            "\nwithout_commands = ['bs', 'smile', 'n', 'wimpi']",
            "no verb 'wimpi'",
        ),
        ("sheet", "[short]\nhelth = 'h'", "2: there is no pool 'helth': did you mean 'health'"),
        ("terms", "[terrains]\ncity.color = 'gren'", "2: color: did you mean 'green'"),
    ],
)
def test_a_table_is_checked_against_the_terms(table, text, cause):
    with pytest.raises(OperatorError) as raised:
        Yard(rules={table: text})
    assert str(raised.value).startswith(f"{table}.toml:") and cause in str(raised.value)


@pytest.fixture
def ship_home(home):
    return write_ship(home)


def test_a_world_is_checked_against_its_homes_terms(ship_home, tmp_path):
    world = ship_home / "world"
    assert mudserv("world", "check", world).returncode == 0
    assert "vacuum" in mudserv("world", "show", world, "room", "3").stdout
    foreign = mudserv("world", "check", world, "--home", tmp_path / "other")
    assert foreign.returncode == 1 and "unknown value 'vacuum'" in foreign.stdout
    zone = world / "zones" / "ship.toml"
    zone.write_text(zone.read_text().replace('"vacuum"', '"vacum"'))
    report = mudserv("world", "check", world).stdout
    assert re.search(r"ship.toml:18: .*unknown value 'vacum': did you mean 'vacuum'", report)


def test_a_restart_carries_the_terms_and_will_not_strand_a_world(ship_home):
    with Server(ship_home) as server:
        ann = server.create("Ann")
        ann.command("close aft", "You close")
        server.mudserv("restart")
        ann.command("aft", "is closed")
        ann.command("score", "100 of 100")
        (ship_home / "rules" / "terms.toml").write_text("")
        refused = mudserv("restart", "--home", ship_home)
        assert refused.returncode == 1 and "unknown value 'aft'" in refused.stderr


def test_a_game_with_no_classes_mana_or_moves_still_plays():
    terms = 'remove = ["stats.mana", "stats.moves"]\nstats.health.default = 40'
    game = Yard(
        rules={"classes": 'remove = ["*"]', "terms": terms, "everyday": "travel.costs.inside = 2"}
    )
    ann = game.hero("Ann", "")
    for name in ("kick", "armor"):
        game.turn(api.set_proficiency, game.world, ann.player, name, 100)
    assert "Lane" in ann.do("north")
    ann.do("cast armor")
    rat = game.beast(room=3, experience=900, level=4, health="1")
    ann.do("kick rat")
    game.wait(8)
    game.turn(api.gain_experience, game.world, ann.player, 300)
    told = ann.read() + ann.do("score", "skills", "spells", "train")
    assert not rat.present and "armor" in ann.player.affects
    assert "level 2" in told and "of 40" in told and not re.search("(?i)mana|moves", told)


def test_one_who_logs_in_hurt_recovers():
    game = Yard()
    ann = game.hero()
    game.hurt(ann.player, 5)
    ann.do("quit")
    game = Yard(database=game.database)
    player = game.come_back().player
    game.wait(6)
    assert player.health > 5
