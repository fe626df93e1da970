import ast
import runpy

import pytest

from mudserv.engine.dispatch import Dispatcher
from mudserv.frontends.telnet.codes import MSDP, subnegotiation
from mudserv.game.help.manual import manual_for
from mudserv.testing import TestGame, game_in
from tests.support.station import STATION, fantasy_in
from tests.support.wire import YARD, Wire, factory_for, gmcp

OWN = runpy.run_path(str(STATION / "tests" / "test_longwave.py"))
globals().update({name: value for name, value in OWN.items() if name.startswith("test_")})


@pytest.fixture
def game():
    return game_in(STATION)


def all_that_is_typed(game, arguments):
    """Yields the answer to every command, and every entry of help."""
    ann, bob = game.join("Ann"), game.join("Bob")
    bob.do("follow ann")
    ann.do("group bob")
    for command in game.world.part(Dispatcher).verbs(ann.player.rights).commands:
        for argument in () if command.verb == "quit" else arguments:
            yield ann.do(f"{command.verb} {argument}") + str(ann.prompt.spans[:1])
            ann.player.session.end_dialogue()
            ann.player.busy_until = 0
            ann.do("stand")
    for keyword in manual_for(game.world, ann.player.rights).beginning_with(""):
        yield ann.do(f"help {keyword}")


def test_no_command_or_help_has_a_fantasy_word(game):
    assert fantasy_in("\n".join(all_that_is_typed(game, ("", "bob", "coverall", "1")))) == []


def test_the_same_search_finds_them_in_the_standard_game():
    assert any(map(fantasy_in, all_that_is_typed(TestGame(YARD), ("",))))


def test_nor_has_the_story_or_any_text_of_the_world(game):
    hand = OWN["Hand"](game, "stevedore")
    hand.play_to_the_end()
    hand.do("a, a, a, s, list, look till, value wrench")
    zone = (STATION / "world" / "zones" / "longwave.toml").read_text()
    prose = [line for line in zone.splitlines() if not line.startswith(("gold =", "level ="))]
    assert fantasy_in(game.connect().read() + hand.story + "\n".join(prose)) == []


def test_nor_has_gmcp_or_msdp(game):
    wire, bob = Wire(game, factory_for(game)), game.join("Bob")
    heard = wire.send(b"\xff\xfd\xc9\xff\xfd\x45")
    heard += wire.send(gmcp("Core.Supports.Set", ["Char 1", "Room 1", "Group 1"]))
    heard += wire.send(b"create Ann open-sesame\r\n")
    bob.do("follow ann")
    heard += wire.send(b"group bob\r\n")
    heard += wire.send(subnegotiation(MSDP, b"\x01LIST\x02REPORTABLE_VARIABLES"))
    text = heard.decode("latin-1")
    for wanted in ('"oxygen":120', '"credits":0', '"dose":"0 mSv"', '"moxygen"', "OXYGEN_MAX"):
        assert wanted in text
    assert fantasy_in(text) == []


def test_it_is_a_few_lines_that_use_only_the_api():
    sources = [path.read_text() for path in (STATION / "plugins").glob("*.py")]
    assert 0 < sum(len(source.splitlines()) for source in sources) < 300
    imports = {
        ast.unparse(node)
        for source in sources
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    assert {line for line in imports if "mudserv" in line} == {"from mudserv import api"}
