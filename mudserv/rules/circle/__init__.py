"""CircleMUD 3.1's rules, and tbaMUD's, which differ only in their tables. See `docs/circle.md`."""

from typing import Final

from zope.interface import implementer

from mudserv.engine.content.bundled import BUNDLED_RULES
from mudserv.engine.world.rulebook import declared_in
from mudserv.game.ruleset import IRuleSet, RuleSet
from mudserv.rules.circle import effects, sheet, specials
from mudserv.rules.circle.fights import Fights
from mudserv.rules.circle.progress import Progress, learn_from_harm, pay_for_flight
from mudserv.rules.circle.tables import figures
from mudserv.rules.circle.trade import Trade


@implementer(IRuleSet)
class Circle(Fights, Progress, Trade):
    """What it does not override, such as the price of a pet, is as in `Standard`."""


_DECLARATIONS: Final = (
    figures,
    learn_from_harm,
    pay_for_flight,
    *declared_in(effects, sheet, specials),
)

CIRCLE: Final = RuleSet(
    "circle",
    Circle,
    (BUNDLED_RULES / "circle",),
    _DECLARATIONS,
    summary="as in CircleMUD 3.1",
    dialects=("circle", "circle-olc", "diku"),
)
TBAMUD: Final = RuleSet(
    "tbamud",
    Circle,
    (*CIRCLE.tables, BUNDLED_RULES / "tbamud"),
    _DECLARATIONS,
    summary="circle, with tbaMUD's differences",
    dialects=("tbamud",),
)
