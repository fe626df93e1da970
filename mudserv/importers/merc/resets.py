"""Resets, which can be understood only once every area has been read."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Final, NamedTuple

from mudserv.engine.content import resets
from mudserv.engine.content.problems import Place
from mudserv.engine.content.terms import Condition, DoorState, ItemKind, MobFlag, RoomFlag
from mudserv.importers import diku
from mudserv.importers.assembly import Assembly, ZoneDraft
from mudserv.importers.chances import infer_chance, loading_odds
from mudserv.importers.dialect import Layer
from mudserv.importers.merc import values
from mudserv.importers.merc.dialects import MercDialect
from mudserv.importers.merc.fields import Vocabulary
from mudserv.importers.merc.items import at_level
from mudserv.importers.merc.sections import Passage
from mudserv.importers.records import SourceRecord

_RESET = re.compile(rf"([A-Za-z])((?:\s*+{values.NUMBER}(?![\w']))++)")
_SLOT = re.compile(r"[ \t]++([a-z]\w*+)~")
_LOADING = re.compile(r"^[ \t]*+([MOPGE])((?:[ \t]++-?[0-9]{1,9}+\b)++)", re.M)
_NUMBERS: Final = {"M": 4, "O": 4, "P": 4, "E": 4, "D": 4, "G": 3, "R": 3}
"""How many each letter has in Merc, with the first, which is never used."""
_SMAUG_ONLY: Final = {"T": "trap", "H": "hide", "B": "set flags"}
_SHOP_LEVELS: Final = {
    **dict.fromkeys((ItemKind.SCROLL, ItemKind.ARMOR, ItemKind.WEAPON), 5),
    ItemKind.WAND: 10,
    ItemKind.STAFF: 15,
}
_ENVYS_ONE_ROVING_SENTINEL: Final = 3143
_MAX_DEPTH: Final = 5
_MAX_IN_CONTAINER: Final = 1000


class Line(NamedTuple):
    letter: str
    first: int
    numbers: list[int]
    """Four of them, as in ROM."""
    extra: int | None
    """A number after those that the stock game has."""
    slot: str = ""
    """Where an `E` line has a name in place of its last number."""


def parse_reset(text: str, *, rom: bool, flag: bool = True) -> Line | None:
    found = _RESET.match(text)
    letter = found[1].upper() if found else ""
    written = [values.number(token) or 0 for token in found[2].split()] if found else []
    # Where the first number is gone, P may still have it, to say how deep the item lies.
    if not flag and not (letter == "P" and written[0] < _MAX_DEPTH):
        written.insert(0, 0)
    count = _NUMBERS.get(letter)
    if found and letter == "E" and len(written) == 3 and (slot := _SLOT.match(text, found.end())):
        return Line(letter, written[0], [*written[1:], 1, 1], None, slot[1])
    if count is None or len(written) < count:
        return None
    count += rom and letter in "MP"
    extra = written[count if flag else -1] if len(written) > count else None
    return Line(letter, written[0], [*written[1:count], 1, 1][:4], extra)


def resets_layer(text: str, *, rom: bool) -> Layer:
    """What all of a world's resets show of their form. Empty where that is the stock one."""
    numbers: dict[str, list[list[str]]] = {letter: [] for letter in "GEOMP"}
    for letter, written in _LOADING.findall(text):
        numbers[letter].append(written.split())
    firsts = Counter(line[0] for lines in numbers.values() for line in lines)
    if 2 * firsts["100"] > firsts.total():
        return {"chance": "first_number"}
    if 2 * sum(count for first, count in firsts.items() if int(first) > 100) > firsts.total():
        return {"reset_flag": False}
    # Games differ in which letters have a chance, so each is judged by itself.
    for letter in "GEOM":
        count = _NUMBERS[letter] + (rom and letter == "M")
        extras = [int(line[count]) for line in numbers[letter] if len(line) > count]
        if extras.count(100) * 3 > len(numbers[letter]):
            # A negative limit is no limit in this family.
            return {"chance": infer_chance([0] * len(numbers[letter]), extras)}
    return {}


class _Placed(NamedTuple):
    line: Line
    zone: ZoneDraft
    words: Vocabulary
    place: Place
    in_room: bool
    """SmaugFUSS keeps resets in their rooms, and gives each one mob of its own."""


@dataclass(slots=True)
class Resets:
    assembly: Assembly
    unleveled: dict[int, MercDialect] = field(default_factory=dict)
    """Items whose level comes from where they are loaded."""
    _lines: list[_Placed] = field(default_factory=list)
    _copies: Counter[tuple[int, int]] = field(default_factory=Counter)
    """The number of `M` lines for each mob and room."""

    def read(self, text: Passage, zone: ZoneDraft, words: Vocabulary, in_room: bool) -> None:
        if line := parse_reset(text.text, rom=words.rules == "rom", flag=words.dialect.reset_flag):
            self._lines.append(_Placed(line, zone, words, text.place, in_room))
            self._copies[line.numbers[0], line.numbers[2]] += line.letter == "M"
        elif words.rules == "smaug" and (name := _SMAUG_ONLY.get(text.text[:1])):
            self.assembly.log.note(text.place, f"reset {name!r} has no effect here")
        else:
            failure = text.failure("M, O, P, G, E, D or R, and its numbers")
            self.assembly.log.leave_out("reset", None, failure, text.text)

    def apply(self) -> None:
        self._level_items()
        shops, items = self.assembly.tables["shop"], self.assembly.tables["item"]
        shop, latest_item = None, 0
        for placed in self._lines:
            letter, numbers = placed.line.letter, placed.line.numbers
            if letter == "M":
                shop = shops.get(numbers[0])
            elif letter == "P" and placed.words.rules == "smaug":
                numbers[2] = numbers[2] if numbers[2] > 0 else latest_item
            elif letter in "OGE":
                latest_item = numbers[0]
            record = self.assembly.record(placed.place, "reset")
            if step := self._step(placed, record, for_shop=shop is not None):
                placed.zone.resets.append((step, placed.place))
            if shop and letter == "G" and numbers[0] in items:
                products = dict.fromkeys((*shops[shop.id].products, numbers[0]))
                self.assembly.amend("shop", shop.id, products=tuple(products))

    def _level_items(self) -> None:
        """The originals level each copy. Here the weakest source decides for the prototype."""
        items, mobs = self.assembly.tables["item"], self.assembly.tables["mob"]
        lowest: dict[int, int] = {}
        latest: dict[int, int] = {}
        level, in_shop = 0, False
        for (letter, _, (number, _, container, _), *_), _, words, _, _ in self._lines:
            if letter == "M" and number in mobs:
                level = max(0, min(mobs[number].level - 2, words.dialect.hero_level))
                in_shop = number in self.assembly.tables["shop"]
            elif letter in "OPGE" and number in items:
                latest[number] = latest.get(container, level) if letter == "P" else level
                if in_shop and letter in "GE":
                    latest[number] = _SHOP_LEVELS.get(items[number].kind, 0)
                lowest[number] = min(latest[number], lowest.get(number, latest[number]))
        for number, dialect in self.unleveled.items():
            items[number] = at_level(items[number], lowest.get(number, 0), dialect)

    def _step(self, placed: _Placed, record: SourceRecord, for_shop: bool) -> resets.Reset | None:
        line, words = placed.line, placed.words
        letter, (first, second, third, fourth) = line.letter, line.numbers
        number, where = diku.required_vnum(first), diku.required_vnum(third)
        if letter in "RD":
            return _exit_step(line, words, record)
        rule = words.dialect.chance
        if (line.extra or 0) > 1 and not rule.startswith("last_number"):
            record.note("a reset's further number, perhaps its chance, is passed over")
        odds = loading_odds(rule, second, line.first if rule == "first_number" else line.extra)
        if letter == "M":
            return resets.LoadMob(mob=number, room=where, **self._mob_limits(placed) | odds)
        if letter == "O":
            free = words.rules != "smaug"
            return resets.LoadItem(
                item=number, room=where, only_when_empty=free, worthless=free, **odds
            )
        rom = words.rules == "rom"
        limits = (_rom_limit(second) if rom and (letter == "P" or not for_shop) else {}) | odds
        if letter == "P":
            fill_to = record.within(max(fourth, 1), "count", most=_MAX_IN_CONTAINER)
            limits |= {"fill_to": fill_to, "relock": rom, "only_when_empty": not placed.in_room}
            return resets.Put(item=number, container=where, **limits)
        token = line.slot or str(third)
        slot = words.pick(record, token, "slots", "slot", None) if letter == "E" else None
        return resets.Give(item=number, slot=slot, optional=True, **limits)

    def _mob_limits(self, placed: _Placed) -> dict[str, Any]:
        (mob, most, room, here), rules = placed.line.numbers, placed.words.rules
        proto = self.assembly.tables["mob"].get(mob)
        home = self.assembly.tables["room"].get(room)
        if proto and home and RoomFlag.DARK in home.flags and rules != "rom":
            self.assembly.amend("mob", mob, conditions=proto.conditions | {Condition.INFRAVISION})
        if placed.in_room:
            return {"room_limit": self._copies[mob, room]}
        stays = proto and MobFlag.SENTINEL in proto.flags and mob != _ENVYS_ONE_ROVING_SENTINEL
        if rules == "envy" and stays and most > 0:
            return {"room_limit": most}
        if most < 0:  # Forks write -1 for no limit in the game, so only the room can set one.
            return {"room_limit": max(here, self._copies[mob, room])}
        return {"limit": most, "room_limit": max(here, 1) if rules == "rom" else 0}


def _exit_step(line: Line, words: Vocabulary, record: SourceRecord) -> resets.Reset | None:
    room, (second, third) = diku.required_vnum(line.numbers[0]), line.numbers[1:3]
    if line.letter == "R":
        count = record.within(second, "number of exits", most=len(diku.DIRECTIONS))
        return resets.ShuffleExits(room=room, count=count, optional=True)
    direction = record.pick(words.tables["directions"], second, "direction", None)
    state = record.pick(diku.DOOR_STATES, third, "door state", DoorState.CLOSED)
    if direction is None:
        return None
    return resets.SetDoor(room=room, direction=direction, state=state, optional=True)


def _rom_limit(written: int) -> dict[str, Any]:
    """OLC saves 0 for every item that a mob is given, and takes it as no limit."""
    if written <= 0:
        return {}
    return {"limit": 6 if written > 50 else written, "over_limit_chance": 20}
