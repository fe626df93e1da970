"""What the numbers and bits of the Circle family mean."""

from typing import Final

from mudserv.engine.content.terms import (
    Condition,
    Goal,
    ItemFlag,
    ItemKind,
    MobFlag,
    Owner,
    ResetMode,
    RoomFlag,
    Stat,
    Terrain,
    TriggerType,
)
from mudserv.importers import diku
from mudserv.importers.diku import numbered
from mudserv.importers.records import Behaves, FlagTable, Inert

TBA_NOTHING: Final = 65535
FIRST_STAFF_LEVEL: Final = 31

ROOM_FLAGS: Final[FlagTable] = {
    0: RoomFlag.DARK,
    1: RoomFlag.DEATH_TRAP,
    2: RoomFlag.NO_MOBS,
    3: RoomFlag.INDOORS,
    4: RoomFlag.PEACEFUL,
    5: RoomFlag.SOUNDPROOF,
    6: RoomFlag.NO_TRACK,
    7: RoomFlag.NO_MAGIC,
    # Circle's tunnel holds two, and its private room only turns away teleports.
    8: RoomFlag.PRIVATE,
    9: RoomFlag.NO_TELEPORT,
    10: RoomFlag.STAFF_ONLY,
    11: Inert("house"),
    12: None,
    13: Inert("atrium"),
    14: None,
    15: None,
    16: Inert("world map"),
}
CLOSED: Final = "closed"
ZONE_FLAGS: Final[FlagTable] = {
    0: CLOSED,
    **diku.inert("no immortals, quest, grid, no building, no astral travel, world map", 1),
}
TERRAINS: Final = diku.TERRAINS | {8: Terrain.AIR, 9: Terrain.UNDERWATER}
RESET_MODES: Final = dict(enumerate(ResetMode))
OWNERS: Final = dict(enumerate(Owner))
GOALS: Final = dict(enumerate(Goal))

MOB_FLAGS: Final[FlagTable] = {
    0: None,
    1: MobFlag.SENTINEL,
    2: Behaves("scavenger"),
    3: None,
    4: MobFlag.AWARE,
    5: MobFlag.AGGRESSIVE,
    6: MobFlag.STAY_IN_ZONE,
    7: MobFlag.WIMPY,
    8: MobFlag.ATTACKS_EVIL,
    9: MobFlag.ATTACKS_GOOD,
    10: MobFlag.ATTACKS_NEUTRAL,
    11: MobFlag.MEMORY,
    12: MobFlag.HELPER,
    13: MobFlag.NO_CHARM,
    14: MobFlag.NO_SUMMON,
    15: MobFlag.NO_SLEEP,
    16: MobFlag.NO_BASH,
    17: MobFlag.NO_BLIND,
    18: None,
}
TBA_MOB_FLAGS: Final[FlagTable] = {**MOB_FLAGS, 18: MobFlag.NO_KILL, 19: None}

AFFECTS: Final[FlagTable] = {
    0: Condition.BLIND,
    1: Condition.INVISIBLE,
    2: Condition.DETECT_ALIGNMENT,
    3: Condition.DETECT_INVISIBLE,
    4: Condition.DETECT_MAGIC,
    5: Condition.DETECT_HIDDEN,
    6: Condition.WATERWALK,
    7: Condition.SANCTUARY,
    8: None,
    9: Condition.CURSED,
    10: Condition.INFRAVISION,
    11: Condition.POISONED,
    12: Condition.PROTECT_EVIL,
    13: Condition.PROTECT_GOOD,
    14: Condition.ASLEEP,
    15: Condition.NO_TRACK,
    18: Condition.SNEAKING,
    19: Condition.HIDDEN,
    21: Condition.CHARMED,
}
TBA_AFFECTS: Final[FlagTable] = {bit + 1: meaning for bit, meaning in AFFECTS.items()} | {
    0: None,
    17: Condition.FLYING,
    18: Condition.WATER_BREATHING,
}
ATTRIBUTES: Final = {
    "str": Stat.STRENGTH,
    "int": Stat.INTELLIGENCE,
    "wis": Stat.WISDOM,
    "dex": Stat.DEXTERITY,
    "con": Stat.CONSTITUTION,
    "cha": Stat.CHARISMA,
}
SAVING_THROWS: Final = ("savingpara", "savingrod", "savingpetri", "savingbreath", "savingspell")
ATTACKS: Final = numbered(
    "hit, sting, whip, slash, bite, bludgeon, crush, pound, claw, maul, thrash, pierce, blast,"
    "punch, stab"
)

ITEM_KINDS: Final[dict[int, ItemKind | Inert]] = {
    **diku.ITEM_KINDS,
    0: ItemKind.OTHER,
    6: Inert("fire weapon"),
    7: Inert("missile"),
    12: ItemKind.OTHER,
    14: Inert("trap"),
    16: ItemKind.NOTE,
    21: ItemKind.PEN,
    23: ItemKind.FOUNTAIN,
}
TBA_ITEM_KINDS: Final = ITEM_KINDS | {6: ItemKind.FURNITURE}
ITEM_FLAGS: Final[FlagTable] = {
    **diku.ITEM_FLAGS,
    2: Inert("no rent"),
    3: ItemFlag.NO_DONATE,
    4: Inert("cannot be made invisible"),
    12: ItemFlag.ANTI_MAGE,
    13: ItemFlag.ANTI_CLERIC,
    14: ItemFlag.ANTI_THIEF,
    15: ItemFlag.ANTI_WARRIOR,
    16: ItemFlag.NO_SELL,
    17: ItemFlag.QUEST,
}
LIQUIDS: Final = diku.LIQUIDS | {15: "clear water"}
_SPELLS: Final = diku.SPELLS | numbered(
    "animate dead, dispel good, group armor, group heal, group recall, infravision, waterwalk", 45
)
SPELLS: Final = _SPELLS | numbered(
    "identify, fire breath, gas breath, frost breath, acid breath, lightning breath", 201
)
TBA_SPELLS: Final = SPELLS | numbered("identify, fly, darkness", 52)

TRADE_NAMES: Final = {
    name: number
    for number, name in numbered(
        "light, scroll, wand, staff, weapon, fire weapon, missile, treasure, armor, potion, worn,"
        "other, trash, trap, container, note, liq container, key, food, money, pen, boat, fountain",
        first=1,
    ).items()
} | {"furniture": 6}
TRADE_FLAGS: Final = {
    name: ITEM_FLAGS[bit]
    for bit, name in numbered(
        "GLOW, HUM, NO_RENT, NO_DONATE, NO_INVIS, INVISIBLE, MAGIC, NO_DROP, BLESS, ANTI_GOOD,"
        "ANTI_EVIL, ANTI_NEUTRAL, ANTI_MAGE, ANTI_CLERIC, ANTI_THIEF, ANTI_WARRIOR, NO_SELL,"
        "QUEST_ITEM"
    ).items()
    if isinstance(ITEM_FLAGS[bit], ItemFlag)
}
SHOP_MESSAGES: Final = (
    "not_in_stock",
    "not_carried",
    "not_wanted",
    "keeper_short",
    "customer_short",
    "bought",
    "sold",
)
SHOP_FLAGS: Final[FlagTable] = {
    0: Inert("keeper can be fought"),
    1: Inert("banks its money"),
    2: None,
}
REFUSALS: Final = numbered("good, evil, neutral, mage, cleric, thief, warrior")


def _trigger_types(names: str) -> FlagTable:
    return {bit: TriggerType(name) for bit, name in numbered(names).items() if name != "-"}


TRIGGER_TYPES: Final = {
    Owner.MOB: _trigger_types(
        "global, random, command, speech, act, death, greet, greet_all, entry, receive, fight,"
        "hit_percent, bribe, load, memory, cast, leave, door, -, time, damage"
    ),
    Owner.ITEM: _trigger_types(
        "global, random, command, -, -, timer, get, drop, give, wear, -, remove, -, load, -, cast,"
        "leave, -, consume, time"
    ),
    Owner.ROOM: _trigger_types(
        "global, random, command, speech, -, reset, enter, drop, -, -, -, -, -, -, -, cast, leave,"
        "door, login, time"
    ),
}
