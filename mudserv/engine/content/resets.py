"""The steps that stock a zone, run in order at each of its resets."""

from typing import Annotated

from msgspec import Meta

from mudserv.engine.content.fields import Count, ItemId, MobId, Percent, Record, RoomId, TriggerId
from mudserv.engine.content.terms import Direction, DoorState, Owner, Slot


class Step(Record, frozen=True, kw_only=True, tag_field="do"):
    chained: bool = False
    """Runs only if the last step that ran succeeded."""
    optional: bool = False
    """Its outcome does not matter to the chained steps after it."""
    only_when_empty: bool = False
    """Fails while a player is in the zone."""


class Loading(Step, frozen=True, kw_only=True):
    limit: Count | None = None
    """Fails once the whole game holds this many copies."""
    over_limit_chance: Percent = 0
    """The chance that it loads all the same."""
    chance: Annotated[float, Meta(ge=0, le=100)] = 100.0
    """The percent chance that it loads at all."""


class LoadMob(Loading, frozen=True, kw_only=True, tag="mob"):
    mob: MobId
    room: RoomId
    room_limit: Count = 1
    """Fails while this many that were loaded in this room still live; 0 for no such limit."""


class LoadItem(Loading, frozen=True, kw_only=True, tag="item"):
    item: ItemId
    room: RoomId | None = None
    """Without one, it is loaded out of everyone's reach."""
    room_limit: Count = 1
    """Fails while this many lie in the room; 0 for no such limit."""
    worthless: bool = False
    """No shop pays for this copy."""


class Give(Loading, frozen=True, kw_only=True, tag="give"):
    """To the mob most recently loaded, to carry or, with a slot, to wear."""

    item: ItemId
    slot: Slot | None = None
    chained: bool = True


class Put(Loading, frozen=True, kw_only=True, tag="put"):
    """Into the newest copy of a container."""

    item: ItemId
    container: ItemId
    fill_to: Count = 1
    """Adds copies until this many are inside; with 0, adds one whatever is there."""
    relock: bool = False
    """Also sets the container's lid as its prototype has it."""


class SetDoor(Step, frozen=True, kw_only=True, tag="door"):
    """One side of a door."""

    room: RoomId
    direction: Direction
    state: DoorState


class RemoveItem(Step, frozen=True, kw_only=True, tag="remove"):
    item: ItemId
    room: RoomId


class ShuffleExits(Step, frozen=True, kw_only=True, tag="shuffle"):
    """Makes a maze of the room's first `count` directions."""

    room: RoomId
    count: Annotated[int, Meta(ge=0, le=10)]


class Attach(Step, frozen=True, kw_only=True, tag="attach"):
    """A trigger, to the mob or item most recently loaded or to a room."""

    trigger: TriggerId
    owner: Owner
    room: RoomId | None = None


class SetVariable(Step, frozen=True, kw_only=True, tag="variable"):
    """A script variable, on the mob or item most recently loaded or on a room."""

    name: str
    value: str
    owner: Owner
    room: RoomId | None = None
    context: int = 0


Reset = LoadMob | LoadItem | Give | Put | SetDoor | RemoveItem | ShuffleExits | Attach | SetVariable


def loaded_by(step: Loading) -> tuple[str, int]:
    """The kind and the id of its prototype."""
    if isinstance(step, LoadMob):
        return "mob", step.mob
    assert isinstance(step, (LoadItem, Give, Put))  # A tuple, since a union takes time to make.
    return "item", step.item
