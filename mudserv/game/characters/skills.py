"""How well a character knows a skill or spell, and getting better at it."""

from typing import ClassVar

from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import Character, Event, Facet, Player, Refused, World
from mudserv.game.odds import chance
from mudserv.game.ruleset import formulas


class Training(Facet):
    key: ClassVar[str] = "training"

    practices: int = 0
    trains: int = 0
    learned: dict[str, int] = {}
    """Percent, where it differs from what their class and level give."""


@dataclass(slots=True)
class Improved(Event):
    """Use has made a player better at a skill or spell."""

    actor: Player
    name: str


def proficiency(world: World, character: Character, name: str) -> int:
    """Returns a percentage, which is 0 if they do not know it."""
    return formulas(world).proficiency(character, name)


def within_reach(world: World, character: Character, name: str) -> bool:
    """Whether they know it, or could begin to by practice."""
    if proficiency(world, character, name):
        return True
    return isinstance(character, Player) and formulas(world).practiced(character, name) > 0


def require(world: World, character: Character, name: str) -> None:
    if proficiency(world, character, name):
        return
    if isinstance(character, Player) and (level := formulas(world).learns(character).get(name)):
        if within_reach(world, character, name):
            raise Refused("You must <command>practice {name}</> with a trainer first.", name=name)
        raise Refused("You will learn {name} at level {level}.", name=name, level=level)
    raise Refused("You have no training in {name}.", name=name)


def check(
    world: World, character: Character, name: str, modifier: float = 0, foe: Character | None = None
) -> bool:
    """Roll against a skill, which may teach them something. One they do not know always fails."""
    if not proficiency(world, character, name):
        return False
    succeeded = chance(world, formulas(world).success_percent(character, name, foe) + modifier)
    exercise(world, character, name, succeeded)
    return succeeded


def exercise(world: World, character: Character, name: str, succeeded: bool = True) -> None:
    """Count one use of a skill, which may raise it."""
    if not isinstance(character, Player):
        return
    rules = formulas(world)
    known = character.facet(Training).learned.get(name) or rules.proficiency(character, name)
    if points := rules.improvement(character, name, known, succeeded):
        set_proficiency(world, character, name, known + points)
        character.tell("<good>You are getting better at {name}.</>", name=name)
        world.emit(Improved(character, name))


def set_proficiency(world: World, player: Player, name: str, percent: int) -> None:
    player.facet(Training).learned[name] = max(0, min(100, percent))
    world.save(player)


def tell_of_learning(player: Player, name: str) -> None:
    player.tell("You have learned <command>{name}</>.", name=name)
