import json

import pytest

from mudserv.app.startup.rules import RuleChoice
from mudserv.engine.content.catalog import Catalog
from mudserv.engine.content.folder import save_world
from mudserv.engine.text import markup
from mudserv.game.movement.moving import transport
from mudserv.game.sky.calendar import seconds_until
from mudserv.importers import load_world, read_world
from mudserv.importers.counts import count_entries
from mudserv.importers.validation import rule_flaws
from mudserv.testing import TestGame
from tests.support.shared import WORLDS, needs_worlds
from tests.support.tables import CALENDAR

pytestmark = [needs_worlds, pytest.mark.timeout(600)]


@pytest.fixture(scope="module", params=["circle31", "tbamud", "merc", "envy", "rom24"])
def world(request):
    folder = WORLDS / request.param
    return read_world(folder), json.loads((folder / "expected.json").read_text())


def test_counts(world):
    reading, expected = world
    counts = count_entries(reading.runnable())

    assert counts == {name: expected["counts"][name] for name in counts}
    assert reading.format == expected["format"]
    assert reading.source.manifest.start_room == expected["start_room"]
    assert "Katja Nyboe" in reading.source.manifest.credits


def test_spot_facts(world):
    reading, expected = world
    catalog = Catalog(reading.source)

    for fact in expected["rooms"] + expected["hard_rooms"]:
        room = catalog.rooms[fact["vnum"]]
        assert markup.strip(room.name) == fact["name"]
        assert {name: way.to for name, way in room.exits.items()} == fact["exits"]
    for fact in expected["mobs"]:
        mob = catalog.mobs[fact["vnum"]]
        assert (markup.strip(mob.name), mob.level) == (fact["short_description"], fact["level"])
    for fact in expected["objects"]:
        item = catalog.items[fact["vnum"]]
        assert (markup.strip(item.name), item.kind) == (fact["short_description"], fact["type"])


def test_every_spell_and_behavior_exists(world):
    rules = RuleChoice().load()
    for zone in world[0].source.zones:
        assert not list(rule_flaws(zone, rules.rulebook, rules.tables))


def test_it_loads_back_the_same_from_our_own_files(world, tmp_path):
    save_world(world[0].source, tmp_path)

    assert load_world(tmp_path) == world[0].source


def test_a_bot_visits_every_room_and_tries_every_social(world):
    game = TestGame(world[0].source)
    bot, _ = game.join("Bot", role="owner"), game.join("Other")
    bot.player.holy_light = True
    game.turn(game.world.refresh, bot.player)

    for social in world[0].source.manifest.socials:
        bot.do(*(f"{social.name} {aim}" for aim in ("", "other", "bot", "nobody")))
    seen = 0
    for room in game.world.rooms.values():
        game.turn(transport, game.world, bot.player, room)
        seen += markup.strip(room.proto.name) in bot.read() + bot.do("wake", "look", "exits")
        if room.id % 20 == 0:
            game.wait(2)

    # Scripts send a visitor straight out of a few rooms.
    assert seen > 0.98 * len(game.world.rooms)


def test_the_mayor_walks_his_round(world):
    game = TestGame(world[0].source)
    game.join("Bot", role="owner")
    (mayor,) = [
        mob
        for copies in game.world.mobs_of.values()
        for mob in copies
        if "mayor" in mob.proto.behaviors
    ]
    home, gate = mayor.room, game.world.rooms[3041]
    states = []
    for hour in (CALENDAR.dusk, CALENDAR.dawn):
        game.wait(seconds_until(game.world, hour))
        for _ in range(200):
            game.wait(1)
            if mayor.room is gate:
                state = gate.exits["east"].door.state
        states.append(state)
        assert (mayor.room, mayor.position) == (home, mayor.proto.position)

    assert states[0] != "open" and states[1] == "open"
