"""Knowing skills and spells, using them, and getting better."""

from collections.abc import Mapping
from functools import cached_property
from typing import Final

from mudserv.engine.content.terms import MobFlag, Stat
from mudserv.engine.world import Character, Item, Mob, Player
from mudserv.game.characters.attributes import bonus
from mudserv.game.characters.classes import class_named
from mudserv.game.characters.origins import inborn_bonus
from mudserv.game.characters.skills import Training
from mudserv.game.magic.book import Aim, Book
from mudserv.game.odds import chance
from mudserv.game.sky.calendar import hour_seconds
from mudserv.rules.standard.base import Formulas

_LEARN_BY_USE_PERCENT: Final = 4
_PRACTICE_GAIN: Final = 13
_UNSEEN_EDGE: Final = 25


class Skills(Formulas):
    @cached_property
    def _book(self) -> Book:
        return self.world.part(Book)

    def learns(self, player: Player) -> Mapping[str, int]:
        return class_named(self.world, player.class_name).learns

    def proficiency(self, character: Character, name: str) -> int:
        if name not in self._book.all:
            return 0
        if isinstance(character, Mob):
            return min(95, 60 + character.level) if name in character.proto.skills else 0
        if not isinstance(character, Player):
            return 0
        if (learned := character.facet(Training).learned.get(name)) is not None:
            return learned
        level = self.learns(character).get(name)
        return self.tuning.progress.novice_percent if level and level <= character.level else 0

    def success_percent(self, user: Character, name: str, foe: Character | None) -> float:
        return max(5, self._skill_percent(user, name, foe))

    def _skill_percent(self, user: Character, name: str, foe: Character | None) -> float:
        known, ability = self.proficiency(user, name), self._book.all[name]
        if not ability.is_skill:
            # A spell fails half as often as a skill, since failure costs mana as well as time.
            return (100 + known) / 2
        if foe is None:
            return known + (0 if ability.aim == Aim.PASSIVE else 4 * bonus(user, ability.attribute))
        wary = isinstance(foe, Mob) and MobFlag.AWARE in foe.proto.flags
        known += 0 if foe.can_see(user) else _UNSEEN_EDGE
        if name == "steal":
            return known + 3 * (user.level - foe.level + bonus(user, Stat.DEXTERITY)) - 40 * wary
        edge = 4 * bonus(user, ability.attribute) + 2 * (user.level - foe.level)
        return known + edge - 60 * (wary and ability.ambush)

    def improvement(self, player: Player, name: str, known: int, succeeded: bool) -> int:
        """The less there is left to learn, the more slowly it comes."""
        aptitude = _LEARN_BY_USE_PERCENT + bonus(player, Stat.INTELLIGENCE) / 2
        return int(chance(self.world, aptitude * (100 - known) / 30))

    def cast_level(self, caster: Character) -> int:
        return caster.level

    def affect_seconds(self, hours: float) -> float:
        return hours * hour_seconds(self.world)

    def device_works(self, user: Character, item: Item) -> bool:
        return True

    def mana_cost(self, user: Character, name: str) -> int:
        return self._book.all[name].mana

    def practiced(self, player: Player, name: str) -> int:
        known = self.proficiency(player, name)
        better = known + _PRACTICE_GAIN + bonus(player, Stat.INTELLIGENCE)
        return known and min(self.tuning.progress.practiced_percent, better)

    def trained(self, player: Player, stat: Stat) -> int:
        rules = self.tuning.progress
        if stat not in self.terms.attributes:
            return rules.trained_points
        prime = stat == class_named(self.world, player.class_name).prime
        top = rules.top_attribute + 2 * prime + inborn_bonus(self.world, player, stat)
        return int(player.base.get(stat, 0) < top)
