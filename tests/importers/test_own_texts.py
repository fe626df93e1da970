"""An imported world as its players and staff meet it."""

import pytest

from harness.old_games import RomGame
from mudserv.game.rooms.resets import reset_zone
from mudserv.importers import load_world
from mudserv.testing import TestGame
from tests.importers.samples import CIRCLE, write_circle
from tests.support.store_world import log_in


def test_the_operators_texts_are_shown(tmp_path):
    texts = write_circle(tmp_path, CIRCLE) / "lib" / "text"
    texts.mkdir()
    for name in ("motd", "news", "policies", "wizlist", "info", "handbook"):
        (texts / name).write_text(f"(lib/text/{name})\nOur own {name}.\n")
    game = TestGame(load_world(tmp_path))
    ann, owner = game.join("Ann"), game.join("Olga", role="owner")

    for verb in ("motd", "news", "wizlist", "info"):
        assert ann.do(verb).strip() == f"Our own {verb}."
    assert "Our own handbook." in owner.do("help handbook")
    assert "Our own handbook." not in ann.do("help handbook")
    owner.do("notice policy", "/c", "Be kind.", "/s")
    assert "Be kind." in ann.do("policy")
    owner.do("notice policy reset")
    assert "Our own policies." in ann.do("policy")


@pytest.mark.parametrize("message", ["Mind the gap.", ""])
def test_staff_are_greeted_by_their_message_and_not_by_the_help_about_it(tmp_path, message):
    texts = write_circle(tmp_path, CIRCLE) / "lib" / "text"
    texts.mkdir()
    (texts / "imotd").write_text(message)
    (texts / "help_table").write_text("IMOTD\nUsage: imotd\n#31\n$\n")
    game = TestGame(load_world(tmp_path))
    game.join("Olga", role="owner").do("quit")

    seen = log_in(game, "Olga").read()
    assert message in seen and "Usage" not in seen
    assert "Mind the gap." not in game.join("Ann").do("imotd", "help imotd")


def test_in_mercs_family_that_help_is_the_message(tmp_path):
    area = RomGame(tmp_path).top / "area" / "quay.are"
    area.write_text(area.read_text().replace("#$", "#HELPS\n-1 IMOTD~\nMind the gap.\n~\n0 $~\n#$"))
    assert TestGame(load_world(tmp_path)).join("Olga", role="owner").do("imotd") == "Mind the gap."


def test_a_reset_loads_as_often_as_its_chance(tmp_path):
    zone = "#1\nZ~\n100 199 10 1\nO 0 101 999 100 25\nO 0 103 999 100 100\nS\n$\n"
    game = TestGame(load_world(write_circle(tmp_path, CIRCLE | {"zon/1.zon": zone})))
    for _ in range(199):
        game.turn(reset_zone, game.world, game.world.zones[1])

    assert len(game.world.items_of[103]) == 200
    assert 25 < len(game.world.items_of[101]) < 75
