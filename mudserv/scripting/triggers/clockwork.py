"""What time sets off: chance, the hour and delays.

An owner with a random or a time trigger has a timer of its own, which lapses once its zone is
asleep, unless the trigger is global. It is wound again when the zone wakes, or when the owner
comes into one that is awake.
"""

from collections.abc import Iterable
from typing import Final

from mudserv.engine.content.terms import Language, TriggerType
from mudserv.engine.content.zone import Trigger
from mudserv.engine.world import (
    Character,
    Item,
    Mob,
    Room,
    World,
    ZoneState,
    ZoneWoke,
    everything_in,
    reaction,
    timer,
)
from mudserv.game.characters.presence import Entered
from mudserv.game.items.handling import Conveyed, Took
from mudserv.game.movement.moving import Arrived
from mudserv.game.scripts import Revised, Scripted
from mudserv.game.sky.calendar import hour_of, seconds_until
from mudserv.scripting import state
from mudserv.scripting.firing import always, fire, fire_first
from mudserv.scripting.habits import BEAT_SECONDS, DelayEnded
from mudserv.scripting.nearby import triggers_of

RANDOM_SECONDS: Final = 13
_WAKING_SECONDS: Final = 1
"""So that pacing back and forth over a border does not wind a zone at every step."""

_CLOCKED: Final = (TriggerType.RANDOM, TriggerType.TIME)


def _live(world: World, owner: Scripted, kind: TriggerType) -> list[Trigger]:
    awake = state.room_of(owner).zone.players
    found = triggers_of(world, owner, kind)
    return [each for each in found if awake or TriggerType.GLOBAL in each.types]


def _period(triggers: list[Trigger]) -> float:
    return RANDOM_SECONDS if triggers[0].language == Language.DG else BEAT_SECONDS


def wind(world: World, owner: Scripted) -> None:
    if not owner.present or not state.trigger_ids(owner):
        return
    timers = world.timers
    if timers.remaining(roll, owner) is None and (found := _live(world, owner, TriggerType.RANDOM)):
        timers.start(roll, owner, _period(found) * world.rng.random())
    for trigger in _live(world, owner, TriggerType.TIME):
        left = timers.remaining(chime, owner, tag := str(trigger.id))
        # Its hour may have been edited. But one that is just striking must not be put off a day.
        if left is None or left > 1:
            timers.start(chime, owner, seconds_until(world, trigger.number), tag)


def _wind_with_items(world: World, holder: Character | Item | Room) -> None:
    if isinstance(holder, Mob | Item | Room):
        wind(world, holder)
    for item in everything_in(holder):
        wind(world, item)


@timer("script_random")
def roll(world: World, owner: Scripted, tag: str) -> None:
    if triggers := _live(world, owner, TriggerType.RANDOM):
        world.timers.start(roll, owner, _period(triggers))
        # A MOBprogram's chance is for idle moments only.
        if triggers[0].language == Language.DG or not getattr(owner, "opponent", None):
            fire_first(world, owner, triggers)


@timer("script_hour")
def chime(world: World, owner: Scripted, tag: str) -> None:
    wind(world, owner)
    for trigger in _live(world, owner, TriggerType.TIME):
        if str(trigger.id) == tag and trigger.number % 24 == hour_of(world):
            fire_first(world, owner, [trigger], always, time=trigger.number)


@timer("script_census")
def wind_zone(world: World, zone: ZoneState, tag: str) -> None:
    if zone.players:
        holders: list[Room | Character] = [*zone.rooms, *zone.mobs, *zone.players]
        for holder in holders:
            _wind_with_items(world, holder)


def _wind_area_soon(world: World, zone: ZoneState) -> None:
    if world.catalog.triggers and world.timers.remaining(wind_zone, zone) is None:
        world.timers.start(wind_zone, zone, _WAKING_SECONDS)


@reaction(ZoneWoke)
def wind_on_waking(world: World, woke: ZoneWoke) -> None:
    _wind_area_soon(world, woke.zone)


@reaction(Arrived)
def wind_at_the_border(world: World, arrived: Arrived) -> None:
    """What a player carries never sleeps."""
    comer = arrived.actor
    if comer.room.zone is not arrived.origin.zone and isinstance(comer, Mob):
        _wind_with_items(world, comer)


@reaction(Entered)
def wind_at_login(world: World, entered: Entered) -> None:
    _wind_with_items(world, entered.actor)


@reaction(Took)
def wind_when_taken(world: World, taking: Took) -> None:
    _wind_with_items(world, taking.item)


@reaction(Conveyed)
def wind_when_conveyed(world: World, conveyed: Conveyed) -> None:
    _wind_with_items(world, conveyed.item)


@reaction(state.Rescripted)
def wind_when_attached(world: World, change: state.Rescripted) -> None:
    wind(world, change.owner)


@reaction(Revised)
def wind_after_an_edit(world: World, revised: Revised) -> None:
    owners: Iterable[Scripted] = ()
    if revised.kind == "mob":
        owners = world.mobs_of.get(revised.id, ())
    elif revised.kind == "item":
        owners = world.items_of.get(revised.id, ())
    elif revised.kind == "room" and (room := world.room(revised.id)):
        owners = (room,)
    elif revised.kind == "trigger" and _is_clocked(world.catalog.triggers.get(revised.id)):
        for zone in world.zones.loaded.values():
            if zone.players:
                _wind_area_soon(world, zone)
    for owner in owners:
        wind(world, owner)


def _is_clocked(trigger: Trigger | None) -> bool:
    return trigger is not None and not trigger.types.isdisjoint(_CLOCKED)


@reaction(DelayEnded)
def delay_ended(world: World, ended: DelayEnded) -> None:
    if isinstance(ended.owner, Scripted):
        fire(world, ended.owner, TriggerType.DELAY)
