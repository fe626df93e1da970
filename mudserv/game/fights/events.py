"""What happens in a fight, for rules and scripts to hook. Each is proposed, emitted or both."""

from mudserv.engine.content.terms import DamageType
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import Character, Event, Item, Room


@dataclass(slots=True)
class Attacked(Event):
    """The first hostile act against someone. Proposed, then emitted."""

    actor: Character
    target: Character


@dataclass(slots=True)
class Engaged(Event):
    """Someone has taken an opponent, in attack or in defense."""

    actor: Character
    target: Character


@dataclass(slots=True)
class FightRound(Event):
    """One fighter's part in a round. Refusing it costs them their blows."""

    actor: Character
    target: Character


@dataclass(slots=True)
class Damaged(Event):
    """Proposed, when a veto may change `amount` or refuse it all, then emitted."""

    target: Character
    amount: int
    damage_type: DamageType
    attacker: Character | None


@dataclass(slots=True)
class Dying(Event):
    """Proposed while the victim still stands in the room. Refusing it only silences the death."""

    victim: Character
    killer: Character | None


@dataclass(slots=True)
class Died(Event):
    """Emitted once a mob has left the game, or a player has woken in the recall room."""

    victim: Character
    killer: Character | None
    room: Room
    corpse: Item
    credited: tuple[Character, ...]
    """The killer, a pet's master, and those of their group who were there."""


@dataclass(slots=True)
class Fled(Event):
    actor: Character
    origin: Room
    foe: Character
