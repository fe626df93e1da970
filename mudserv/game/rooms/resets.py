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
from mudserv.engine.content.terms import Owner, ResetMode, Slot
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


class _Pass:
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
        self._homes: dict[int, Counter[Room]] = {}

    def run(self, count: int) -> None:
        world, zone, progress = self._world, self._zone, self._progress
        self.take(zone.proto.resets[progress.next_step : progress.next_step + count])
        progress.next_step += count
        if progress.next_step < len(zone.proto.resets):
            world.timers.start(go_on, zone, 0)
        else:
            world.emit(ZoneReset(zone))

    def take(self, steps: Sequence[Reset]) -> None:
        progress = self._progress
        occupied = bool(self._zone.players) and not progress.waking
        for step in steps:
            if step.chained and not progress.succeeded:
                continue
            try:
                outcome = not (step.only_when_empty and occupied) and self._take(step)
            except Refused:
                outcome = False
            if not step.optional:
                progress.succeeded = outcome

    def _take(self, step: Reset) -> bool:
        match step:
            case LoadMob():
                return self._load_mob(step)
            case Give():
                return self._give(step)
            case SetDoor():
                return self._set_door(step)
            case LoadItem():
                return self._load_item(step)
            case Put():
                return self._put(step)
            case RemoveItem():
                return self._remove(step)
            case ShuffleExits():
                return self._shuffle(step)
            case Attach() | SetVariable():
                return self._tell_scripts(step)

    def _allows(self, step: Loading) -> bool:
        if step.chance < 100:
            if not chance(self._world, step.chance):
                return False
            self._census.lucky = True
        under_limit = step.limit is None or self._census.copies(*loaded_by(step)) < step.limit
        return under_limit or chance(self._world, step.over_limit_chance)

    def _load_mob(self, step: LoadMob) -> bool:
        world = self._world
        proto, room = world.catalog.mobs.get(step.mob), world.room(step.room)
        if proto is None or room is None or not self._allows(step):
            return False
        if step.room_limit and step.mob not in self._homes:
            self._homes[step.mob] = Counter(mob.home for mob in world.mobs_of[step.mob])
        if (homes := self._homes.get(step.mob)) is not None:
            if 0 < step.room_limit <= homes[room]:
                return False
            homes[room] += 1
        self._progress.mob = spawn_mob(world, proto, room).id
        self._census.note("mob", step.mob, 1)
        return True

    def _spawn(
        self, step: LoadItem | Give | Put, to: Room | Mob | Item, slot: Slot | None = None
    ) -> bool:
        world = self._world
        proto = world.catalog.items.get(step.item)
        if proto is None or not self._allows(step):
            return False
        if not isinstance(to, Mob):
            check_space(to)
        worthless = isinstance(step, LoadItem) and step.worthless and proto.cost
        item = spawn_item(world, proto, to, slot, **({"cost": 0} if worthless else {}))
        self._progress.item = item.id
        self._census.note("item", step.item, 1)
        return True

    def _load_item(self, step: LoadItem) -> bool:
        room = self._world.void if step.room is None else self._world.room(step.room)
        if room is None or 0 < step.room_limit <= _copies_in(room, step.item):
            return False
        return self._spawn(step, room)

    def _give(self, step: Give) -> bool:
        mob = self._world.entities.get(self._progress.mob)
        if not isinstance(mob, Mob):
            return False
        slot = step.slot
        if (
            slot
            and sum([item.slot == slot for item in mob.worn]) >= self._world.terms.slot(slot).count
        ):
            slot = None
        return self._spawn(step, mob, slot)

    def _put(self, step: Put) -> bool:
        # Never a player's own, which would be a source of free goods.
        boxes = reversed(self._world.items_of[step.container])
        box = next((box for box in boxes if not box.durable), None)
        if box is None:
            return False
        wanted = step.fill_to - _copies_in(box, step.item) if step.fill_to else 1
        added = 0
        while added < wanted and self._spawn(step, box):
            added += 1
        original = self._world.catalog.items.get(step.container)
        if added and step.relock and original and original.container != box.proto.container:
            self._world.alter(box, container=original.container)
        return added > 0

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


def _copies_in(holder: Room | Item, proto_id: int) -> int:
    return sum([item.proto.id == proto_id for item in holder.items])
