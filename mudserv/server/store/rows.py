"""What a character and an item look like in the database: one JSON object each.

A new field needs a default. A change that a default cannot cover needs a migration.
The fields are spelled out, since they are a format that must outlive any change to the entities.
A test fails when an entity gains one that is not here.
"""

from enum import StrEnum, auto
from typing import Any, Final

from msgspec import Raw, Struct

from mudserv.engine.content.terms import Position, Sex, Slot, Stat
from mudserv.engine.world import Affect, Role

StoredTimer = tuple[str, str, float]
"""Its kind, its tag, and the seconds to go."""


class PlayerRow(Struct, omit_defaults=True, gc=False):
    id: int
    name: str
    room: int | None = None
    timers: tuple[StoredTimer, ...] = ()
    facets: dict[str, Raw] | None = None

    # From here on, each is the `Player` field of the same name.
    role: Role = Role.PLAYER
    class_name: str = ""
    title: str = ""
    description: str = ""
    level: int = 1
    experience: int = 0
    sex: Sex = Sex.NEUTRAL
    alignment: int = 0
    position: Position = Position.STANDING
    health: int = 1
    mana: int = 0
    moves: int = 0
    gold: int = 0
    bank: int = 0
    base: dict[Stat, int] = {}
    affects: dict[str, Affect] = {}
    created_at: float = 0
    staff_invisible: bool = False
    holy_light: bool = False


_PLAYER_FIELDS: Final = PlayerRow.__struct_fields__
PLAIN_PLAYER_FIELDS: Final = _PLAYER_FIELDS[_PLAYER_FIELDS.index("role") :]


class HeldBy(StrEnum):
    PLAYER = auto()
    ITEM = auto()
    ROOM = auto()


class Keeper(Struct, frozen=True, omit_defaults=True):
    """The prototype of a holder that has no row, and that a reset will make anew."""

    mob: int | None = None
    container: int | None = None


class ItemRow(Struct, omit_defaults=True, gc=False):
    id: int
    held_by: HeldBy
    holder: int
    proto: int
    name: str = ""
    """What to call it if its prototype goes missing."""
    slot: Slot | None = None
    keeper: Keeper | None = None
    """Who really had it, in the room that is its holder."""
    overrides: dict[str, Any] | None = None
    timers: tuple[StoredTimer, ...] = ()
    """In a room, they count from the game's first start, since there they never stand still."""
    facets: dict[str, Raw] | None = None
