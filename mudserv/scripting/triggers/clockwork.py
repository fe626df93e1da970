"""What nobody sets off: loading, resets, chance and the hour.

An owner with a random or a time trigger has a timer of its own, which lapses once its area is
asleep, unless the trigger is global. While an area is awake, it is looked over now and then for
owners that have come into it.
"""

from typing import Final

from mudserv.content.terms import Language, TriggerType
from mudserv.content.zone import Trigger
from mudserv.game.places.calendar import seconds_until
from mudserv.game.places.resets import TriggerAttached, VariableSet, ZoneReset
from mudserv.game.places.spawning import ItemSpawned, MobSpawned
from mudserv.game.scripts import Scripted
from mudserv.scripting import state
from mudserv.scripting.firing import always, fire, fire_first
from mudserv.scripting.habits import BEAT_SECONDS, DelayEnded
from mudserv.scripting.language.values import folded, source_line
from mudserv.scripting.nearby import at_hand, triggers_of
from mudserv.world import Area, AreaWoke, Character, Item, Mob, Room, World, reaction, timer

RANDOM_SECONDS: Final = 13

_CLOCKED: Final = (TriggerType.RANDOM, TriggerType.TIME)


def _live(world: World, owner: Scripted, kind: TriggerType) -> list[Trigger]:
    awake = (owner if isinstance(owner, Room) else owner.room).area.players
    found = triggers_of(world, owner, kind)
    return [each for each in found if awake or TriggerType.GLOBAL in each.types]


def _period(triggers: list[Trigger]) -> float:
    return RANDOM_SECONDS if triggers[0].language == Language.DG else BEAT_SECONDS


def _wind(world: World, owner: Scripted) -> None:
    timers = world.timers
    if timers.remaining(roll, owner) is None and (found := _live(world, owner, TriggerType.RANDOM)):
        timers.start(roll, owner, _period(found) * world.rng.random())
    for trigger in _live(world, owner, TriggerType.TIME):
        if timers.remaining(chime, owner, tag := str(trigger.id)) is None:
            timers.start(chime, owner, seconds_until(world, trigger.number), tag)


@timer("script_random")
def roll(world: World, owner: Scripted, tag: str) -> None:
    if triggers := _live(world, owner, TriggerType.RANDOM):
        world.timers.start(roll, owner, _period(triggers))
        # A MOBprogram's chance is for idle moments only.
        if triggers[0].language == Language.DG or not getattr(owner, "opponent", None):
            fire_first(world, owner, triggers)


@timer("script_hour")
def chime(world: World, owner: Scripted, tag: str) -> None:
    _wind(world, owner)
    for trigger in _live(world, owner, TriggerType.TIME):
        if str(trigger.id) == tag:
            fire_first(world, owner, [trigger], always, time=trigger.number)


@timer("script_census")
def look_over(world: World, area: Area, tag: str) -> None:
    if not area.players:
        return
    world.timers.start(look_over, area, RANDOM_SECONDS)
    holders: list[Room | Character] = [*area.rooms, *area.mobs, *area.players]
    for holder in holders:
        if by_type := at_hand(world, holder):
            for kind in _CLOCKED:
                for owner in by_type.get(kind, ()):
                    _wind(world, owner)


@reaction(AreaWoke)
def wake(world: World, woke: AreaWoke) -> None:
    if world.catalog.triggers and world.timers.remaining(look_over, woke.area) is None:
        world.timers.start(look_over, woke.area, 0)


def _loaded(world: World, owner: Mob | Item) -> None:
    if owner.proto.triggers and owner.present:
        _wind(world, owner)
        fire(world, owner, TriggerType.LOAD)


@reaction(MobSpawned)
def mob_loaded(world: World, spawned: MobSpawned) -> None:
    _loaded(world, spawned.mob)


@reaction(ItemSpawned)
def item_loaded(world: World, spawned: ItemSpawned) -> None:
    _loaded(world, spawned.item)


@reaction(ZoneReset)
def zone_reset(world: World, reset: ZoneReset) -> None:
    for room in [each for each in reset.area.rooms if each.proto.triggers or each.facets]:
        _wind(world, room)
        fire(world, room, TriggerType.RESET)


@reaction(state.Rescripted)
def rescripted(world: World, change: state.Rescripted) -> None:
    _wind(world, change.owner)


@reaction(DelayEnded)
def delay_ended(world: World, ended: DelayEnded) -> None:
    if isinstance(ended.owner, Mob):
        fire(world, ended.owner, TriggerType.DELAY)


@reaction(TriggerAttached)
def attach_at_reset(world: World, wish: TriggerAttached) -> None:
    state.attach(world, wish.owner, wish.trigger)


@reaction(VariableSet)
def set_at_reset(world: World, wish: VariableSet) -> None:
    state.set_variable(world, wish.owner, folded(wish.name), source_line(wish.value), wish.context)
