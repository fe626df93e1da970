"""What CircleMUD and tbaMUD keep alike: skills, flags, nesting, houses, boards and bans."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from ctypes import sizeof
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Final

from mudserv.engine.content.problems import Place, Unreadable
from mudserv.engine.content.terms import SAVING_THROWS, Stat
from mudserv.importers import diku
from mudserv.importers.players.folder import OldFolder, switches
from mudserv.importers.players.records import (
    Entry,
    ItemChanges,
    OldBan,
    OldCharacter,
    OldGame,
    OldHouse,
    OldItem,
    OldMessage,
    StaffLevels,
)
from mudserv.importers.players.structs import BUILDS, Structs, whole_records
from mudserv.importers.players.titles import titles_of_circle

NOTHING: Final = (-1, 65535)
ATTRIBUTES: Final = (
    Stat.STRENGTH,
    Stat.STRENGTH_PERCENT,
    Stat.INTELLIGENCE,
    Stat.WISDOM,
    Stat.DEXTERITY,
    Stat.CONSTITUTION,
    Stat.CHARISMA,
)

_SKILLS: Final = diku.numbered(
    "backstab, bash, hide, kick, pick lock, whirlwind, rescue, sneak, steal, track, bandage", 131
)
_STAFF_LEVELS: Final = 4
_FROZEN, _MUTED, _DELETED = 1 << 2, 1 << 8, 1 << 10
_PREFERENCES: Final = {"brief": 0, "compact": 1, "notell": 3, "autoexit": 7}
_SUMMONABLE: Final = 1 << 10
_GAUGES: Final = {4: "%hH ", 5: "%mM ", 6: "%vV "}
_BOARDS: Final = {
    **dict.fromkeys(("mort", "mortal"), 3099),
    **dict.fromkeys(("immort", "immortal"), 3098),
    "freeze": 3097,
    "social": 3096,
    "builder": 1226,
    "staff": 1227,
    "advertising": 1228,
}
_HEADING = re.compile(r"(?P<date>[^(]*)\((?P<author>[^)]*)\)\s*::\s?(?P<subject>.*)", re.DOTALL)
_MAX_HEADING_BYTES: Final = 1024


def ability_names(folder: OldFolder) -> dict[int, str]:
    return _SKILLS | folder.table("skills") | folder.table("spells")


def staff_levels(folder: OldFolder) -> StaffLevels:
    return folder.staff_levels(folder.dialect["staff_level"], _STAFF_LEVELS)


def saving_throws(saves: Sequence[int]) -> dict[Stat, int]:
    return {stat: -value for stat, value in zip(SAVING_THROWS, saves, strict=True)}


def take_flags(character: OldCharacter, flags: int, preferences: int) -> None:
    character.frozen, character.muted = bool(flags & _FROZEN), bool(flags & _MUTED)
    character.gone = "deleted" if flags & _DELETED else ""
    character.preferences |= switches(preferences, _PREFERENCES)
    character.preferences["nosummon"] = not preferences & _SUMMONABLE
    if gauges := [code for bit, code in _GAUGES.items() if preferences >> bit & 1]:
        character.prompt = f"{''.join(gauges)}> "


def slot_at(location: int) -> int | None:
    return location - 1 if location > 0 else None


def nested(located: Iterable[tuple[int, ItemChanges]]) -> list[OldItem]:
    """A location below 0 is a depth, and contents come before their container."""
    waiting: dict[int, list[OldItem]] = defaultdict(list)
    for location, changes in located:
        depth = max(0, -location)
        waiting[depth].append(OldItem(changes, waiting.pop(depth + 1, [])))
    return [item for depth in sorted(waiting) for item in waiting[depth]]


def game_in(
    folder: OldFolder,
    lib: Path,
    title: str,
    entries: list[Entry],
    read_house: Callable[[Path], list[OldItem]],
) -> OldGame:
    game = OldGame(
        format=title,
        folder=lib,
        entries=entries,
        staff=staff_levels(folder),
        titles=titles_of_circle(folder, lib.parent, range(1, staff_levels(folder).first)),
        doubles_dollars=True,
        passed_over=folder.passed_over,
    )
    with folder.one_file():
        game.houses += _houses(folder, lib, read_house)
    for path in folder.files_under(folder.find(lib, "etc")):
        with folder.one_file():
            if path.stem.lower() == "board":
                game.messages += _board(folder, path)
            elif path.name.lower() == "badsites":
                game.bans += _bans(folder.text(path))
    return game


def _houses(
    folder: OldFolder, lib: Path, read_house: Callable[[Path], list[OldItem]]
) -> Iterator[OldHouse]:
    contents = folder.by_name(folder.find(lib, "house"), ".house")
    control = folder.find(lib, "etc/hcontrol")
    for record in _house_records(folder.files.read_bytes(control), control) if control else ():
        guests = record.guests[: record.guest_count]
        house = OldHouse(room=record.room, owner=record.owner, guests=guests)
        with folder.one_file():
            if path := contents.pop(str(record.room), None):
                house.items = read_house(path)
        yield house
    folder.passed_over += [f"{path}: hcontrol has no such house" for path in contents.values()]


def _house_records(data: bytes, path: Path) -> list[Any]:
    for build in BUILDS:
        records = whole_records(build.house, data)
        sound = all(0 <= each.guest_count <= 10 and each.owner > 0 for each in records)
        if sound and len(records) * sizeof(build.house) == len(data):
            return records
    raise Unreadable(Place(str(path)), "is not a list of houses, so none was read")


def _board(folder: OldFolder, path: Path) -> Iterator[OldMessage]:
    place, data = Place(str(path)), folder.files.read_bytes(path)
    name = path.suffix[1:].lower()
    if (vnum := int(name) if name.isdecimal() else _BOARDS.get(name)) is None:
        raise Unreadable(place, "only the source says which board this is: copy it to board.VNUM")
    found = max((list(_posts(build, data)) for build in BUILDS), key=len)
    saved_at = datetime.fromtimestamp(path.stat().st_mtime, UTC)
    for heading, text in found:
        line = folder.string(heading)
        parts = match.groupdict() if (match := _HEADING.match(line)) else {"subject": line}
        yield OldMessage(
            kind="board message",
            place=vnum,
            author=parts.get("author", "someone"),
            subject=parts["subject"],
            text=folder.string(text),
            at=_date(parts.get("date", "").strip(), saved_at),
        )
    if len(found) < int.from_bytes(data[:4], "little"):
        raise Unreadable(place, f"is damaged after {len(found)} messages")


def _posts(build: Structs, data: bytes) -> Iterator[tuple[bytes, bytes]]:
    at, size = 4, sizeof(build.message)
    while at + size <= len(data):
        head = build.message.from_buffer_copy(data, at)
        middle = at + size + head.heading_bytes
        end = middle + head.text_bytes
        sound = 0 < head.heading_bytes <= _MAX_HEADING_BYTES and middle <= end <= len(data)
        if not sound or data.find(b"\0", at + size) != middle - 1:
            return
        yield data[at + size : middle], data[middle:end]
        at = end


def _date(written: str, saved_at: datetime) -> float:
    """CircleMUD leaves out the year, so it is the latest that has that day on that weekday."""
    with suppress(ValueError):
        return datetime.strptime(written, "%a %b %d %Y").replace(tzinfo=UTC).timestamp()
    for year in range(saved_at.year + 1, 1990, -1):
        with suppress(ValueError):
            day = datetime.strptime(f"{written} {year}", "%a %b %d %Y").replace(tzinfo=UTC)
            if written.startswith(f"{day:%a}") and (day - saved_at).days < 1:
                return day.timestamp()
    return 0


def _bans(text: str) -> Iterator[OldBan]:
    """A site matches wherever it stands in a host's name."""
    for words in map(str.split, text.split("\n")):
        if len(words) >= 2 and words[0] != "no":
            site = f"*{words[1]}*" if any(map(str.isalpha, words[1])) else words[1]
            yield OldBan(site=site, only_new=words[0] != "all", by=" ".join(words[3:]))
