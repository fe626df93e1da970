"""Resets, shops and specials, which can be understood only once every area has been read."""

from dataclasses import dataclass, field
from typing import Any, Final, NamedTuple

from msgspec.structs import replace

from mudserv.engine.content import resets
from mudserv.engine.content.problems import Place
from mudserv.engine.content.terms import Condition, DoorState, ItemKind, MobFlag, RoomFlag
from mudserv.engine.content.zone import Shop, Trade
from mudserv.importers import diku
from mudserv.importers.assembly import FIRST_GENERATED_ID, Assembly, ZoneDraft
from mudserv.importers.merc import tables
from mudserv.importers.merc.dialects import ENVY, MERC, ROM, Dialect
from mudserv.importers.merc.items import at_level
from mudserv.importers.merc.tokens import Tokens
from mudserv.importers.records import SourceRecord

_DUPLICATE_DISCOUNTS: Final = {MERC: 1.0, ENVY: 0.5, ROM: 0.25}
_SHOP_LEVELS: Final = {
    **dict.fromkeys((ItemKind.SCROLL, ItemKind.ARMOR, ItemKind.WEAPON), 5),
    ItemKind.WAND: 10,
    ItemKind.STAFF: 15,
}
_ENVYS_ONE_ROVING_SENTINEL: Final = 3143


class _Line(NamedTuple):
    letter: str
    numbers: list[int]
    zone: ZoneDraft
    dialect: Dialect
    place: Place


@dataclass(slots=True)
class Stocking:
    assembly: Assembly
    unleveled: dict[int, Dialect] = field(default_factory=dict)
    """Items whose level comes from where they are loaded."""
    _lines: list[_Line] = field(default_factory=list)
    _specials: list[tuple[int, str, SourceRecord]] = field(default_factory=list)

    def read_resets(self, tokens: Tokens, zone: ZoneDraft) -> None:
        for letter in tokens.commands("MOPGEDR", "a reset (M, O, P, G, E, D or R), * or S"):
            place, count = tokens.place, 3 if letter in "GR" else 4
            numbers = tokens.numbers(count, f"{count} numbers after {letter}")[1:]
            fifth = tokens.number_on_this_line(1) if tokens.dialect is ROM and letter in "MP" else 1
            self._lines.append(_Line(letter, [*numbers, fifth, 0], zone, tokens.dialect, place))

    def read_shops(self, tokens: Tokens, zone: ZoneDraft) -> None:
        tokens.skip_comments()
        while keeper := diku.required_vnum(tokens.number("a shop's keeper, or 0")):
            record = self.assembly.record(tokens.place, f"shop {keeper}")
            *codes, sells, buys, opens, closes = tokens.numbers(9, "a shop's types, prices, hours")
            tokens.rest_of_line()
            tokens.skip_comments()
            kinds = (
                record.pick(tables.ITEM_KINDS, code, "item type", None) for code in codes if code
            )
            shop = Shop(
                id=keeper,
                keeper=keeper,
                buys=tuple(Trade(kind=kind) for kind in dict.fromkeys(kinds) if kind),
                markup=record.within(sells, "selling percentage", most=10**6) / 100,
                offer=record.within(buys, "buying percentage", most=10**6) / 100,
                duplicate_discount=_DUPLICATE_DISCOUNTS[tokens.dialect],
                hours=() if opens <= 0 and closes >= 23 else ((opens, closes),),
            )
            self._open(shop, zone, record)

    def _open(self, shop: Shop, zone: ZoneDraft, record: SourceRecord) -> None:
        """A keeper has one shop, the latest. An earlier one is kept with nobody to run it."""
        shops = self.assembly.tables["shop"]
        if earlier := shops.get(shop.id):
            record.warn(f"replaces the one at {self.assembly.places['shop', shop.id]}")
            shops[shop.id] = shop
            shop = replace(earlier, id=FIRST_GENERATED_ID + len(shops), keeper=None)
        self.assembly.add("shop", shop, zone, record.place)

    def read_specials(self, tokens: Tokens) -> None:
        for _ in tokens.commands("M", "M, * or S in #SPECIALS"):
            mob = tokens.number("a mob's number")
            name = tokens.word("a special's name").lower()
            self._specials.append((mob, name, self.assembly.record(tokens.place, f"mob {mob}")))

    def apply(self) -> None:
        for mob, name, record in self._specials:
            self._animate(mob, tables.completed(name, tables.SPECIALS), record)
        self._level_items()
        keeper = None
        for line in self._lines:
            if line.letter == "M":
                keeper = self.assembly.tables["shop"].get(line.numbers[0])
            record = self.assembly.record(line.place, "reset")
            if step := self._step(line, record, for_shop=keeper is not None):
                line.zone.resets.append((step, line.place))
            if keeper and isinstance(step, resets.Give) and line.letter == "G":
                known = self.assembly.tables["shop"][keeper.id].products
                if step.item in self.assembly.tables["item"] and step.item not in known:
                    self.assembly.amend("shop", keeper.id, products=(*known, step.item))

    def _animate(self, number: int, name: str, record: SourceRecord) -> None:
        mob = self.assembly.tables["mob"].get(number)
        if mob is None:
            record.warn(f"does not exist, so {name} is left out")
            return
        behavior = record.pick(tables.SPECIALS, name, "special", "")
        if name == "spec_cast_judge":
            self.assembly.amend("mob", number, skills=(*mob.skills, "high explosive"))
        elif behavior:
            self.assembly.add_behavior("mob", number, behavior)
        if behavior == "gang":
            self.assembly.amend("mob", number, faction=name.split("_")[1])
        mob.foreign.update(record.foreign)

    def _level_items(self) -> None:
        """The originals level each copy. Here the weakest source decides for the prototype."""
        items, mobs = self.assembly.tables["item"], self.assembly.tables["mob"]
        lowest: dict[int, int] = {}
        latest: dict[int, int] = {}
        level, in_shop = 0, False
        for letter, (number, _, container, *_), _, dialect, _ in self._lines:
            if letter == "M" and number in mobs:
                level = max(0, min(mobs[number].level - 2, dialect.hero_level))
                in_shop = number in self.assembly.tables["shop"]
            elif letter in "OPGE" and number in items:
                latest[number] = latest.get(container, level) if letter == "P" else level
                if in_shop and letter in "GE":
                    latest[number] = _SHOP_LEVELS.get(items[number].kind, 0)
                lowest[number] = min(latest[number], lowest.get(number, latest[number]))
        for number, dialect in self.unleveled.items():
            items[number] = at_level(items[number], lowest.get(number, 0), dialect)

    def _step(self, line: _Line, record: SourceRecord, *, for_shop: bool) -> resets.Reset | None:
        first, second, third, fourth = line.numbers[:4]
        number = diku.required_vnum(first)
        if line.letter == "M":
            return self._mob_step(line, number, max(second, 0), diku.required_vnum(third), fourth)
        if line.letter == "O":
            room = diku.required_vnum(third)
            return resets.LoadItem(item=number, room=room, only_when_empty=True, worthless=True)
        if line.letter == "R":
            count = record.within(second, "number of exits", most=len(diku.DIRECTIONS))
            return resets.ShuffleExits(room=number, count=count, optional=True)
        if line.letter == "D":
            direction = record.pick(diku.DIRECTIONS, second, "direction", None)
            state = record.pick(diku.DOOR_STATES, third, "door state", DoorState.CLOSED)
            if direction is None:
                return None
            return resets.SetDoor(room=number, direction=direction, state=state, optional=True)
        rom = line.dialect is ROM
        limits = _rom_limit(second) if rom and (line.letter == "P" or not for_shop) else {}
        if line.letter == "P":
            fill_to = record.within(max(fourth, 1), "count", most=1000)
            limits |= {"fill_to": fill_to, "relock": rom, "only_when_empty": True}
            return resets.Put(item=number, container=diku.required_vnum(third), **limits)
        slot = record.pick(line.dialect.slots, third, "slot", None) if line.letter == "E" else None
        return resets.Give(item=number, slot=slot, optional=True, **limits)

    def _mob_step(self, line: _Line, mob: int, most: int, room: int, here: int) -> resets.LoadMob:
        proto = self.assembly.tables["mob"].get(mob)
        home = self.assembly.tables["room"].get(room)
        if proto and home and RoomFlag.DARK in home.flags and line.dialect is not ROM:
            self.assembly.amend("mob", mob, conditions=proto.conditions | {Condition.INFRAVISION})
        stays = proto and MobFlag.SENTINEL in proto.flags and mob != _ENVYS_ONE_ROVING_SENTINEL
        if line.dialect is ENVY and stays and most:
            return resets.LoadMob(mob=mob, room=room, room_limit=most)
        room_limit = max(here, 1) if line.dialect is ROM else 0
        return resets.LoadMob(mob=mob, room=room, limit=most, room_limit=room_limit)


def _rom_limit(written: int) -> dict[str, Any]:
    """OLC saves 0 for every item that a mob is given, and takes it as no limit."""
    if written <= 0:
        return {}
    return {"limit": 6 if written > 50 else written, "over_limit_chance": 20}
