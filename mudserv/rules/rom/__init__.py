"""The rules of ROM 2.4b6, which `docs/rom.md` describes. Their tables are in `data/rules/rom/`."""

from typing import Final

from zope.interface import implementer

from mudserv.engine.content.bundled import BUNDLED_RULES
from mudserv.engine.world.rulebook import declared_in
from mudserv.game.ruleset import IRuleSet, RuleSet
from mudserv.rules.rom import career, commands, effects, figures, mobs, notes, players, prompt
from mudserv.rules.rom.trade import Trade


@implementer(IRuleSet)
class Rom(Trade):
    """Each of its parts builds on the one before, from `characters` to `trade`."""


ROM: Final = RuleSet(
    "rom",
    Rom,
    summary="as ROM 2.4b6 plays",
    dialects=("rom", "rom23", "merc", "envy", "smaug", "afkmud"),
    tables=(BUNDLED_RULES / "rom",),
    declarations=tuple(
        declared_in(figures, career, players, mobs, commands, notes, effects, prompt)
    ),
)
