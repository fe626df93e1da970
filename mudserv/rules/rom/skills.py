"""Knowing skills and spells, using them, and getting better."""

from collections.abc import Mapping
from typing import Final

from mudserv.engine.content.prototypes import Weapon
from mudserv.engine.content.terms import Condition, DamageType, ItemKind, MobFlag, Stat, Terrain
from mudserv.engine.world import Character, Item, Mob, Player
from mudserv.game.characters.classes import class_named
from mudserv.game.characters.skills import Training, exercise
from mudserv.game.combat.melee import weapon_of
from mudserv.game.sky.calendar import hour_seconds
from mudserv.rules.rom.characters import DEX, INT, SIZE, STR, Characters
from mudserv.rules.rom.figures import class_figures, figures
from mudserv.rules.rom.rolls import between, over, percent, within

DAZED: Final = "dazed"
BARE_HANDS: Final = "hand to hand"
WEAPON_SKILLS: Final = ("sword", "mace", "dagger", "axe", "spear", "flail", "whip", "polearm")

_BY_HARM: Final = {DamageType.SLASH: "sword", DamageType.PIERCE: "dagger", DamageType.BASH: "mace"}
"""The skill for a weapon of a world that names none."""
_WARRIOR, _THIEF = MobFlag.WARRIOR, MobFlag.THIEF
# A mob's percent at level 0, what each level adds, and the flags or skills of which it needs one.
_MOB_SKILLS: Final[dict[str, tuple[int, float, tuple[str, ...]]]] = {
    "sneak": (20, 2, ()),
    "hide": (20, 2, ()),
    "dodge": (0, 2, ("dodge",)),
    "parry": (0, 2, ("parry",)),
    "shield block": (10, 2, ()),
    "second attack": (10, 3, (_WARRIOR, _THIEF)),
    "third attack": (-40, 4, (_WARRIOR,)),
    "trip": (10, 3, ("trip",)),
    "bash": (10, 3, ("bash",)),
    "disarm": (20, 3, ("disarm", _WARRIOR, _THIEF)),
    "berserk": (0, 3, ("berserk",)),
    "kick": (10, 3, ()),
    "backstab": (20, 2, (_THIEF,)),
    "rescue": (40, 1, ()),
    BARE_HANDS: (40, 2, ()),
    **dict.fromkeys(WEAPON_SKILLS, (40, 2.5, ())),
}
_DUST: Final = {
    Terrain.INSIDE: -20,
    Terrain.CITY: -10,
    Terrain.MOUNTAIN: -10,
    Terrain.FIELD: 5,
    Terrain.DESERT: 10,
}
_DEVICE_SKILLS: Final = {
    ItemKind.SCROLL: "scrolls",
    ItemKind.WAND: "wands",
    ItemKind.STAFF: "staves",
}


def weapon_skill_name(fighter: Character) -> str:
    return BARE_HANDS if (weapon := weapon_of(fighter)) is None else skill_for(weapon)


def skill_for(weapon: Weapon) -> str:
    return weapon.skill or _BY_HARM.get(weapon.damage_type, "exotic")


def is_fast(fighter: Character) -> bool:
    natural = isinstance(fighter, Mob) and MobFlag.FAST in fighter.proto.flags
    return natural or Condition.HASTE in fighter.conditions


class Skills(Characters):
    def learns(self, player: Player) -> Mapping[str, int]:
        learned, levels = player.facet(Training).learned, super().learns(player)
        return {name: level for name, level in levels.items() if learned.get(name)}

    def proficiency(self, character: Character, name: str) -> int:
        if (ability := self._book.all.get(name)) is None:
            return 0
        if isinstance(character, Mob):
            known = _mobs_skill(character, name) if ability.is_skill else 40 + 2 * character.level
        elif isinstance(character, Player):
            beyond = 0 if ability.learned_by else self.tuning.progress.top_level + 2
            level = class_named(self.world, character.class_name).learns.get(name, beyond)
            known = character.facet(Training).learned.get(name, 0) * (level <= character.level)
        else:
            return 0
        if known > 0 and DAZED in character.affects:
            known = max(1, 2 * known // 3 if ability.is_skill else known // 2)
        return within(0, known, 100)

    def weapon_skill(self, fighter: Character, name: str) -> int:
        """Neither a daze nor too low a level lessens it."""
        if name not in (BARE_HANDS, *WEAPON_SKILLS) and name not in self._book.all:
            known = 3 * fighter.level
        elif isinstance(fighter, Mob):
            known = _mobs_skill(fighter, name)
        else:
            known = fighter.facet(Training).learned.get(name, 0)
        return within(0, known, 100)

    def success_percent(self, user: Character, name: str, foe: Character | None) -> float:
        known = self.proficiency(user, name)
        if not self._book.all[name].is_skill or name in ("rescue", "pick lock"):
            return known
        if name == "berserk":
            known += 10 * (user.opponent is not None) + 25
            known -= 100 * user.health // max(1, user.stat(Stat.HEALTH)) // 2
        elif foe is not None:
            known = self._against(user, name, foe, known)
        return known - 1  # A roll from 1 to 100 must be below it.

    def _against(self, user: Character, name: str, foe: Character, known: int) -> int:
        lead, deftness = user.level - foe.level, self.attribute(user, DEX)
        agility, speed = self.attribute(foe, DEX), 10 * is_fast(user)
        match name:
            case "bash":
                return self._bashing(user, foe, known + speed + lead)
            case "trip":
                known += 10 * min(0, self.rating(user, SIZE) - self.rating(foe, SIZE))
                return known + deftness - agility * 3 // 2 + speed - 20 * is_fast(foe) + 2 * lead
            case "dirt kicking":
                known += deftness - 2 * agility + speed - 25 * is_fast(foe) + 2 * lead
                return known + (known % 5 == 0) + _DUST.get(user.room.proto.terrain, 0)
            case "disarm":
                known = self._disarming(user, foe, known)
                return known + deftness - 2 * self.attribute(foe, STR) + 2 * lead
            case "backstab" if known > 1 and not foe.awake:
                return 101
            case "steal":
                return known + 1 - (-10 if not foe.awake else 50 if foe.can_see(user) else 25)
        return known

    def _bashing(self, user: Character, foe: Character, odds: int) -> int:
        bulk = self.rating(user, SIZE) - self.rating(foe, SIZE)
        odds += int(user.load) // 25 - int(foe.load) // 20 + bulk * (15 if bulk < 0 else 10)
        odds += self.attribute(user, STR) - self.attribute(foe, DEX) * 4 // 3
        odds -= over(self.armor_class(foe, DamageType.BASH), 25) + 30 * is_fast(foe)
        if isinstance(foe, Player):
            odds -= 3 * max(0, self.proficiency(foe, "dodge") - odds)
        return odds

    def _disarming(self, user: Character, foe: Character, known: int) -> int:
        ours, theirs = weapon_skill_name(user), weapon_skill_name(foe)
        if ours == BARE_HANDS:
            known = known * self.proficiency(user, BARE_HANDS) // 150
        else:
            known = known * self.weapon_skill(user, ours) // 100
        return known + over(
            self.weapon_skill(user, theirs) // 2 - self.weapon_skill(foe, theirs), 2
        )

    def _rating_of(self, player: Player, name: str) -> int:
        return class_figures(self.world, player.class_name).ratings.get(name, 1)

    def improvement(self, player: Player, name: str, known: int, succeeded: bool) -> int:
        """A success teaches a beginner most, and a failure one who is already good."""
        world = self.world
        if known >= 100 or not self.proficiency(player, name):
            return 0
        effort = 4 * figures(world).slowness.get(name, 1) * self._rating_of(player, name)
        aptitude = 10 * self.by_attribute.learning[self.attribute(player, INT)] // effort
        if between(world, 1, 1000) > aptitude + player.level:
            return 0
        if succeeded:
            return int(percent(world) < within(5, 100 - known, 95))
        return between(world, 1, 3) if percent(world) < within(5, known // 2, 30) else 0

    def cast_level(self, caster: Character) -> int:
        whole = self.is_caster(caster) or not isinstance(caster, Player)
        return caster.level if whole else 3 * caster.level // 4

    def affect_seconds(self, hours: float) -> float:
        """Spells end on the tick, so what is left of this hour comes on top."""
        tick = hour_seconds(self.world)
        return (hours + 1) * tick - self.world.clock() % tick

    def device_works(self, user: Character, item: Item) -> bool:
        if (skill := _DEVICE_SKILLS.get(item.proto.kind)) is None:
            return True
        able = user.level >= item.proto.level
        works = able and percent(self.world) < 20 + self.proficiency(user, skill) * 4 // 5
        exercise(self.world, user, skill, works)
        return works

    def mana_cost(self, user: Character, name: str) -> int:
        """A spell costs 50 at the level that brings it, and falls to its least."""
        least = super().mana_cost(user, name)
        if not isinstance(user, Player) or self._book.all[name].is_skill:
            return least
        level = class_named(self.world, user.class_name).learns.get(name)
        return least if level is None else max(least, 100 // max(2, 2 + user.level - level))

    def practiced(self, player: Player, name: str) -> int:
        if not self.proficiency(player, name):
            return 0
        gain = self.by_attribute.learning[self.attribute(player, INT)]
        known = player.facet(Training).learned.get(name, 0)
        return min(
            self.tuning.progress.practiced_percent, known + gain // self._rating_of(player, name)
        )

    def trained(self, player: Player, stat: Stat) -> int:
        if stat in self.terms.attributes:
            return int(player.base.get(stat, 0) < self.top_attribute(player, stat))
        return 0 if stat == Stat.MOVES else self.tuning.progress.trained_points


def _mobs_skill(mob: Mob, name: str) -> int:
    start, step, needs = _MOB_SKILLS.get(name, (0, 0, ()))
    if needs and not any(each in mob.proto.flags or each in mob.proto.skills for each in needs):
        return 0
    return start + int(step * mob.level)
