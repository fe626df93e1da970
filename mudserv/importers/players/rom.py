"""ROM 2.4, which works out a character's figures anew from their gear and spells."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Final

from mudserv.importers.merc import values
from mudserv.importers.players import merc_common as common
from mudserv.importers.players.blocks import Block
from mudserv.importers.players.folder import OldFolder, switches
from mudserv.importers.players.records import OldAffect, OldBan, OldCharacter, OldGame

_STAFF_LEVELS: Final = 9
_SILVER_IN_GOLD: Final = 100
_BOARDS: Final = {
    "notes": "notes",
    "ideas": "ideas",
    "penal": "penalties",
    "news": "news",
    "chang": "changes",
}
"""By file, in the order of a player's `Not` line."""
_TARGETS: Final = ("affects", "item_flags", "immune", "resist", "vulnerable", "weapon_flags")
_PREFERENCES: Final = {
    "autoassist": 2,
    "autoexit": 3,
    "autoloot": 4,
    "autosac": 5,
    "autogold": 6,
    "autosplit": 7,
    "nosummon": 16,
    "nofollow": 17,
}
_CAN_BE_LOOTED: Final = 1 << 15
_DENIED, _FROZEN = 1 << 23, 1 << 24
_NO_CHANNELS: Final = 1 << 22
_OPEN_END, _OPEN_START, _BANS_ALL = 1, 2, 8


def read_rom(folder: OldFolder, top: Path) -> OldGame:
    read = common.Readers(_character, _affects, partial(common.items_in, read_affects=_affects))
    game = common.game_in(folder, top, "ROM", _STAFF_LEVELS, read)
    game.has_silver = True
    for name, board in _BOARDS.items():
        with folder.one_file():
            if path := folder.find(top, f"area/{name}.not"):
                game.messages += common.notes_in(folder, path, board)
    with folder.one_file():
        if path := folder.find(top, "area/ban.txt"):
            game.bans += _bans(folder.text(path))
    return game


def _character(block: Block, others: list[Block]) -> OldCharacter:
    character = common.character_in(block, _SILVER_IN_GOLD)
    character.race = block.text("Race").strip().lower()
    character.created_at = block.optional("Id")
    if (true_sex := block.optional("TSex")) is not None:
        character.sex = true_sex
    character.trains = block.number("Trai", "Train")
    character.creation_points = block.optional("Pnts", "Points")
    character.groups = [values.unquoted(each.strip()) for each in block.all("Gr", "Group")]
    character.notes_read = dict(zip(_BOARDS.values(), block.numbers(1, "Not") or (), strict=False))
    character.affects = _affects(block)
    character.items = common.items_in(others, _affects)

    character.stats |= dict.fromkeys(common.FIGURES.difference(common.POOLS), 0)
    lasting = block.numbers(3, "HMVP", "HpManaMovePerm") or (0,)
    if block.number("LLev", "LastLevel") and all(lasting):
        character.stats |= zip(common.POOLS, lasting, strict=False)
    else:  # ROM then distrusts HMVP, and takes the gear off the maximums that it saved.
        character.with_gear = frozenset(common.POOLS)

    flags, talk = block.flags("Act") or 0, block.flags("Comm") or 0
    character.denied, character.frozen = bool(flags & _DENIED), bool(flags & _FROZEN)
    character.muted = bool(talk & _NO_CHANNELS)
    character.preferences |= switches(flags, _PREFERENCES)
    character.preferences |= switches(talk, {"quiet": 0, "notell": 1, "compact": 11, "brief": 12})
    character.preferences["noloot"] = not flags & _CAN_BE_LOOTED
    return character


def _affects(block: Block) -> list[OldAffect]:
    """`AffD` is the older line, which does not say what its bits are."""
    older = [(name, (0, *rest), bits) for name, rest, bits in common.affect_lines(block, "AffD", 4)]
    lines = [*older, *common.affect_lines(block, "Affc", 5)]
    return [
        OldAffect(
            name,
            None if hours < 0 else hours,
            location,
            modifier,
            bits,
            level,
            _TARGETS[where] if 0 <= where < len(_TARGETS) else "",
        )
        for name, (where, level, hours, modifier, location), bits in lines
    ]


def _bans(text: str) -> Iterator[OldBan]:
    for words in map(str.split, text.split("\n")):
        if len(words) >= 3:
            flags = values.bits(words[2]) or 0
            site = "*" * bool(flags & _OPEN_START) + words[0] + "*" * bool(flags & _OPEN_END)
            yield OldBan(site=site, only_new=not flags & _BANS_ALL)
