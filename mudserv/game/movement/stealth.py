"""What gives away those who hide."""

from typing import Final

from mudserv.engine.content.terms import Condition
from mudserv.engine.world import Affect, Character, World, reaction
from mudserv.game.characters.affects import apply_affect, remove_condition
from mudserv.game.communication.talk import Said
from mudserv.game.movement.moving import Arrived

_EXPOSED: Final = Affect(name="exposed", conditions=frozenset({Condition.OUTLINED}))
_EXPOSED_SECONDS: Final = 60


def reveal(world: World, character: Character) -> None:
    """Nobody fights unseen, unless they are invisible by nature or by what they wear."""
    if not character.conditions:
        return
    remove_condition(world, character, Condition.HIDDEN)
    remove_condition(world, character, Condition.INVISIBLE)
    if Condition.HIDDEN in character.conditions:
        expose(world, character)


def expose(world: World, character: Character) -> None:
    apply_affect(world, character, _EXPOSED, _EXPOSED_SECONDS)


@reaction(Arrived)
def walking_ends_hiding(world: World, arrived: Arrived) -> None:
    conditions = arrived.actor.conditions
    if Condition.HIDDEN in conditions and Condition.SNEAKING not in conditions:
        remove_condition(world, arrived.actor, Condition.HIDDEN)


@reaction(Said)
def speaking_ends_hiding(world: World, said: Said) -> None:
    if said.actor.affects:
        remove_condition(world, said.actor, Condition.HIDDEN)
