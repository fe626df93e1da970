"""A character whom their player has deleted is kept for a grace period, and then removed."""

from math import ceil
from typing import ClassVar, Final

from mudserv.engine.world import CharacterRemoved, Facet, Started, World, reaction, timer
from mudserv.engine.world.entities import Sky
from mudserv.game.accounts.ports import AccountService
from mudserv.game.characters.presence import Entered

GRACE_DAYS: Final = 14

_DAY: Final = 24 * 3600
_SWEEP_SECONDS: Final = 3600


class Deletion(Facet):
    """By the character's id."""

    key: ClassVar[str] = "deletions"

    due: float
    """A date."""


def days_left(world: World, character_id: int) -> int | None:
    """Returns None unless the character has been deleted."""
    deletion = world.records.get(Deletion, str(character_id))
    return None if deletion is None else max(0, ceil((deletion.due - world.date()) / _DAY))


def begin_deletion(world: World, character_id: int) -> None:
    world.records.put(str(character_id), Deletion(world.date() + GRACE_DAYS * _DAY))
    if world.timers.remaining(sweep, world.sky) is None:
        world.timers.start(sweep, world.sky, _SWEEP_SECONDS)


def cancel_deletion(world: World, character_id: int) -> None:
    world.records.delete(Deletion, str(character_id))


@timer("deletions")
def sweep(world: World, sky: Sky, tag: str) -> None:
    deleted = [int(key) for key in world.records.all(Deletion)]
    if deleted:
        world.timers.start(sweep, sky, _SWEEP_SECONDS)
    for each in deleted:
        if days_left(world, each) == 0 and (name := world.roster.name_of(each)):
            world.port(AccountService).erase(name)


@reaction(Started)
def resume_sweeping(world: World, started: Started) -> None:
    """A player whose grace period ended while the server was down gets one more hour."""
    if world.records.all(Deletion) and world.timers.remaining(sweep, world.sky) is None:
        world.timers.start(sweep, world.sky, _SWEEP_SECONDS)


@reaction(Entered)
def keep_those_who_return(world: World, entered: Entered) -> None:
    if days_left(world, entered.actor.id) is not None:
        cancel_deletion(world, entered.actor.id)
        entered.actor.tell("<good>You have come back, so you will not be deleted.</>")


@reaction(CharacterRemoved)
def forget_deletion(world: World, removed: CharacterRemoved) -> None:
    cancel_deletion(world, removed.id)
