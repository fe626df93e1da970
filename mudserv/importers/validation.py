"""The checks that need the game's rules: do the spells and behaviours that a zone names exist?"""

from collections.abc import Iterator, Sequence
from functools import cache

import mudserv.game
from mudserv.engine.content.checking import Flaw, subject_of
from mudserv.engine.content.references import TABLES, dangling
from mudserv.engine.content.terms import Owner
from mudserv.engine.content.zone import Zone
from mudserv.engine.world.rulebook import Declaration, Rulebook, declared_in
from mudserv.game.behavior import Behavior, behavior_problem
from mudserv.game.magic.book import ExtraSpell, ability_named


def rule_flaws(zone: Zone, plugins: Sequence[Declaration] = ()) -> Iterator[Flaw]:
    rulebook = Rulebook([*_behaviors(), *plugins])
    extras = [each.ability for each in rulebook.all(ExtraSpell)]
    added = {name for each in extras for name in (each.name, *each.aliases)}
    for path, _, name in dangling(zone, {"spell": ()}):
        if ability_named(str(name)) is None and str(name).lower() not in added:
            yield Flaw(path, f"{subject_of(zone, path)}: no spell or skill is called {name!r}")
    for owner in Owner:
        for index, proto in enumerate(getattr(zone, TABLES[owner])):
            for mention in proto.behaviors:
                if problem := behavior_problem(rulebook, mention, owner):
                    yield Flaw(
                        (TABLES[owner], index, "behaviors"), f"{owner} {proto.id}: {problem}"
                    )


@cache
def _behaviors() -> list[Behavior]:
    return Rulebook(declared_in(mudserv.game)).all(Behavior)
