"""A plugin that goes wrong costs only the part that did."""

from pathlib import Path
from typing import ClassVar

import msgspec
import pytest

from harness.browser import Socket
from harness.server import Server
from mudserv import api
from mudserv.app.startup.plugins import PluginProblem, admit
from mudserv.app.startup.rules import RuleChoice
from mudserv.engine.content.zone import Zone
from mudserv.importers.validation import rule_flaws
from mudserv.testing import TestGame
from tests.support.mill import write_mill
from tests.support.plugins import Listed, verb

YARD = """
id = 1
name = "Yard"
rooms = [{ id = 1, name = "Yard", terrain = "inside" }]
mobs = [{ id = 1, name = "a hen", keywords = "hen", behaviors = ["broken", "cluck"] }]
"""


def fail(*_):
    """Raises."""
    raise ZeroDivisionError


def tolerant(*plugins):
    """A game that goes on, as a server does, and the list of what went wrong in it."""
    problems = []
    game = TestGame(YARD, extra=admit(plugins, problems.append))
    game.world.turns.on_fault = problems.append
    return game, problems


def nearby(turn, typed):
    return typed


def pet(turn, whom):
    """Takes one argument, which has no default."""


async def linger(turn):
    """Would never run."""


UNFIT = {
    "cannot be async": api.command("linger")(linger),
    "['wimpy'] and its aliases must be": api.remove_verbs(["wimpy"])[0],
    "accept (turn, beast) (test_isolation.py, line": api.command("pet <beast:nearby>")(pet),
    "'pet' must accept (turn) ": api.command("pet [<whom:nearby>]")(pet),
    "'score' must accept (turn, original)": api.command("score", replaces=True)(lambda turn: 0),
    "lower-case words": verb("Shout"),
    "unknown resolver": verb("pet <whom:beast>"),
    "the resolver 'nearby' is taken": api.resolver()(nearby),
    "the timer 'recovery' is taken": api.timer("recovery")(fail),
    "the setting 'telnet' is taken": api.service("telnet")(fail),
    "no slot {who}": api.channel("radio", about="", theirs="{who}: {text}"),
    "unknown effect": api.spell("fizz", help="", aim="foe", effects=[{"effect": "fizz"}]),
    "no class 'bard'": api.spell("hum", help="", aim="self", learned_by={"bard": 1}),
    "two opcodes are named 'line'": api.server_opcode("line", int)(fail),
    "two opcodes are named 'login'": api.client_opcode("login")(fail),
    "intermud command 1000": api.intermud_command(1000)(fail),
    "a file": api.BrowserModule("lost", Path(__file__).with_name("lost.js")),
    "not a kind of event": api.reaction("Said")(fail),
    "not a declaration": fail,
}


@pytest.mark.parametrize("reason", UNFIT)
def test_what_is_unfit_is_left_out_and_the_rest_works(reason):
    game, problems = tolerant(Listed(UNFIT[reason], verb("hello")))
    assert [reason in str(each) for each in problems] == [True]
    ada = game.join("Ada", role="admin")
    assert ada.do("hello") == "The plugin answers."
    assert "Yard" in ada.do("look") and reason in ada.do("plugins")


def test_one_alias_needs_no_tuple():
    game, _ = tolerant(Listed(verb("knock", aliases="kn")))
    assert game.join("Ada").do("kn") == "The plugin answers."


def test_its_authors_tests_fail_for_it():
    with pytest.raises(PluginProblem, match="lower-case"):
        TestGame(YARD, plugins=[Listed(verb("Look"))])


def test_a_plugin_that_cannot_load_leaves_the_others(tmp_path, monkeypatch):
    (tmp_path / "quitter.py").write_text("raise SystemExit(3)")
    monkeypatch.syspath_prepend(tmp_path)
    nameless = Listed()
    del nameless.name
    game, problems = tolerant(
        *(api.Plugin("absent", "no_such_module"), api.Plugin("quitter", "quitter"), nameless),
        *(Listed(verb("hello"), name="b"), Listed(verb("hello"), name="a")),
    )
    causes = {type(each.__cause__).__name__ for each in problems}
    assert causes == {"ModuleNotFoundError", "SystemExit", "BrokenImplementation", "ValueError"}
    assert "A: hello" in game.join("Ann").do("commands")


def test_a_verb_takes_no_prefix_but_may_replace_a_social():
    ann = TestGame(YARD, plugins=[Listed(verb("inveigle"), verb("smile"))]).join("Ann")
    assert "carrying" in ann.do("inve")
    assert ann.do("invei") == ann.do("smile") == "The plugin answers."


def test_a_hook_that_raises_costs_only_itself():
    cluck = api.behavior("cluck")(lambda world, mob: api.echo(mob.room, "Cluck."))
    game, faults = tolerant(
        Listed(
            *(api.command("crash")(fail), api.veto(api.Said)(fail), api.reaction(api.Said)(fail)),
            *(api.behavior("broken")(fail), cluck),
        )
    )
    ann = game.join("Ann")
    assert "went wrong" in ann.do("crash")
    assert ann.do("say hi") == 'You say, "hi"'
    assert len(faults) == 3
    game.mob(1, 1)
    game.wait(30)
    assert "Cluck." in ann.read() and len(faults) > 3


def test_a_spell_effect_that_raises_costs_only_that_casting():
    fizzle = api.spell("fizzle", help="", aim="self", effects=[{"effect": "fizzle"}])
    game, faults = tolerant(Listed(api.effect("fizzle", api.EffectSettings)(fail), fizzle))
    ann = game.join("Ann", "mage")
    game.turn(api.set_proficiency, game.world, ann.player, "fizzle", 100)
    while not faults:  # Even a master's spell may miscarry.
        answer = ann.do("cast fizzle")
        game.wait(10)
    assert "went wrong" in answer and isinstance(faults[0], ZeroDivisionError)
    assert "Yard" in ann.do("look")


def test_a_spell_joins_the_classes_that_it_names():
    hum = api.spell("hum", help="", aim="self", learned_by={"mage": 2, "cleric": 1})
    game = TestGame(YARD, plugins=[Listed(hum)])
    ann, bob = game.join("Ann", "mage"), game.join("Bob", "cleric")
    assert "hum" in bob.do("spells") and "hum" not in ann.do("spells")
    assert "mage at level 2" in ann.do("help hum")
    game.turn(api.gain_experience, game.world, ann.player, 300)
    assert "You have learned hum." in ann.read() and "hum" in ann.do("spells")


def test_stored_data_cannot_take_one_of_the_games_keys():
    with pytest.raises(TypeError, match="dot"):

        class Mail(api.Facet):
            key: ClassVar[str] = "mail"


def test_a_world_may_name_a_plugins_behaviors_and_spells():
    potion = """items = [{ id = 1, name = "a", keywords = "a", magic.spells = ["fizz"] }]"""
    zone = msgspec.toml.decode(YARD + potion, type=Zone)
    declared = [api.behavior("broken")(fail), api.behavior("cluck")(fail)]
    rules = RuleChoice().load()
    assert len(list(rule_flaws(zone, rules.rulebook, rules.tables))) == 3
    rules = RuleChoice().load([*declared, api.spell("Fizz", help="", aim="self")])
    assert not list(rule_flaws(zone, rules.rulebook, rules.tables))


def test_a_reaction_to_the_start_that_raises_does_not_stop_a_restart(tmp_path):
    dropins = tmp_path / "site" / "twisted" / "plugins"
    dropins.mkdir(parents=True)
    (dropins / "rash.py").write_text("from mudserv.api import *\nit = Plugin('rash', 'rash')")
    hook = "from mudserv.api import *\nit = reaction(Started)(lambda *_: 1 / 0)"
    (tmp_path / "site" / "rash.py").write_text(hook)
    server = Server(tmp_path / "home", "--world", write_mill(tmp_path / "mill"))
    server.environment["PYTHONPATH"] = str(tmp_path / "site")
    try:
        assert "Restarted" in server.start().mudserv("restart")
        assert server.stop() == 0
    finally:
        server.kill()
    assert "ZeroDivisionError" in server.log


WRECK = '''
from mudserv import api

def fail(*_):
    raise ZeroDivisionError

@api.command("Look")
def look(turn):
    """Cannot be typed."""

@api.command("burst")
def burst(turn):
    """Sends what cannot be written."""
    turn.actor.send(api.sentence("Before."), api.Data(1j), api.sentence("After."))

HOOKS = (
    api.reaction(api.Started)(fail),
    api.reaction(api.CharacterRemoved)(fail),
    api.server_opcode("wreck", complex, view=api.view(api.topics.ROOM)(fail))(fail),
    api.gmcp_out("Wreck.Out", complex)(fail),
    api.gmcp_in("Wreck.In", int)(fail),
    api.client_opcode("wreckIn")(fail),
)
'''


def test_a_real_server_plays_on_through_all_of_it(tmp_path):
    dropins = tmp_path / "site" / "twisted" / "plugins"
    dropins.mkdir(parents=True)
    (dropins / "unreadable.py").write_text("this will not parse")
    (dropins / "wreck.py").write_text("from mudserv.api import *\nit = Plugin('wreck', 'wreck')")
    (tmp_path / "site" / "wreck.py").write_text(WRECK)
    server = Server(tmp_path / "home", "--world", write_mill(tmp_path / "mill"))
    server.environment["PYTHONPATH"] = str(tmp_path / "site")
    try:
        ann = server.start().create("Ann")
        ann.socket.sendall(b"\xff\xfd\xc9\xff\xfa\xc9Wreck.In 1\xff\xf0")
        assert "Before." in ann.command("burst", "After.")
        with Socket(server.ports["web"]) as bob:
            bob.send(bob.out("watch"))
            bob.create("Bob").send(bob.out("wreckIn"))
            bob.type("burst")
            bob.expect("After.")
        server.mudserv("staff", "ann", "admin")
        ann.command("plugins", "lower-case words")
        ann.close()
        assert server.stop() == 0
    finally:
        server.kill()
    for logged in ("SyntaxError", "lower-case words", "Wreck.Out", "opcode wreck"):
        assert logged in server.log
