"""CircleMUD 3.x, whose players, rent, houses and mail are raw structs."""

import re
from collections.abc import Iterator
from contextlib import suppress
from ctypes import sizeof
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, Final

from mudserv.engine.content.problems import Place, Unreadable
from mudserv.engine.content.terms import Stat
from mudserv.importers.players import circle_common as common
from mudserv.importers.players.folder import OldFolder, class_numbered
from mudserv.importers.players.records import (
    Entry,
    ItemChanges,
    OldAffect,
    OldCharacter,
    OldGame,
    OldItem,
    OldMessage,
)
from mudserv.importers.players.structs import BUILDS, RENT_HEADER_BYTES, Structs, whole_records

_NAME = re.compile(rb"[!-~\x80-\xff]{1,20}\0")
_SAMPLE: Final = 200
"""Records or rent files, which are enough to tell one build from another."""
_MAX_DEPTH: Final = 100
_LEAST_MANA: Final = 100
_FIRST_BLOCK, _LAST_BLOCK = -1, -2
_BLOCK_BYTES: Final = range(100, 1025, 4)
"""The stock size comes first. A 64-bit build needs another, which its operator chose."""


def read_circle(folder: OldFolder, lib: Path, players: Path) -> OldGame:
    reader = _Reader(folder, lib, players)
    kind = "with" if reader.auto_equip else "without"
    title = f"CircleMUD, {reader.build.bits}-bit, {kind} auto-equip"
    game = common.game_in(folder, lib, title, list(reader.entries()), reader.house)
    with folder.one_file():
        if mail := folder.find(lib, "etc/plrmail"):
            game.messages += reader.letters(mail)
    return game


def _is_sound(record: Any) -> bool:
    return bool(
        _NAME.match(bytes(record.name))
        and record.level >= 0
        and 0 <= record.sex <= 3
        and 0 <= record.common.id < 2**31
        and abs(record.common.alignment) <= 10_000
        and all(0 <= each <= 100 for each in record.attributes)
        and (record.level == 0 or record.attributes[0] > 0)
    )


def _build_of(players: Path) -> Structs:
    with players.open("rb") as file:
        data = file.read(_SAMPLE * sizeof(BUILDS[-1].player))

    def share(build: Structs) -> tuple[float, bool]:
        records = whole_records(build.player, data)
        fits = players.stat().st_size % sizeof(build.player) == 0
        return sum(map(_is_sound, records)) / max(1, len(records)), fits

    best = max(BUILDS, key=share)
    if data and share(best)[0] < 0.5:
        sizes = " or ".join(f"{sizeof(build.player):,}" for build in BUILDS)
        message = f"does not hold CircleMUD's records of {sizes} bytes: was char_file_u changed?"
        raise Unreadable(Place(str(players)), message)
    return best


class _Reader:
    def __init__(self, folder: OldFolder, lib: Path, players: Path) -> None:
        self._folder = folder
        self._players = players
        self._abilities = common.ability_names(folder)
        self._rent = folder.by_name(folder.find(lib, "plrobjs"), ".objs")
        self._aliases = folder.by_name(folder.find(lib, "plralias"), ".alias")
        self._slots = len(folder.table("slots"))
        self.build = _build_of(players)
        self.auto_equip = self._has_auto_equip()

    def _has_auto_equip(self) -> bool:
        """Without it the location is padding, whose junk seldom makes sense as one."""
        votes: list[bool] = []
        for path in self._rent.values():
            with suppress(Unreadable):
                locations = [each.location for each in self._records(path, RENT_HEADER_BYTES)]
                worn = [each for each in locations if each > 0]
                if any(locations):
                    in_range = min(locations) >= -_MAX_DEPTH and max(locations) <= self._slots
                    votes.append(in_range and len(set(worn)) == len(worn) and locations[-1] >= 0)
            if len(votes) == _SAMPLE:
                break
        return 3 * sum(votes) >= 2 * len(votes) > 0

    def entries(self) -> Iterator[Entry]:
        size = sizeof(self.build.player)
        with self._players.open("rb") as file:
            for index, data in enumerate(iter(partial(file.read, size), b"")):
                if _NAME.match(data):
                    old_id = self.build.player.from_buffer_copy(data.ljust(size, b"\0")).common.id
                    name = self._folder.string(data[:21])
                    yield Entry(name, partial(self._character, index), old_id)
                else:
                    self._folder.passed_over.append(
                        f"{self._players}: record {index + 1} has no name"
                    )

    def _record(self, file: BinaryIO, index: int) -> Any:
        size = sizeof(self.build.player)
        file.seek(index * size)
        records = whole_records(self.build.player, file.read(size))
        if not (records and _is_sound(records[0])):
            fault = "is damaged" if records else "is cut short"
            raise Unreadable(Place(str(self._players)), f"record {index + 1} {fault}")
        return records[0]

    def _character(self, index: int) -> OldCharacter:
        with self._players.open("rb") as file:
            record = self._record(file, index)
        name, title, description, password = (
            self._folder.string(bytes(each))
            for each in (record.name, record.title, record.description, record.password)
        )
        own, points = record.own, record.points
        rent, aliases = self._rent.get(name.lower()), self._aliases.get(name.lower())
        character = OldCharacter(
            name=name,
            password=password,
            id=record.common.id,
            level=record.level,
            class_name=class_numbered(record.class_number),
            sex=record.sex,
            title=title,
            description=description,
            created_at=record.birth,
            last_seen=record.last_login,
            room=own.room,
            alignment=record.common.alignment,
            experience=points.experience,
            gold=points.gold,
            bank=points.bank,
            pools=(points.health, points.mana, points.moves),
            stats=_stats(record),
            affects=[self._affect(each) for each in record.affects if each.spell > 0],
            items=self._belongings(rent) if rent else [],
            skills=self._skills(own.skills[:], record.level),
            practices=own.practices,
            seconds_played=record.played,
            aliases=_aliases(self._folder.text(aliases)) if aliases else {},
            preferences={"wimpy": own.wimpy},
        )
        common.take_flags(character, record.common.flags, own.preferences)
        return character

    def _skills(self, percents: list[int], level: int) -> dict[str, int]:
        """Staff are given every number, whether or not it is a skill."""
        staff = level >= common.staff_levels(self._folder).first
        return {
            self._abilities.get(number, f"skill {number}"): percent
            for number, percent in enumerate(percents)
            if percent > 0 and number and (number in self._abilities or not staff)
        }

    def _affect(self, record: Any) -> OldAffect:
        name = self._abilities.get(record.spell, f"spell {record.spell}")
        hours = None if record.hours < 0 else record.hours
        return OldAffect(name, hours, record.location, record.modifier, record.bits)

    def _records(self, path: Path, start: int) -> list[Any]:
        data = self._folder.files.read_bytes(path)
        if data and (len(data) < start or (len(data) - start) % sizeof(self.build.item)):
            raise Unreadable(Place(str(path)), "ends in the middle of an item")
        return whole_records(self.build.item, data, start)

    def _belongings(self, path: Path) -> list[OldItem]:
        records = self._records(path, RENT_HEADER_BYTES)
        locations = [each.location * self.auto_equip for each in records]
        return common.nested(zip(locations, map(_changes, records, locations), strict=True))

    def house(self, path: Path) -> list[OldItem]:
        return [OldItem(_changes(each, 0)) for each in self._records(path, 0)]

    def letters(self, path: Path) -> Iterator[OldMessage]:
        data, word = self._folder.files.read_bytes(path), sizeof(self.build.long)
        size = _block_size(data, word)
        if size is None:
            raise Unreadable(Place(str(path)), "is not a chain of blocks, so no mail was read")
        for start in range(0, len(data), size):
            head = self.build.letter.from_buffer_copy(data, start)
            if head.mark != _FIRST_BLOCK:
                continue
            parts, at = {start: data[start + sizeof(head) : start + size]}, head.next
            while 0 <= at < len(data) and at % size == 0 and at not in parts:
                parts[at] = data[at + word : at + size]
                at = _word_at(data, at, word)
            if at != _LAST_BLOCK:
                self._folder.passed_over.append(f"{path}: the letter at byte {start} has no end")
            text = "".join(map(self._folder.string, parts.values()))
            yield OldMessage(
                kind="letter", author=head.sender, to=(head.recipient,), text=text, at=head.at
            )


def _word_at(data: bytes, at: int, word: int) -> int:
    return int.from_bytes(data[at : at + word], "little", signed=True)


def _block_size(data: bytes, word: int) -> int | None:
    """Every block starts with a mark from -3 to -1, or with the offset of another."""
    for size in (each for each in _BLOCK_BYTES if len(data) % each == 0):
        marks = (_word_at(data, at, word) for at in range(0, len(data), size))
        if all(-3 <= mark < 0 or (0 <= mark < len(data) and mark % size == 0) for mark in marks):
            return size
    return None


def _stats(record: Any) -> dict[Stat, int]:
    """CircleMUD ignores the armor, hitroll and damroll that it saved."""
    points = record.points
    return {
        **dict(zip(common.ATTRIBUTES, record.attributes, strict=True)),
        **common.saving_throws(record.common.saves),
        **dict.fromkeys((Stat.ARMOR, Stat.HITROLL, Stat.DAMROLL), 0),
        Stat.HEALTH: points.max_health,
        Stat.MANA: max(_LEAST_MANA, points.max_mana),
        Stat.MOVES: points.max_moves,
        Stat.BODY_WEIGHT: record.weight,
        Stat.HEIGHT: record.height,
    }


def _changes(record: Any, location: int) -> ItemChanges:
    applies = memoryview(bytes(record.applies)).cast("b")
    return ItemChanges(
        vnum=record.vnum,
        slot=common.slot_at(location),
        flags=record.flags,
        affect_flags=record.affects,
        weight=record.weight,
        values=tuple(record.values),
        keeps_applies=False,
        applies=tuple(zip(range(6), applies[::2], applies[1::2], strict=True)),
    )


def _aliases(text: str) -> dict[str, str]:
    """Five lines each: a length, the name, a length, what it stands for, and a type."""
    lines = text.split("\n")
    return dict(zip(lines[1::5], lines[3::5], strict=False))
