"""A start checks the tables only when a game adds to them, so those that ship are checked here."""

import pytest

from mudserv.app.startup.rules import RuleChoice, rule_sets
from mudserv.engine.world.tables import Table, TableCheck


@pytest.mark.parametrize("name", [each.name for each in rule_sets([])])
def test_every_table_decodes_and_passes_every_check(name):
    rules = RuleChoice(name).load()
    for table in rules.rulebook.all(Table):
        assert rules.tables[table] is not None
    checks = rules.rulebook.all(TableCheck)
    assert checks
    assert [each for check in checks for each in check.mistakes(rules.tables, rules.rulebook)] == []
