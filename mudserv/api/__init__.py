"""All that a plugin imports. `docs/plugins.md` explains each name."""

from mudserv.api.plugin import Facet, IMudPlugin, Plugin, spell
from mudserv.comm import In, Out
from mudserv.content.terms import Condition, DamageType, Direction, Position, Stat
from mudserv.content.zone import Wording
from mudserv.dispatch import REST, Turn, command, resolver
from mudserv.game.behaviors.declaration import Moment, behavior
from mudserv.game.characters.affects import apply_affect
from mudserv.game.characters.presence import Entered, Gone
from mudserv.game.characters.progress import LevelGained, gain_experience
from mudserv.game.characters.skills import set_proficiency
from mudserv.game.characters.vitals import adjust
from mudserv.game.clients.browser import BrowserModule, Request, client_opcode, server_opcode
from mudserv.game.clients.views import view
from mudserv.game.combat.damage import damage
from mudserv.game.combat.events import Attacked, Damaged, Died
from mudserv.game.company.channels import Broadcast
from mudserv.game.company.talk import Said
from mudserv.game.intermud import Intermud, intermud_command
from mudserv.game.items.handling import Dropped, Gave, Took
from mudserv.game.magic.effect import Casting, effect
from mudserv.game.magic.effect import Settings as EffectSettings
from mudserv.game.magic.events import Cast
from mudserv.game.places.calendar import HourStruck
from mudserv.game.places.movement import Arrived, Departed, transport
from mudserv.game.places.spawning import spawn_item, spawn_mob
from mudserv.game.staff.sanctions import check_not_muted
from mudserv.telnet.gmcp import gmcp_in, gmcp_out
from mudserv.text import Data, sentence
from mudserv.world import (
    Act,
    Affect,
    Character,
    CharacterRemoved,
    CharacterRenamed,
    Event,
    Item,
    Mob,
    Player,
    Refused,
    Rights,
    Room,
    Started,
    World,
    act,
    echo,
    reaction,
    timer,
    topics,
    veto,
)

__all__ = [
    "REST",
    "Act",
    "Affect",
    "Arrived",
    "Attacked",
    "Broadcast",
    "BrowserModule",
    "Cast",
    "Casting",
    "Character",
    "CharacterRemoved",
    "CharacterRenamed",
    "Condition",
    "DamageType",
    "Damaged",
    "Data",
    "Departed",
    "Died",
    "Direction",
    "Dropped",
    "EffectSettings",
    "Entered",
    "Event",
    "Facet",
    "Gave",
    "Gone",
    "HourStruck",
    "IMudPlugin",
    "In",
    "Intermud",
    "Item",
    "LevelGained",
    "Mob",
    "Moment",
    "Out",
    "Player",
    "Plugin",
    "Position",
    "Refused",
    "Request",
    "Rights",
    "Room",
    "Said",
    "Started",
    "Stat",
    "Took",
    "Turn",
    "Wording",
    "World",
    "act",
    "adjust",
    "apply_affect",
    "behavior",
    "check_not_muted",
    "client_opcode",
    "command",
    "damage",
    "echo",
    "effect",
    "gain_experience",
    "gmcp_in",
    "gmcp_out",
    "intermud_command",
    "reaction",
    "resolver",
    "sentence",
    "server_opcode",
    "set_proficiency",
    "spawn_item",
    "spawn_mob",
    "spell",
    "timer",
    "topics",
    "transport",
    "veto",
    "view",
]
