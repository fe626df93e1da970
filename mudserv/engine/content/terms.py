"""The vocabulary of zone files. Each value is spelled as builders write it."""

import re
from enum import StrEnum, auto
from typing import Final, Self

_WORD: Final = re.compile(r"[a-z][a-z0-9_]{0,39}")


class Term(StrEnum):
    """An open set of words. Its members are only those that code refers to by name.

    Any other word makes a value too, as `Stat("oxygen")` does, so what is stored can always be
    read. Which words a game has is for its rules to say: see `vocabulary.Terms`.
    """

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        if not (isinstance(value, str) and _WORD.fullmatch(value)):
            return None
        term = str.__new__(cls, value)
        term._name_, term._value_ = value.upper(), value
        return term

    def __reduce_ex__(self, protocol: object) -> tuple[type[Self], tuple[str]]:
        return type(self), (self.value,)


class Direction(Term):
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
        """Of a point of the compass. For a game's own directions, see `Terms.opposite`."""
        return _OPPOSITES[self]


COMPASS: Final = tuple(Direction)
_PAIRS = (
    (Direction.NORTH, Direction.SOUTH),
    (Direction.EAST, Direction.WEST),
    (Direction.UP, Direction.DOWN),
    (Direction.NORTHEAST, Direction.SOUTHWEST),
    (Direction.NORTHWEST, Direction.SOUTHEAST),
)
_OPPOSITES = dict(_PAIRS) | {back: forth for forth, back in _PAIRS}


class Terrain(Term):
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


class RoomFlag(Term):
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
    LAW = auto()
    """Nobody is charmed here, and no aggressive pet is led in."""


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


class MobFlag(Term):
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
    UNLISTED = auto()
    """A room's description leaves it out."""
    NO_PURGE = auto()
    NO_ALIGN = auto()
    """Killing it leaves alignment as it was."""
    AREA_ATTACK = auto()
    """It strikes at everyone who is fighting it."""
    HELPS_RACE = auto()
    HELPS_KIND = auto()
    HELPS_ALIGNMENT = auto()
    HELPS_PLAYERS = auto()
    FAST = auto()
    """This and the four classes count only under rules that know them."""
    WARRIOR = auto()
    THIEF = auto()
    CLERIC = auto()
    MAGE = auto()


class Condition(Term):
    """A state that a character is in by nature, by a spell or by what they wear."""

    BLIND = auto()
    INVISIBLE = auto()
    HIDDEN = auto()
    SNEAKING = auto()
    DETECT_ALIGNMENT = auto()
    DETECT_EVIL = auto()
    DETECT_GOOD = auto()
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


class Stat(Term):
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
    """It counts in every saving throw, and each of the next five in one kind."""
    SAVE_PARALYSIS = auto()
    SAVE_ROD = auto()
    SAVE_PETRIFICATION = auto()
    SAVE_BREATH = auto()
    SAVE_SPELL = auto()
    STRENGTH_PERCENT = auto()
    """The second figure of a strength such as 18/50."""
    AGE = auto()
    HEIGHT = auto()
    BODY_WEIGHT = auto()


SAVING_THROWS: Final = tuple(stat for stat in Stat if stat.startswith("save_"))


class Currency(Term):
    GOLD = auto()
    """The one in every purse, whatever the rules call it."""


class DamageType(Term):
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
    LIGHT = auto()
    SOUND = auto()
    DROWNING = auto()
    CHARM = auto()
    HARM = auto()
    """Magic of no other kind."""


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
    GEM = auto()
    JEWELRY = auto()
    WARP_STONE = auto()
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


class ItemFlag(Term):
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
    NO_INVIS = auto()
    UNLISTED = auto()
    """A room's description leaves it out."""
    ENDURING = auto()
    """The end of its lifetime only sets off its timer trigger."""
    NO_PURGE = auto()
    NO_UNCURSE = auto()
    BURN_PROOF = auto()
    NONMETAL = auto()
    MELT_DROP = auto()
    """It is gone when it is dropped."""
    SELL_EXTRACT = auto()
    """A shop that buys it does not sell it on."""
    ROT_DEATH = auto()
    """It crumbles a few hours after its bearer's death."""
    VIS_DEATH = auto()
    """Only staff see it until its bearer dies."""
    INVENTORY = auto()
    """It is gone when its bearer dies."""
    ANTI_GOOD = auto()
    ANTI_NEUTRAL = auto()
    ANTI_EVIL = auto()
    ANTI_MAGE = auto()
    ANTI_CLERIC = auto()
    ANTI_THIEF = auto()
    ANTI_WARRIOR = auto()


class Slot(Term):
    """Where a thing is worn."""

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
