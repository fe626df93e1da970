"""Spells and skills that last."""

from mudserv.engine.content.prototypes import ItemProto
from mudserv.engine.content.terms import Condition
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import Affect, Character, Event, World, timer
from mudserv.game.characters import vitals


@dataclass(slots=True)
class Affected(Event):
    actor: Character
    affect: Affect


@dataclass(slots=True)
class WoreOff(Event):
    actor: Character
    affect: Affect


def apply_affect(world: World, character: Character, affect: Affect, seconds: float | None) -> None:
    """Replaces any affect of the same name. With no `seconds`, it lasts until removed."""
    character.affects[affect.name] = affect
    if seconds is None:
        world.timers.cancel(wear_off, character, affect.name)
    else:
        world.timers.start(wear_off, character, seconds, affect.name)
    world.refresh(character)
    vitals.adjust(world, character)
    world.emit(Affected(character, affect))


def remove_affect(world: World, character: Character, name: str) -> None:
    if affect := character.affects.pop(name, None):
        world.timers.cancel(wear_off, character, name)
        world.refresh(character)
        vitals.adjust(world, character)
        world.emit(WoreOff(character, affect))


def remove_condition(world: World, character: Character, condition: Condition) -> bool:
    """End every affect that brings it, and return whether there was one."""
    names = [name for name, each in character.affects.items() if condition in each.conditions]
    for name in names:
        remove_affect(world, character, name)
    return bool(names)


def seconds_left(world: World, character: Character, name: str) -> float | None:
    return world.timers.remaining(wear_off, character, name)


def summary_of(source: Affect | ItemProto) -> list[str]:
    """What it does to its bearer, a phrase for each thing."""
    return [
        *[f"{change:+} {stat}" for stat, change in source.modifiers.items() if change],
        *[each.replace("_", " ") for each in sorted(source.conditions)],
        *[f"{percent}% against {harm}" for harm, percent in source.resistances.items()],
    ]


@timer("affect", stored=True)
def wear_off(world: World, character: Character, name: str) -> None:
    remove_affect(world, character, name)
