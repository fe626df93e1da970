"""Building in a game whose rules declare their own terms."""

import pickle

import pytest
from twisted.internet.defer import execute

from mudserv.building.files.sync import Folder, ZoneFileSync
from mudserv.building.model.schema import shape_of
from mudserv.testing import TestGame
from tests.support.ship import write_ship


@pytest.fixture
def zone_file(home):
    return write_ship(home) / "world" / "zones" / "ship.toml"


@pytest.fixture
def game(home, zone_file):
    game = TestGame(home / "world", rules=home / "rules")
    game.world.port(ZoneFileSync).folder = Folder(home / "world", {1: str(zone_file)}, execute)
    return game


def test_the_editors_take_the_games_terms_and_no_others(game, zone_file):
    ann = game.join("Ann", role="owner")
    ann.do("dig fore Nose", "redit 1 terrain vac", "oedit 1 modifiers.oxygen 30")
    ann.do("redit 2 exits.f.keywords iris")
    rooms = game.world.catalog.rooms
    assert rooms[1].terrain == "vacuum" and rooms[2].exits["fore"].keywords == "iris"
    assert game.world.catalog.items[1].modifiers["oxygen"] == 30
    assert "Choose from" in ann.do("oedit 1 modifiers.mana 3")
    assert "Choose from" in ann.do("redit 1 exits.north.to 2")
    game.wait(1)
    assert 'name = "Nose"' in zone_file.read_text()


def test_a_new_room_gets_the_opposite_exit(game):
    game.join("Ann", role="owner").do("dig fore Nose")
    rooms = game.world.catalog.rooms
    assert rooms[rooms[1].exits["fore"].to].exits["aft"].to == 1


def test_forms_offer_the_games_terms(game):
    fields = shape_of("item", game.world.terms).fields
    assert "visor" in fields["slots"].each.choices
    assert "oxygen" in fields["modifiers"].choices and "mana" not in fields["modifiers"].choices


def test_a_reload_refuses_a_term_that_is_not_declared(game, zone_file):
    ann = game.join("Ann", role="owner")
    zone_file.write_text(zone_file.read_text().replace('"vacuum"', '"vacum"'))
    told = ann.do("reload")
    game.wait(1)
    assert "ship.toml:18: error: rooms.terrain: unknown value 'vacum'" in told + ann.read()
    assert game.world.catalog.rooms[3].terrain == "vacuum"


def test_the_terms_can_be_sent_to_the_file_worker(game):
    assert pickle.loads(pickle.dumps(game.world.terms)) == game.world.terms
