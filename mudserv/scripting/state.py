"""What scripts keep on characters, items and rooms. All of it is plain data."""

from typing import ClassVar, Final

from msgspec import Struct

from mudserv.engine.content.terms import Owner
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import (
    Character,
    Entity,
    Event,
    Facet,
    Item,
    Mob,
    Player,
    Refused,
    Room,
    World,
)
from mudserv.game.scripts import Scripted

MAX_VARIABLES: Final = 1000
"""On one holder, and in one run."""
MAX_ATTACHED: Final = 32
"""Each can wait only once at a time, so this also bounds one owner's pending waits."""


class Progress(Struct, omit_defaults=True):
    """How far one run of a trigger has come."""

    variables: dict[str, str]
    fingerprint: int
    position: int = 0
    context: int = 0
    steps: int = 0
    loops: int = 0
    spawns: int = 0
    depth: int = 0
    """How many triggers led to it. Only a `wait` of its own starts the count afresh."""
    called: bool = False
    """By another of its owner's triggers, so it need not be attached."""


class Variables(Facet):
    key: ClassVar[str] = "script variables"

    values: dict[str, str] = {}
    """By name; or by name, a space and a context."""


class Waiting(Facet):
    key: ClassVar[str] = "script waits"

    runs: dict[int, Progress] = {}
    """By trigger."""


class Attached(Facet):
    """How a mob or a room differs from its prototype. An item overrides the field instead."""

    key: ClassVar[str] = "script triggers"

    added: tuple[int, ...] = ()
    removed: tuple[int, ...] = ()


@dataclass(slots=True)
class Rescripted(Event):
    """Its triggers have changed."""

    owner: Scripted


def kind_of(owner: Scripted) -> Owner:
    if isinstance(owner, Mob):
        return Owner.MOB
    return Owner.ITEM if isinstance(owner, Item) else Owner.ROOM


def room_of(thing: Character | Item | Room) -> Room:
    return thing if isinstance(thing, Room) else thing.room


def trigger_ids(owner: Scripted) -> tuple[int, ...]:
    if owner.facets and owner.has(Attached):
        changes = owner.facet(Attached)
        together = dict.fromkeys((*owner.proto.triggers, *changes.added))
        return tuple(each for each in together if each not in changes.removed)
    return owner.proto.triggers


def attach(world: World, owner: Scripted, trigger_id: int) -> None:
    trigger = world.catalog.triggers.get(trigger_id)
    if trigger is None:
        raise Refused("There is no trigger {id}.", id=trigger_id)
    if trigger.owner != kind_of(owner):
        raise Refused("Trigger {id} was written for {kind}s.", id=trigger_id, kind=trigger.owner)
    attached = trigger_ids(owner)
    if trigger_id not in attached:
        if len(attached) >= MAX_ATTACHED:
            raise Refused("One thing can have only {most} triggers.", most=MAX_ATTACHED)
        _set_triggers(world, owner, (*attached, trigger_id))


def detach(world: World, owner: Scripted, trigger_id: int | None) -> None:
    """Without an id, every trigger and every variable. What was waiting ends."""
    if trigger_id is None:
        _set_triggers(world, owner, ())
        _discard(owner, Variables)
        _discard(owner, Waiting)
    else:
        _set_triggers(world, owner, tuple(n for n in trigger_ids(owner) if n != trigger_id))
        end_wait(owner, trigger_id)


def _set_triggers(world: World, owner: Scripted, triggers: tuple[int, ...]) -> None:
    if isinstance(owner, Item):
        world.alter(owner, triggers=triggers)
    else:
        changes, usual = owner.facet(Attached), owner.proto.triggers
        changes.added = tuple(each for each in triggers if each not in usual)
        changes.removed = tuple(each for each in usual if each not in triggers)
        room_of(owner).scripts = None
    world.emit(Rescripted(owner))


def _discard(holder: Entity, kind: type[Facet]) -> None:
    if holder.facets:
        holder.facets.pop(kind.key, None)


def end_wait(owner: Scripted, trigger_id: int) -> Progress | None:
    """Returns how far the run had come. The last one takes the facet with it."""
    if not owner.has(Waiting):
        return None
    runs = owner.facet(Waiting).runs
    progress = runs.pop(trigger_id, None)
    if not runs:
        _discard(owner, Waiting)
    return progress


def variables_of(holder: Entity) -> dict[str, str]:
    """For reading only."""
    return holder.facet(Variables).values if holder.has(Variables) else {}


def _key(holder: Entity, name: str, context: int) -> str:
    return f"{name} {context}" if context and not isinstance(holder, Player) else name


def get_variable(holder: Entity, name: str, context: int = 0) -> str | None:
    values = variables_of(holder)
    return values.get(_key(holder, name, context), values.get(name))


def set_variable(world: World, holder: Entity, name: str, value: str, context: int = 0) -> None:
    values, key = holder.facet(Variables).values, _key(holder, name, context)
    if key not in values and len(values) >= MAX_VARIABLES:
        raise Refused("One thing can hold only {most:,} variables.", most=MAX_VARIABLES)
    values[key] = value
    world.save(holder)


def delete_variable(world: World, holder: Entity, name: str, context: int = 0) -> bool:
    values = variables_of(holder)
    for key in (_key(holder, name, context), name):
        if values.pop(key, None) is not None:
            world.save(holder)
            return True
    return False
