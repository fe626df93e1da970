"""What the names that Diku-family games give their flags and numbers mean here.

A table of a game maps each number, or each bit, to that game's own name for it. Only names carry
meaning from one game to another, so a fork that reuses a bit never gets another game's flag.
"""

import re
from collections.abc import Mapping
from enum import StrEnum
from functools import lru_cache
from typing import Any, Final

from mudserv.engine.content.terms import (
    Condition,
    DamageType,
    Direction,
    ItemFlag,
    ItemKind,
    MobFlag,
    Position,
    RoomFlag,
    Sex,
    Slot,
    Stat,
    Terrain,
)
from mudserv.importers.records import Behaves, Inert

Table = Mapping[int, str]

PET_SHOP: Final = "pet shop"
TAKE: Final = "take"
TWO_HANDED: Final = "two-handed"
SHARP: Final = "sharp"
ALL_MAGIC, ALL_WEAPONS = "all magic", "all weapons"
DOOR, CLOSED, LOCKED = "door", "closed", "locked"
PICKPROOF, PASSPROOF, HIDDEN = "pickproof", "passproof", "hidden"

_MOB_SPELLS: Final = (
    *("fire breath", "frost breath", "acid breath", "gas breath", "color spray", "fireball"),
    *("cause serious", "cause critical", "earthquake", "flamestrike", "harm", "dispel evil"),
    *("blindness", "curse", "poison", "weaken", "dispel magic"),
)
"""SMAUG gives a mob the spells that it casts in a fight as flags."""
_NOT_LETTERS = re.compile(r"[\W_]+")


def _key(name: str) -> str:
    return _NOT_LETTERS.sub("", name.lower())


def _names(ours: type[StrEnum] | None, synonyms: Mapping[Any, str]) -> dict[str, Any]:
    """Our own terms under their own names, and each meaning under its names in other games."""
    found: dict[str, Any] = {_key(term): term for term in ours or ()}
    return found | {_key(name): term for term, names in synonyms.items() for name in names.split()}


_SLOTS: Final = {
    Slot.FINGER: "finger_l finger_r lfinger rfinger",
    Slot.NECK: "neck_1 neck_2",
    Slot.WRIST: "wrist_l wrist_r lwrist rwrist",
    Slot.WAIST: "waiste",
    Slot.BODY: "torso",
    Slot.WIELD: "wielded",
    Slot.HOLD: "held",
    Slot.FLOATING: "float hover",
}
_BY_NAME: Final[dict[str, dict[str, Any]]] = {
    "mob_flags": _names(
        MobFlag,
        {
            None: "is_npc npc spec not_dead_yet update_always prototype",
            MobFlag.SENTINEL: "no_wander",
            Condition.INVISIBLE: "mob_invis",
            MobFlag.STAY_IN_ZONE: "stay_zone stay_area",
            MobFlag.STAY_INDOORS: "indoors",
            MobFlag.STAY_OUTDOORS: "outdoors",
            MobFlag.AGGRESSIVE: "aggr meta_aggr",
            MobFlag.ATTACKS_GOOD: "aggr_good",
            MobFlag.ATTACKS_NEUTRAL: "aggr_neutral",
            MobFlag.ATTACKS_EVIL: "aggr_evil",
            MobFlag.NO_KILL: "pacifist immortal",
            Behaves("scavenger"): "scavenger",
            Behaves("trainer"): "train practice gain",
            Behaves("healer"): "is_healer healer",
            Behaves("banker"): "is_changer changer banker is_banker",
        },
    ),
    "affects": _names(
        Condition,
        {
            None: "dont_use none group summoned",
            Condition.BLIND: "blindness",
            Condition.INVISIBLE: "invis",
            Condition.HIDDEN: "hide",
            Condition.SANCTUARY: "sanct",
            Condition.SNEAKING: "sneak",
            Condition.DETECT_ALIGNMENT: "detect_align detect_evil detect_good",
            Condition.DETECT_INVISIBLE: "detect_invis",
            Condition.DETECT_HIDDEN: "sense_life",
            Condition.INFRAVISION: "infrared infra dark_vision",
            Condition.WATERWALK: "swim watwalk",
            Condition.WATER_BREATHING: "gills scuba aqua_breath water_breath breathe_water",
            Condition.FLYING: "fly",
            Condition.PROTECT_EVIL: "protect protection protection_evil prot_evil",
            Condition.PROTECT_GOOD: "protection_good prot_good",
            Condition.CURSED: "curse",
            Condition.POISONED: "poison",
            Condition.DISEASED: "plague",
            Condition.ASLEEP: "sleep",
            Condition.CHARMED: "charm",
            Condition.MUTE: "silence",
            Condition.OUTLINED: "faerie_fire",
            Condition.REGENERATION: "regenerate",
        },
    ),
    "room_flags": _names(
        RoomFlag,
        {
            None: "bfs_mark house_crash olc prototype",
            PET_SHOP: "pet_shop",
            RoomFlag.LIT: "light always_lit",
            RoomFlag.INDOORS: "underground",
            RoomFlag.DEATH_TRAP: "death",
            RoomFlag.PEACEFUL: "safe",
            RoomFlag.SOUNDPROOF: "silence silent cone_of_silence",
            RoomFlag.NO_MOBS: "no_mob",
            RoomFlag.STAFF_ONLY: "god_room gods_only imp_only imm_only implementor_only "
            "heroes_only",
            RoomFlag.NEWCOMERS_ONLY: "newbies_only",
        },
    ),
    "item_flags": _names(
        ItemFlag,
        {
            None: "had_timer prototype",
            ItemFlag.GLOWING: "glow",
            ItemFlag.HUMMING: "hum",
            ItemFlag.INVISIBLE: "invis",
            ItemFlag.BLESSED: "bless holy",
            ItemFlag.NO_SACRIFICE: "no_sac",
            ItemFlag.ANTI_MAGE: "anti_magic_user",
            DamageType.POISON: "poisoned",
        },
    ),
    "wear_flags": _names(Slot, {**_SLOTS, None: TAKE, ItemFlag.NO_SACRIFICE: "no_sac"}),
    "slots": _names(Slot, _SLOTS),
    "item_types": _names(
        ItemKind,
        {
            ItemKind.ARMOR: "armour",
            ItemKind.WORN: "clothing",
            ItemKind.JEWELRY: "jewellery",
            ItemKind.DRINK_CONTAINER: "drink_con drink",
            ItemKind.KEY: "room_key",
            ItemKind.CORPSE: "corpse_npc corpse_pc npc_corpse pc_corpse",
            ItemKind.OTHER: "none undefined",
        },
    ),
    "sectors": _names(
        Terrain,
        {
            Terrain.INSIDE: "indoors structure underground cave",
            Terrain.CITY: "road town street",
            Terrain.FIELD: "unused dunno plains grasslands",
            Terrain.FOREST: "woods jungle",
            Terrain.MOUNTAIN: "mountains",
            Terrain.SHALLOW_WATER: "water_swim swim swimmable_water shallows",
            Terrain.DEEP_WATER: "water_noswim noswim non_swimmable_water ocean",
            Terrain.UNDERWATER: "ocean_floor",
            Terrain.AIR: "flying",
        },
    ),
    # A mob that is written as dying or fighting is loaded on its feet.
    "positions": _names(
        Position,
        {
            Position.STANDING: "dead mortal mortally_w mortally_wounded mort incap incapacitated "
            "stunned fighting stand berserk aggressive defensive evasive mounted flying",
            Position.SLEEPING: "sleep",
            Position.RESTING: "rest",
            Position.SITTING: "sit",
        },
    ),
    "sexes": _names(Sex, {Sex.NEUTRAL: "none neuter", Sex.EITHER: "random"}),
    "applies": _names(
        Stat,
        {
            None: "none",
            Stat.STRENGTH: "str",
            Stat.DEXTERITY: "dex",
            Stat.INTELLIGENCE: "int",
            Stat.WISDOM: "wis",
            Stat.CONSTITUTION: "con",
            Stat.CHARISMA: "cha",
            Stat.HEALTH: "hit hp",
            Stat.MOVES: "move",
            Stat.ARMOR: "ac",
            Stat.SAVES: "saving_para saving_rod saving_petri saving_breath saving_spell "
            "saving_poison",
        },
    ),
    "directions": _names(Direction, {}),
    "exit_flags": _names(
        None,
        {
            DOOR: "is_door door",
            CLOSED: "closed",
            LOCKED: "locked",
            PICKPROOF: "pickproof",
            PASSPROOF: "no_pass passproof no_pass_door",
            HIDDEN: "secret hidden",
        },
    ),
    "weapon_flags": _names(
        None,
        {
            DamageType.FIRE: "flaming",
            DamageType.COLD: "frost",
            DamageType.NEGATIVE: "vampiric",
            DamageType.LIGHTNING: "shocking",
            DamageType.POISON: "poison poisoned",
            DamageType.ACID: "acid acidic",
            SHARP: "sharp",
            TWO_HANDED: "two_hands two_handed",
        },
    ),
    "offences": _names(
        None,
        {
            **{name: name for name in ("backstab", "bash", "berserk", "disarm", "dodge")},
            **{name: name for name in ("kick", "parry", "rescue", "trip")},
            "dirt kicking": "kick_dirt",
            **{spell: spell.replace(" ", "_") for spell in _MOB_SPELLS},
            "lightning breath": "lightn_breath lightning_breath",
            MobFlag.FAST: "fast",
            MobFlag.AREA_ATTACK: "area_attack",
            MobFlag.HELPS_RACE: "assist_race",
            MobFlag.HELPS_KIND: "assist_vnum",
            MobFlag.HELPS_ALIGNMENT: "assist_align",
            MobFlag.HELPS_PLAYERS: "assist_players",
            MobFlag.HELPER: "assist_all",
        },
    ),
    "resistances": _names(
        DamageType,
        {
            MobFlag.NO_SUMMON: "summon",
            (MobFlag.NO_CHARM, DamageType.CHARM): "charm",
            MobFlag.NO_SLEEP: "sleep",
            ALL_MAGIC: "magic",
            ALL_WEAPONS: "weapon non_magic",
            DamageType.BASH: "blunt",
            DamageType.LIGHTNING: "electricity",
            DamageType.NEGATIVE: "drain",
        },
    ),
}
_BY_NAME["shields"] = _BY_NAME["affects"]
_BY_NAME["defences"] = _BY_NAME["offences"]


@lru_cache(maxsize=4096)
def meaning(table: str, name: str) -> Any:
    """One of our terms, a tuple of them, `Behaves`, `Inert`, or None for mere bookkeeping.

    Spells, attacks and liquids mean their own names.
    """
    words = name.replace("_", " ").strip()
    if table not in _BY_NAME:
        return words
    key = _key(name).removeprefix("wear") if table == "wear_flags" else _key(name)
    return _BY_NAME[table].get(key, Inert(words))


def meanings(table: str, names: Table) -> dict[int, Any]:
    """The mapping that `SourceRecord.pick` and `SourceRecord.flags` take."""
    return {number: meaning(table, name) for number, name in names.items()}


def names_in(table: str) -> list[str]:
    """Those that have a meaning. Our own terms keep their spelling, and others lose their `_`."""
    names = _BY_NAME.get(table, {}).items()
    return [str(term) if _key(str(term)) == key else key for key, term in names]
