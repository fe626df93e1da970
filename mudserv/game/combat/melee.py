"""Trading blows."""

from typing import Final

from mudserv.engine.content.prototypes import MobProto, Weapon
from mudserv.engine.content.terms import DamageType, MobFlag, Slot
from mudserv.engine.content.zone import Wording
from mudserv.engine.world import Character, Mob, World, act
from mudserv.game.characters.attackers import Attackers
from mudserv.game.combat.damage import damage
from mudserv.game.fights.engagement import can_fight, wake_to_fight
from mudserv.game.fights.messages import tell_in_worlds_words
from mudserv.game.ruleset import formulas
from mudserv.game.tuning import tuning

_MISSES: Final = Wording(
    actor="Your {noun} misses {target}.",
    target="{actor}'s {noun} misses you.",
    others="{actor}'s {noun} misses {target}.",
)
# Each defense, with its verb in both persons.
_DEFENSES: Final = {
    skill: Wording(
        actor=f"{{target}} {does} your {{noun}}.",
        target=f"You {do} {{actor}}'s {{noun}}.",
        others=f"{{target}} {does} {{actor}}'s {{noun}}.",
    )
    for skill, do, does in (
        ("parry", "parry", "parries"),
        ("shield block", "block", "blocks"),
        ("dodge", "dodge", "dodges"),
    )
}


def weapon_of(character: Character) -> Weapon | None:
    wielded = character.wearing(Slot.WIELD)
    return wielded.proto.weapon if wielded else None


def volley(world: World, attacker: Character, victim: Character) -> None:
    """A round's blows, against their opponent."""
    if isinstance(attacker, Mob) and MobFlag.AREA_ATTACK in attacker.proto.flags:
        for other in world.part(Attackers).of(attacker):
            if other is not victim and attacker.present and can_fight(world, attacker, other):
                strike(world, attacker, other)
    for blow in range(formulas(world).attacks(attacker)):
        if blow and not (attacker.opponent is victim and can_fight(world, attacker, victim)):
            return
        strike(world, attacker, victim)


def strike(world: World, attacker: Character, victim: Character) -> None:
    """One blow, which may miss or be turned."""
    rules = formulas(world)
    if not rules.hits(attacker, victim):
        failure = _MISSES
    elif defense := rules.defense(attacker, victim):
        failure = _DEFENSES[defense]
    else:
        land_blow(world, attacker, victim)
        return
    wake_to_fight(world, victim)
    noun, _ = manner_of(world, attacker)
    if failure is not _MISSES or not tell_in_worlds_words(world, attacker, victim, noun):
        act(failure, attacker, victim, noun=noun)
    rules.after_blow(attacker, victim, 0)


def land_blow(
    world: World, attacker: Character, victim: Character, times: float = 1, noun: str = ""
) -> None:
    amount = formulas(world).blow_damage(attacker, victim, times)
    usual_noun, damage_type = manner_of(world, attacker)
    dealt = damage(world, victim, amount, damage_type, attacker, noun or usual_noun)
    formulas(world).after_blow(attacker, victim, dealt)


def manner_of(world: World, attacker: Character) -> tuple[str, DamageType]:
    """What the blow is called, and the harm that it does."""
    means = weapon_of(attacker) or (attacker.proto if isinstance(attacker, Mob) else None)
    attack = means.attack if means else tuning(world).fighting.bare_attack
    if attack == "hit" and isinstance(means, MobProto):
        plain = tuning(world).fighting.plain_attacks
        if plain and means.damage_type == DamageType.BASH:
            return list(plain.items())[attacker.id % len(plain)]
    return "blow" if attack == "hit" else attack, means.damage_type if means else DamageType.BASH
