"""Turns an old game's texts, affects and saved items into ours, by its world's dialect."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Final

from msgspec.structs import replace

from mudserv.engine.content.problems import Place
from mudserv.engine.content.prototypes import Detail, ItemProto, Weapon
from mudserv.engine.content.terms import Condition, DamageType, ItemFlag, ItemKind, Slot, Stat
from mudserv.engine.text import markup, printable
from mudserv.engine.world import Affect
from mudserv.engine.world.world import MADE_IN_PLAY
from mudserv.importers import diku
from mudserv.importers.circle.applies import apply_named
from mudserv.importers.colors import Colors
from mudserv.importers.dialect import UNKNOWN
from mudserv.importers.meanings import meaning, meanings
from mudserv.importers.merc import items as merc_items
from mudserv.importers.merc.mobs import RESISTANCES, percents_against
from mudserv.importers.players.folder import OldFolder
from mudserv.importers.players.records import ItemChanges, OldAffect, OldGame
from mudserv.importers.prose import one_line, reflow
from mudserv.importers.records import MAX_NUMBER, SourceRecord, only

_SMAUG_BITS: Final = {
    "affect": "affects",
    "resistant": "resist",
    "immune": "immune",
    "susceptible": "vulnerable",
}
"""The applies whose modifier is a set of flags."""
_SIDE = re.compile(r"_[lr12]$")
_COMPARED: Final = [name for name in ItemProto.__struct_fields__ if name != "id"]


@dataclass(slots=True)
class Spell:
    """A spell that lies on an item for a while."""

    level: int
    hours: float
    modifiers: dict[Stat, int]
    flags: frozenset[ItemFlag]
    brands: tuple[DamageType, ...]


@dataclass(slots=True)
class NewItem:
    proto: ItemProto
    """What it is like, with its overrides."""
    overrides: dict[str, Any] = field(default_factory=dict)
    slot: Slot | None = None
    hours: int = 0
    spells: dict[str, Spell] = field(default_factory=dict)
    missing: bool = False
    """Whether the world lacks its prototype."""


class Translator:
    def __init__(self, folder: OldFolder, game: OldGame) -> None:
        self._folder = folder
        self._rules: str = folder.dialect.get("rules", "circle")
        marks = {m: s for m, s in folder.dialect.get("colors", {}).items() if s != UNKNOWN}
        self._colors = Colors(game.colors or marks)
        self._names = {name: folder.table(name) for name in folder.dialect["tables"]}
        self._tables = {name: meanings(name, table) for name, table in self._names.items()}
        if self._rules == "circle":
            self._tables["applies"] = {n: apply_named(w) for n, w in self._names["applies"].items()}
        self._reset = "\tn" * ("\t" in (game.colors or marks))
        zones = folder.reading.source.zones
        self._protos = {proto.id: proto for zone in zones for proto in zone.items}
        self.item = lru_cache(maxsize=8192)(self._item)

    def _record(self) -> SourceRecord:
        """Takes what has no meaning here. The world's own check has told of all such values."""
        self._folder.files.problems.clear()
        return SourceRecord(self._folder.log, Place(""), "")

    # Text

    def markup(self, text: str) -> str:
        """A tab is taken for a colour's mark only in a text that resets one."""
        if not (self._reset and "\t" in text):
            return self._colors.markup(text)
        return self._colors.markup(text + self._reset).removesuffix("<reset>")

    def plain(self, text: str) -> str:
        """Without its colors."""
        lines = (markup.strip(self.markup(line)) if line else "" for line in text.split("\n"))
        return "\n".join(map(printable, lines)).rstrip()

    def line(self, text: str) -> str:
        return self.plain(text.replace("\n", " ")).strip()

    # Affects

    def _flagged(self, table: str, bits: int) -> list[Any]:
        return self._record().flags(max(bits, 0), self._tables.get(table, {}), table)

    def _modifiers(self, applies: Iterable[tuple[int, int]]) -> dict[Stat, int]:
        stats: dict[Stat, int] = {}
        record = self._record()
        for location, change in applies:
            diku.apply(record, self._tables["applies"], location, change, stats)
        return {stat: change for stat, change in stats.items() if change}

    def _bits(self, parts: Iterable[OldAffect], target: str) -> int:
        bits = 0
        for part in parts:
            bits |= part.bits if part.target == target else 0
            if _SMAUG_BITS.get(self._names["applies"].get(part.location, "")) == target:
                bits |= part.modifier
        return bits

    def affect(self, name: str, parts: list[OldAffect], level: int) -> Affect:
        """`level` serves where the old game saved none."""
        return Affect(
            name=name,
            level=max(part.level for part in parts) or level,
            modifiers=self._modifiers((part.location, part.modifier) for part in parts),
            conditions=only(Condition, self._flagged("affects", self._bits(parts, "affects"))),
            resistances=percents_against(
                {
                    each: self._flagged("resistances", self._bits(parts, each))
                    for each in RESISTANCES
                }
            ),
        )

    # Items

    def _item(self, saved: ItemChanges) -> NewItem:
        """Its overrides are what differs from the old world's prototype, so later edits show."""
        base = MADE_IN_PLAY if saved.vnum is None else self._protos.get(saved.vnum)
        if base is None:
            name = self._texts(saved, MADE_IN_PLAY).get("name") or f"item {saved.vnum}"
            lost = replace(MADE_IN_PLAY, id=max(0, saved.vnum or 0), name=name)
            return NewItem(lost, missing=True)
        slot = self._slot(saved.slot)
        proto = replace(base, **self._nature(saved, base, slot))
        proto = replace(proto, **self._texts(saved, proto), **self._worth(saved, proto))
        if saved.values is not None:
            proto = replace(proto, **self._uses(saved, proto, saved.values))
        proto = replace(proto, **self._effects(saved, proto, slot))
        changed = {n: getattr(proto, n) for n in _COMPARED if getattr(proto, n) != getattr(base, n)}
        hours = saved.hours if saved.hours > 0 else proto.lifetime_hours or 0
        return NewItem(proto, changed, slot, hours, self._spells_on(saved))

    def _slot(self, number: int | None) -> Slot | None:
        """One that we lack, such as SMAUG's `eyes`, keeps its name."""
        if number not in self._names["slots"]:
            return None
        known = self._tables["slots"][number]
        words = re.findall("[a-z]+", _SIDE.sub("", self._names["slots"][number].lower()))
        return known if isinstance(known, Slot) else Slot("_".join(words)[:40]) if words else None

    def _nature(self, saved: ItemChanges, base: ItemProto, worn: Slot | None) -> dict[str, Any]:
        kind, flags, slots = base.kind, base.flags, base.slots
        if saved.kind is not None:
            kind = self._record().pick(self._tables["item_types"], saved.kind, "", ItemKind.OTHER)
        for table, bits in (("item_flags", saved.flags), ("wear_flags", saved.wear_flags)):
            if bits is not None:
                possible = self._flagged(table, sum(1 << n for n in self._names[table] if n >= 0))
                flags = flags - only(ItemFlag, possible) | only(
                    ItemFlag, self._flagged(table, bits)
                )
        if saved.wear_flags is not None:
            wear = diku.worn_as(
                kind, self._flagged("wear_flags", saved.wear_flags), saved.wear_flags
            )
            flags, slots = flags - {ItemFlag.FIXED} | wear["flags"], wear["slots"]
        if worn is not None and worn not in slots:
            slots = (*slots, worn)
        return {"kind": kind, "flags": flags, "slots": slots}

    def _texts(self, saved: ItemChanges, proto: ItemProto) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        if keywords := diku.keywords(self.line(saved.keywords or "")):
            fields["keywords"] = keywords
        if name := printable(one_line(self.markup(saved.name or ""))):
            fields["name"] = diku.with_small_article(name)
        if saved.presence is not None:
            fields["presence"] = printable(one_line(self.markup(saved.presence)))
        if saved.writing and proto.kind == ItemKind.NOTE:
            fields["description"] = self._prose(saved.writing)
        own = [
            Detail(keywords=diku.keywords(self.line(words)), text=self._prose(text))
            for words, text in saved.details
        ]
        new = [each for each in own if each not in proto.details and each.text != proto.description]
        return fields | {"details": (*new, *proto.details)}

    def _prose(self, text: str) -> str:
        return reflow("\n".join(map(printable, self.markup(text).split("\n"))))

    def _worth(self, saved: ItemChanges, proto: ItemProto) -> dict[str, Any]:
        fields: dict[str, Any] = {"foreign": proto.foreign | dict(saved.unused)}
        for name, number in (("level", saved.level), ("cost", saved.cost)):
            if number is not None:
                fields[name] = max(0, min(number, MAX_NUMBER))
        # CircleMUD adds the weight of a drink to its container's, and we do not.
        if saved.weight is not None and proto.kind not in diku.DRINKS:
            unit = self._folder.dialect.get("weight_unit", 1.0)
            fields["weight"] = round(max(0, min(saved.weight, diku.MAX_WEIGHT)) * float(unit), 3)
        return fields

    def _uses(
        self, saved: ItemChanges, proto: ItemProto, saved_values: Iterable[int]
    ) -> dict[str, Any]:
        values = [max(-MAX_NUMBER, min(each, MAX_NUMBER)) for each in saved_values]
        kind, record = proto.kind, self._record()
        if kind == ItemKind.WEAPON:
            return {"weapon": self._weapon(proto, values)}
        if kind == ItemKind.MONEY:
            coins = values[0] + 100 * values[1] * (self._rules == "rom")
            return {"coins": record.within(coins, "coins")}
        if saved.spells is None:
            numbers = [values[n] for n in diku.SPELL_VALUES.get(kind, ()) if n < len(values)]
            spells = [self._tables["spells"].get(number, "") for number in numbers]
        else:
            spells = [meaning("spells", name) for name in saved.spells if name != "reserved"]
        liquid = self._tables["liquids"].get(values[2], "water")
        uses = diku.uses_of(record, kind, values, spells, liquid)
        if kind == ItemKind.CONTAINER and proto.container:
            new = uses["container"]
            lid = new.lid and replace(new.lid, key=proto.container.lid and proto.container.lid.key)
            return {"container": replace(proto.container, capacity=new.capacity, lid=lid)}
        endless = self._rules == "rom" and uses.get("light_hours") == merc_items.ENDLESS_LIGHT
        return {} if endless or kind == ItemKind.FOUNTAIN else uses

    def _weapon(self, proto: ItemProto, values: list[int]) -> Weapon:
        weapon, (_, first, second, *rest) = proto.weapon or Weapon(damage="1"), values
        if self._rules in ("circle", "rom"):
            weapon = replace(weapon, damage=self._record().dice(first, second, 0, "damage"))
        elif 0 < first <= second < 10**9:  # The least and the most, which were rolled for it.
            damage = merc_items.dice_between(first, second).removesuffix("+0")
            weapon = replace(weapon, damage=damage)
        if self._rules == "rom" and len(rest) > 1:
            flags = self._flagged("weapon_flags", rest[1])
            weapon = replace(weapon, brands=tuple(f for f in flags if isinstance(f, DamageType)))
        return weapon

    def _effects(self, saved: ItemChanges, proto: ItemProto, worn: Slot | None) -> dict[str, Any]:
        """Armor counts by where it is worn, so it is worked out anew, with the applies."""
        inherited = self._folder.reading.applies.get(f"item {proto.id}", [])
        applies = dict(enumerate(inherited)) if saved.keeps_applies else {}
        applies |= {index: (location, change) for index, location, change in saved.applies}
        own = [(each.location, each.modifier) for each in saved.affects]
        stats = self._modifiers(applies.values())
        for stat, change in self._modifiers(own).items():
            stats[stat] = stats.get(stat, 0) + change
        fields: dict[str, Any] = {"modifiers": stats}
        if proto.kind == ItemKind.ARMOR:
            fields = self._armored(stats, saved, proto, (worn,) if worn else proto.slots)
        if saved.affect_flags is not None:
            fields["conditions"] = only(Condition, self._flagged("affects", saved.affect_flags))
        elif saved.affects or not saved.keeps_applies:
            granted = self.affect("", [OldAffect("", None, 0, 0), *saved.affects], 0)
            kept = proto if saved.keeps_applies else MADE_IN_PLAY
            fields["conditions"] = kept.conditions | granted.conditions
            fields["resistances"] = kept.resistances | granted.resistances
        return fields

    def _armored(
        self, stats: dict[Stat, int], saved: ItemChanges, proto: ItemProto, slots: tuple[Slot, ...]
    ) -> dict[str, Any]:
        written = saved.values or map(int, proto.foreign.get("values", "0").split())
        points = [*written, 0, 0, 0][:4]
        if self._rules == "rom":
            return merc_items.protecting(stats, points, slots)
        doubled = (Slot.HEAD, Slot.LEGS) if self._rules == "circle" else merc_items.DOUBLE_ARMOR
        return {"modifiers": diku.with_armor(stats, points[0], slots, doubled)}

    def _spells_on(self, saved: ItemChanges) -> dict[str, Spell]:
        spells = {}
        for name, parts in by_spell(
            each for each in saved.affects if each.hours is not None
        ).items():
            brands = self._flagged("weapon_flags", self._bits(parts, "weapon_flags"))
            spells[name] = Spell(
                max(part.level for part in parts) or 1,
                max(part.hours or 0 for part in parts),
                self._modifiers((part.location, part.modifier) for part in parts),
                only(ItemFlag, self._flagged("item_flags", self._bits(parts, "item_flags"))),
                tuple(each for each in brands if isinstance(each, DamageType)),
            )
        return spells


def by_spell(affects: Iterable[OldAffect]) -> dict[str, list[OldAffect]]:
    grouped: dict[str, list[OldAffect]] = {}
    for each in affects:
        grouped.setdefault(each.name or "magic", []).append(each)
    return grouped
