"""The things in the running game.

Fields hold plain data, prototypes and other entities, and nothing else, so that a restart can
carry them. A dict whose values are None is an ordered set. Where things are, and what they hold,
is changed only by `World`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import field
from typing import Any, ClassVar, Final

from msgspec import Struct

from mudserv.engine.content.prototypes import Exit, ItemProto, MobProto, RoomProto
from mudserv.engine.content.terms import (
    Condition,
    Currency,
    DamageType,
    Direction,
    ItemFlag,
    Position,
    RoomFlag,
    Sex,
    Slot,
    Stat,
    Terrain,
)
from mudserv.engine.content.vocabulary import TerrainEntry
from mudserv.engine.content.zone import Zone
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.text import PLAIN, Line, Message, Spans, Value, markup
from mudserv.engine.text.template import template
from mudserv.engine.world import senses as sense
from mudserv.engine.world.dialogue import Dialogue
from mudserv.engine.world.facets import F, Facet, Facets, decoded
from mudserv.engine.world.output import Feed, Outbox
from mudserv.engine.world.rights import Rights, Role

_PRONOUN_FORMS: Final = ("he", "him", "his", "himself")
_PRONOUNS: Final = {
    words[0]: {form: ((word, PLAIN),) for form, word in zip(_PRONOUN_FORMS, words, strict=True)}
    for words in (
        _PRONOUN_FORMS,
        ("she", "her", "her", "herself"),
        ("it", "it", "its", "itself"),
        ("they", "them", "their", "themselves"),
    )
}
_SUBJECTS: Final = {Sex.MALE: "he", Sex.FEMALE: "she"}
_SOMEONE: Final = (("someone", PLAIN),)
_SOMETHING: Final = (("something", PLAIN),)
_NO_TERRAIN: Final = TerrainEntry(indoors=True)
_LIT, _DARK = RoomFlag.LIT, RoomFlag.DARK
"""Looking up a member of an enum costs as much as a call."""


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class Entity:
    id: int
    present: bool = True
    """False once it has left the game, or before it has entered."""
    moved_at: int = 0
    """`World.moves` when it last changed place."""
    timers: "dict[str, Timer] | None" = None
    facets: Facets | None = None

    def facet(self, kind: type[F]) -> F:
        """This entity's data of one kind. After changing it, call `World.save`."""
        if self.facets is None:
            self.facets = {}
        found = self.facets.get(kind.key)
        if isinstance(found, kind):
            return found
        facet = decoded(self.facets, kind.key, kind, self)
        if facet is None:
            facet = self.facets[kind.key] = kind()
        return facet

    def has(self, kind: type[Facet]) -> bool:
        """Unlike `facet`, this adds nothing to what is saved."""
        return self.facets is not None and kind.key in self.facets

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id}>"


@dataclass(slots=True, eq=False)
class Timer:
    kind: str
    entity: Entity
    due: float
    tag: str
    """Tells apart timers of one kind on one entity."""
    beat: int = 0
    """The bucket that it waits in."""
    key: str = ""
    """Its place among its entity's timers."""


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class Sky(Entity):
    """One for the whole world. It also owns the timers that belong to nothing else."""

    night: bool = False
    terrains: Mapping[Terrain, TerrainEntry] = field(default_factory=dict)
    """The rules' own, which tell the rooms that the sky reaches."""


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class ZoneState(Entity):
    """A zone in play. It sleeps while no player is inside."""

    proto: Zone
    sky: Sky
    rooms: "dict[Room, None]" = field(default_factory=dict)
    players: "dict[Player, None]" = field(default_factory=dict)
    mobs: "dict[Mob, None]" = field(default_factory=dict)


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class Room(Entity):
    proto: RoomProto
    zone: ZoneState
    exits: dict[Direction, Exit]
    """The prototype's own dict until one changes, so never changed in place."""
    characters: "dict[Character, None]" = field(default_factory=dict)
    mobs: "dict[Mob, None]" = field(default_factory=dict)
    """Apart, so that finding them in a crowd costs nothing."""
    items: "dict[Item, None]" = field(default_factory=dict)
    lights: int = 0
    shrouded: bool = False
    """By a spell, which only a light can pierce."""
    feeds: dict[int, Feed] = field(default_factory=dict)
    """Those who listen here, by their senses."""
    scripts: Any = None
    """What the script engine has worked out about the triggers here. Dropped when they change."""

    @property
    def terrain(self) -> TerrainEntry:
        return self.zone.sky.terrains.get(self.proto.terrain, _NO_TERRAIN)

    @property
    def outdoors(self) -> bool:
        return not self.terrain.indoors and RoomFlag.INDOORS not in self.proto.flags

    @property
    def dark(self) -> bool:
        if self.lights:
            return False
        if self.shrouded:
            return True
        flags = self.proto.flags
        if _LIT in flags:
            return False
        if _DARK in flags:
            return True
        return self.zone.sky.night and self.outdoors and not self.terrain.lit

    def visible_to(self, senses: int) -> bool:
        return not (sense.ORDINARY | (sense.NIGHT_SIGHT if self.dark else 0)) & ~senses

    def characters_seen(self, senses: int) -> "Iterator[Character]":
        """Those who are `visible_to` these senses, with one look at the light for all of them."""
        if self.visible_to(senses):
            lacking = ~senses
            for one in self.characters:
                if not one.concealment & lacking:
                    yield one

    def described(self, form: str, senses: int) -> Spans:
        return markup.spans(self.proto.name)


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class Item(Entity):
    proto: ItemProto
    """Its prototype with its overrides applied: what the item is like now."""
    overrides: dict[str, Any] | None = None
    holder: "Holder"
    slot: Slot | None = None
    """Set while it is worn."""
    items: "dict[Item, None]" = field(default_factory=dict)
    load: float = 0
    """The weight of what it holds."""
    held: int = 0
    """The number of items inside it, at any depth."""
    durable: bool = False
    """A player has owned it, so it has a row in the database."""

    @property
    def name(self) -> str:
        return markup.strip(self.proto.name)

    @property
    def keywords(self) -> str:
        return self.proto.keywords

    @property
    def weight(self) -> float:
        return self.proto.weight + self.felt(self.load) if self.load else self.proto.weight

    def felt(self, weight: float) -> float:
        """What that much weight inside it adds to its own."""
        container = self.proto.container
        return weight * container.weight_percent / 100 if container else weight

    @property
    def root(self) -> "Room | Character":
        """The floor or the character that it is with, however deep in containers."""
        holder = self.holder
        while isinstance(holder, Item):
            holder = holder.holder
        return holder

    @property
    def room(self) -> Room:
        root = self.root
        return root if isinstance(root, Room) else root.room

    def visible_to(self, senses: int) -> bool:
        """What is carried can be found by touch; what lies about needs light."""
        flags = self.proto.flags
        if ItemFlag.INVISIBLE in flags and not senses & sense.SEE_INVISIBLE:
            return False
        if ItemFlag.VIS_DEATH in flags and not senses & sense.SEE_STAFF:
            return False
        place = self.room if senses & sense.SIGHT_ALONE else self.holder
        if not isinstance(place, Room) or place.visible_to(senses):
            return True
        return ItemFlag.GLOWING in flags and bool(senses & sense.SIGHT)

    def described(self, form: str, senses: int) -> Spans:
        if form in _PRONOUN_FORMS:
            return _PRONOUNS["it"][form]
        return markup.spans(self.proto.name) if self.visible_to(senses) else _SOMETHING


class Purse(Facet):
    """What a character has of each currency but the main one."""

    key: ClassVar[str] = "purse"

    amounts: dict[Currency, int] = {}


class Affect(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a spell or skill does to a character for a while."""

    name: str
    level: int = 1
    modifiers: dict[Stat, int] = {}
    conditions: frozenset[Condition] = frozenset()
    resistances: dict[DamageType, int] = {}
    suppresses: frozenset[Condition] = frozenset()
    """Conditions that a mob has by nature, and is without for as long as this lasts."""


class Inborn(Facet):
    """What a player is by race or upbringing. No death or spell takes it away."""

    key: ClassVar[str] = "inborn"

    traits: tuple[Affect, ...] = ()


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class Character(Entity):
    neutral_pronoun: ClassVar[str] = "they"

    name: str
    rights: Rights
    room: Room
    outbox: Outbox | None = None
    level: int = 1
    sex: Sex = Sex.NEUTRAL
    alignment: int = 0
    position: Position = Position.STANDING
    health: int = 1
    mana: int = 0
    moves: int = 0
    gold: int = 0
    base: dict[Stat, int] = field(default_factory=dict)
    """Stats before equipment and affects. Health, mana and moves here are the maximums."""
    affects: dict[str, Affect] = field(default_factory=dict)
    """By name. The timer that ends one is its own affair."""
    items: dict[Item, None] = field(default_factory=dict)
    worn: dict[Item, None] = field(default_factory=dict)
    load: float = 0
    held: int = 0
    """The number of items that they carry or wear, and inside those."""
    opponent: "Character | None" = None
    furniture: Item | None = None
    """What they last sat or lay on. See `positions.furniture_under`."""
    leader: "Character | None" = None
    followers: "tuple[Character, ...]" = ()
    group: "Group | None" = None
    busy_until: float = 0
    """Their next command waits until then."""

    # Derived by `World.refresh`.
    stats: Mapping[Stat, int] = field(default_factory=dict)
    conditions: frozenset[Condition] = frozenset()
    senses: int = sense.ORDINARY
    concealment: int = sense.ORDINARY
    """The senses that it takes to see them."""
    shines: bool = False

    scripts: Any = None
    """As `Room.scripts`, for what they hold."""

    @property
    def keywords(self) -> str:
        return self.name

    @property
    def awake(self) -> bool:
        return bool(self.senses & sense.AWAKE)

    def stat(self, stat: Stat) -> int:
        return self.stats.get(stat, 0)

    def balance(self, currency: Currency) -> int:
        if currency is Currency.GOLD:
            return self.gold
        return self.facet(Purse).amounts.get(currency, 0) if self.has(Purse) else 0

    def influences(self) -> list[ItemProto | Affect]:
        """All that adds to their stats, conditions and resistances."""
        return [*[item.proto for item in self.worn], *self.affects.values()]

    def wearing(self, slot: Slot) -> Item | None:
        for item in self.worn:
            if item.slot == slot:
                return item
        return None

    def can_see(self, other: "Character | Item | Room") -> bool:
        return other is self or other.visible_to(self.senses)

    def visible_to(self, senses: int) -> bool:
        if self.concealment & ~senses:
            return False
        return bool(senses & sense.NIGHT_SIGHT) or not self.room.dark

    def known_to(self, senses: int) -> bool:
        """Whether they can be listed or addressed from afar, where only staff can hide."""
        return not self.concealment & sense.SEE_STAFF & ~senses

    def described(self, form: str, senses: int) -> Spans:
        """The form `voice` is for talk at a distance, which needs no light."""
        if not (self.known_to(senses) if form == "voice" else self.visible_to(senses)):
            return _PRONOUNS["they"].get(form, _SOMEONE)
        if form in _PRONOUN_FORMS:
            return _PRONOUNS[_SUBJECTS.get(self.sex, self.neutral_pronoun)][form]
        return self.styled_name()

    def styled_name(self) -> Spans:
        return ((self.name, PLAIN),)

    def send(self, *messages: Message) -> None:
        if self.outbox is not None:
            self.outbox.send(*messages)

    def tell(self, source: str, /, **values: Value) -> None:
        """Send one sentence, from a template."""
        if self.outbox is not None:
            self.outbox.send(template(source).line(values, self.senses))


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class Mob(Character):
    neutral_pronoun: ClassVar[str] = "it"

    rights: Rights = Rights.MOB
    proto: MobProto
    home: Room
    """Where it was loaded."""
    owner: "Player | None" = None
    """The player whose pet it is. See `World.set_owner`."""
    owners_gold: int = 0
    """How much of its gold it has gained while it was their pet."""
    nickname: str = ""
    """One more keyword, which its owner gave it."""

    @property
    def keywords(self) -> str:
        return f"{self.proto.keywords} {self.nickname}" if self.nickname else self.proto.keywords

    def styled_name(self) -> Spans:
        return markup.spans(self.proto.name)


class BaseSession(ABC):
    """The part of the server's `Session` that the layers below it can see."""

    __slots__ = ()

    actor: Character | None
    address: str
    connected_at: float
    last_input_at: float
    outbox: Outbox

    @property
    @abstractmethod
    def connected(self) -> bool:
        """False while the link is dead and the character waits to be resumed."""

    @property
    @abstractmethod
    def screen_reader(self) -> bool:
        """Whether to give prose in place of maps, bars and tables."""

    @abstractmethod
    def begin(self, dialogue: Dialogue) -> None: ...

    @abstractmethod
    def page(self, lines: Sequence[Line]) -> None:
        """Send text that may be longer than the window."""

    @abstractmethod
    def put_back(self, *lines: str) -> None:
        """Run these lines next."""

    @abstractmethod
    def run_after(self, steps: Iterator[object], line: str) -> None:
        """Run no line until `steps` have been taken, in slices, and then this one first."""

    @abstractmethod
    def hang_up(self) -> None:
        """Close the connection once all its output has gone."""


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class Player(Character):
    rights: Rights = Rights.PLAYER
    present: bool = False
    session: BaseSession | None = None
    role: Role = Role.PLAYER
    class_name: str = ""
    title: str = ""
    description: str = ""
    experience: int = 0
    bank: int = 0
    created_at: float = 0
    staff_invisible: bool = False
    holy_light: bool = False
    records: Facets | None = None
    """See `personal_records`."""
    pets: tuple[Mob, ...] = ()

    def influences(self) -> list[ItemProto | Affect]:
        found = Character.influences(self)
        return [*found, *self.facet(Inborn).traits] if self.has(Inborn) else found

    @property
    def pets_gold(self) -> int:
        """The coins that their pets hold for them."""
        return sum(min(pet.owners_gold, pet.gold) for pet in self.pets)


@dataclass(slots=True, eq=False, repr=False, kw_only=True)
class Group(Entity):
    members: list[Character] = field(default_factory=list)
    """The leader first."""


Holder = Room | Item | Character
