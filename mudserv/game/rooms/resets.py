"""Stocks zones: each when it is first needed, and then as it ages.

A zone ages a minute at a time while it has players, and after they leave until its next reset.
Then it sleeps, fully stocked and costing nothing, until someone comes back.

A long list of steps is taken a part at a time, so that no zone holds up the game.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import ClassVar, Final

from msgspec.structs import replace

from mudserv.engine.content.prototypes import ItemProto, MobProto
from mudserv.engine.content.resets import (
    Attach,
    Give,
    Loading,
    LoadItem,
    LoadMob,
    Put,
    RemoveItem,
    Reset,
    SetDoor,
    SetVariable,
    ShuffleExits,
    loaded_by,
)
from mudserv.engine.content.stocker import Stocker
from mudserv.engine.content.terms import Owner, ResetMode
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import (
    Event,
    Facet,
    Item,
    Mob,
    Refused,
    Room,
    Sky,
    Started,
    World,
    ZonesLoaded,
    ZoneState,
    ZoneWoke,
    reaction,
    timer,
)
from mudserv.engine.world.world import NO_ID, belongs_to_players
from mudserv.game.items.carrying import check_space
from mudserv.game.odds import chance
from mudserv.game.rooms.census import Census, FirstCensus, FirstStocking
from mudserv.game.spawning import spawn_item, spawn_mob

MAX_AT_ONCE: Final = 300
"""Steps in one turn."""

_MINUTE: Final = 60


@dataclass(slots=True)
class ZoneReset(Event):
    zone: ZoneState


@dataclass(slots=True)
class TriggerAttached(Event):
    """A reset asks for a trigger on this one mob, item or room."""

    owner: Mob | Item | Room
    trigger: int


@dataclass(slots=True)
class VariableSet(Event):
    """A reset asks for a script variable on this one mob, item or room."""

    owner: Mob | Item | Room
    name: str
    value: str
    context: int


class LastReset(Facet):
    """A zone's latest reset, and how far it has got."""

    key: ClassVar[str] = "last_reset"

    at: float = 0
    waking: bool = False
    """It makes up for one that was slept through, and so goes as though nobody were inside."""
    next_step: int = 0
    succeeded: bool = False
    """The outcome on which a chained step depends."""
    mob: int = NO_ID
    item: int = NO_ID
    """The ids of those that it loaded last."""


def reset_zone(world: World, zone: ZoneState, *, waking: bool = False, first: bool = False) -> None:
    """The `first` is taken whole, and counts as having been run at the game's start."""
    zone.facet(LastReset).at = world.sky.facet(FirstStocking).at if first else world.clock()
    with suppress(Refused):
        world.propose(ZoneReset(zone))
        world.timers.cancel(go_on, zone)
        progress = zone.facet(LastReset)
        progress.waking, progress.next_step, progress.succeeded = waking, 0, False
        progress.mob = progress.item = NO_ID
        if first:
            _Pass(world, zone, census=FirstCensus(world, zone.id)).run(len(zone.proto.resets))
        else:
            _Pass(world, zone).run(MAX_AT_ONCE)


def run_steps(world: World, zone: ZoneState, steps: Sequence[Reset]) -> None:
    """Take only these steps, apart from any reset that is under way."""
    _Pass(world, zone, LastReset()).take(steps)


@timer("zone_reset")
def go_on(world: World, zone: ZoneState, tag: str) -> None:
    _Pass(world, zone).run(MAX_AT_ONCE)


class _Stocking:
    def __init__(self, world: World) -> None:
        self.begun = False
        """Until the start, what was saved is still being put back, and resets must wait for it."""


@reaction(Started)
def stock_at_the_start(world: World, event: Started) -> None:
    """After a hot restart, only the zones that have been added."""
    if not event.restarted:
        first = world.sky.facet(FirstStocking)
        first.at = world.clock()
        first.lying = {number: len(copies) for number, copies in world.items_of.items()}
    world.part(_Stocking).begun = True
    loaded = world.zones.loaded
    for zone in [loaded[each] for each in world.catalog.outlines if each in loaded]:
        if not zone.has(LastReset):
            reset_zone(world, zone, first=True)
    if world.zones.absent:
        world.timers.start(load_restless, world.sky, 0)


@timer("restless_zones")
def load_restless(world: World, sky: Sky, tag: str) -> None:
    """One at each pulse, so that players need not wait for them."""
    waiting = (each for each in world.catalog.plan.restless if each in world.zones.absent)
    if (zone_id := next(waiting, None)) is not None:
        world.zones.get(zone_id)
        world.timers.start(load_restless, sky, 0)


@reaction(ZonesLoaded)
def stock_when_needed(world: World, event: ZonesLoaded) -> None:
    if world.part(_Stocking).begun:
        for zone in event.zones:
            reset_zone(world, zone, first=True)


@reaction(ZoneWoke)
def catch_up(world: World, event: ZoneWoke) -> None:
    zone = event.zone
    if zone.proto.reset_mode != ResetMode.NEVER and world.timers.remaining(age, zone) is None:
        if _is_due(world, zone, empty=True):
            reset_zone(world, zone, waking=True)
        world.timers.start(age, zone, _MINUTE)


@timer("zone_age")
def age(world: World, zone: ZoneState, tag: str) -> None:
    due = _is_due(world, zone, empty=not zone.players)
    if zone.proto.reset_mode != ResetMode.NEVER and (zone.players or not due):
        world.timers.start(age, zone, _MINUTE)
    if due:
        reset_zone(world, zone)


def _is_due(world: World, zone: ZoneState, *, empty: bool) -> bool:
    proto = zone.proto
    if proto.reset_mode == ResetMode.NEVER or (proto.reset_mode != ResetMode.ALWAYS and not empty):
        return False
    minutes = proto.reset_minutes
    if empty and proto.empty_reset_minutes is not None:
        minutes = min(minutes, proto.empty_reset_minutes)
    # A timer may fire up to half a pulse early.
    return world.clock() - zone.facet(LastReset).at + 1 >= max(minutes, 1) * _MINUTE


class _Pass(Stocker[Room | Mob | Item]):
    """One turn's share of a reset. Each step tells whether it succeeded."""

    def __init__(
        self,
        world: World,
        zone: ZoneState,
        progress: LastReset | None = None,
        census: Census | None = None,
    ) -> None:
        self._world = world
        self._census = census or Census(world)
        self._zone = zone
        self._progress = progress or zone.facet(LastReset)
        self._homes: dict[int, Counter[object]] = {}

    def run(self, count: int) -> None:
        world, zone, progress = self._world, self._zone, self._progress
        self.take(zone.proto.resets[progress.next_step : progress.next_step + count])
        progress.next_step += count
        if progress.next_step < len(zone.proto.resets):
            world.timers.start(go_on, zone, 0)
        else:
            world.emit(ZoneReset(zone))

    def take(self, steps: Sequence[Reset]) -> None:
        self._progress.succeeded = self._follow(steps, succeeded=self._progress.succeeded)

    def _take(self, step: Reset) -> bool:
        if step.only_when_empty and self._zone.players and not self._progress.waking:
            return False
        try:
            return self._carry_out(step)
        except Refused:
            return False

    def _carry_out(self, step: Reset) -> bool:
        match step:
            case LoadMob() | LoadItem():
                room = self._world.void if step.room is None else self._world.room(step.room)
                return room is not None and self._place(step, room)
            case Give():
                mob = self._world.entities.get(self._progress.mob)
                return isinstance(mob, Mob) and self._load(step, mob)
            case SetDoor():
                return self._set_door(step)
            case Put():
                return self._put(step)
            case RemoveItem():
                return self._remove(step)
            case ShuffleExits():
                return self._shuffle(step)
            case Attach() | SetVariable():
                return self._tell_scripts(step)

    def _wins(self, percent: float) -> bool:
        won = chance(self._world, percent)
        self._census.lucky |= won
        return won

    def _copies(self, step: Loading) -> int:
        return self._census.copies(*loaded_by(step))

    def _copies_in(self, step: Loading, place: Room | Mob | Item) -> int:
        """A mob counts in the room where it was loaded, wherever it is now."""
        kind, number = loaded_by(step)
        if kind == "item":
            return sum([item.proto.id == number for item in place.items])
        if number not in self._homes:
            self._homes[number] = Counter(mob.home for mob in self._world.mobs_of[number])
        return self._homes[number][place]

    def _load(self, step: Loading, place: Room | Mob | Item) -> bool:
        kind, number = loaded_by(step)
        proto = self._world.catalog.table(kind).get(number)
        if proto is None or not self._is_allowed(step):
            return False
        if isinstance(proto, MobProto):
            assert isinstance(place, Room)
            self._progress.mob = spawn_mob(self._world, proto, place).id
            if number in self._homes:
                self._homes[number][place] += 1
        else:
            self._progress.item = self._spawn_item(step, proto, place).id
        self._census.note(kind, number, 1)
        return True

    def _spawn_item(self, step: Loading, proto: ItemProto, to: Room | Mob | Item) -> Item:
        world, slot = self._world, step.slot if isinstance(step, Give) else None
        if not isinstance(to, Mob):
            check_space(to)
        elif slot and sum([item.slot == slot for item in to.worn]) >= world.terms.slot(slot).count:
            slot = None
        worthless = isinstance(step, LoadItem) and step.worthless and proto.cost
        return spawn_item(world, proto, to, slot, **({"cost": 0} if worthless else {}))

    def _put(self, step: Put) -> bool:
        # Never a player's own, which would be a source of free goods.
        boxes = reversed(self._world.items_of[step.container])
        box = next((box for box in boxes if not box.durable), None)
        if box is None or not self._fill(step, box):
            return False
        original = self._world.catalog.items.get(step.container)
        if step.relock and original and original.container != box.proto.container:
            self._world.alter(box, container=original.container)
        return True

    def _remove(self, step: RemoveItem) -> bool:
        room = self._world.room(step.room)
        for item in room.items if room else ():
            if item.proto.id == step.item and not belongs_to_players(item):
                self._world.destroy(item)
                self._census.note("item", step.item, -1)
                break
        return room is not None

    def _set_door(self, step: SetDoor) -> bool:
        room = self._world.room(step.room)
        way = room.exits.get(step.direction) if room else None
        if room is None or way is None or way.door is None:
            return False
        # Doors were set before the zone fell asleep; now one would slam behind the newcomer.
        if way.door.state != step.state and not self._progress.waking:
            door = replace(way.door, state=step.state)
            self._world.set_exit(room, step.direction, replace(way, door=door))
        return True

    def _shuffle(self, step: ShuffleExits) -> bool:
        room = self._world.room(step.room)
        if room is not None and not self._progress.waking:
            directions = list(self._world.terms.directions)[: step.count]
            ways = [room.exits.get(direction) for direction in directions]
            self._world.rng.shuffle(ways)
            for direction, way in zip(directions, ways, strict=True):
                self._world.set_exit(room, direction, way)
        return room is not None

    def _tell_scripts(self, step: Attach | SetVariable) -> bool:
        world = self._world
        last = self._progress.mob if step.owner == Owner.MOB else self._progress.item
        owner = world.room(step.room) if step.owner == Owner.ROOM else world.entities.get(last)
        if not isinstance(owner, Mob | Item | Room):
            return False
        if isinstance(step, SetVariable):
            world.emit(VariableSet(owner, step.name, step.value, step.context))
        elif step.trigger in world.catalog.triggers:
            world.emit(TriggerAttached(owner, step.trigger))
        else:
            return False
        return True
