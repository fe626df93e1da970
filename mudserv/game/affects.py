"""Spells and skills that last."""

from dataclasses import dataclass

from mudserv.world import Affect, Character, Event, World, timer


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


def remove_affect(world: World, character: Character, name: str) -> None:
    if affect := character.affects.pop(name, None):
        world.timers.cancel(wear_off, character, name)
        world.refresh(character)
        world.emit(WoreOff(character, affect))


def seconds_left(world: World, character: Character, name: str) -> float | None:
    return world.timers.remaining(wear_off, character, name)


@timer("affect", stored=True)
def wear_off(world: World, character: Character, name: str) -> None:
    remove_affect(world, character, name)
