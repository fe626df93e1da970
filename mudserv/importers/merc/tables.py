"""What the numbers, bits and words of the Merc family mean. `dialects` holds the differences."""

from collections.abc import Iterable
from typing import Final

from mudserv.engine.content.terms import (
    Condition,
    DamageType,
    ItemFlag,
    ItemKind,
    MobFlag,
    Position,
    RoomFlag,
    Sex,
    Slot,
)
from mudserv.importers import diku
from mudserv.importers.diku import numbered
from mudserv.importers.records import Behaves, FlagTable, Inert


def completed(word: str, names: Iterable[str]) -> str:
    """Envy and ROM take any start of a name, and the first that fits."""
    word = word.strip().lower()
    return word if word in names else next((n for n in names if word and n.startswith(word)), word)


def _names(text: str) -> list[str]:
    return list(numbered(text).values())


_FROM_DIKU: Final = Inert("left over from DikuMUD")
PET_SHOP: Final = "pet shop"

ACTS: Final[FlagTable] = {
    0: None,
    1: MobFlag.SENTINEL,
    2: Behaves("scavenger"),
    3: _FROM_DIKU,
    4: _FROM_DIKU,
    5: MobFlag.AGGRESSIVE,
    6: MobFlag.STAY_IN_ZONE,
    7: MobFlag.WIMPY,
    8: MobFlag.PET,
    9: Behaves("trainer"),
    10: Behaves("trainer"),
}
AFFECTS: Final[FlagTable] = {
    0: Condition.BLIND,
    1: Condition.INVISIBLE,
    2: Condition.DETECT_ALIGNMENT,
    3: Condition.DETECT_INVISIBLE,
    4: Condition.DETECT_MAGIC,
    5: Condition.DETECT_HIDDEN,
    7: Condition.SANCTUARY,
    8: Condition.OUTLINED,
    9: Condition.INFRAVISION,
    10: Condition.CURSED,
    12: Condition.POISONED,
    13: Condition.PROTECT_EVIL,
    15: Condition.SNEAKING,
    16: Condition.HIDDEN,
    17: Condition.ASLEEP,
    18: Condition.CHARMED,
    19: Condition.FLYING,
    20: Condition.PASS_DOOR,
}
ROOM_FLAGS: Final[FlagTable] = {
    **dict.fromkeys((1, 4, 5, 6, 7, 8), _FROM_DIKU),
    0: RoomFlag.DARK,
    2: RoomFlag.NO_MOBS,
    3: RoomFlag.INDOORS,
    9: RoomFlag.PRIVATE,
    10: RoomFlag.PEACEFUL,
    11: RoomFlag.SOLITARY,
    12: PET_SHOP,
    13: RoomFlag.NO_RECALL,
}
ITEM_FLAGS: Final[FlagTable] = {
    **diku.ITEM_FLAGS,
    2: Inert("dark"),
    3: Inert("lock"),
    4: ItemFlag.EVIL,
    12: ItemFlag.NO_REMOVE,
    13: Inert("inventory"),
}
WEAR_FLAGS: Final[FlagTable] = {**diku.WEAR_FLAGS, 15: _FROM_DIKU, 16: _FROM_DIKU}
ROM_WEAR_FLAGS: Final[FlagTable] = {**WEAR_FLAGS, 15: ItemFlag.NO_SACRIFICE, 16: Slot.FLOATING}
APPLIES: Final[diku.Applies] = {
    **diku.APPLIES,
    6: Inert("sex"),
    10: Inert("height"),
    11: Inert("weight"),
    25: Inert("race or spell"),
}
ITEM_KINDS: Final[dict[int, ItemKind | Inert]] = {
    **diku.ITEM_KINDS,
    **dict.fromkeys((6, 7, 14, 16, 21), _FROM_DIKU),
    12: ItemKind.FURNITURE,
    23: ItemKind.CORPSE,
    24: ItemKind.CORPSE,
    25: ItemKind.FOUNTAIN,
    26: ItemKind.PILL,
    27: Inert("protect"),
    28: ItemKind.MAP,
    29: ItemKind.PORTAL,
    30: ItemKind.TREASURE,
    31: ItemKind.KEY,
    32: ItemKind.TREASURE,
    33: ItemKind.TREASURE,
    34: Inert("jukebox"),
}
ITEM_WORDS: Final = {
    word: ITEM_KINDS[number]
    for number, word in numbered(
        "light, scroll, wand, staff, weapon, -, -, treasure, armor, potion, clothing, furniture,"
        "trash, -, container, -, drink, key, food, money, -, boat, npc_corpse, pc_corpse, fountain,"
        "pill, protect, map, portal, warp_stone, room_key, gem, jewelry, jukebox",
        first=1,
    ).items()
    if word != "-"
}

_ATTACK_WORDS: Final = _names(
    "none, slice, stab, slash, whip, claw, blast, pound, crush, grep, bite, pierce, suction,"
    "beating, digestion, charge, slap, punch, wrath, magic, divine, cleave, scratch, peck, peckb,"
    "chop, sting, smash, shbite, flbite, frbite, acbite, chomp, drain, thrust, slime, shock,"
    "thwack, flame, chill"
)
ATTACK_WORDS: Final = {word: word for word in _ATTACK_WORDS} | {
    "none": "hit",
    "divine": "divine power",
    "peckb": "peck",
    "shbite": "shocking bite",
    "flbite": "flaming bite",
    "frbite": "freezing bite",
    "acbite": "acidic bite",
    "drain": "life drain",
}
ROM_ATTACKS: Final = dict(enumerate(ATTACK_WORDS.values()))
ATTACKS: Final = {number: ROM_ATTACKS[number] for number in range(13)} | {13: "chop"}
TWO_HANDED: Final = "two-handed"
BRANDS: Final[FlagTable] = {
    0: DamageType.FIRE,
    1: DamageType.COLD,
    2: DamageType.NEGATIVE,
    3: Inert("sharp"),
    4: Inert("vorpal"),
    5: TWO_HANDED,
    6: DamageType.LIGHTNING,
    7: DamageType.POISON,
}

LIQUIDS: Final = diku.LIQUIDS | {15: "cola"}
LIQUID_WORDS: Final = {
    word: word
    for word in _names(
        "water, beer, red wine, ale, dark ale, whisky, lemonade, firebreather, local specialty,"
        "slime mold juice, milk, tea, coffee, blood, salt water, coke, root beer, elvish wine,"
        "white wine, champagne, mead, rose wine, benedictine wine, vodka, cranberry juice,"
        "orange juice, absinthe, brandy, aquavit, schnapps, icewine, amontillado, sherry,"
        "framboise, rum, cordial"
    )
}

SPELLS: Final = {
    **diku.SPELLS,
    53: "identify",
    77: "infravision",
    **numbered("fly, continual light, know alignment, dispel magic", 56),
    **numbered(
        "cure serious, cause light, cause critical, cause serious, flamestrike, stone skin,"
        "shield, weaken, mass invis, acid blast",
        first=61,
    ),
    **numbered("faerie fire, faerie fog, pass door", 72),
    **numbered("create spring, refresh, change sex, gate", 80),
    **numbered("acid breath, fire breath, frost breath, gas breath, lightning breath", 200),
    **numbered("general purpose, high explosive", 205),
    **numbered("general purpose, high explosive", 401),
    **numbered(
        "chain lightning, cure disease, haste, plague, frenzy, demonfire, holy word, cancellation,"
        "mass healing, calm, enchant armor, create rose, dispel good, detect good, protection good,"
        "slow, heat metal, recharge, ray of truth, portal, nexus, farsight, floating disc,"
        "fireproof",
        first=500,
    ),
}
_ENVY_SPELLS: Final = _names(
    "breathe water, cone of silence, destroy cursed, exorcise, flaming shield, mass heal, mute,"
    "polymorph other, recharge item, remove alignment, remove silence, turn undead, vampiric bite,"
    "adrenaline control, agitation, aura sight, awe, ballistic attack, biofeedback,"
    "cell adjustment, combat mind, complete healing, control flames, create sound, death field,"
    "detonate, disintegrate, displacement, domination, ectoplasmic form, ego whip,"
    "energy containment, enhance armor, enhanced strength, flesh armor, inertial barrier,"
    "inflict pain, intellect fortress, lend health, levitation, mental barrier, mind thrust,"
    "project force, psionic blast, psychic crush, psychic drain, psychic healing, share strength,"
    "thought shield, ultrablast"
)
SPELL_WORDS: Final = {
    name: name
    for name in (*sorted([*SPELLS.values(), "invisibility", "protection evil"]), *_ENVY_SPELLS)
} | dict.fromkeys(("", "reserved", "none", "0", "-1"), "")

POSITION_WORDS: Final = {
    word: diku.POSITIONS[number]
    for number, word in numbered(
        "dead, mortally wounded, incapacitated, stunned, sleeping, resting, sitting, fighting,"
        "standing"
    ).items()
} | {"mort": Position.STANDING}
SEX_WORDS: Final = {"none": Sex.NEUTRAL} | {sex.value: sex for sex in Sex}

FAST, OWN_RACE, OWN_KIND = "is fast", "helps its race", "helps its kind"
OFFENCES: Final[FlagTable] = {
    0: Inert("area attack"),
    6: Inert("fade"),
    12: Inert("tail"),
    14: Inert("crush"),
    **numbered("backstab, bash, berserk, disarm, dodge", 1),
    **numbered("kick, dirt kicking, parry, rescue", 8),
    7: FAST,
    13: "trip",
    15: MobFlag.HELPER,
    16: Inert("assists its alignment"),
    17: OWN_RACE,
    18: Inert("assists players"),
    19: Behaves("guard"),
    20: OWN_KIND,
}
_PHYSICAL: Final = (DamageType.BASH, DamageType.PIERCE, DamageType.SLASH)
HARMS: Final[FlagTable] = {
    0: MobFlag.NO_SUMMON,
    1: MobFlag.NO_CHARM,
    2: tuple(harm for harm in DamageType if harm not in _PHYSICAL),
    3: _PHYSICAL,
    **{
        bit: DamageType(name)
        for bit, name in numbered(
            "bash, pierce, slash, fire, cold, lightning, acid, poison, negative, holy, energy,"
            "mental, disease",
            first=4,
        ).items()
    },
    **diku.inert("drowning, light, sound", 17),
    **diku.inert("wood, silver, iron", 23),
}
RESISTANCES: Final = {"vul": -50, "res": 33, "imm": 100}
"""In percent, and in rising order of precedence."""

RACES: Final = {
    # Affects, offence, immune, resist, vulnerable.
    "human": ",,,,",
    "elf": "J,,,B,Z",
    "dwarf": "J,,,LQ,R",
    "giant": ",,,HI,JP",
    "bat": "TZ,FH,,,S",
    "bear": ",DEO,,EI,",
    "cat": "Z,FH,,,",
    "centipede": "Z,,,FI,E",
    "dog": ",H,,,",
    "doll": ",,ILMNPQR,ES,GHJKO",
    "dragon": "JT,,,BEH,FI",
    "fido": ",FR,,,C",
    "fox": "Z,FH,,,",
    "goblin": "J,,,Q,C",
    "hobgoblin": "J,,,LQ,",
    "kobold": "J,,,L,C",
    "lizard": ",,,L,I",
    "modron": "J,QR,BMNPQ,HIK,",
    "orc": "J,,,Q,S",
    "pig": ",,,,",
    "rabbit": ",FH,,,",
    "school monster": ",,AB,,C",
    "snake": ",,,L,I",
    "song bird": "T,FH,,,",
    "troll": "FJc,D,,BE,HK",
    "water fowl": "Tb,,,R,",
    "wolf": "Z,FH,,,",
    "wyvern": "DFT,CFH,L,,S",
}

SPECIALS: Final[dict[str, str | Inert]] = {
    f"spec_{name}": behavior
    for name, behavior in {
        "cast_mage": "caster",
        "cast_cleric": "cleric",
        "cast_undead": "undead",
        "cast_adept": "healer",
        "cast_judge": "caster",
        "cast_psionicist": "psionicist",
        "cast_ghost": "nocturnal",
        "thief": "thief",
        "poison": "poisoner",
        "guard": "guard",
        "breath_any": "breath",
        **{f"breath_{kind}": f"breath_{kind}" for kind in _names("fire,gas,acid,frost,lightning")},
        "fido": "corpse_eater",
        "janitor": "janitor",
        "executioner": "executioner",
        "mayor": "mayor",
        "troll_member": "gang",
        "ogre_member": "gang",
        "patrolman": "peacekeeper",
        "nasty": "mugger",
    }.items()
} | {"spec_repairman": Inert("spec_repairman")}
