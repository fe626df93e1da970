"""Standing, sitting, resting and sleeping."""

from typing import Final

from mudserv.engine.content.terms import Condition, Position
from mudserv.engine.content.zone import Wording
from mudserv.engine.world import Character, Refused, World, act

_TAKING: Final = {
    Position.STANDING: Wording(actor="You stand up.", others="{actor} stands up."),
    Position.SITTING: Wording(actor="You sit down.", others="{actor} sits down."),
    Position.RESTING: Wording(actor="You settle down to rest.", others="{actor} settles to rest."),
    Position.SLEEPING: Wording(actor="You go to sleep.", others="{actor} lies down to sleep."),
    Position.STUNNED: Wording(actor="Your legs give way.", others="{actor} sinks to the ground."),
}
_RISING: Final = Wording(actor="You wake and get up.", others="{actor} wakes and gets up.")
_WAKING: Final = Wording(
    actor="You shake {target} awake.",
    target="{actor} shakes you awake, and you sit up.",
    others="{actor} wakes {target}.",
)


def set_position(world: World, character: Character, position: Position) -> None:
    """With no word and no check."""
    if character.position != position:
        character.position = position
        world.refresh(character)


def take_position(world: World, character: Character, position: Position) -> None:
    if character.position == position:
        raise Refused("You are already {position}.", position=position)
    asleep = character.position == Position.SLEEPING
    if asleep and spellbound(character):
        raise Refused("You cannot wake. The sleep is not your own.")
    set_position(world, character, position)
    act(_RISING if asleep and position == Position.STANDING else _TAKING[position], character)


def rouse(world: World, waker: Character, sleeper: Character) -> None:
    if sleeper.position != Position.SLEEPING:
        raise Refused("{sleeper} is not asleep.", sleeper=sleeper)
    if spellbound(sleeper):
        raise Refused("{sleeper} will not wake.", sleeper=sleeper)
    set_position(world, sleeper, Position.SITTING)
    act(_WAKING, waker, sleeper)


def spellbound(character: Character) -> bool:
    return any(Condition.ASLEEP in each.conditions for each in character.affects.values())
