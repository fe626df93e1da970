"""Standing, sitting, resting and sleeping."""

from typing import Final

from mudserv.engine.content.prototypes import Furniture
from mudserv.engine.content.terms import Condition, Position
from mudserv.engine.content.zone import Wording
from mudserv.engine.world import Character, Item, Refused, World, act

_TAKING: Final = {
    Position.STANDING: Wording(actor="You stand up.", others="{actor} stands up."),
    Position.SITTING: Wording(actor="You sit down.", others="{actor} sits down."),
    Position.RESTING: Wording(actor="You settle down to rest.", others="{actor} settles to rest."),
    Position.SLEEPING: Wording(actor="You go to sleep.", others="{actor} lies down to sleep."),
    Position.STUNNED: Wording(actor="Your legs give way.", others="{actor} sinks to the ground."),
}
_RISING: Final = Wording(actor="You wake and get up.", others="{actor} wakes and gets up.")
_SETTLING: Final = Wording(
    actor="You are now {position} {on} {item}.", others="{actor} is now {position} {on} {item}."
)
_WAKING: Final = Wording(
    actor="You shake {target} awake.",
    target="{actor} shakes you awake, and you sit up.",
    others="{actor} wakes {target}.",
)


def set_position(world: World, character: Character, position: Position) -> None:
    """With no word and no check."""
    if character.position != position:
        character.position = position
        character.furniture = furniture_under(character)
        world.refresh(character)


def furniture_under(character: Character) -> Item | None:
    item = character.furniture
    if item is None or not item.present or item.holder is not character.room:
        return None
    made_for = item.proto.furniture.positions if item.proto.furniture else ()
    return item if character.position in made_for else None


def users_of(item: Item) -> list[Character]:
    if item.proto.furniture is None:
        return []
    return [each for each in item.room.characters if furniture_under(each) is item]


def _check_furniture(character: Character, position: Position, item: Item) -> Furniture:
    furniture = item.proto.furniture
    if furniture is None or position not in furniture.positions:
        raise Refused("{item} is not made for {position}.", item=item, position=position)
    if sum(each is not character for each in users_of(item)) >= furniture.seats:
        raise Refused("There is no room {on} {item}.", on=furniture.preposition, item=item)
    return furniture


def take_position(
    world: World, character: Character, position: Position, on: Item | None = None
) -> None:
    """They stay on any furniture that suits the new position too."""
    under = furniture_under(character)
    if character.position == position and on in (None, under):
        raise Refused("You are already {position}.", position=position)
    asleep = character.position == Position.SLEEPING
    if asleep and spellbound(character):
        raise Refused("You cannot wake. The sleep is not your own.")
    furniture = _check_furniture(character, position, on) if on else None
    character.furniture = on or under
    set_position(world, character, position)
    if furniture is not None and on is not None:
        act(_SETTLING, character, item=on, on=furniture.preposition, position=position)
    else:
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
