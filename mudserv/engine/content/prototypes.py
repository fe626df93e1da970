"""Rooms, mobs and items as builders write them.

Names and descriptions are markup (see `engine.text.markup`). Armour counts up from 0 for bare
skin, where Diku's counts down from 100. Weights are in pounds and prices in coins.
"""

from typing import Annotated, Literal

from msgspec import Meta

from mudserv.engine.content.fields import (
    BehaviorName,
    Count,
    Dice,
    Id,
    ItemId,
    Prose,
    Record,
    RoomId,
    SpellName,
    TriggerId,
)
from mudserv.engine.content.terms import (
    Condition,
    Currency,
    DamageType,
    Direction,
    DoorState,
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


class Detail(Record, frozen=True, kw_only=True):
    """Something that can be looked at but not handled."""

    keywords: str
    text: Prose


class Door(Record, frozen=True, kw_only=True):
    """The door of an exit, or the lid of a container."""

    state: DoorState = DoorState.OPEN
    key: ItemId | None = None
    pickproof: bool = False
    passproof: bool = False
    hidden: bool = False
    """Not listed among the exits while it is closed."""


class Exit(Record, frozen=True, kw_only=True):
    to: RoomId | None = None
    """Without one, the exit can be looked at but not taken."""
    description: Prose = ""
    keywords: str = ""
    door: Door | None = None
    name: str = ""
    """What the door is called, such as `iron gate`. Without it, the first keyword."""


class Prototype(Record, frozen=True, kw_only=True):
    id: Id
    name: str
    description: Prose = ""
    behaviors: tuple[BehaviorName, ...] = ()
    triggers: tuple[TriggerId, ...] = ()
    foreign: dict[str, str] = {}
    """What an imported file held that has no field here."""


class RoomProto(Prototype, frozen=True, kw_only=True):
    terrain: Terrain = Terrain.INSIDE
    flags: frozenset[RoomFlag] = frozenset()
    exits: dict[Direction, Exit] = {}
    details: tuple[Detail, ...] = ()
    healing: Count = 100
    """The rate of recovery here, in percent."""
    mana_healing: Count | None = None
    """The rate for mana, where it differs."""
    guild: str = ""
    """Of players, only this class may enter."""
    pet_room: RoomId | None = None
    """Makes this a pet shop, whose stock waits in that room."""


Size = Literal["tiny", "small", "medium", "large", "huge", "giant"]


class Protection(Record, frozen=True, kw_only=True):
    """Armor against each kind of blow, for rules that tell them apart.

    Its `usual` value is a part of its owner's armor, and the rest of that serves against all kinds.
    """

    pierce: int = 0
    bash: int = 0
    slash: int = 0
    exotic: int = 0

    @property
    def usual(self) -> int:
        return round((self.pierce + self.bash + self.slash) / 3)


class MobProto(Prototype, frozen=True, kw_only=True):
    """A creature. Fighting figures that are left out follow from its level."""

    keywords: str
    presence: str = ""
    """Its line in a room's description."""
    level: Count = 1
    sex: Sex = Sex.NEUTRAL
    race: str = ""
    alignment: Annotated[int, Meta(ge=-1000, le=1000)] = 0
    position: Position = Position.STANDING
    flags: frozenset[MobFlag] = frozenset()
    conditions: frozenset[Condition] = frozenset()
    health: Dice | None = None
    mana: Dice | None = None
    damage: Dice | None = None
    armor: int | None = None
    protection: Protection | None = None
    size: Size = "medium"
    hitroll: int | None = None
    experience: Count | None = None
    gold: Dice = "0"
    attack: str = "hit"
    damage_type: DamageType = DamageType.BASH
    attacks: Annotated[float, Meta(ge=0, le=10)] = 1.0
    """Blows a round. A fraction is the chance of one more."""
    skills: tuple[SpellName, ...] = ()
    """Skills and spells that it uses in a fight."""
    stats: dict[Stat, int] = {}
    """Attributes that are not average, and its bonus to saves."""
    resistances: dict[DamageType, int] = {}
    """Percent less harm: 100 is immunity, and below 0 a weakness."""
    faction: str = ""
    """Mobs of one faction help each other."""


class Weapon(Record, frozen=True, kw_only=True):
    damage: Dice
    attack: str = "hit"
    damage_type: DamageType = DamageType.BASH
    skill: str = ""
    """The skill that it is wielded with, such as `sword`, under rules that have those."""
    two_handed: bool = False
    sharp: bool = False
    """Now and then it cuts twice as deep, under rules that know it."""
    brands: tuple[DamageType, ...] = ()
    """Further kinds of harm that each blow does, as a flaming sword's fire."""


class Container(Record, frozen=True, kw_only=True):
    capacity: Count
    lid: Door | None = None
    heaviest: Count | None = None
    """The most that one thing in it may weigh."""
    weight_percent: Annotated[int, Meta(ge=0, le=10_000)] = 100
    """How much of its contents' weight its bearer feels."""


class Furniture(Record, frozen=True, kw_only=True):
    seats: Count = 1
    positions: frozenset[Position] = frozenset({Position.SITTING, Position.RESTING})
    preposition: Literal["on", "in", "at"] = "on"
    healing: Count = 100
    """The rate of recovery on it, in percent."""
    mana_healing: Count | None = None


class Drink(Record, frozen=True, kw_only=True):
    liquid: str = "water"
    capacity: Count = 0
    amount: Count = 0
    endless: bool = False
    poisoned: bool = False


class Food(Record, frozen=True, kw_only=True):
    hours: Count
    poisoned: bool = False


class Magic(Record, frozen=True, kw_only=True):
    """The spells in a potion, pill, scroll, wand or staff."""

    spells: tuple[SpellName, ...] = ()
    level: Count = 1
    charges: Count = 1
    max_charges: Count = 1


class Portal(Record, frozen=True, kw_only=True):
    to: RoomId | None = None
    """Without one, it leads somewhere at random."""
    uses: Count | None = None
    door: Door | None = None


class ItemProto(Prototype, frozen=True, kw_only=True):
    keywords: str
    presence: str = ""
    """Its line in a room's description. Without one, a fixed item is scenery and is not listed."""
    kind: ItemKind = ItemKind.OTHER
    flags: frozenset[ItemFlag] = frozenset()
    slots: tuple[Slot, ...] = ()
    level: Count = 0
    weight: Annotated[float, Meta(ge=0, le=1e9)] = 1.0
    cost: Count = 0
    details: tuple[Detail, ...] = ()
    modifiers: dict[Stat, int] = {}
    """What wearing it adds, armour included."""
    protection: Protection | None = None
    conditions: frozenset[Condition] = frozenset()
    resistances: dict[DamageType, int] = {}
    coins: Count = 0
    currency: Currency = Currency.GOLD
    """Of its `coins`."""
    light_hours: Count | None = None
    """How long a light still burns. Without it, for ever."""
    lifetime_hours: Count | None = None
    weapon: Weapon | None = None
    container: Container | None = None
    furniture: Furniture | None = None
    drink: Drink | None = None
    food: Food | None = None
    magic: Magic | None = None
    portal: Portal | None = None
