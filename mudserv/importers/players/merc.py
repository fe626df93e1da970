"""Merc 2.2, whose saved figures include a character's gear and spells."""

from functools import partial
from pathlib import Path
from typing import Final

from mudserv.importers import diku
from mudserv.importers.players import merc_common as common
from mudserv.importers.players.blocks import Block
from mudserv.importers.players.folder import OldFolder
from mudserv.importers.players.records import OldAffect, OldCharacter, OldGame
from mudserv.importers.source_tables import first_strings, source_near

_STAFF_LEVELS: Final = 4
_CHANGES_SEX: Final = 6
_SKILL_TABLE: Final = diku.numbered(
    """reserved, acid blast, armor, bless, blindness, burning hands, call lightning, cause critical,
    cause light, cause serious, change sex, charm person, chill touch, colour spray,
    continual light, control weather, create food, create spring, create water, cure blindness,
    cure critical, cure light, cure poison, cure serious, curse, detect evil, detect hidden,
    detect invis, detect magic, detect poison, dispel evil, dispel magic, earthquake,
    enchant weapon, energy drain, faerie fire, faerie fog, fireball, flamestrike, fly, gate,
    giant strength, harm, heal, identify, infravision, invis, know alignment, lightning bolt,
    locate object, magic missile, mass invis, pass door, poison, protection, refresh, remove curse,
    sanctuary, shield, shocking grasp, sleep, stone skin, summon, teleport, ventriloquate, weaken,
    word of recall, acid breath, fire breath, frost breath, gas breath, lightning breath, backstab,
    disarm, dodge, enhanced damage, hide, kick, parry, peek, pick lock, rescue, second attack,
    sneak, steal, third attack"""
)
"""An affect is saved by its place in this, unless the game's own source says otherwise."""


def read_merc(folder: OldFolder, top: Path) -> OldGame:
    source = source_near(Path(folder.reading.root), folder.files)
    own = dict(enumerate(first_strings(source.parsed, "skill_table"))) if source else {}
    affects = partial(_affects, own or _SKILL_TABLE)
    items = partial(common.items_in, read_affects=affects)
    read = common.Readers(partial(_character, affects), affects, items)
    game = common.game_in(folder, top, "Merc", _STAFF_LEVELS, read)
    game.knows_only_usable = True
    with folder.one_file():
        if path := folder.find(top, "area/notes.txt"):
            game.messages += common.notes_in(folder, path, "notes")
    return game


def _character(
    read_affects: common.AffectReader, block: Block, others: list[Block]
) -> OldCharacter:
    character = common.character_in(block)
    character.with_gear = character.with_spells = common.FIGURES
    character.affects = read_affects(block)
    character.items = common.items_in(others, read_affects)
    character.notes_read = {"notes": block.number("Note")}
    character.sex -= sum(
        each.modifier for each in character.affects if each.location == _CHANGES_SEX
    )
    common.take_flags(character, block.flags("Act") or 0, brief=7)
    return character


def _affects(names: dict[int, str], block: Block) -> list[OldAffect]:
    return [
        OldAffect(names.get(spell, ""), None if hours < 0 else hours, location, modifier, bits)
        for _, (spell, hours, modifier, location), bits in common.affect_lines(block, "Affect", 4)
    ]
