"""The words that other games' scripts have for things that we name otherwise."""

from typing import Final

from mudserv.engine.content.terms import (
    COMPASS,
    SAVING_THROWS,
    Condition,
    Direction,
    ItemKind,
    RoomFlag,
    Slot,
    Stat,
    Terrain,
)
from mudserv.engine.world import World
from mudserv.game.sky.weather import Weather
from mudserv.scripting.language.values import folded

CONDITIONS: Final = {str(each): each for each in Condition} | {
    "invis": Condition.INVISIBLE,
    "det-align": Condition.DETECT_ALIGNMENT,
    "detect_evil": Condition.DETECT_ALIGNMENT,
    "det-invis": Condition.DETECT_INVISIBLE,
    "detect_invis": Condition.DETECT_INVISIBLE,
    "det-magic": Condition.DETECT_MAGIC,
    "sense-life": Condition.DETECT_HIDDEN,
    "watwalk": Condition.WATERWALK,
    "sanct": Condition.SANCTUARY,
    "curse": Condition.CURSED,
    "infra": Condition.INFRAVISION,
    "infrared": Condition.INFRAVISION,
    "poison": Condition.POISONED,
    "plague": Condition.DISEASED,
    "prot-evil": Condition.PROTECT_EVIL,
    "prot-good": Condition.PROTECT_GOOD,
    "sleep": Condition.ASLEEP,
    "fly": Condition.FLYING,
    "scuba": Condition.WATER_BREATHING,
    "sneak": Condition.SNEAKING,
    "hide": Condition.HIDDEN,
    "charm": Condition.CHARMED,
    "faerie_fire": Condition.OUTLINED,
}
ATTRIBUTES: Final = {
    "str": Stat.STRENGTH,
    "dex": Stat.DEXTERITY,
    "int": Stat.INTELLIGENCE,
    "wis": Stat.WISDOM,
    "con": Stat.CONSTITUTION,
    "cha": Stat.CHARISMA,
}
SAVES: Final = {
    f"saving_{name}": stat
    for name, stat in zip(("para", "rod", "petri", "breath", "spell"), SAVING_THROWS, strict=True)
}
APPLIES: Final = (
    {name: (stat, 1) for name, stat in ATTRIBUTES.items()}
    | {name: (stat, -1) for name, stat in SAVES.items()}
    | {
        "maxhit": (Stat.HEALTH, 1),
        "maxmana": (Stat.MANA, 1),
        "maxmove": (Stat.MOVES, 1),
        "hitroll": (Stat.HITROLL, 1),
        "damroll": (Stat.DAMROLL, 1),
        "armor": (Stat.ARMOR, -1),
    }
)
"""With the sign that turns Diku's figure into ours, in which more is always better."""
COSMETIC_APPLIES: Final = frozenset({"age", "char_height", "char_weight"})

_DIKU_PLACES: Final = (
    ("light", Slot.LIGHT, 0),
    ("rfinger", Slot.FINGER, 0),
    ("lfinger", Slot.FINGER, 1),
    ("neck1", Slot.NECK, 0),
    ("neck2", Slot.NECK, 1),
    *[(name, Slot(name), 0) for name in ("body", "head", "legs", "feet", "hands", "arms")],
    *[(name, Slot(name), 0) for name in ("shield", "about", "waist")],
    ("rwrist", Slot.WRIST, 0),
    ("lwrist", Slot.WRIST, 1),
    ("wield", Slot.WIELD, 0),
    ("hold", Slot.HOLD, 0),
)
_PLACES: Final = {
    word: (slot, which)
    for index, (name, slot, which) in enumerate(_DIKU_PLACES)
    for word in (name, str(index))
}

ITEM_TYPES: Final = {kind: kind.upper() for kind in ItemKind} | {
    ItemKind.DRINK_CONTAINER: "LIQ CONTAINER",
    ItemKind.CORPSE: "CONTAINER",
}

_ROOM_FLAGS: Final = {
    "death": RoomFlag.DEATH_TRAP,
    "no_mob": RoomFlag.NO_MOBS,
    "tunnel": RoomFlag.PRIVATE,
    "godroom": RoomFlag.STAFF_ONLY,
}
SECTORS: Final = {
    Terrain.MOUNTAIN: "Mountains",
    Terrain.SHALLOW_WATER: "Water (Swim)",
    Terrain.DEEP_WATER: "Water (No Swim)",
    Terrain.AIR: "In Flight",
}
SKIES: Final = dict(zip(Weather, ("sunny", "cloudy", "rainy", "lightning"), strict=True))

_NUMBERED_WAYS: Final = {str(index): way for index, way in enumerate(COMPASS)}


def condition_named(world: World, value: str) -> Condition | None:
    name = folded(value)
    return Condition(name) if name in world.terms.conditions else CONDITIONS.get(name)


def room_flag_named(world: World, value: str) -> RoomFlag | None:
    name = folded(value)
    return RoomFlag(name) if name in world.terms.room_flags else _ROOM_FLAGS.get(name)


def direction_named(world: World, value: str) -> Direction | None:
    return world.terms.direction_named(name := folded(value)) or _NUMBERED_WAYS.get(name)


def place_named(world: World, value: str) -> tuple[Slot | None, int]:
    """A slot, and which of a pair, by name or by number."""
    name = folded(value)
    return (Slot(name), 0) if name in world.terms.slots else _PLACES.get(name, (None, 0))
