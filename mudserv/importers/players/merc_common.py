"""What Merc, ROM and SMAUG keep alike: most of a character, their items, and notes."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Final, NamedTuple

from msgspec.structs import replace

from mudserv.engine.content.problems import Place, Unreadable
from mudserv.engine.content.terms import Stat
from mudserv.importers.players.blocks import Block, blocks_in
from mudserv.importers.players.folder import OldFolder, class_numbered, keys, switches
from mudserv.importers.players.records import (
    Entry,
    ItemChanges,
    OldAffect,
    OldCharacter,
    OldGame,
    OldItem,
    OldMessage,
    OldPet,
)
from mudserv.importers.players.titles import titles_of_merc

POOLS: Final = (Stat.HEALTH, Stat.MANA, Stat.MOVES)
FIGURES: Final = frozenset({*POOLS, Stat.ARMOR, Stat.HITROLL, Stat.DAMROLL, Stat.SAVES})
ITEM_BLOCKS: Final = ("O", "OBJECT", "CORPSE")
MAX_ITEMS: Final = 100_000
"""In one file. One line of SMAUG's can stand for thousands."""

AffectReader = Callable[[Block], list[OldAffect]]


class Readers(NamedTuple):
    """What each game does in its own way."""

    character: Callable[[Block, list[Block]], OldCharacter]
    """It is given a file's #PLAYER, and the blocks after it that are no pet's."""
    affects: AffectReader
    items: Callable[[list[Block]], list[OldItem]]


_ATTRIBUTES: Final = (
    Stat.STRENGTH,
    Stat.INTELLIGENCE,
    Stat.WISDOM,
    Stat.DEXTERITY,
    Stat.CONSTITUTION,
    Stat.CHARISMA,
    Stat("luck"),
)
_BOOKKEEPING: Final = keys(
    """Vers Version Scro Pagelen Pagerlen AfBy AffectedBy Pos Position AMod AttrMod Cnd
    Condition Site Colors MaxColors Timezone Killed Wizbit Invi Inco WizInvis Age"""
)
_ITEM_BOOKKEEPING: Final = frozenset({"Version", "Oldstyle", "Cond", "Room", "Rvnum"})
_SKILL_KEYS: Final = ("Sk", "Skill", "Spell", "Weapon", "Tongue", "Ability")
_NAMED = re.compile(r"(-?[0-9]{1,9})\s+'(.*)'\s*")
_AFFECT = re.compile(r"'(.*)'(.*)")
_FILE_NAME = re.compile(r"([^\s.~#]+)(?:\.gz)?")
_DENIED, _FROZEN = 1 << 20, 1 << 21


def game_in(folder: OldFolder, top: Path, title: str, staff_levels: int, read: Readers) -> OldGame:
    entries = []
    for path in folder.files_under(folder.find(top, "player")):
        if (name := _FILE_NAME.fullmatch(path.name)) and name[1] not in ("romtmp", "README"):
            entries.append(Entry(name[1].capitalize(), partial(_read, folder, path, read)))
        else:
            folder.passed_over.append(f"{path}: is not named as a player's file is")
    hero: int = folder.dialect["hero_level"]
    return OldGame(
        format=title,
        folder=top,
        entries=entries,
        staff=folder.staff_levels(hero + 1, staff_levels),
        titles=titles_of_merc(folder, top),
        passed_over=folder.passed_over,
    )


def whole_file(folder: OldFolder, path: Path) -> list[Block]:
    blocks = list(blocks_in(folder.text(path), path))
    if not any(block.kind == "END" for block in blocks):
        raise Unreadable(Place(str(path)), "the file has no #END: it is cut short or damaged")
    return blocks


def _read(folder: OldFolder, path: Path, read: Readers) -> OldCharacter:
    player, *others = whole_file(folder, path)
    needed = ({"Name"}, {"Levl", "Level"}, {"HMV", "HpManaMove"})
    if player.kind != "PLAYER" or any(each.isdisjoint(player.left) for each in needed):
        raise Unreadable(player.place, "expected #PLAYER, with a name, a level and hit points")
    for block in (player, *others):
        if block.kind in ("", "PLAYER", *ITEM_BLOCKS) and not (block.closed and block.kind):
            raise Unreadable(block.place, "expected a block from a #KIND to an End")
    own, pets = _pets_apart(others)
    character = read.character(player, own)
    character.unused |= player.unused(_BOOKKEEPING)
    for block, held in pets.items():
        health, most, *_ = block.numbers(2, "HMV", "HpManaMove") or (0, 0)
        vnum, name, sex = block.number("Vnum"), block.text("Name"), block.optional("Sex")
        character.pets.append(
            OldPet(vnum, name, sex, health, most, read.affects(block), read.items(held))
        )
        character.gold += _coins(block, 100 if block.kind == "PET" else 1)
    for block in own:
        if block.kind not in (*ITEM_BLOCKS, "END") and block.left:
            lines = [f"{key} {text}" for key, text in block.unused(frozenset()).items()]
            earlier = character.unused.get(f"#{block.kind}", "")
            character.unused[f"#{block.kind}"] = "\n".join([earlier, *lines]).lstrip()
    return character


def _pets_apart(blocks: list[Block]) -> tuple[list[Block], dict[Block, list[Block]]]:
    """The items that follow a #MOBILE are its own. ROM saves none for a #PET."""
    own: list[Block] = []
    pets: dict[Block, list[Block]] = {}
    holder = own
    for block in blocks:
        if block.kind in ("PET", "MOBILE"):
            pets[block] = []
            holder = pets[block] if block.kind == "MOBILE" else own
        else:
            (holder if block.kind in ITEM_BLOCKS else own).append(block)
    return own, pets


def _coins(block: Block, gold_worth: int) -> int:
    return block.number("Gold") * gold_worth + block.number("Silv", "Silver")


def character_in(block: Block, gold_worth: int = 1) -> OldCharacter:
    """Its `stats` are as they were saved, with whatever that includes."""
    pools = block.numbers(6, "HMV", "HpManaMove") or (1,) * 6
    attributes = block.numbers(5, "Attr", "AttrPerm") or ()
    armor = block.numbers(1, "Armor", "ACs") or (100,)
    return OldCharacter(
        name=block.text("Name").strip(),
        password=block.text("Pass", "Password"),
        level=block.number("Levl", "Level"),
        trust=block.number("Tru", "Trust"),
        class_name=class_numbered(block.number("Cla", "Class")),
        sex=block.number("Sex"),
        title=block.text("Titl", "Title"),
        description=block.text("Desc", "Description"),
        last_seen=block.optional("LogO"),
        room=block.optional("Room"),
        alignment=block.number("Alig", "Alignment"),
        experience=block.number("Exp"),
        gold=_coins(block, gold_worth),
        pools=(pools[0], pools[2], pools[4]),
        stats={
            **dict(zip(_ATTRIBUTES, attributes, strict=False)),
            **dict(zip(POOLS, pools[1::2], strict=False)),
            Stat.ARMOR: 100 - armor[0],
            Stat.HITROLL: block.number("Hit", "Hitroll"),
            Stat.DAMROLL: block.number("Dam", "Damroll"),
            Stat.SAVES: -(block.numbers(1, "Save", "SavingThrow", "SavingThrows") or (0,))[-1],
        },
        skills={name: n for n, name in _named(block, *_SKILL_KEYS) if name != "reserved"},
        practices=block.number("Prac", "Practice"),
        seconds_played=block.number("Plyd", "Played"),
        prompt=block.text("Prom", "Prompt"),
        aliases={n: rest for n, _, rest in (each.partition(" ") for each in block.all("Alias"))},
        preferences={"wimpy": block.number("Wimp", "Wimpy")},
        clan=block.text("Clan"),
    )


def take_flags(character: OldCharacter, flags: int, **others: int) -> None:
    """As Merc and SMAUG number them. `others` gives the bits of further preferences."""
    character.denied, character.frozen = bool(flags & _DENIED), bool(flags & _FROZEN)
    character.preferences |= switches(flags, {"autoexit": 3, "autoloot": 4, "autosac": 5, **others})


def _named(block: Block, *keys: str) -> Iterator[tuple[int, str]]:
    for line in block.all(*keys):
        if (found := _NAMED.match(line)) is None:
            raise Unreadable(block.place, f"expected a number and a 'name', found {line[:40]!r}")
        yield int(found[1]), found[2].lower()


def affect_lines(block: Block, key: str, count: int) -> Iterator[tuple[str, Sequence[int], int]]:
    """The quoted name if there is one, `count` numbers, and then the flags."""
    for line in block.all(key):
        found = _AFFECT.match(line)
        name, rest = found.groups() if found else ("", line)
        *words, flags = rest.split()[: count + 1] or [""]
        yield (
            name.lower(),
            block.numbers_in(" ".join(words), count, key),
            block.flags_in(flags, key),
        )


def items_in(blocks: Iterable[Block], read_affects: AffectReader) -> list[OldItem]:
    """`Nest` is the depth, and contents come after their container."""
    top: list[OldItem] = []
    holders, total = [top], 0
    for block in blocks:
        if block.kind not in ITEM_BLOCKS:
            continue
        depth = max(0, min(block.number("Nest"), len(holders) - 1))
        count = max(1, block.number("Count"))
        if (total := total + count) > MAX_ITEMS:
            raise Unreadable(block.place, f"the file has more than {MAX_ITEMS:,} items")
        changes = _changes(block, read_affects)
        loose = replace(changes, slot=None) if depth or count > 1 else changes
        first = OldItem(loose if depth else changes)
        holders[depth] += [first, *[OldItem(loose) for _ in range(count - 1)]]
        holders[depth + 1 :] = [first.contents]
    return top


def _changes(block: Block, read_affects: AffectReader) -> ItemChanges:
    if (vnum := block.optional("Vnum")) is None:
        raise Unreadable(block.place, "this item has no Vnum")
    slot = block.optional("Wear", "WearLoc")
    values = block.numbers(4, "Val", "Values", "Vals")
    pairs = [each.partition("~")[::2] for each in block.all("ExDe", "ExtraDescr")]
    pairs += zip(block.all("ExDescKey"), block.all("ExDesc"), strict=False)
    return ItemChanges(
        vnum=vnum,
        slot=None if slot is None or slot < 0 else slot,
        keywords=block.optional_text("Name"),
        name=block.optional_text("ShD", "ShortDescr"),
        presence=block.optional_text("Desc", "Description"),
        kind=block.optional("Ityp", "ItemType"),
        flags=block.flags("ExtF", "ExtraFlags"),
        wear_flags=block.flags("WeaF", "WearFlags"),
        level=block.optional("Lev", "Level"),
        weight=block.optional("Wt", "Weight"),
        cost=block.optional("Cost"),
        hours=block.number("Time", "Timer"),
        values=values,
        spells=tuple([name for _, name in _named(block, "Spell")]),
        keeps_applies=block.optional_text("Enchanted") is None,
        affects=tuple(read_affects(block)),
        details=tuple([(keywords, text.lstrip()) for keywords, text in pairs]),
        unused=tuple(block.unused(_ITEM_BOOKKEEPING).items()),
    )


def notes_in(folder: OldFolder, path: Path, board: str) -> Iterator[OldMessage]:
    for block in blocks_in(folder.text(path), path, first_key="Sender"):
        if "Text" not in block.left:
            raise Unreadable(block.place, "this note has no text")
        yield OldMessage(
            kind="note",
            place=board,
            author=block.text("Sender"),
            to=tuple(block.text("To").replace(",", " ").split()),
            subject=block.text("Subject"),
            text=block.text("Text"),
            at=block.number("Stamp") or _date(block.text("Date")),
        )


def _date(written: str) -> float:
    with suppress(ValueError):
        moment = datetime.strptime(written.strip(), "%a %b %d %H:%M:%S %Y")
        return moment.replace(tzinfo=UTC).timestamp()
    return 0
