"""Moves zones to other ids, so that they can join a world that uses theirs."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import chain, count
from typing import Any, Final

from msgspec.structs import replace

from mudserv.engine.content.catalog import Catalog
from mudserv.engine.content.references import TABLES, rewritten
from mudserv.engine.content.terms import TriggerType
from mudserv.engine.content.zone import Trigger, Zone
from mudserv.importers.assembly import FIRST_GENERATED_ID

_STEP: Final = 100
_NUMBER = re.compile(r"\b[0-9]{1,9}\b")
_DOOR: Final = r"door%?\s+\S+\s+\S+\s+"
_IS: Final = r"\s*[!=]=\s*"
# What stands before an id in a script, by the kinds that it may be of. The first to fit decides.
_CUES: Final = {
    ("mob",): (r"(?:load%?\s+mob\w*|mload|vforce|mobhere)\s+", r"findmob\.\w+\("),
    ("item",): (
        r"(?:load%?\s+obj\w*|oload|objhere|(?:carries|wears)\s+\S+)\s+",
        r"(?:has_item|inventory|findobj\.\w+)\(",
        rf"{_DOOR}key\s+",
    ),
    ("room",): (
        r"(?:goto|door%?|recho%?|zoneecho%?|(?:teleport%?|transfer)\s+\S+)\s+",
        r"^\s*(?:%at%|[mow]at|mpat|mob at)\s+",
        rf"(?:inroom\(\S+\)|room\s+\$\w|room\.vnum%?){_IS}",
        rf"{_DOOR}room\s+",
    ),
    ("trigger",): (r"(?:attach|detach|call)\s+",),
    ("mob", "item", "room"): (r"transform%?\s+", rf"(?:vnum%?|number\(\S+\)|vnum\s+\$\w){_IS}"),
}
_BEFORE_ID: Final = {
    kinds: re.compile(f"(?:{'|'.join(cues)})$", re.IGNORECASE) for kinds, cues in _CUES.items()
}
_MAX_CUE: Final = 80


class Renumbering:
    """All ids move by one `offset`, or not at all, so an area's ranges keep their shape.

    References to what the zones do not hold stay as they are: they lead into the world. The ids
    that an importer made up are no reason to move the rest, and just take the next that are free.
    """

    def __init__(self, zones: Sequence[Zone], world: Catalog) -> None:
        self._zones = zones
        self._world = world
        own = {
            kind: sorted(entry.id for zone in zones for entry in getattr(zone, table))
            for kind, table in TABLES.items()
        }
        written = {kind: [n for n in ids if not _is_made_up(kind, n)] for kind, ids in own.items()}
        self.offset = self._free_offset(written)
        self._new_ids = {kind: self._assign(kind, ids) for kind, ids in own.items()}
        self.doubts: list[str] = []
        """Script lines that hold a number which may or may not be a moved id."""

    def zones(self) -> list[Zone]:
        taken = set(self._world.zones)
        moved = []
        for zone in self._zones:
            number = zone.id + self.offset // _STEP
            while number in taken:
                number += 1
            taken.add(number)
            moved.append(replace(self._shifted(zone), id=number))
        return moved

    def _free_offset(self, own: dict[str, list[int]]) -> int:
        known = self._world.known
        offset = 0
        while any(n + offset in known[kind] for kind, ids in own.items() for n in ids):
            offset = offset + _STEP if offset else self._past_the_rooms(min(chain(*own.values())))
        return offset

    def _past_the_rooms(self, lowest: int) -> int:
        ranges = (zone.numbers[1] for zone in self._world.zones.values() if zone.numbers)
        highest = max([0, *self._world.rooms, *(top for top in ranges if top < 10**9)])
        return max(highest // _STEP + 1 - lowest // _STEP, 1) * _STEP

    def _assign(self, kind: str, ids: list[int]) -> dict[int, int]:
        shifted = {n: n + self.offset for n in ids if not _is_made_up(kind, n)}
        known, taken = self._world.known[kind], set(shifted.values())
        made_up = [n for n in ids if n not in shifted]
        first = min(made_up, default=0)
        free = (n for n in count(first) if n not in known and n not in taken)
        return shifted | dict(zip(made_up, free, strict=False))

    def _moved(self, kind: str, value: Any) -> Any:
        return self._new_ids.get(kind, {}).get(value, value)

    def _shifted(self, zone: Zone) -> Zone:
        zone = rewritten(zone, self._moved)
        zone = replace(zone, triggers=tuple(map(self._script, zone.triggers)))
        tables = {
            table: tuple(replace(e, id=self._moved(kind, e.id)) for e in getattr(zone, table))
            for kind, table in TABLES.items()
        }
        numbers = zone.numbers and (zone.numbers[0] + self.offset, zone.numbers[1] + self.offset)
        return replace(zone, numbers=numbers, **tables)

    def _script(self, trigger: Trigger) -> Trigger:
        change = partial(self._in_script, self._moved("trigger", trigger.id))
        lines = [_NUMBER.sub(change, line) for line in trigger.script.split("\n")]
        argument = trigger.argument
        if TriggerType.RECEIVE in trigger.types and _NUMBER.fullmatch(argument):
            argument = str(self._moved("item", int(argument)))
        return replace(trigger, script="\n".join(lines), argument=argument)

    def _in_script(self, trigger_id: int, found: re.Match[str]) -> str:
        number, line = int(found[0]), found.string
        moved = {kind: new for kind in TABLES if (new := self._moved(kind, number)) != number}
        if not moved:
            return found[0]
        before = line[: found.start()][-_MAX_CUE:]
        for kinds, cue in _BEFORE_ID.items():
            if cue.search(before):
                return next((str(moved[kind]) for kind in kinds if kind in moved), found[0])
        if number > _STEP:
            self.doubts.append(f"trigger {trigger_id}: {line.strip()}")
        return found[0]


def _is_made_up(kind: str, number: int) -> bool:
    return kind in ("trigger", "shop") and number >= FIRST_GENERATED_ID
