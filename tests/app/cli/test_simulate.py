import json

import pytest

from mudserv.app.cli import main
from mudserv.app.home import Home
from mudserv.app.operations.opening import open_database
from mudserv.engine.content.terms import Slot
from mudserv.testing import TestGame

ZONE = """
format = 1
id = 1
name = "Yard"
rooms = [{ id = 1, name = "Yard" }]
resets = [{ do = "mob", mob = 1, room = 1 }, { do = "give", item = 2, slot = "body" }]
items = [
  { id = 1, name = "a club", keywords = "club", kind = "weapon", weapon = { damage = "20" } },
  { id = 2, name = "mail", keywords = "mail", slots = ["body"], modifiers = { armor = 900 } },
]
[[mobs]]
id = 1
name = "a <red>dummy</>"
keywords = "dummy"
health = "30"
damage = "7"
experience = 40
attacks = 2.0
"""


@pytest.fixture
def simulate(tmp_path, capsys):
    home = Home(tmp_path)
    home.world.mkdir()
    (home.world / "world.toml").write_text("format = 1\nstart_room = 1")
    (home.world / "zones").mkdir()
    (home.world / "zones/yard.toml").write_text(ZONE)
    game = TestGame(home.world, database=(database := open_database(home)))
    ann = game.join("Ann", "mage")
    game.item(1, ann.player, Slot.WIELD)
    ann.do("quit")
    game.scheduler.stop()
    database.close()

    def run(*words):
        status = main(["simulate", *words, "--home", str(home)])
        said = capsys.readouterr()
        return json.loads(said.out) if "--json" in words else (status, said.out + said.err)

    return run


def stored(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_plain_rounds_count_swings_and_leave_the_home_as_it_was(simulate, tmp_path):
    before = stored(tmp_path)
    report = simulate("ann", "1", "--plain", "--json", "--rounds", "1000")
    assert stored(tmp_path) == before
    assert report["experience_for_kill"] == 40
    ours, theirs = report["player_attacks"], report["mob_attacks"]
    assert (ours["attacks_per_round"], theirs["attacks_per_round"]) == (1, 2)
    assert theirs["mean_damage_per_hit"] == 7
    assert 18 <= ours["mean_damage_per_hit"] <= 20
    assert 0.65 < ours["hit_rate"] < 0.8


def test_whole_fights_are_against_a_mob_in_its_gear(simulate):
    report = simulate("Ann", "1", "--json", "--rounds", "300")
    assert report["player_attacks"]["hit_rate"] < 0.35
    assert 0 < report["fights"]["won"] < 0.5
    assert report["player_level"] == 1
    casting = simulate("Ann", "1", "--json", "--rounds", "300", "--typing", "cast magic missile")
    assert casting["fights"]["won"] > report["fights"]["won"] + 0.2


def test_the_report_in_words(simulate):
    status, words = simulate("Ann", "1", "--rounds", "20")
    assert status == 0
    assert "Ann (level 1) against a dummy (level 1)" in words
    assert "a kill is worth 40 experience" in words


def test_mistakes_are_named(simulate, tmp_path, capsys):
    assert simulate("Bob", "1") == (1, "mudserv: there is no character named Bob\n")
    assert simulate("Ann", "9") == (1, "mudserv: the world has no mob 9\n")
    with pytest.raises(SystemExit):
        simulate("Ann", "1", "--rounds", "0")
    assert main(["simulate", "Ann", "1", "--home", str(tmp_path / "none")]) == 1
    assert "there is no game" in capsys.readouterr().err
