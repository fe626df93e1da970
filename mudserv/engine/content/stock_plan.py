"""Works out how the zones' first resets bear on each other, so that each can be run alone.

Zones share limits: a sword with a limit of one goes to the first zone that asks for it. So the
resets are rehearsed here on numbers alone, and each zone's share is noted. What depends on a roll
of the dice is left out, and takes its chance when the zone is stocked.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from mudserv.engine.content.catalog import Catalog
from mudserv.engine.content.lazy_table import Directory
from mudserv.engine.content.packed import StockPlan
from mudserv.engine.content.resets import (
    Attach,
    Give,
    Loading,
    LoadItem,
    LoadMob,
    Put,
    RemoveItem,
    Reset,
    loaded_by,
)
from mudserv.engine.content.stocker import Stocker
from mudserv.engine.content.terms import TriggerType
from mudserv.engine.content.zone import Trigger, Zone

MAX_WORK: Final = 1200
"""Reset steps, or their equal, that may wait until they are needed. More would be felt in play."""

_ROOMS_TO_A_STEP: Final = 4
_SCRIPT_TO_A_STEP: Final = 32
"""Characters compiled."""

_CLOCKED: Final = frozenset({TriggerType.RANDOM, TriggerType.TIME})
_STOCKING: Final = frozenset({TriggerType.LOAD, TriggerType.RESET})
_IDLE_WORDS: Final = frozenset(
    {"say", "emote", "%echo%", "set", "eval", "wait"}
    | {"if", "elseif", "else", "end", "switch", "case", "default", "break", "done"}
)
_NUMBER: Final = re.compile(r"\b\d{1,9}\b")
_LEAST_ROOM: Final = 101
"""A smaller number in a script is taken for a percentage or a wait, and not for a room."""
_SETS_AFAR: Final = re.compile(r"^\s*remote\s+\S+\s+\d", re.IGNORECASE | re.MULTILINE)

Thing = tuple[str, int]
"""The kind and the id of a prototype."""


def plan_stocking(catalog: Catalog) -> StockPlan:
    rehearsal, zones = _Rehearsal(catalog), list(catalog.zones.values())
    triggers = {zone.id: _triggers_in(catalog, zone) for zone in zones}
    shares = {zone.id: rehearsal.stock(zone, triggers[zone.id]) for zone in zones}
    restless = [zone.id for zone in zones if any(map(_never_sleeps, triggers[zone.id]))]
    start, first = catalog.manifest.start_room, None
    if start is not None and start in rehearsal.zone_of:
        restless.insert(0, rehearsal.zone_of[start])
    else:  # Play starts in the first room that is built.
        first = next((zone.id for zone in zones if zone.rooms), None)
    suppliers = {kind: _suppliers(kind, shares) for kind in ("mob", "item")}
    for zone in zones:
        for container in set(_containers_sought(zone)):
            for other, _ in suppliers["item"].rows(container):
                rehearsal.tie(zone.id, other)
    return StockPlan(suppliers, *_grouped(zones, rehearsal.needs, first), restless)


def _suppliers(wanted: str, shares: dict[int, Counter[Thing]]) -> Directory:
    return Directory.of(
        (number, zone_id, count)
        for zone_id, share in shares.items()
        for (kind, number), count in share.items()
        if kind == wanted
    )


def _grouped(
    zones: list[Zone], needs: dict[int, set[int]], first: int | None
) -> tuple[dict[int, list[int]], list[int]]:
    """The plan's `groups` and `at_start`."""
    place = {zone.id: number for number, zone in enumerate(zones)}.__getitem__
    work = {zone.id: _work_of(zone) for zone in zones}
    at_start, groups = set[int](), {}
    for zone_id in (zone.id for zone in zones if zone.id not in at_start):
        group = _reached(zone_id, needs)
        if zone_id == first or sum(work[each] for each in group) > MAX_WORK:
            at_start |= group
        elif len(group) > 1:
            groups[zone_id] = sorted(group, key=place)
    return groups, sorted(at_start, key=place)


def _work_of(zone: Zone) -> int:
    longest = max((len(trigger.script) for trigger in zone.triggers), default=0)
    return max(len(zone.resets) + len(zone.rooms) // _ROOMS_TO_A_STEP, longest // _SCRIPT_TO_A_STEP)


def _reached(zone_id: int, needs: dict[int, set[int]]) -> set[int]:
    found, new = set[int](), {zone_id}
    while new:
        found |= new
        new = set().union(*[needs[each] for each in new]) - found
    return found


def _triggers_in(catalog: Catalog, zone: Zone) -> list[Trigger]:
    """Those of its rooms, and of whatever it is stocked with."""
    things = {loaded_by(step) for step in zone.resets if isinstance(step, Loading)}
    protos = filter(None, [catalog.table(kind).get(number) for kind, number in things])
    ids = {each for proto in (*zone.rooms, *protos) for each in proto.triggers}
    ids.update(step.trigger for step in zone.resets if isinstance(step, Attach))
    return list(filter(None, map(catalog.triggers.get, ids)))


def _does_more_than_talk(trigger: Trigger) -> bool:
    """Talk to its own room comes to nothing while nobody is there."""
    lines = (line.split() for line in trigger.script.lower().splitlines())
    return any(words[0] not in _IDLE_WORDS for words in lines if words and words[0][0] != "*")


def _never_sleeps(trigger: Trigger) -> bool:
    """Whether it acts with nobody there, or sets a variable that other zones may read."""
    ticks = TriggerType.GLOBAL in trigger.types and trigger.types & _CLOCKED
    if ticks and _does_more_than_talk(trigger):
        return True
    return bool(trigger.types & _STOCKING and _SETS_AFAR.search(trigger.script))


def _containers_sought(zone: Zone) -> Iterator[int]:
    """Those that it may fill without having just loaded them, when the newest may be anywhere."""
    just_loaded = set[int]()
    for step in zone.resets:
        if not step.chained:
            just_loaded.clear()
        if isinstance(step, Put) and step.container not in just_loaded:
            yield step.container
        if isinstance(step, LoadItem | Give | Put) and not step.optional:
            just_loaded.add(step.item)


class _Rehearsal(Stocker[object]):
    """Takes the steps on numbers alone, and loses every roll of the dice that can be lost."""

    def __init__(self, catalog: Catalog) -> None:
        self.needs: dict[int, set[int]] = defaultdict(set)
        """For each zone, the others that must be stocked whenever it is."""
        self._catalog = catalog
        self.zone_of = {room.id: zone.id for zone in catalog.zones.values() for room in zone.rooms}
        self._in_game = Counter[Thing]()
        self._in_place = Counter[tuple[Thing, object]]()
        """By the room, or by the container and which copy of it."""

    def stock(self, zone: Zone, triggers: list[Trigger]) -> Counter[Thing]:
        """Returns all that the zone may load, each with the number that it is sure to."""
        self._zone, self._share, self._has_mob = zone.id, Counter[Thing](), False
        for step in zone.resets:
            self.tie(zone.id, self.zone_of.get(getattr(step, "room", -1), zone.id))
            if isinstance(step, Loading):
                self._share[loaded_by(step)] += 0
        self._follow(zone.resets)
        for trigger in triggers:
            if trigger.types & _STOCKING:
                self._note_script(trigger.script)
        return self._share

    def tie(self, one: int, other: int) -> None:
        """Have these two zones stocked together."""
        self.needs[one].add(other)
        self.needs[other].add(one)

    def _note_script(self, script: str) -> None:
        """Any number in it may be something that it loads, or a room that it changes."""
        for line in script.lower().splitlines():
            for number in map(int, _NUMBER.findall(line)):
                if "load" in line:
                    self._share.update({("mob", number): 0, ("item", number): 0})
                elif number >= _LEAST_ROOM and number in self.zone_of:
                    self.needs[self.zone_of[number]].add(self._zone)

    def _take(self, step: Reset) -> bool:
        room = getattr(step, "room", None)
        if room is not None and room not in self.zone_of:
            return False
        match step:
            case LoadMob() | LoadItem():
                loaded = self._place(step, room)
                self._has_mob |= loaded and isinstance(step, LoadMob)
                return loaded
            case Give():
                return self._has_mob and self._load(step, None)
            case Put():
                newest = self._in_game["item", step.container]
                step = replace(step, fill_to=min(step.fill_to, MAX_WORK))
                return newest > 0 and self._fill(step, (step.container, newest))
            case RemoveItem() if self._in_place[("item", step.item), room]:
                self._count(("item", step.item), room, -1)
        return True

    def _wins(self, percent: float) -> bool:
        return percent >= 100

    def _copies(self, step: Loading) -> int:
        return self._in_game[loaded_by(step)]

    def _copies_in(self, step: Loading, place: object) -> int:
        return self._in_place[loaded_by(step), place]

    def _load(self, step: Loading, place: object) -> bool:
        thing = kind, number = loaded_by(step)
        if allowed := number in self._catalog.table(kind) and self._is_allowed(step):
            self._count(thing, place, 1)
        return allowed

    def _count(self, thing: Thing, place: object, change: int) -> None:
        self._in_game[thing] += change
        self._share[thing] += change
        self._in_place[thing, place] += change
