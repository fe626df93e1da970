"""The running game's entities, and the turns, events, perception and timers that move them."""

from mudserv.engine.world import topics
from mudserv.engine.world.dialogue import Dialogue
from mudserv.engine.world.entities import (
    Affect,
    BaseSession,
    Character,
    Entity,
    Group,
    Holder,
    Item,
    Mob,
    Player,
    Room,
    Sky,
    ZoneState,
)
from mudserv.engine.world.events import (
    Act,
    CharacterRemoved,
    CharacterRenamed,
    Event,
    Started,
    ZonesLoaded,
    ZoneWoke,
)
from mudserv.engine.world.facets import Facet
from mudserv.engine.world.hooks import reaction, timer, veto
from mudserv.engine.world.narration import act, echo, narrate
from mudserv.engine.world.refusal import Refused
from mudserv.engine.world.rights import EMBODIED, STAFF, Rights, Role
from mudserv.engine.world.world import World, everything_in

__all__ = [
    "EMBODIED",
    "STAFF",
    "Act",
    "Affect",
    "BaseSession",
    "Character",
    "CharacterRemoved",
    "CharacterRenamed",
    "Dialogue",
    "Entity",
    "Event",
    "Facet",
    "Group",
    "Holder",
    "Item",
    "Mob",
    "Player",
    "Refused",
    "Rights",
    "Role",
    "Room",
    "Sky",
    "Started",
    "World",
    "ZoneState",
    "ZoneWoke",
    "ZonesLoaded",
    "act",
    "echo",
    "everything_in",
    "narrate",
    "reaction",
    "timer",
    "topics",
    "veto",
]
