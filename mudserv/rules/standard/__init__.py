"""mudserv's own rules, which `docs/combat.md` describes. Their figures are in `data/rules/`."""

from typing import Final

from zope.interface import implementer

from mudserv.game.ruleset import IRuleSet, RuleSet
from mudserv.rules.standard.fights import Fights
from mudserv.rules.standard.progress import Progress
from mudserv.rules.standard.trade import Trade


@implementer(IRuleSet)
class Standard(Fights, Progress, Trade):
    """Another rule set can subclass this, and override the formulas in which it differs."""


STANDARD: Final = RuleSet("standard", Standard)
