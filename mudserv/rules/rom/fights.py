"""THAC0 against armor class, and spell against saving throw."""

from typing import Final

from mudserv.engine.content import dice
from mudserv.engine.content.terms import Condition, DamageType, MobFlag, Position, Slot, Stat
from mudserv.engine.world import Character, Mob, Player
from mudserv.engine.world.senses import AWAKE, SEE_HIDDEN, SEE_INVISIBLE
from mudserv.game.characters.affects import remove_affect, seconds_left
from mudserv.game.characters.attributes import warded
from mudserv.game.characters.progress import gain_experience
from mudserv.game.characters.skills import exercise
from mudserv.game.combat.fleeing import open_ways
from mudserv.game.combat.melee import manner_of, weapon_of
from mudserv.game.odds import chance
from mudserv.rules.rom import elements
from mudserv.rules.rom.figures import class_figures
from mudserv.rules.rom.rolls import at_level, between, over, percent, within
from mudserv.rules.rom.skills import DAZED, Skills, weapon_skill_name

_MOB_THAC0: Final = {MobFlag.WARRIOR: -10, MobFlag.THIEF: -4, MobFlag.CLERIC: 2, MobFlag.MAGE: 6}
"""At level 32, by the first of these flags that it has."""
_SPRAWLED: Final = "bash"
"""The affect on one whose own bash has missed, until the next swing at them."""
_A_THIRD: Final = 33
_PULSES_A_SECOND: Final = 4
# By how many levels the foe is above, at the least: the threat that `consider` has words for.
_THREATS: Final = ((10, 8), (5, 3.5), (2, 1.3), (-1, 1), (-4, 0.5))


def _sees(one: Character, other: Character) -> bool:
    """Nobody goes unseen in a fight, and a sleeper wakes in time to see the blow."""
    return other.visible_to(one.senses | AWAKE | SEE_HIDDEN | SEE_INVISIBLE)


def _is_down(victim: Character) -> bool:
    return victim.position != Position.STANDING or _SPRAWLED in victim.affects


class Fights(Skills):
    def attacks(self, attacker: Character) -> int:
        conditions = attacker.conditions
        quick = isinstance(attacker, Mob) and MobFlag.FAST in attacker.proto.flags
        slow = Condition.SLOW in conditions
        usual = max(1, int(attacker.proto.attacks)) if isinstance(attacker, Mob) else 1
        blows = usual + (Condition.HASTE in conditions or (quick and not slow))
        hampered = slow and not quick
        for skill, share in (("second attack", 4 if hampered else 2), ("third attack", 4)):
            able = not (hampered and skill == "third attack")
            if able and percent(self.world) < self.proficiency(attacker, skill) // share:
                blows += 1
                exercise(self.world, attacker, skill)
        return blows

    def _skill_in_hand(self, attacker: Character) -> int:
        return 20 + self.weapon_skill(attacker, weapon_skill_name(attacker))

    def thac0(self, attacker: Character) -> int:
        """What must be rolled to hit armor class 0, hitroll and skill included."""
        if isinstance(attacker, Player):
            ends = class_figures(self.world, attacker.class_name).thac0
        else:
            flags = attacker.proto.flags if isinstance(attacker, Mob) else ()
            ends = 20, next((top for flag, top in _MOB_THAC0.items() if flag in flags), -4)
        needed, skill = at_level(attacker.level, *ends), self._skill_in_hand(attacker)
        if needed < 0:
            needed = over(needed, 2)
        if needed < -5:
            needed = -5 + over(needed + 5, 2)
        needed -= over(self.rating(attacker, Stat.HITROLL) * skill, 100)
        return needed + over(5 * (100 - skill), 100)

    def hits(self, attacker: Character, victim: Character) -> bool:
        return self.lands(attacker, victim, 0)

    def lands(self, attacker: Character, victim: Character, edge: int) -> bool:
        """Of twenty rolls, one always misses and one always hits."""
        armor = over(self.armor_class(victim, manner_of(self.world, attacker)[1]), 10)
        if armor < -15:
            armor = over(armor + 15, 5) - 15
        armor += 4 * _is_down(victim) + 6 * (not victim.awake) - 4 * (not _sees(attacker, victim))
        roll = between(self.world, 0, 19)
        return roll == 19 or (roll > 0 and roll >= self.thac0(attacker) - edge - armor)

    def defense(self, attacker: Character, victim: Character) -> str | None:
        if victim.health <= 0:
            return None
        parry = self.proficiency(victim, "parry") // 2 // (2 - _sees(attacker, victim))
        odds: dict[str, int] = {}
        if victim.wearing(Slot.WIELD):
            odds["parry"] = parry
        elif isinstance(victim, Mob):
            odds["parry"] = parry // 2
        odds["dodge"] = self.proficiency(victim, "dodge") // 2 // (2 - _sees(victim, attacker))
        if victim.wearing(Slot.SHIELD):
            odds["shield block"] = self.proficiency(victim, "shield block") // 5 + 3
        for skill, known in odds.items():
            if percent(self.world) < known + victim.level - attacker.level:
                exercise(self.world, victim, skill)
                return skill
        return None

    def blow_damage(self, attacker: Character, victim: Character, times: float) -> float:
        world, skill = self.world, self._skill_in_hand(attacker)
        amount = self._force_of(attacker, skill)
        if (roll := percent(world)) <= self.proficiency(attacker, "enhanced damage"):
            exercise(world, attacker, "enhanced damage")
            amount += 2 * (amount * roll // 300)
        if _is_down(victim):
            amount = amount * 3 // 2 if victim.awake else amount * 2
        damroll = over(self.rating(attacker, Stat.DAMROLL) * min(100, skill), 100)
        return max(1, int(amount * times) + damroll)

    def _force_of(self, attacker: Character, skill: int) -> int:
        world, weapon, level = self.world, weapon_of(attacker), attacker.level
        if isinstance(attacker, Mob):
            if (own := attacker.proto.damage) is None:
                return between(world, level // 2, level * 3 // 2) * (3 if weapon else 2) // 2
            if weapon is None:
                return dice.roll(own, world.rng) - dice.parse(own)[2]  # The rest is its damroll.
        exercise(world, attacker, weapon_skill_name(attacker))
        if weapon is None:
            return between(world, 1 + 4 * skill // 100, 2 * level // 3 * skill // 100)
        amount = dice.roll(weapon.damage, world.rng) * skill // 100
        if attacker.wearing(Slot.SHIELD) is None:
            amount = amount * 11 // 10
        if weapon.sharp and (roll := percent(world)) <= skill // 8:
            amount = 2 * amount + 2 * amount * roll // 100
        return amount

    def after_blow(self, attacker: Character, victim: Character, dealt: int) -> None:
        if attacker.opponent is not victim or not victim.present:
            return
        remove_affect(self.world, victim, _SPRAWLED)
        if dealt and (wielded := attacker.wearing(Slot.WIELD)):
            elements.unleash_brands(self.world, attacker, victim, wielded)

    def resistance(self, victim: Character, damage_type: DamageType) -> int:
        """They do not add up. The best counts, and a weakness only where there is nothing else."""
        sources = [each.resistances for each in victim.influences()]
        if isinstance(victim, Mob):
            sources.append(victim.proto.resistances)
        return min(
            100, max((each[damage_type] for each in sources if damage_type in each), default=0)
        )

    def damage_taken(
        self, victim: Character, amount: float, damage_type: DamageType, attacker: Character | None
    ) -> int:
        harm = max(0, int(amount))
        for knee in (35, 80):
            if harm > knee:
                harm = knee + (harm - knee) // 2
        if harm > 1 and Condition.SANCTUARY in victim.conditions:
            harm //= 2
        if attacker is not None and warded(victim, attacker):
            harm -= harm // 4
        resisted = self.resistance(victim, damage_type)
        return harm - (harm // 3 if resisted == _A_THIRD else over(harm * resisted, 100))

    def _harm_of(self, name: str) -> DamageType:
        spell = self._book.named(name)
        if spell is None:
            return DamageType.HARM
        types = (DamageType(each["type"]) for each in spell.effects if "type" in each)
        return spell.against or next(types, DamageType.HARM)

    def saves(self, victim: Character, name: str, level: int, from_item: bool) -> bool:
        resisted = self.resistance(victim, self._harm_of(name))
        if resisted >= 100:
            return True
        odds = 50 + 5 * (victim.level - level) + 2 * victim.stat(Stat.SAVES)
        if Condition.BERSERK in victim.conditions or "berserk" in victim.affects:
            odds += victim.level // 2
        odds += 2 * within(-1, resisted, 1)
        if self.is_caster(victim):
            odds = over(9 * odds, 10)
        return percent(self.world) < within(5, odds, 95)

    def flees(self, runner: Character) -> bool:
        """Six tries, each at one of six directions, and each all but hopeless in a daze."""
        daze = (seconds_left(self.world, runner, DAZED) or 0) * _PULSES_A_SECOND
        each_try = min(1, len(open_ways(self.world, runner)) / 6) / (1 + int(daze))
        return chance(self.world, 100 * (1 - (1 - each_try) ** 6))

    def recalls_from_fight(self, traveler: Character) -> bool:
        """As in ROM, the better the skill, the more often this fails."""
        away = percent(self.world) >= 80 * self.proficiency(traveler, "recall") // 100
        exercise(self.world, traveler, "recall", away)
        if away and isinstance(traveler, Player):
            lost = -gain_experience(self.world, traveler, -25)
            traveler.tell("Leaving a fight that way costs you {lost} experience.", lost=lost)
        return away

    def ailment_harm(self, sufferer: Character, condition: Condition, level: int) -> int:
        if condition == Condition.DISEASED:
            amount = elements.run_fever(self.world, sufferer, level)
            return self.damage_taken(sufferer, amount, DamageType.DISEASE, None)
        if Condition.SLOW in sufferer.conditions:
            return 0
        return self.damage_taken(sufferer, level // 10 + 1, DamageType.POISON, None)

    def stolen_coins(self, thief: Character, victim: Character) -> int:
        if isinstance(thief, Mob):
            share = min(between(self.world, 1, 20), thief.level // 2)
            return min(victim.gold * share // 100, 1025 * thief.level**2)
        return min(victim.gold, victim.gold * between(self.world, 1, thief.level) // 60)

    def threat(self, foe: Character, level: int) -> float:
        """Only levels count."""
        return next((threat for gap, threat in _THREATS if foe.level - level >= gap), 0.1)
