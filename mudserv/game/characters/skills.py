"""How well a character knows a skill or spell, and getting better at it."""

from typing import ClassVar, Final

from mudserv.engine.content.terms import Stat
from mudserv.engine.world import Character, Facet, Mob, Player, Refused, World
from mudserv.game.characters.attributes import bonus
from mudserv.game.odds import chance
from mudserv.game.tuning import class_named, tuning

_LEARN_BY_USE_PERCENT: Final = 4


class Training(Facet):
    key: ClassVar[str] = "training"

    practices: int = 0
    trains: int = 0
    learned: dict[str, int] = {}
    """Percent, where it differs from what their class and level give."""


def proficiency(character: Character, name: str) -> int:
    """In percent. 0 if they do not know it."""
    if isinstance(character, Mob):
        return min(95, 60 + character.level) if name in character.proto.skills else 0
    if not isinstance(character, Player):
        return 0
    if (learned := character.facet(Training).learned.get(name)) is not None:
        return learned
    level = class_named(character.class_name).learns.get(name)
    return tuning().progress.novice_percent if level and level <= character.level else 0


def require(character: Character, name: str) -> None:
    if proficiency(character, name):
        return
    if isinstance(character, Player) and (
        level := class_named(character.class_name).learns.get(name)
    ):
        raise Refused("You will learn {name} at level {level}.", name=name, level=level)
    raise Refused("You have no training in {name}.", name=name)


def check(world: World, character: Character, name: str, modifier: float = 0) -> bool:
    """Roll against a skill, which may teach them something. One they do not know always fails."""
    known = proficiency(character, name)
    if not known:
        return False
    exercise(world, character, name, known)
    return chance(world, max(5, known + modifier))


def exercise(world: World, character: Character, name: str, known: int) -> None:
    """`known` is their proficiency. The less there is left to learn, the more slowly it comes."""
    if isinstance(character, Player):
        aptitude = _LEARN_BY_USE_PERCENT + bonus(character, Stat.INTELLIGENCE) / 2
        if chance(world, aptitude * (100 - known) / 30):
            set_proficiency(world, character, name, known + 1)
            character.tell("<good>You are getting better at {name}.</>", name=name)


def set_proficiency(world: World, player: Player, name: str, percent: int) -> None:
    player.facet(Training).learned[name] = max(0, min(100, percent))
    world.save(player)


def tell_of_learning(player: Player, name: str) -> None:
    player.tell("You have learned <command>{name}</>.", name=name)
