"""Teaches plugins' spells to the classes that they name."""

from typing import Final

from mudserv.engine.world import World, reaction
from mudserv.game.characters.presence import Entered
from mudserv.game.characters.progress import LevelGained
from mudserv.game.characters.skills import proficiency, set_proficiency, tell_of_learning
from mudserv.game.magic.book import Ability, Book
from mudserv.game.tuning import tuning


def _taught(world: World) -> list[Ability]:
    return [each for each in world.part(Book).all.values() if each.learned_by]


def _teach(world: World, event: Entered | LevelGained) -> None:
    player = event.actor
    for spell in world.part(_taught):
        name, level = spell.name, spell.learned_by.get(player.class_name)
        if level is not None and level <= player.level and not proficiency(world, player, name):
            set_proficiency(world, player, name, tuning(world).progress.novice_percent)
            tell_of_learning(player, name)


LESSONS: Final = (reaction(Entered)(_teach), reaction(LevelGained)(_teach))
