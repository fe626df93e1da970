"""Effects that hurt, hinder or interfere in a fight."""

from typing import Final

from mudserv.engine.content.terms import (
    Condition,
    DamageType,
    ItemFlag,
    MobFlag,
    Position,
    Slot,
    Stat,
)
from mudserv.engine.world import Affect, Mob, Refused, World, reaction
from mudserv.game.characters import vitals
from mudserv.game.characters.affects import WoreOff, apply_affect
from mudserv.game.characters.attackers import Attackers
from mudserv.game.characters.attributes import Leaning, leaning
from mudserv.game.characters.positions import set_position
from mudserv.game.combat.damage import damage
from mudserv.game.combat.melee import land_blow, weapon_of
from mudserv.game.fights.engagement import can_fight, check_attack, face, join_battle, withdraw
from mudserv.game.items.wearing import wear
from mudserv.game.magic.effect import Amount, Casting, EffectSettings, effect
from mudserv.game.magic.expressions import Expression
from mudserv.game.sky.weather import Weather, weather_of
from mudserv.game.tuning import tuning

_DISARMED: Final = "disarmed"
_DISARMED_SECONDS: Final = 20


class Harm(Amount, frozen=True, kw_only=True):
    type: DamageType
    noun: str = ""
    """What strikes, if not the ability's own name."""
    only: Leaning | None = None
    only_undead: bool = False
    storm_bonus: float = 0
    """Needs the open sky, and does this part more in rain or storm."""
    drains: float = 0
    """The part of the harm that heals the caster."""
    if_saved: Expression = "amount / 2"
    """What a spell does to one whose saving throw succeeds."""

    def expressions(self) -> list[Expression | None]:
        return [*super().expressions(), self.if_saved]


@effect("damage", Harm)
def harm(casting: Casting, settings: Harm) -> bool:
    world, caster, victim = casting.world, casting.caster, casting.subject
    undead = isinstance(victim, Mob) and MobFlag.UNDEAD in victim.proto.flags
    if settings.only not in (None, leaning(victim)) or (settings.only_undead and not undead):
        return False
    amount = settings.roll(casting)
    if settings.storm_bonus:
        if not caster.room.outdoors:
            raise Refused("That needs the open sky.")
        if weather_of(world) in (Weather.RAIN, Weather.STORM):
            amount *= 1 + settings.storm_bonus
    if isinstance(caster, Mob):
        amount *= tuning(world).mobs.spell_power
    if not casting.ability.is_skill and casting.resisted():
        casting.outcome.amount = amount
        amount = casting.value(settings.if_saved)
    noun = settings.noun or casting.ability.name
    dealt = damage(world, victim, amount, settings.type, caster, noun)
    if settings.drains and victim is not caster and caster.present:
        vitals.adjust(world, caster, health=round(dealt * settings.drains))
    return True


class Blow(EffectSettings, frozen=True, kw_only=True):
    times: float = 1
    per_level: float = 0
    noun: str = ""
    favors: DamageType | None = None
    """Weapons of any other type do a quarter less."""


@effect("blow", Blow)
def blow(casting: Casting, settings: Blow) -> bool:
    """A weapon's blow that cannot miss."""
    caster, weapon = casting.caster, weapon_of(casting.caster)
    times = settings.times + settings.per_level * casting.level
    if settings.favors and not (weapon and weapon.damage_type == settings.favors):
        times *= 0.75
    if isinstance(caster, Mob):
        times = max(1, times * tuning(casting.world).mobs.spell_power)
    land_blow(casting.world, caster, casting.subject, times, settings.noun or casting.ability.name)
    return True


@effect("knockdown", EffectSettings)
def knockdown(casting: Casting, settings: EffectSettings) -> bool:
    """They are easier to hit until they rise, which takes their next round."""
    victim = casting.subject
    steady = isinstance(victim, Mob) and MobFlag.NO_BASH in victim.proto.flags
    if steady or victim.position != Position.STANDING or Condition.FLYING in victim.conditions:
        return False
    set_position(casting.world, victim, Position.SITTING)
    vitals.lag(casting.world, victim, 1)
    return True


@effect("disarm", EffectSettings)
def disarm(casting: Casting, settings: EffectSettings) -> bool:
    """The weapon goes to its owner's inventory, where nobody else can snatch it.

    A mob's damage does not come from its weapon, so it is hindered until it takes it up again.
    """
    victim = casting.subject
    weapon = victim.wearing(Slot.WIELD)
    if weapon is None or ItemFlag.NO_REMOVE in weapon.proto.flags:
        return False
    casting.world.move(weapon, victim)
    vitals.adjust(casting.world, victim)
    if isinstance(victim, Mob):
        hindrance = {Stat.HITROLL: -10, Stat.DAMROLL: -1 - victim.level // 4}
        disarmed = Affect(name=_DISARMED, modifiers=hindrance)
        apply_affect(casting.world, victim, disarmed, _DISARMED_SECONDS)
    return True


@reaction(WoreOff)
def rearm(world: World, wore_off: WoreOff) -> None:
    mob = wore_off.actor
    if wore_off.affect.name == _DISARMED and mob.present and mob.wearing(Slot.WIELD) is None:
        weapon = next((item for item in reversed(mob.items) if item.proto.weapon), None)
        if weapon is not None:
            wear(world, mob, weapon)


@effect("rescue", EffectSettings)
def rescue(casting: Casting, settings: EffectSettings) -> bool:
    world, rescuer, friend = casting.world, casting.caster, casting.subject
    attackers = world.part(Attackers).of(friend)
    foes = [each for each in attackers if can_fight(world, rescuer, each)]
    if friend is rescuer or not foes:
        raise Refused("{friend} needs no rescue by you.", friend=friend)
    for foe in foes:
        check_attack(world, rescuer, foe)
        join_battle(world, rescuer, foe)
        face(world, foe, rescuer)
    return True


@effect("pacify", EffectSettings)
def pacify(casting: Casting, settings: EffectSettings) -> bool:
    withdraw(casting.world, casting.subject)
    return True
