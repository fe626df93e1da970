"""Weapon against armor."""

from typing import Final

from mudserv.engine.content import dice
from mudserv.engine.content.prototypes import Weapon
from mudserv.engine.content.terms import Condition, DamageType, Position, Slot, Stat
from mudserv.engine.content.zone import Wording
from mudserv.engine.world import Character, Mob, World, act
from mudserv.game.characters.attributes import bonus
from mudserv.game.characters.skills import check, exercise, proficiency
from mudserv.game.combat.damage import damage, resistance
from mudserv.game.fights.engagement import can_fight
from mudserv.game.odds import chance
from mudserv.game.tuning import tuning

_MISSES: Final = Wording(
    actor="Your {noun} misses {target}.",
    target="{actor}'s {noun} misses you.",
    others="{actor}'s {noun} misses {target}.",
)
# Each defense, where a player must wear something for it, and its verb in both persons.
_DEFENSES: Final = tuple(
    (
        skill,
        slot,
        Wording(
            actor=f"{{target}} {does} your {{noun}}.",
            target=f"You {do} {{actor}}'s {{noun}}.",
            others=f"{{target}} {does} {{actor}}'s {{noun}}.",
        ),
    )
    for skill, slot, do, does in (
        ("parry", Slot.WIELD, "parry", "parries"),
        ("shield block", Slot.SHIELD, "block", "blocks"),
        ("dodge", None, "dodge", "dodges"),
    )
)
_DEFENSE_SHARE: Final = 1 / 6
"""Of the skill, as the chance to turn a blow."""
_EXTRA_ATTACKS: Final = {"second attack": 0.7, "third attack": 0.5}
_BIG_EDGE: Final = 15
"""Percent to hit, for a foe who is down or an attacker who cannot see."""


def weapon_of(character: Character) -> Weapon | None:
    wielded = character.wearing(Slot.WIELD)
    return wielded.proto.weapon if wielded else None


def armor_of(character: Character) -> int:
    return character.stat(Stat.ARMOR) + 4 * bonus(character, Stat.DEXTERITY)


def hitroll_of(character: Character) -> int:
    return character.stat(Stat.HITROLL) + bonus(character, Stat.DEXTERITY)


def damroll_of(character: Character) -> int:
    return character.stat(Stat.DAMROLL) + bonus(character, Stat.STRENGTH)


def hit_percent(attacker: Character, victim: Character) -> float:
    rules = tuning().fighting
    percent = rules.hit_percent + rules.hit_percent_per_level * (attacker.level - victim.level)
    percent += hitroll_of(attacker) - armor_of(victim) / rules.armor_per_percent
    percent = max(rules.least_hit_percent, min(rules.most_hit_percent, percent))
    if victim.position != Position.STANDING:
        percent += _BIG_EDGE
    return percent if attacker.can_see(victim) else percent - _BIG_EDGE


def volley(world: World, attacker: Character, victim: Character) -> None:
    """A round's blows, against their opponent."""
    for blow in range(_blows(world, attacker)):
        if blow and not (attacker.opponent is victim and can_fight(world, attacker, victim)):
            return
        _strike(world, attacker, victim)


def _blows(world: World, attacker: Character) -> int:
    blows = attacker.proto.attacks if isinstance(attacker, Mob) else 1.0
    for skill, share in _EXTRA_ATTACKS.items():
        if known := proficiency(attacker, skill):
            blows += share * known / 100
            exercise(world, attacker, skill, known)
    if Condition.HASTE in attacker.conditions:
        blows += 0.5
    if Condition.SLOW in attacker.conditions:
        blows *= 0.6
    return int(blows) + chance(world, 100 * (blows % 1))


def _strike(world: World, attacker: Character, victim: Character) -> None:
    """One blow, which may miss or be turned."""
    hits = chance(world, hit_percent(attacker, victim))
    if failure := _defense(world, victim) if hits else _MISSES:
        noun, _ = _manner(attacker, weapon_of(attacker))
        act(failure, attacker, victim, noun=noun)
    else:
        land_blow(world, attacker, victim)


def land_blow(
    world: World, attacker: Character, victim: Character, times: float = 1, noun: str = ""
) -> None:
    weapon = weapon_of(attacker)
    amount = max(1, _force(world, attacker, weapon) + damroll_of(attacker)) * times
    if check(world, attacker, "enhanced damage"):
        amount *= 1.25
    for brand in weapon.brands if weapon else ():
        amount += (1 + attacker.level / 6) * (1 - resistance(victim, brand) / 100)
    usual_noun, damage_type = _manner(attacker, weapon)
    damage(world, victim, amount, damage_type, attacker, noun or usual_noun)


def _force(world: World, attacker: Character, weapon: Weapon | None) -> float:
    """A mob's own figure stands whatever it wields, as its builder balanced it so."""
    if not isinstance(attacker, Mob):
        return dice.roll(weapon.damage if weapon else tuning().fighting.bare_hands, world.rng)
    if attacker.proto.damage is not None:
        return dice.roll(attacker.proto.damage, world.rng)
    return tuning().mobs.damage.at(attacker.level) * world.rng.uniform(0.6, 1.4)


def _manner(attacker: Character, weapon: Weapon | None) -> tuple[str, DamageType]:
    """What the blow is called, and the harm that it does."""
    means = weapon or (attacker.proto if isinstance(attacker, Mob) else None)
    if means is None:
        return "punch", DamageType.BASH
    return "blow" if means.attack == "hit" else means.attack, means.damage_type


def _defense(world: World, victim: Character) -> Wording | None:
    if victim.position != Position.STANDING:
        return None
    for skill, slot, wording in _DEFENSES:
        known = proficiency(victim, skill)
        equipped = known and (slot is None or isinstance(victim, Mob) or victim.wearing(slot))
        if equipped and chance(world, known * _DEFENSE_SHARE + bonus(victim, Stat.DEXTERITY)):
            exercise(world, victim, skill, known)
            return wording
    return None
