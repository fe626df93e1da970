import re
from pathlib import Path

import pytest

from mudserv import api
from mudserv.app.problem import OperatorError
from mudserv.frontends.telnet import gmcp, msdp, packages
from mudserv.game.display.views import Party, Status, Vitals
from mudserv.testing import TestGame
from tests.support.wire import YARD

POOLS = "stats = { health.default = 20, mana.default = 5, moves.default = 5 }"
AIR = 'remove = ["stats.mana"]\nstats.air = { kind = "pool", default = 9, recovery = 0 }'


def prompt_of(seat):
    return "".join(text for text, _ in seat.prompt.spans)


def sent(seat, kind, package):
    return gmcp.encode(seat.state(kind), [package]).decode("latin-1")


def test_every_gauge_is_a_declared_pool():
    game = TestGame(YARD, rules={"terms": AIR})
    ann, bob = game.join("Ann"), game.join("Bob")
    game.turn(lambda: api.adjust(game.world, ann.player, air=-3))
    bob.do("follow ann")
    shown = ann.do("group bob", "group", "report", "score", "prompt")
    assert "mana" not in shown.lower() and shown.count("6/9") == 2
    assert prompt_of(ann).endswith("mv 6/9 air> ")
    assert '"air":6' in sent(ann, Vitals, packages.vitals)
    assert '"mp"' not in sent(ann, Vitals, packages.vitals)
    assert ann.state(Party).members[0].percents[-1] == ("air", 66)
    assert {"AIR", "AIR_MAX"} <= set(names := msdp.variable_names(game.world))
    assert "MANA" not in names
    ann.do("prompt %{air} of %{AIR} %m")
    assert prompt_of(ann) == "6 of 9 %m "


def test_the_rules_can_write_the_usual_prompt():
    ann = TestGame(YARD, rules={"sheet": 'prompt = "%l %p: "'}).join("Ann")
    assert prompt_of(ann) == "1 standing: "


def test_a_game_without_levels_and_classes_has_neither_their_figures_nor_their_commands():
    rules = {"features": 'without = ["levels", "banks"]', "classes": 'remove = ["*"]'}
    game = TestGame(YARD, rules={**rules, "terms": POOLS})
    ann = game.join("Ann")
    game.turn(api.gain_experience, game.world, ann.player, 10_000)
    assert (ann.player.level, ann.player.experience) == (1, 0)
    assert ann.do("who") == "Ann\n1 player on-line."
    shown = ann.do("score") + sent(ann, Status, packages.status)
    assert not [word for word in ("level", "exper", "class", "bank", "tnl") if word in shown]
    assert "no command" in ann.do("deposit 1")
    assert "Usage" not in ann.do("help levels")


def test_a_feature_takes_its_help_and_its_rule_with_it():
    game = TestGame(YARD, rules={"features": 'without = ["food", "magic"]'})
    ann = game.join("Ann")
    game.wait(3 * 3600)
    assert "hungry" not in ann.read() and "hunger" not in ann.do("help")
    assert "no help" in ann.do("help fireball")


def test_a_plugin_adds_to_the_sheet_wherever_it_is_shown():
    @api.sheet_entry("renown")
    def renown(world, player):
        return len(player.title) or None

    game = TestGame(YARD, extra=[renown, api.name_tag(lambda world, player: "new")])
    ann = game.join("Ann")
    assert "Renown" not in ann.do("score")
    assert "Renown 4" in ann.do("title bold", "score", "prompt %{renown}")
    assert prompt_of(ann) == "4 "
    assert '"renown":4' in sent(ann, Status, packages.status)
    assert "RENOWN" in msdp.variable_names(game.world)
    assert "[new] Ann" in ann.do("who")


def test_a_plugins_fault_costs_only_its_question_or_its_line():
    def broken(*arguments):
        raise KeyError("oops")

    fine = api.question("hat", apply=broken)(lambda world, answers: {"cap": ""})
    game = TestGame(YARD, extra=[fine, api.question("pet")(broken), api.sheet_entry("x")(broken)])
    faults = []
    game.world.turns.on_fault = faults.append
    ann = game.join("Ann")
    assert api.answers_of(ann.player) == {"race": "human", "hat": "cap"}
    assert "experience" in ann.do("score") and ann.state(Status).name == "Ann"
    assert {type(fault) for fault in faults} == {KeyError}


def test_the_manuals_examples_work():
    manual = (Path(__file__).parents[3] / "docs" / "rules.md").read_text()
    text = manual[manual.index("## Creation") : manual.index("## Formulas")]
    plugin = {}
    for source in re.findall(r"```python\n(.*?)```", text, re.S):
        exec(source, plugin)
    rules = dict(re.findall(r"`rules/(\w+).toml`:\n\n```toml\n(.*?)```", text, re.S))
    extra = [plugin[name] for name in ("ask_home", "burden", "wealthy")]
    ann = TestGame(YARD, rules=rules, extra=extra).join("Ann", race="dwarf", upbringing="urchin")
    ann.player.gold, ann.player.load = 20_000, 3
    shown = ann.do("score", "who", "skills", "wimpy")
    for words in ("Pounds carried 3", "[rich] Ann of the mines", "40%", "no command 'wimpy'"):
        assert words in shown
    assert "neutral" not in shown


@pytest.mark.parametrize(
    ("table", "text", "complaint"),
    [
        ("features", '\nwithout = ["magik"]', "features.toml:2: .* did you mean 'magic'"),
        ("features", 'without = ["classes"]', "in classes.toml"),
        ("classes", 'remove = ["*"]', "classes.toml:1: .* health, mana, moves"),
        ("creation", 'order = ["rase"]', "did you mean 'race'"),
        ("races", "[orc]\nskills = { kik = 1 }", "races.toml:2: .* did you mean 'kick'"),
        ("races", "[orc]\nstats = { strenth = 1 }", "did you mean 'strength'"),
    ],
)
def test_a_mistake_is_named(table, text, complaint):
    with pytest.raises(OperatorError, match=complaint):
        TestGame(YARD, rules={table: text})
