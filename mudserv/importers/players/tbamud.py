"""tbaMUD, whose players and rent are lines of `Tag : value`."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, Final

from mudserv.engine.content.problems import Place, Unreadable
from mudserv.engine.content.terms import Stat
from mudserv.importers.circle.layouts import bits
from mudserv.importers.players import circle_common as common
from mudserv.importers.players.folder import (
    OldFolder,
    class_numbered,
    keys,
    numbers_in,
    switches,
    too_few,
)
from mudserv.importers.players.records import (
    Entry,
    ItemChanges,
    OldAffect,
    OldCharacter,
    OldGame,
    OldItem,
    OldMessage,
)

_TAGGED = re.compile(r"(\w[\w ]{1,11}?) *: ?(.*)")
_LETTER = re.compile(r"^### (-?\d{1,18}) (-?\d{1,18}) (-?\d{1,18}) *\n(.*?)~ *$", re.M | re.S)
_INDEX_LINE = re.compile(r"^(\d{1,18}) (\S+) -?\d+ (\w{1,64})", re.M)

_BOOKKEEPING: Final = keys("Host Badp Frez Hung Thir Drnk Aff Page ScrW Lmot Lnew Invs")
_AUTOMATIC: Final = {
    "autoloot": 26,
    "autogold": 27,
    "autosac": 29,
    "autoassist": 30,
    "autosplit": 28,
    "automap": 31,
    "autokey": 32,
    "autodoor": 33,
}
_POOLS: Final = {"Hit": Stat.HEALTH, "Mana": Stat.MANA, "Move": Stat.MOVES}
_STATS: Final = {
    **dict(zip(("Int", "Wis", "Dex", "Con", "Cha"), common.ATTRIBUTES[2:], strict=True)),
    "Hrol": Stat.HITROLL,
    "Drol": Stat.DAMROLL,
    "Wate": Stat.BODY_WEIGHT,
    "Hite": Stat.HEIGHT,
}
_ITEM_TEXTS: Final = {"Name": "keywords", "Shrt": "name", "Desc": "presence"}
_ITEM_NUMBERS: Final = {"Type": "kind", "Wght": "weight", "Cost": "cost"}
_ITEM_FLAGS: Final = {"Flag": "flags", "Wear": "wear_flags", "Perm": "affect_flags"}
_LAST_LEARNABLE: Final = 200
_MAX_FLAG_TEXT: Final = 300


def read_tbamud(folder: OldFolder, lib: Path, players: Path) -> OldGame:
    reader = _Reader(folder, lib, players)
    game = common.game_in(folder, lib, "tbaMUD", list(reader.entries()), reader.house)
    # It has turned each @ that a player typed into a tab.
    game.colors = {"\t": "tbamud"}
    with folder.one_file():
        if mail := folder.find(lib, "etc/plrmail"):
            game.messages += _letters(folder.text(mail), mail)
    return game


def _letters(text: str, path: Path) -> Iterator[OldMessage]:
    ended = text[: text.rfind("~") + 1]
    for to, author, at, body in _LETTER.findall(ended):
        yield OldMessage(kind="letter", author=int(author), to=(int(to),), text=body, at=int(at))
    if _LETTER.sub("", ended).strip() or text[len(ended) :].strip():
        raise Unreadable(Place(str(path)), "holds text that is no whole letter")


class _Lines:
    def __init__(self, text: str, path: Path) -> None:
        self._lines = text.split("\n")
        self._file = str(path)
        self._taken = 0

    @property
    def place(self) -> Place:
        return Place(self._file, self._taken)

    def __iter__(self) -> Iterator[str]:
        while self._taken < len(self._lines):
            self._taken += 1
            if line := self._lines[self._taken - 1].rstrip():
                yield line

    def next(self) -> str:
        if self._taken >= len(self._lines):
            raise Unreadable(self.place, "the file is cut short")
        self._taken += 1
        return self._lines[self._taken - 1]

    def text(self) -> str:
        lines = [self.next()]
        while not lines[-1].rstrip().endswith("~"):
            lines.append(self.next())
        return "\n".join(lines).rstrip()[:-1]

    def numbers(self, text: str, least: int) -> tuple[int, ...]:
        if len(numbers := numbers_in(text)) < least:
            raise Unreadable(self.place, too_few(text, least))
        return numbers

    def rows(self, least: int, ends: tuple[int, ...] = (0,)) -> list[tuple[int, ...]]:
        rows = []
        while self.numbers(line := self.next(), 1)[0] not in ends:
            rows.append(self.numbers(line, least))
        return rows


class _Tags:
    """A player's file. A line that is left out stands for 0."""

    def __init__(self, lines: _Lines) -> None:
        self.left: dict[str, tuple[str, Place]] = {}
        self.lists: dict[str, list[Any]] = {}
        tag = ""
        for line in lines:
            if found := _TAGGED.fullmatch(line):
                tag = found[1]
                self._read(tag, found[2], lines)
            elif tag in self.left:  # The rest of a fork's own list.
                self._add(tag, line, lines.place)
            elif not line.startswith("*"):
                raise Unreadable(lines.place, f"expected a tag, found {line[:40]!r}")

    def _read(self, tag: str, value: str, lines: _Lines) -> None:
        if tag == "Desc":
            self._add(tag, lines.text(), lines.place)
        elif tag in ("Skil", "Affs"):
            self.lists[tag] = lines.rows(2 if tag == "Skil" else 5)
        elif tag == "Qest":
            self.lists[tag] = lines.rows(1, common.NOTHING)
        elif tag in ("Alis", "Vars"):
            count = lines.numbers(value, 1)[0] * (3 if tag == "Alis" else 1)
            self.lists[tag] = [lines.next() for _ in range(count)]
        else:
            self._add(tag, value, lines.place)

    def _add(self, tag: str, value: str, place: Place) -> None:
        earlier = self.left.get(tag)
        self.left[tag] = (f"{earlier[0]}\n{value}", earlier[1]) if earlier else (value, place)

    def text(self, tag: str) -> str:
        return self.left.pop(tag, ("",))[0]

    def numbers(self, tag: str, count: int) -> tuple[int, ...]:
        if tag not in self.left:
            return (0,) * count
        text, place = self.left.pop(tag)
        if len(numbers := numbers_in(text)) < count:
            raise Unreadable(place, too_few(text, count))
        return numbers[:count]

    def number(self, tag: str) -> int:
        return self.numbers(tag, 1)[0]

    def optional(self, tag: str) -> int | None:
        return self.number(tag) if tag in self.left else None


class _Reader:
    def __init__(self, folder: OldFolder, lib: Path, players: Path) -> None:
        self._folder = folder
        self._players = players
        self._abilities = common.ability_names(folder)
        self._paths = folder.by_name(players, ".plr")
        self._rent = folder.by_name(folder.find(lib, "plrobjs"), ".objs")
        self._index: dict[str, tuple[int, str]] = {}
        with folder.one_file():
            if index := folder.find(players, "index"):
                lines = _INDEX_LINE.findall(folder.text(index))
                self._index = {name.lower(): (int(number), flags) for number, name, flags in lines}

    def entries(self) -> Iterator[Entry]:
        """A file that the index lacks is read too, since the index may be what is damaged."""
        for name in {**self._index, **self._paths}:
            old_id, flags = self._index.get(name, (None, "0"))
            if name in self._paths or not bits(flags) & 1:
                yield Entry(name.capitalize(), partial(self._character, name), old_id)

    def _character(self, name: str) -> OldCharacter:
        if (path := self._paths.get(name)) is None:
            raise Unreadable(Place(str(self._players)), f"the index has {name}, but no file does")
        text = self._folder.text(path)
        tags = _Tags(_Lines(text, path))
        # The file has no mark at its end, but everyone who has played has these.
        needed = ("Name", "Last", *(("Hit", "Str", "Cha") if "Levl" in tags.left else ()))
        if not all(tag in tags.left for tag in needed):
            raise Unreadable(Place(str(path)), "the file is cut short, or is no player's")
        if not text.endswith("\n"):
            raise Unreadable(Place(str(path)), "its last line has no end, as if it were cut short")
        character = _figures(tags)
        self._take_lists(character, tags.lists)
        preferences = _flags(tags.text("Pref"))
        common.take_flags(character, _flags(tags.text("Act")), preferences)
        character.preferences |= switches(preferences, _AUTOMATIC)
        if bits(self._index.get(name, (0, "0"))[1]) & 1:
            character.gone = "deleted"
        character.unused = {t: v for t, (v, _) in tags.left.items() if t not in _BOOKKEEPING}
        if rent := self._rent.get(name):
            character.items = self._belongings(rent)
        return character

    def _take_lists(self, character: OldCharacter, lists: dict[str, list[Any]]) -> None:
        names = self._abilities
        character.skills = {
            names.get(number, f"skill {number}"): percent
            for number, percent, *_ in lists.get("Skil", ())
        }
        # Staff know everything, so theirs are not saved. A fork's mortal of that level has a list.
        if "Skil" not in lists and character.level >= common.staff_levels(self._folder).first:
            character.skills |= {names[n]: 100 for n in names if n <= _LAST_LEARNABLE}
        for number, hours, modifier, location, *words in lists.get("Affs", ()):
            # Before there were four words, the fifth number was that of one bit.
            narrow = (1 << words[0] if 0 < words[0] < 128 else 0) if len(words) < 4 else None
            flags = bits(*map(str, words[:4])) if narrow is None else narrow
            name = names.get(number, f"spell {number}")
            affect = OldAffect(name, None if hours < 0 else hours, location, modifier, flags)
            character.affects.append(affect)
        character.quests_done = [row[0] for row in lists.get("Qest", ())]
        aliases = lists.get("Alis", [])
        character.aliases = dict(zip(aliases[::3], aliases[1::3], strict=True))
        variables = ([*line.split(maxsplit=2), "", ""] for line in lists.get("Vars", ()) if line)
        character.variables = {words[0]: words[2] for words in variables}

    def _belongings(self, path: Path) -> list[OldItem]:
        text = self._folder.text(path)
        if text and not text.rstrip().endswith("$~"):
            raise Unreadable(Place(str(path)), "the file is cut short")
        lines = _Lines(text, path)
        lines.next()
        return common.nested(_items(lines))

    def house(self, path: Path) -> list[OldItem]:
        return common.nested(_items(_Lines(self._folder.text(path), path)))


def _figures(tags: _Tags) -> OldCharacter:
    pools = {stat: tags.numbers(tag, 2) for tag, stat in _POOLS.items()}
    health, mana, moves = (left for left, _ in pools.values())
    quest = tags.optional("Qcur"), tags.number("Qcnt")
    return OldCharacter(
        name=tags.text("Name").strip(),
        password=tags.text("Pass"),
        id=tags.number("Id"),
        level=tags.number("Levl"),
        class_name=class_numbered(tags.number("Clas")),
        sex=tags.number("Sex"),
        title=tags.text("Titl"),
        description=tags.text("Desc"),
        created_at=tags.optional("Brth"),
        last_seen=tags.optional("Last"),
        room=tags.optional("Room"),
        alignment=tags.number("Alin"),
        experience=tags.number("Exp"),
        gold=tags.number("Gold"),
        bank=tags.number("Bank"),
        pools=(health, mana, moves),
        stats={
            **dict(zip(common.ATTRIBUTES, tags.numbers("Str", 2), strict=False)),
            **{stat: tags.number(tag) for tag, stat in _STATS.items()},
            **{stat: most for stat, (_, most) in pools.items()},
            **common.saving_throws([tags.number(f"Thr{n}") for n in range(1, 6)]),
            Stat.ARMOR: 100 - tags.number("Ac"),
        },
        practices=tags.number("Lern"),
        seconds_played=tags.number("Plyd"),
        preferences={"wimpy": tags.number("Wimp")},
        quest_points=tags.number("Qstp") or tags.number("Qpnt"),
        quest=None if quest[0] is None else (quest[0], quest[1]),
        zone=tags.optional("Olc"),
    )


def _items(lines: _Lines) -> Iterator[tuple[int, ItemChanges]]:
    records: list[dict[str, Any]] = []
    for line in lines:
        if line[0] == "$":
            break
        if line[0] == "#":
            vnum = lines.numbers(line[1:], 1)[0]
            records.append({"vnum": None if vnum in common.NOTHING else vnum})
        elif records and (found := _TAGGED.fullmatch(line)):
            _item_line(records[-1], found[1], found[2], lines)
        else:
            raise Unreadable(lines.place, f"expected an item or a tag, found {line[:40]!r}")
    for fields in records:
        location = fields.pop("location", 0)
        yield location, ItemChanges(slot=common.slot_at(location), **fields)


def _item_line(fields: dict[str, Any], tag: str, value: str, lines: _Lines) -> None:
    if tag in _ITEM_FLAGS:
        fields[_ITEM_FLAGS[tag]] = _flags(value)
    elif tag == "Loc":
        fields["location"] = lines.numbers(value, 1)[0]
    elif tag in _ITEM_TEXTS:
        fields[_ITEM_TEXTS[tag]] = value
    elif tag in _ITEM_NUMBERS:
        fields[_ITEM_NUMBERS[tag]] = lines.numbers(value, 1)[0]
    elif tag == "Vals":
        fields["values"] = lines.numbers(value, 4)
    elif tag == "ADes":
        fields["writing"] = lines.text()
    elif tag == "Aff":
        apply = lines.numbers(value, 3)[:3]
        fields["applies"] = (*fields.get("applies", ()), apply)
    elif tag == "EDes":
        fields["details"] = (*fields.get("details", ()), (lines.text(), lines.text()))
    elif tag != "Rent":
        fields["unused"] = (*fields.get("unused", ()), (tag, value))


@lru_cache(maxsize=4096)
def _flags(words: str) -> int:
    return bits(*words[:_MAX_FLAG_TEXT].split())
