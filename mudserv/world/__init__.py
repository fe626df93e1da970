"""The running game's entities, and the turns, events, perception and timers that move them."""

from mudserv.world import topics
from mudserv.world.entities import (
    Affect,
    Area,
    Character,
    Entity,
    Group,
    Holder,
    Item,
    Mob,
    Player,
    Room,
    Sky,
)
from mudserv.world.events import (
    Act,
    AreaWoke,
    CharacterRemoved,
    CharacterRenamed,
    Event,
    Started,
    reaction,
    veto,
)
from mudserv.world.facets import Facet
from mudserv.world.link import Dialogue, Link
from mudserv.world.narration import act, echo, narrate
from mudserv.world.principal import EMBODIED, STAFF, Rights, Role
from mudserv.world.refusal import Refused
from mudserv.world.timers import timer
from mudserv.world.world import World, everything_in

__all__ = [
    "EMBODIED",
    "STAFF",
    "Act",
    "Affect",
    "Area",
    "AreaWoke",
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
    "Link",
    "Mob",
    "Player",
    "Refused",
    "Rights",
    "Role",
    "Room",
    "Sky",
    "Started",
    "World",
    "act",
    "echo",
    "everything_in",
    "narrate",
    "reaction",
    "timer",
    "topics",
    "veto",
]
