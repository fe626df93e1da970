"""A zone, the shops, quests, recipes and scripts in it, and the world that zones add up to."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from mudserv.engine.content.fields import (
    Count,
    Id,
    ItemId,
    MobId,
    Percent,
    Prose,
    QuestId,
    Record,
    Refers,
    RoomId,
    SpellName,
)
from mudserv.engine.content.prototypes import ItemProto, MobProto, RoomProto
from mudserv.engine.content.resets import Reset
from mudserv.engine.content.terms import (
    Currency,
    Goal,
    ItemKind,
    Language,
    Owner,
    Position,
    ResetMode,
    TriggerType,
)
from mudserv.engine.text.template import template


class Wording(Record, frozen=True, kw_only=True):
    """One happening, as a template for each role in it. A role without one is told nothing."""

    actor: str = ""
    target: str = ""
    others: str = ""


class Trade(Record, frozen=True, kw_only=True):
    """A kind of item that a shop buys."""

    kind: ItemKind
    condition: str = ""
    """Keywords and flags that the item must have, joined by `and`, `or`, `not` and brackets."""


class Shop(Record, frozen=True, kw_only=True):
    id: Id
    keeper: MobId | None = None
    rooms: tuple[RoomId, ...] = ()
    """Where the keeper trades. With none, anywhere."""
    products: tuple[ItemId, ...] = ()
    """What never runs out."""
    buys: tuple[Trade, ...] = ()
    currency: Currency = Currency.GOLD
    """What it deals in. An item's cost counts in that."""
    markup: Annotated[float, Meta(ge=0, le=1e6)] = 1.2
    """What players pay, times an item's cost."""
    offer: Annotated[float, Meta(ge=0, le=1e6)] = 0.5
    """What players get, times an item's cost."""
    duplicate_discount: Annotated[float, Meta(ge=0, le=1)] = 0.0
    """The part of the offer that is taken off for each copy in stock."""
    keeper_fights: bool = False
    """Players may attack the keeper."""
    hours: tuple[tuple[int, int], ...] = ()
    """First and last open hours. With none, always open."""
    refuses: tuple[str, ...] = ()
    """Alignments (good, neutral, evil) and classes that are not served."""
    messages: dict[str, str] = {}
    """The keeper's own words for `not_in_stock`, `not_carried`, `not_wanted`, `keeper_short`,
    `customer_short`, `bought` and `sold`. The last two may hold `{price}`."""


class Quest(Record, frozen=True, kw_only=True):
    id: Id
    name: str
    draft: bool = False
    """No player can get the quest while this is set."""
    summary: str = ""
    """What to do, in one line for the journal."""
    briefing: Prose = ""
    """Shown when the quest begins."""
    on_finish: Prose = ""
    """Shown when it is finished."""
    on_abandon: Prose = ""
    """Shown when it is given up."""
    giver: MobId | None = None
    """Who offers it. With none, it starts by itself for players in its zone."""
    goal: Goal
    target: Annotated[Id, Refers(kind_from="target_kind")]
    """The item, room or mob that the goal speaks of."""
    quantity: Count = 1
    """How many to get, deliver or kill."""
    recipient: MobId | None = None
    """Whom to return to, or deliver to."""
    after: QuestId | None = None
    """A quest that must be finished first."""
    next: QuestId | None = None
    """A quest that starts when this one is finished."""
    needs_item: ItemId | None = None
    """What a player must have to begin."""
    min_level: Count = 0
    max_level: Count | None = None
    hours: Count | None = None
    """A time limit, in the game's hours."""
    repeatable: bool = False
    points: Count = 0
    """Quest points for finishing."""
    penalty: Count = 0
    """Quest points lost by giving up."""
    gold: Count = 0
    experience: Count = 0
    reward: ItemId | None = None
    """An item for finishing."""

    @property
    def target_kind(self) -> str:
        return self.goal.rpartition("_")[2]


class Recipe(Record, frozen=True, kw_only=True):
    id: Id
    name: str
    draft: bool = False
    """No player can follow the recipe while this is set."""
    makes: ItemId | None = None
    count: Annotated[int, Meta(ge=1, le=100)] = 1
    ingredients: tuple[ItemId, ...] = ()
    """What is used up. Name an item twice for two of it."""
    tools: tuple[ItemId, ...] = ()
    """What must be carried or in the room, and is kept."""
    rooms: tuple[RoomId, ...] = ()
    """Where it can be made. With none, anywhere."""
    skill: SpellName = ""
    """It is rolled against, and may improve. Without one, the work never fails."""
    proficiency: Percent = 0
    """The least that the skill must be."""
    spoils: bool = False
    """A failure uses the ingredients up."""
    seconds: Annotated[int, Meta(ge=1, le=3600)] = 3
    on_finish: Prose = ""


class Trigger(Record, frozen=True, kw_only=True):
    id: Id
    name: str
    owner: Owner
    types: frozenset[TriggerType]
    number: int = 100
    """A percent chance, unless the type gives it another meaning."""
    argument: str = ""
    language: Language = Language.DG
    script: Prose = ""
    """Source code. Colour in it is markup."""


class Help(Record, frozen=True, kw_only=True):
    keywords: tuple[str, ...]
    text: Prose
    staff_only: bool = False


class Social(Record, frozen=True, kw_only=True):
    name: str
    position: Position = Position.RESTING
    alone: Wording = Wording()
    at_other: Wording | None = None
    at_self: Wording | None = None
    at_item: Wording | None = None
    not_found: str = ""


class FightMessage(Record, frozen=True, kw_only=True):
    """One way to tell a spell, a skill or a weapon's blow. `{item}` is the attacker's weapon."""

    miss: Wording | None = None
    hit: Wording | None = None
    kill: Wording | None = None

    def __post_init__(self) -> None:
        for wording in filter(None, (self.miss, self.hit, self.kill)):
            for source in (wording.actor, wording.target, wording.others):
                for slot in template(source).slots - {"actor", "target", "item"}:
                    raise ValueError(f"there is no slot {{{slot}}}: use actor, target or item")


class Zone(Record, frozen=True, kw_only=True):
    id: Id
    name: str
    builders: str = ""
    """The credit line."""
    numbers: tuple[Id, Id] | None = None
    """The first and last ids that new rooms, mobs and items here may take."""
    levels: tuple[Count, Count] | None = None
    closed: bool = False
    """Only staff may enter."""
    reset_minutes: Count = 15
    reset_mode: ResetMode = ResetMode.ALWAYS
    empty_reset_minutes: Count | None = None
    """A shorter wait that holds while no player is inside."""
    recall_room: RoomId | None = None
    resets: tuple[Reset, ...] = ()
    rooms: tuple[RoomProto, ...] = ()
    mobs: tuple[MobProto, ...] = ()
    items: tuple[ItemProto, ...] = ()
    shops: tuple[Shop, ...] = ()
    quests: tuple[Quest, ...] = ()
    recipes: tuple[Recipe, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    helps: tuple[Help, ...] = ()


class Manifest(Record, frozen=True, kw_only=True):
    """What holds for a whole world: its `world.toml`."""

    name: str = ""
    start_room: RoomId | None = None
    recall_room: RoomId | None = None
    """Where `recall` and death lead. Without one, the start room."""
    donation_room: RoomId | None = None
    starting_items: tuple[ItemId, ...] = ()
    class_kits: bool = False
    """New characters also get their class's kit, from `classes.toml`."""
    greeting: Prose = ""
    credits: Prose = ""
    """Shown at every login."""
    notices: dict[str, Prose] = {}
    """The world's own `motd`, `news`, `policy`, `wizlist` and `info`."""
    shortcuts: dict[Annotated[str, Meta(pattern=r"^[^\w\s]$")], str] = {}
    """The verb for each punctuation mark, where this world's players are used to another."""
    script_level_cap: Count | None = None
    """Scripts see no player above this level, and staff as above it."""
    helps: tuple[Help, ...] = ()
    socials: tuple[Social, ...] = ()
    fight_messages: dict[str, tuple[FightMessage, ...]] = {}
    """By the name of the spell, skill or attack. One is picked at random."""


class WorldSource(Record, frozen=True, kw_only=True):
    """A whole world, read from our zone files or from another game's."""

    manifest: Manifest
    zones: Sequence[Zone]
