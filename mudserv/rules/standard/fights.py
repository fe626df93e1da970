"""Weapon against armor, and spell against saving throw."""

from typing import Final

from mudserv.engine.content import dice
from mudserv.engine.content.terms import (
    SAVING_THROWS,
    Condition,
    DamageType,
    MobFlag,
    Position,
    Slot,
    Stat,
)
from mudserv.engine.world import Character, Mob
from mudserv.game.characters.attributes import bonus, warded
from mudserv.game.characters.skills import check, exercise
from mudserv.game.combat.melee import weapon_of
from mudserv.game.odds import chance
from mudserv.rules.standard.characters import Characters
from mudserv.rules.standard.skills import Skills

_DEFENSES: Final = {"parry": Slot.WIELD, "shield block": Slot.SHIELD, "dodge": None}
"""Each defense, and where a player must wear something for it."""
_DEFENSE_SHARE: Final = 1 / 6
"""The part of a defense's proficiency that is its chance to turn a blow."""
_EXTRA_ATTACKS: Final = {"second attack": 0.7, "third attack": 0.5}
_BIG_EDGE: Final = 15
"""The percent to hit that is gained on a foe who is down, and lost on one who cannot be seen."""
_COINS_PER_LEVEL: Final = 50
_IMMUNE_BY_FLAG: Final = {
    Condition.BLIND: MobFlag.NO_BLIND,
    Condition.ASLEEP: MobFlag.NO_SLEEP,
    Condition.CHARMED: MobFlag.NO_CHARM,
}
_IMMUNE_BY_RESISTANCE: Final = {
    Condition.POISONED: DamageType.POISON,
    Condition.DISEASED: DamageType.DISEASE,
}


class Fights(Characters, Skills):
    def attacks(self, attacker: Character) -> int:
        blows = attacker.proto.attacks if isinstance(attacker, Mob) else 1.0
        for skill, share in _EXTRA_ATTACKS.items():
            if known := self.proficiency(attacker, skill):
                blows += share * known / 100
                exercise(self.world, attacker, skill)
        if Condition.HASTE in attacker.conditions:
            blows += 0.5
        if Condition.SLOW in attacker.conditions:
            blows *= 0.6
        return int(blows) + chance(self.world, 100 * (blows % 1))

    def strikes_first(self, attacker: Character, victim: Character) -> bool:
        return True

    def hits(self, attacker: Character, victim: Character) -> bool:
        rules, rating = self.tuning.fighting, self.rating
        percent = rules.hit_percent + rules.hit_percent_per_level * (attacker.level - victim.level)
        percent += rating(attacker, Stat.HITROLL)
        percent -= rating(victim, Stat.ARMOR) / rules.armor_per_percent
        percent = max(rules.least_hit_percent, min(rules.most_hit_percent, percent))
        if victim.position != Position.STANDING:
            percent += _BIG_EDGE
        return chance(self.world, percent if attacker.can_see(victim) else percent - _BIG_EDGE)

    def defense(self, attacker: Character, victim: Character) -> str | None:
        if victim.position != Position.STANDING:
            return None
        world = self.world
        for skill, slot in _DEFENSES.items():
            known = self.proficiency(victim, skill)
            equipped = known and (slot is None or isinstance(victim, Mob) or victim.wearing(slot))
            if equipped and chance(world, known * _DEFENSE_SHARE + bonus(victim, Stat.DEXTERITY)):
                exercise(world, victim, skill)
                return skill
        return None

    def blow_damage(self, attacker: Character, victim: Character, times: float) -> float:
        damroll = self.rating(attacker, Stat.DAMROLL)
        amount = max(1, self._force(attacker) + damroll) * times
        if check(self.world, attacker, "enhanced damage"):
            amount *= 1.25
        for brand in weapon.brands if (weapon := weapon_of(attacker)) else ():
            amount += (1 + attacker.level / 6) * (1 - self.resistance(victim, brand) / 100)
        return amount

    def _force(self, attacker: Character) -> float:
        """A mob's own figure stands whatever it wields, as its builder balanced it so."""
        rng = self.world.rng
        if not isinstance(attacker, Mob):
            weapon = weapon_of(attacker)
            return dice.roll(weapon.damage if weapon else self.tuning.fighting.bare_hands, rng)
        if attacker.proto.damage is not None:
            return dice.roll(attacker.proto.damage, rng)
        return self.tuning.mobs.damage.at(attacker.level) * rng.uniform(0.6, 1.4)

    def after_blow(self, attacker: Character, victim: Character, dealt: int) -> None:
        """A weapon's brands are part of `blow_damage` here, so nothing follows."""

    def resistance(self, victim: Character, damage_type: DamageType) -> int:
        total = victim.proto.resistances.get(damage_type, 0) if isinstance(victim, Mob) else 0
        for each in victim.influences():
            total += each.resistances.get(damage_type, 0)
        return min(100, total)

    def damage_taken(
        self, victim: Character, amount: float, damage_type: DamageType, attacker: Character | None
    ) -> int:
        amount *= 1 - self.resistance(victim, damage_type) / 100
        if conditions := victim.conditions:
            if Condition.SANCTUARY in conditions:
                amount /= 2
            if attacker is not None and warded(victim, attacker):
                amount *= 0.75
        return max(1, round(amount)) if amount > 0 else 0

    def immune(self, victim: Character, condition: Condition) -> bool:
        if isinstance(victim, Mob) and _IMMUNE_BY_FLAG.get(condition) in victim.proto.flags:
            return True
        harm = _IMMUNE_BY_RESISTANCE.get(condition)
        return harm is not None and self.resistance(victim, harm) >= 100

    def saves(self, victim: Character, name: str, level: int, from_item: bool) -> bool:
        """There is one saving throw here, so the strongest of the five kinds stands for them."""
        saves = victim.stat(Stat.SAVES) + max(map(victim.stat, SAVING_THROWS), key=abs)
        saves += bonus(victim, Stat.WISDOM)
        edge = 3 * (victim.level - level) + 2 * saves
        return chance(self.world, max(5, min(95, self.tuning.fighting.save_percent + edge)))

    def recalls_from_fight(self, traveler: Character) -> bool:
        return False

    def ailment_harm(self, sufferer: Character, condition: Condition, level: int) -> int:
        resisted = self.resistance(sufferer, _IMMUNE_BY_RESISTANCE[condition])
        return round((1 + level / 2) * (1 - resisted / 100))

    def stolen_coins(self, thief: Character, victim: Character) -> int:
        most = min(-(-victim.gold // 10), _COINS_PER_LEVEL * max(1, thief.level))
        return self.world.rng.randint((most + 1) // 2, most)

    def flees(self, runner: Character) -> bool:
        edge = 3 * bonus(runner, Stat.DEXTERITY)
        return chance(self.world, self.tuning.fighting.flee_percent + edge)
