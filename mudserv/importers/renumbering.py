"""Moves zones to other ids, so that they can join a world that uses theirs."""

import re
from collections.abc import Sequence
from typing import Any, Final

from msgspec.structs import replace

from mudserv.content.catalog import Catalog
from mudserv.content.references import TABLES, rewritten
from mudserv.content.terms import TriggerType
from mudserv.content.zone import Trigger, Zone

_STEP: Final = 100
_NUMBER = re.compile(r"\b[0-9]{1,9}\b")
# What stands before a number in a script when that number is an id.
_BEFORE_ID = re.compile(
    r"(?:(?:load%?\s+(?:mob|obj)\w*|[mo]load|goto|transform%?|door%?|zoneecho%?|attach|detach"
    r"|call|vforce|mobhere|objhere|(?:teleport%?|transfer|carries|wears)\s+\S+)\s+"
    r"|(?:^\s*(?:%at%|[mow]at|mpat|mob at))\s+"
    r"|(?:vnum%?|inroom\(\S+\)|number\(\S+\)|(?:vnum|room)\s+\$\w)\s*[!=]=\s*"
    r"|(?:has_item|inventory|findmob\.\w+|findobj\.\w+)\()$",
    re.IGNORECASE,
)


class Renumbering:
    """All ids move by one `offset`, or not at all, so an area's ranges keep their shape.

    References to what the zones do not hold stay as they are: they lead into the world.
    """

    def __init__(self, zones: Sequence[Zone], world: Catalog) -> None:
        self._zones = zones
        self._world = world
        self._own = {
            kind: {entry.id for zone in zones for entry in getattr(zone, table)}
            for kind, table in TABLES.items()
        }
        self._any_own: set[int] = set().union(*self._own.values())
        self.offset = self._free_offset()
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
            moved.append(replace(self._shifted(zone) if self.offset else zone, id=number))
        return moved

    def _free_offset(self) -> int:
        known = self._world.known
        offset = 0
        while any(n + offset in known[kind] for kind, own in self._own.items() for n in own):
            offset = offset + _STEP if offset else self._past_the_rooms()
        return offset

    def _past_the_rooms(self) -> int:
        ranges = (zone.numbers[1] for zone in self._world.zones.values() if zone.numbers)
        highest = max([0, *self._world.rooms, *(top for top in ranges if top < 10**9)])
        return max(highest // _STEP + 1 - min(self._any_own) // _STEP, 1) * _STEP

    def _moved(self, kind: str, value: Any) -> Any:
        return value + self.offset if value in self._own.get(kind, ()) else value

    def _shifted(self, zone: Zone) -> Zone:
        zone = rewritten(zone, self._moved)
        zone = replace(zone, triggers=tuple(map(self._script, zone.triggers)))
        tables = {
            table: tuple(replace(each, id=each.id + self.offset) for each in getattr(zone, table))
            for table in TABLES.values()
        }
        numbers = zone.numbers and (zone.numbers[0] + self.offset, zone.numbers[1] + self.offset)
        return replace(zone, numbers=numbers, **tables)

    def _script(self, trigger: Trigger) -> Trigger:
        def change(found: re.Match[str]) -> str:
            number, line = int(found[0]), found.string
            if number in self._any_own and _BEFORE_ID.search(line[: found.start()][-80:]):
                return str(number + self.offset)
            if number in self._any_own and number > _STEP:
                self.doubts.append(f"trigger {trigger.id + self.offset}: {line.strip()}")
            return found[0]

        lines = [_NUMBER.sub(change, line) for line in trigger.script.split("\n")]
        argument = trigger.argument
        if TriggerType.RECEIVE in trigger.types and _NUMBER.fullmatch(argument):
            argument = str(self._moved("item", int(argument)))
        return replace(trigger, script="\n".join(lines), argument=argument)
