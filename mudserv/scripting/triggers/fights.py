"""Blows, spells and death."""

from typing import Any

from mudserv.engine.content.terms import TriggerType
from mudserv.engine.world import Item, Mob, Refused, World, reaction, veto
from mudserv.game.characters import vitals
from mudserv.game.fights.events import Attacked, Damaged, Dying, FightRound
from mudserv.game.magic.events import Cast
from mudserv.scripting.firing import fire, fire_first, heed
from mudserv.scripting.nearby import triggers_of
from mudserv.scripting.run import Meter


@reaction(Attacked)
def attacked(world: World, attack: Attacked) -> None:
    if isinstance(attack.target, Mob):
        fire(world, attack.target, TriggerType.ATTACKED, actor=attack.actor)


@reaction(FightRound)
def fight(world: World, part: FightRound) -> None:
    mob = part.actor
    if not isinstance(mob, Mob) or not triggers_of(world, mob):
        return
    if mob.opponent is not None:
        fire(world, mob, TriggerType.FIGHT, actor=mob.opponent)
    if mob.opponent is not None:
        left = vitals.percent_health(mob)
        triggers = triggers_of(world, mob, TriggerType.HIT_PERCENT)
        fire_first(world, mob, triggers, lambda each: left <= each.number, actor=mob.opponent)


@veto(Damaged)
def damaged(world: World, harm: Damaged) -> None:
    """What the script returns is the harm done."""
    mob = harm.target
    if isinstance(mob, Mob) and (triggers := triggers_of(world, mob, TriggerType.DAMAGE)):
        given: dict[str, Any] = {
            "actor": harm.attacker,
            "victim": mob,
            "damage": harm.amount,
            "attacktype": str(harm.damage_type),
        }
        amount = fire_first(world, mob, triggers, result=harm.amount, **given)
        if amount is not None:
            if amount < 0:
                raise Refused
            harm.amount = amount


@veto(Dying)
def death(world: World, dying: Dying) -> None:
    mob = dying.victim
    if isinstance(mob, Mob):
        meter = world.part(Meter)
        meter.dying.add(mob)
        try:
            heed(fire(world, mob, TriggerType.DEATH, actor=dying.killer))
        finally:
            meter.dying.discard(mob)  # Its script may have healed it and killed it again.


@veto(Cast)
def cast(world: World, casting: Cast) -> None:
    target = casting.target
    given: dict[str, Any] = {
        "actor": casting.actor,
        "spell": casting.spell,
        "spellname": casting.spell,
        "object" if isinstance(target, Item) else "victim": target,
    }
    heed(fire(world, casting.actor.room, TriggerType.CAST, **given))
    if isinstance(target, Mob | Item):
        heed(fire(world, target, TriggerType.CAST, **given))
