"""The fixed vocabulary of zone files. Each value is spelled as builders write it."""

from enum import StrEnum, auto


class Direction(StrEnum):
    NORTH = auto()
    EAST = auto()
    SOUTH = auto()
    WEST = auto()
    UP = auto()
    DOWN = auto()
    NORTHEAST = auto()
    NORTHWEST = auto()
    SOUTHEAST = auto()
    SOUTHWEST = auto()

    @property
    def opposite(self) -> "Direction":
        return _OPPOSITES[self]


_PAIRS = (
    (Direction.NORTH, Direction.SOUTH),
    (Direction.EAST, Direction.WEST),
    (Direction.UP, Direction.DOWN),
    (Direction.NORTHEAST, Direction.SOUTHWEST),
    (Direction.NORTHWEST, Direction.SOUTHEAST),
)
_OPPOSITES = dict(_PAIRS) | {back: forth for forth, back in _PAIRS}


class Terrain(StrEnum):
    INSIDE = auto()
    CITY = auto()
    FIELD = auto()
    FOREST = auto()
    HILLS = auto()
    MOUNTAIN = auto()
    DESERT = auto()
    SHALLOW_WATER = auto()
    DEEP_WATER = auto()
    UNDERWATER = auto()
    AIR = auto()


class RoomFlag(StrEnum):
    DARK = auto()
    LIT = auto()
    INDOORS = auto()
    DEATH_TRAP = auto()
    PEACEFUL = auto()
    SOUNDPROOF = auto()
    NO_MOBS = auto()
    NO_TRACK = auto()
    NO_MAGIC = auto()
    NO_RECALL = auto()
    NO_TELEPORT = auto()
    NO_WHERE = auto()
    PRIVATE = auto()
    SOLITARY = auto()
    STAFF_ONLY = auto()
    NEWCOMERS_ONLY = auto()


class DoorState(StrEnum):
    OPEN = auto()
    CLOSED = auto()
    LOCKED = auto()


class Sex(StrEnum):
    NEUTRAL = auto()
    MALE = auto()
    FEMALE = auto()
    EITHER = auto()


class Position(StrEnum):
    """From least able to most. Fighting is not a position: see `Character.opponent`."""

    STUNNED = auto()
    SLEEPING = auto()
    RESTING = auto()
    SITTING = auto()
    STANDING = auto()


class MobFlag(StrEnum):
    SENTINEL = auto()
    STAY_IN_ZONE = auto()
    STAY_INDOORS = auto()
    STAY_OUTDOORS = auto()
    AGGRESSIVE = auto()
    ATTACKS_GOOD = auto()
    ATTACKS_NEUTRAL = auto()
    ATTACKS_EVIL = auto()
    WIMPY = auto()
    MEMORY = auto()
    HELPER = auto()
    AWARE = auto()
    UNDEAD = auto()
    PET = auto()
    NO_KILL = auto()
    NO_CHARM = auto()
    NO_SUMMON = auto()
    NO_SLEEP = auto()
    NO_BASH = auto()
    NO_BLIND = auto()
    NO_PURGE = auto()


class Condition(StrEnum):
    """A state that a character is in by nature, by a spell or by what they wear."""

    BLIND = auto()
    INVISIBLE = auto()
    HIDDEN = auto()
    SNEAKING = auto()
    DETECT_ALIGNMENT = auto()
    DETECT_INVISIBLE = auto()
    DETECT_MAGIC = auto()
    DETECT_HIDDEN = auto()
    INFRAVISION = auto()
    WATERWALK = auto()
    WATER_BREATHING = auto()
    FLYING = auto()
    PASS_DOOR = auto()
    SANCTUARY = auto()
    PROTECT_EVIL = auto()
    PROTECT_GOOD = auto()
    CURSED = auto()
    POISONED = auto()
    DISEASED = auto()
    ASLEEP = auto()
    CHARMED = auto()
    MUTE = auto()
    OUTLINED = auto()
    NO_TRACK = auto()
    HASTE = auto()
    SLOW = auto()
    CALM = auto()
    BERSERK = auto()
    REGENERATION = auto()


class Stat(StrEnum):
    """What equipment and spells can change. More is always better."""

    STRENGTH = auto()
    DEXTERITY = auto()
    INTELLIGENCE = auto()
    WISDOM = auto()
    CONSTITUTION = auto()
    CHARISMA = auto()
    HEALTH = auto()
    MANA = auto()
    MOVES = auto()
    ARMOR = auto()
    HITROLL = auto()
    DAMROLL = auto()
    SAVES = auto()


class DamageType(StrEnum):
    BASH = auto()
    PIERCE = auto()
    SLASH = auto()
    FIRE = auto()
    COLD = auto()
    LIGHTNING = auto()
    ACID = auto()
    POISON = auto()
    DISEASE = auto()
    HOLY = auto()
    NEGATIVE = auto()
    ENERGY = auto()
    MENTAL = auto()


class ItemKind(StrEnum):
    LIGHT = auto()
    SCROLL = auto()
    WAND = auto()
    STAFF = auto()
    POTION = auto()
    PILL = auto()
    WEAPON = auto()
    ARMOR = auto()
    WORN = auto()
    TREASURE = auto()
    CONTAINER = auto()
    DRINK_CONTAINER = auto()
    FOUNTAIN = auto()
    FOOD = auto()
    MONEY = auto()
    KEY = auto()
    BOAT = auto()
    NOTE = auto()
    PEN = auto()
    MAP = auto()
    FURNITURE = auto()
    PORTAL = auto()
    CORPSE = auto()
    TRASH = auto()
    OTHER = auto()


class ItemFlag(StrEnum):
    FIXED = auto()
    """Cannot be picked up."""
    GLOWING = auto()
    HUMMING = auto()
    INVISIBLE = auto()
    MAGIC = auto()
    BLESSED = auto()
    EVIL = auto()
    QUEST = auto()
    NO_DROP = auto()
    NO_REMOVE = auto()
    NO_SELL = auto()
    NO_DONATE = auto()
    NO_SACRIFICE = auto()
    NO_LOCATE = auto()
    NO_PURGE = auto()
    ANTI_GOOD = auto()
    ANTI_NEUTRAL = auto()
    ANTI_EVIL = auto()
    ANTI_MAGE = auto()
    ANTI_CLERIC = auto()
    ANTI_THIEF = auto()
    ANTI_WARRIOR = auto()


class Slot(StrEnum):
    """Where a thing is worn. A body has two each of finger, neck and wrist."""

    LIGHT = auto()
    HEAD = auto()
    NECK = auto()
    BODY = auto()
    ABOUT = auto()
    ARMS = auto()
    WRIST = auto()
    HANDS = auto()
    FINGER = auto()
    WAIST = auto()
    LEGS = auto()
    FEET = auto()
    SHIELD = auto()
    WIELD = auto()
    HOLD = auto()
    FLOATING = auto()


class ResetMode(StrEnum):
    NEVER = auto()
    WHEN_EMPTY = auto()
    ALWAYS = auto()


class Goal(StrEnum):
    """What finishes a quest."""

    GET_ITEM = auto()
    REACH_ROOM = auto()
    FIND_MOB = auto()
    KILL_MOB = auto()
    SAVE_MOB = auto()
    DELIVER_ITEM = auto()
    CLEAR_ROOM = auto()


class Owner(StrEnum):
    """What a trigger can be attached to."""

    MOB = auto()
    ITEM = auto()
    ROOM = auto()


class TriggerType(StrEnum):
    GLOBAL = auto()
    RANDOM = auto()
    COMMAND = auto()
    SPEECH = auto()
    ACT = auto()
    DEATH = auto()
    GREET = auto()
    GREET_ALL = auto()
    ENTRY = auto()
    RECEIVE = auto()
    FIGHT = auto()
    HIT_PERCENT = auto()
    BRIBE = auto()
    LOAD = auto()
    MEMORY = auto()
    CAST = auto()
    LEAVE = auto()
    DOOR = auto()
    TIME = auto()
    DAMAGE = auto()
    TIMER = auto()
    GET = auto()
    DROP = auto()
    GIVE = auto()
    WEAR = auto()
    REMOVE = auto()
    CONSUME = auto()
    RESET = auto()
    ENTER = auto()
    LOGIN = auto()
    ATTACKED = auto()
    DELAY = auto()
    LEAVE_ALL = auto()
    EXAMINE = auto()


class Language(StrEnum):
    DG = auto()
    MERC_MOBPROG = auto()
    ROM_MOBPROG = auto()
    SMAUG_MUDPROG = auto()
