"""Harm of every kind: how it is told, and when it kills."""

from typing import Final

from mudserv.engine.content.terms import DamageType, Stat
from mudserv.engine.content.zone import Wording
from mudserv.engine.world import Character, Refused, World, act
from mudserv.game.characters import vitals
from mudserv.game.combat.wounds import fatal_health, wound
from mudserv.game.fights.engagement import start_fight, wake_to_fight
from mudserv.game.fights.events import Damaged
from mudserv.game.fights.messages import tell_in_worlds_words
from mudserv.game.ruleset import formulas
from mudserv.game.scales import reading

_LANDS: Final = Wording(
    actor="Your {noun} {verb} {target}. <dim>({amount})</>",
    target="<harm>{actor}'s {noun} {verb} you.</> <dim>({amount})</>",
    others="{actor}'s {noun} {verb} {target}.",
)
_BACKFIRES: Final = Wording(
    actor="<harm>The {noun} {verb} you.</> <dim>({amount})</>", others="The {noun} {verb} {actor}."
)
# By the percent of the victim's full health that it takes.
_VERBS: Final = (
    (60, "devastates"),
    (35, "savages"),
    (20, "staggers"),
    (10, "wounds"),
    (4, "hurts"),
    (0, "grazes"),
)
_LOW_PERCENT: Final = 25


def damage(
    world: World,
    victim: Character,
    amount: float,
    damage_type: DamageType = DamageType.BASH,
    attacker: Character | None = None,
    noun: str = "",
) -> int:
    """Hurt, and perhaps kill. Returns the health lost.

    An `attacker` must be allowed to attack, and starts a fight. With a `noun` such as "slash",
    the blow is told.
    """
    if attacker is not None and attacker is not victim:
        start_fight(world, attacker, victim)
    taken = formulas(world).damage_taken(victim, amount, damage_type, attacker)
    wake_to_fight(world, victim)
    harm = Damaged(victim, taken, damage_type, attacker)
    try:
        world.propose(harm)
    except Refused:
        return 0
    if not victim.present:
        return 0
    left = victim.health - harm.amount
    fatal = harm.amount > 0 and left <= fatal_health(world, victim)
    if noun and not tell_in_worlds_words(
        world, attacker or victim, victim, noun, max(0, harm.amount), fatal=fatal
    ):
        _tell(harm, noun)
    if harm.amount <= 0:
        return 0
    world.emit(harm)
    if left <= 0:
        wound(world, victim, harm.amount, attacker)
    else:
        _hurt(world, victim, harm.amount)
    return harm.amount


def _hurt(world: World, victim: Character, amount: int) -> None:
    before = vitals.percent_health(victim)
    vitals.adjust(world, victim, health=-amount)
    if victim.opponent and vitals.percent_health(victim) < _LOW_PERCENT <= before:
        victim.tell("<warning>You cannot take much more of this.</> You could <command>flee</>.")


def _tell(harm: Damaged, noun: str) -> None:
    victim = harm.target
    percent = 100 * harm.amount // max(1, victim.stat(Stat.HEALTH))
    verb = reading(_VERBS, percent) if harm.amount > 0 else "does nothing to"
    attacker = harm.attacker or victim
    wording = _BACKFIRES if attacker is victim else _LANDS
    act(wording, attacker, victim, noun=noun, verb=verb, amount=harm.amount)
