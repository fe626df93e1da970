"""THAC0 against armor class, the five saving throws, and the chances of skills."""

from typing import Final

from mudserv.engine.content import dice
from mudserv.engine.content.terms import Condition, DamageType, MobFlag, Stat
from mudserv.engine.world import Character, Mob, Player
from mudserv.game.characters.skills import Training
from mudserv.game.combat.fleeing import open_ways
from mudserv.game.combat.melee import weapon_of
from mudserv.game.combat.wounds import INCAPACITATED, MORTAL
from mudserv.game.odds import chance
from mudserv.game.shopkeepers import keeps_shop
from mudserv.game.sky.calendar import hour_seconds
from mudserv.rules.circle.characters import BARE_ARMOR_CLASS, Characters
from mudserv.rules.circle.tables import at

_MOB_THAC0: Final = 20
_WAYS: Final = 6
"""One who flees tries so many times, each in one of so many directions."""
_SAVED_AS: Final = {"charm person": Stat.SAVE_PARALYSIS, "earthquake": Stat.SAVE_ROD}
"""The spells that have a saving throw of their own, whoever or whatever casts them."""
_POISON_HARM: Final = 2


class Fights(Characters):
    def attacks(self, attacker: Character) -> int:
        return 1

    def strikes_first(self, attacker: Character, victim: Character) -> bool:
        if not (self.figures.initiative and isinstance(attacker, Player)):
            return True
        if not victim.awake:
            return True
        edge = self.attribute(attacker, Stat.DEXTERITY) - self.attribute(victim, Stat.DEXTERITY)
        return edge > 0 or (edge == 0 and chance(self.world, 50))

    def _thac0(self, attacker: Character) -> int:
        thac0 = _MOB_THAC0
        if isinstance(attacker, Player):
            thac0 = at(self.growth(attacker).thac0, attacker.level - 1)
        thac0 -= at(self.figures.strength.hitroll, self.strength_row(attacker))
        for wits in (Stat.INTELLIGENCE, Stat.WISDOM):
            thac0 -= int((self.attribute(attacker, wits) - 13) / 1.5)
        return thac0 - attacker.stat(Stat.HITROLL)

    def _armor_class(self, victim: Character) -> int:
        """From 10 for bare skin down to -10."""
        return int((BARE_ARMOR_CLASS - self.rating(victim, Stat.ARMOR)) / 10)

    def _hit_percent(self, attacker: Character, victim: Character) -> int:
        """On a die of twenty sides, where 1 always misses and 20 always hits."""
        if not victim.awake:
            return 100
        needed = self._thac0(attacker) - self._armor_class(victim)
        return 5 * (21 - max(2, min(20, needed)))

    def hits(self, attacker: Character, victim: Character) -> bool:
        return chance(self.world, self._hit_percent(attacker, victim))

    def defense(self, attacker: Character, victim: Character) -> str | None:
        return None

    def blow_damage(self, attacker: Character, victim: Character, times: float) -> float:
        amount = at(self.figures.strength.damroll, self.strength_row(attacker))
        amount += attacker.stat(Stat.DAMROLL) + self._throw(attacker)
        if not victim.awake:
            amount *= 3 if victim.health <= MORTAL else 2
        return max(1, amount) * times

    def _throw(self, attacker: Character) -> int:
        """A mob's weapon takes the place of its own dice, and it keeps their bonus."""
        rng, weapon = self.world.rng, weapon_of(attacker)
        if not isinstance(attacker, Mob):
            return dice.roll(weapon.damage, rng) if weapon else rng.randint(0, 2)
        if weapon and attacker.proto.damage is not None:
            return dice.roll(weapon.damage, rng) + dice.parse(attacker.proto.damage)[2]
        return round(self._force(attacker))

    def damage_taken(
        self, victim: Character, amount: float, damage_type: DamageType, attacker: Character | None
    ) -> int:
        harm = int(amount * (100 - self.resistance(victim, damage_type)) / 100)
        if Condition.SANCTUARY in victim.conditions and harm >= 2:
            harm //= 2
        return max(0, min(self.figures.most_harm, harm))

    def ailment_harm(self, sufferer: Character, condition: Condition, level: int) -> int:
        if sufferer.health <= INCAPACITATED:  # From there on they only bleed.
            return 0
        return self.damage_taken(sufferer, _POISON_HARM, DamageType.POISON, None)

    def saves(self, victim: Character, name: str, level: int, from_item: bool) -> bool:
        kind = _SAVED_AS.get(name, Stat.SAVE_ROD if from_item else Stat.SAVE_SPELL)
        needed = at(self.growth(victim).saves.get(kind, (100,)), victim.level)
        needed -= victim.stat(kind) + victim.stat(Stat.SAVES)
        return chance(self.world, 99 - max(1, needed))

    def flees(self, runner: Character) -> bool:
        barred = max(0, 1 - len(open_ways(self.world, runner)) / _WAYS)
        return chance(self.world, 100 * (1 - barred**_WAYS))

    def threat(self, foe: Character, level: int) -> float:
        """CircleMUD's `consider` goes by level alone."""
        return float(1.23 ** min(100, foe.level - level))

    # Skills and spells

    def proficiency(self, character: Character, name: str) -> int:
        """Nothing comes to a player without practice."""
        if not isinstance(character, Player):
            return super().proficiency(character, name)
        return character.facet(Training).learned.get(name, 0) if name in self._book.all else 0

    def success_percent(self, user: Character, name: str, foe: Character | None) -> float:
        known = self.proficiency(user, name)
        if not self._book.all[name].is_skill:
            return 100 * (known + 1) / 102
        if name in self.figures.deftness:
            known += at(self.figures.deftness[name], self.attribute(user, Stat.DEXTERITY))
        if foe is None:
            # A whirlwind always starts, and its skill decides how long it lasts.
            return 100 if name == "whirlwind" else known / 1.01
        return self._percent_against(user, name, foe, known)

    def _percent_against(self, user: Character, name: str, foe: Character, known: int) -> float:
        flags = foe.proto.flags if isinstance(foe, Mob) else frozenset()
        match name:
            case "backstab" if not foe.awake:
                return 100
            case "backstab":
                return (MobFlag.AWARE not in flags) * known * self._hit_percent(user, foe) / 101
            case "bash" if MobFlag.NO_BASH in flags:
                return 0
            case "kick":
                known -= 2 * (10 - self._armor_class(foe))
            case "steal" if isinstance(foe, Mob) and keeps_shop(self.world, foe):
                return 0
            case "steal" if not foe.awake:
                known += 50
        return known / 1.01

    def improvement(self, player: Player, name: str, known: int, succeeded: bool) -> int:
        return 0

    def affect_seconds(self, hours: float) -> float:
        """CircleMUD counts whole hours from the next one, which is half an hour off on average."""
        return (hours + 0.5) * hour_seconds(self.world)

    def mana_cost(self, user: Character, name: str) -> int:
        cost, discount = self._book.all[name].mana, self.figures.cheaper.get(name)
        if discount is None or not isinstance(user, Player):
            return cost
        levels = max(0, user.level - self.learns(user).get(name, user.level))
        return min(cost, max(discount.to, cost - discount.by * levels))

    def stolen_coins(self, thief: Character, victim: Character) -> int:
        coins = victim.gold * self.world.rng.randint(1, 10) // 100
        return coins if isinstance(thief, Mob) else min(coins, self.figures.most_stolen)
