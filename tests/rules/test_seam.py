import re
from pathlib import Path

import pytest

from mudserv import api
from mudserv.app.problem import OperatorError
from mudserv.engine.content.fields import Record
from tests.support.yard import Yard

MANUAL = (Path(__file__).parents[2] / "docs" / "rules.md").read_text()


def from_the_manual():
    names = {}
    exec("".join(re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)), names)
    return names


def punch(game):
    ann = game.hero()
    game.beast(health="100")
    return ann.do("kill rat")


def test_a_plugin_replaces_a_formula_in_its_own_game_alone():
    changed, plain = Yard(extra=[from_the_manual()["night_fighters"]]), Yard()
    changed.world.sky.night = plain.world.sky.night = True
    assert punch(changed).endswith("(8)")
    assert punch(plain).endswith("(4)")


def test_replacements_stack_and_reach_the_rule_sets_own_calls():
    quarter = [
        api.formula("resistance")(lambda world, original, *given: original(*given) + 25)
        for _ in range(2)
    ]
    assert punch(Yard(extra=quarter)).endswith("(2)")


def test_a_formula_must_exist():
    with pytest.raises(ValueError, match=r"no formula 'hit'.*hits"):
        api.formula("hit")


@pytest.mark.parametrize(("rule_set", "loses"), [("gentle", False), ("standard", True)])
def test_a_plugins_rule_set_counts_only_when_it_is_chosen(rule_set, loses):
    game = Yard(extra=[from_the_manual()["GENTLE"]], rule_set=rule_set)
    ann = game.hero(level=10)
    ann.player.experience += 100
    game.turn(api.kill, game.world, ann.player)
    assert ("You have lost" in ann.read()) == loses


def test_an_unknown_rule_set_is_refused():
    with pytest.raises(OperatorError, match="no rule set 'standrad': did you mean 'standard'"):
        Yard(rule_set="standrad")


class Omens(Record, frozen=True):
    good: str = ""
    bad: str = ""


def test_a_rule_set_brings_its_own_tables_and_commands_under_the_homes(tmp_path):
    omens = api.Table("omens", Omens)

    @api.command("augur")
    def augur(turn):
        """Read the signs."""
        turn.reply("{good}, {bad}", good=omens(turn.world).good, bad=omens(turn.world).bad)

    (tmp_path / "omens.toml").write_text('good = "Doves"\nbad = "crows"')
    (tmp_path / "combat.toml").write_text('fighting.bare_hands = "10"')
    extra = [api.RuleSet("pagan", api.Standard, (tmp_path,), (omens, augur))]
    game = Yard(extra=extra, rule_set="pagan", rules={"omens": 'bad = "owls"'})
    assert game.hero("Bob").do("augur") == "Doves, owls"
    assert punch(game).endswith("(12)")
    assert "Doves" not in Yard(extra=extra).hero().do("augur")
