"""The types that fields are declared with. Loading, checking and the editors all read them."""

from typing import Annotated, Final

from msgspec import Meta, Struct


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Something that a builder writes. Never changed in place."""


class Refers(Struct, frozen=True):
    """Marks a field as naming something else: a room, a spell, a behaviour."""

    kind: str = ""
    kind_from: str = ""
    """The record's attribute that tells the kind, where that varies."""

    def kind_in(self, record: Record) -> str:
        return self.kind or str(getattr(record, self.kind_from))


class Multiline(Struct, frozen=True):
    """Marks a text as long enough for the text editor."""


MAX_ID: Final = 2**31 - 1

Id = Annotated[int, Meta(ge=0, le=MAX_ID)]
RoomId = Annotated[Id, Refers("room")]
MobId = Annotated[Id, Refers("mob")]
ItemId = Annotated[Id, Refers("item")]
TriggerId = Annotated[Id, Refers("trigger")]
QuestId = Annotated[Id, Refers("quest")]
SpellName = Annotated[str, Refers("spell")]
BehaviorName = Annotated[str, Refers("behavior")]

Count = Annotated[int, Meta(ge=0, lt=2**31)]
Positive = Annotated[int, Meta(ge=1, lt=2**31)]
Seconds = Annotated[float, Meta(ge=0.1, le=1e9)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Dice = Annotated[str, Meta(pattern=r"^(\d{1,5}d\d{1,9}([+-]\d{1,9})?|\d{1,9})$")]
Prose = Annotated[str, Multiline()]
