"""The checks that need the game's rules: do the spells and behaviours that a zone names exist?"""

from collections.abc import Iterator

from mudserv.engine.content.checking import Flaw, subject_of
from mudserv.engine.content.references import TABLES, dangling
from mudserv.engine.content.terms import Owner
from mudserv.engine.content.zone import Zone
from mudserv.engine.world.rulebook import Rulebook
from mudserv.engine.world.tables import Tables
from mudserv.game.behavior import behavior_problem
from mudserv.game.magic.book import ExtraSpell, abilities_in


def rule_flaws(zone: Zone, rulebook: Rulebook, tables: Tables) -> Iterator[Flaw]:
    abilities = abilities_in(tables, rulebook.all(ExtraSpell)).values()
    known = {name for each in abilities for name in (each.name, *each.aliases)}
    for path, _, name in dangling(zone, {"spell": ()}):
        if str(name).lower() not in known:
            yield Flaw(path, f"{subject_of(zone, path)}: no spell or skill is called {name!r}")
    for owner in Owner:
        for index, proto in enumerate(getattr(zone, TABLES[owner])):
            for mention in proto.behaviors:
                if problem := behavior_problem(rulebook, mention, owner):
                    yield Flaw(
                        (TABLES[owner], index, "behaviors"), f"{owner} {proto.id}: {problem}"
                    )
