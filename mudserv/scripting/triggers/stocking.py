"""The game starting, zones being reset, and mobs and items coming into play."""

from typing import Final

from mudserv.engine.content.terms import TriggerType
from mudserv.engine.world import Item, Mob, Started, World, reaction
from mudserv.game.rooms.resets import TriggerAttached, VariableSet, ZoneReset
from mudserv.game.spawning import ItemSpawned, MobSpawned
from mudserv.scripting import state
from mudserv.scripting.firing import fire
from mudserv.scripting.language.compiler import program_of
from mudserv.scripting.language.values import folded, source_line
from mudserv.scripting.triggers.clockwork import wind

_LONG: Final = 10_000
"""Characters."""


@reaction(Started)
def compile_the_longest(world: World, started: Started) -> None:
    """A zone with a script that takes a noticeable time to compile is loaded from the start."""
    for trigger in world.catalog.triggers.loaded.values():
        if len(trigger.script) > _LONG:
            program_of(trigger)


def _loaded(world: World, owner: Mob | Item) -> None:
    if owner.proto.triggers and owner.present:
        wind(world, owner)
        fire(world, owner, TriggerType.LOAD)


@reaction(MobSpawned)
def mob_loaded(world: World, spawned: MobSpawned) -> None:
    _loaded(world, spawned.mob)


@reaction(ItemSpawned)
def item_loaded(world: World, spawned: ItemSpawned) -> None:
    _loaded(world, spawned.item)


@reaction(ZoneReset)
def zone_reset(world: World, reset: ZoneReset) -> None:
    for room in [each for each in reset.zone.rooms if each.proto.triggers or each.facets]:
        wind(world, room)
        fire(world, room, TriggerType.RESET)


@reaction(TriggerAttached)
def attach_at_reset(world: World, wish: TriggerAttached) -> None:
    state.attach(world, wish.owner, wish.trigger)


@reaction(VariableSet)
def set_at_reset(world: World, wish: VariableSet) -> None:
    state.set_variable(world, wish.owner, folded(wish.name), source_line(wish.value), wish.context)
