"""All that a plugin imports. `docs/plugins.md` explains each name."""

from mudserv.api.plugin import Facet, IMudPlugin, Plugin, channel, skill, spell
from mudserv.comm import In, Out
from mudserv.engine.content.terms import (
    Condition,
    Currency,
    DamageType,
    Direction,
    Position,
    Slot,
    Stat,
)
from mudserv.engine.content.zone import Wording
from mudserv.engine.dispatch import REST, Turn, command, resolver
from mudserv.engine.dispatch.overrides import remove_verbs
from mudserv.engine.text import Data, sentence
from mudserv.engine.world import (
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
from mudserv.engine.world.tables import Table
from mudserv.frontends.telnet.gmcp import gmcp_in, gmcp_out
from mudserv.frontends.web.site.declaration import Visit, web_page
from mudserv.game.behavior import Moment, behavior
from mudserv.game.characters.affects import apply_affect, remove_affect
from mudserv.game.characters.figures import sheet_entry
from mudserv.game.characters.origins import answers_of, race_of
from mudserv.game.characters.presence import Entered, Gone
from mudserv.game.characters.progress import LevelGained, gain_experience, set_level
from mudserv.game.characters.questions import question
from mudserv.game.characters.skills import check as check_skill
from mudserv.game.characters.skills import proficiency, set_proficiency
from mudserv.game.characters.titles import name_tag
from mudserv.game.characters.vitals import adjust, lag, level_of, restore
from mudserv.game.clients.actions import Action, action_on, moment_actions, thing_actions
from mudserv.game.combat.damage import damage
from mudserv.game.combat.death import kill
from mudserv.game.communication.channels import Broadcast, announce, relay
from mudserv.game.communication.talk import Said
from mudserv.game.crafting.work import CraftBegun, Crafted
from mudserv.game.display.browser import BrowserModule, Request, client_opcode, server_opcode
from mudserv.game.display.views import view
from mudserv.game.fights.engagement import start_fight, withdraw
from mudserv.game.fights.events import Attacked, Damaged, Died, Dying, FightRound, Fled
from mudserv.game.followers.pets import purge
from mudserv.game.items.handling import Dropped, Gave, Took
from mudserv.game.magic.casting import cast_freely
from mudserv.game.magic.effect import Casting, EffectSettings, effect
from mudserv.game.magic.events import Cast, Invoked
from mudserv.game.movement.moving import Arrived, Departed, transport
from mudserv.game.networks import Intermud, MudNetwork, MudStatus, intermud_command
from mudserv.game.rooms.additions import look
from mudserv.game.ruleset import IRuleSet, RuleSet, formula, formulas
from mudserv.game.sky.calendar import HourStruck
from mudserv.game.spawning import spawn_item, spawn_mob
from mudserv.game.staff.sanctions import check_not_muted
from mudserv.rules.standard import Standard
from mudserv.server.listeners import StreamFrontEnd
from mudserv.server.net.handover import adopt
from mudserv.server.protocols import (
    CannotServe,
    FrontEnd,
    IFrontEnd,
    INetwork,
    Network,
    ServiceContext,
    service,
)
from mudserv.server.sessions.client import IClient

__all__ = [
    "REST",
    "Act",
    "Action",
    "Affect",
    "Arrived",
    "Attacked",
    "Broadcast",
    "BrowserModule",
    "CannotServe",
    "Cast",
    "Casting",
    "Character",
    "CharacterRemoved",
    "CharacterRenamed",
    "Condition",
    "CraftBegun",
    "Crafted",
    "Currency",
    "DamageType",
    "Damaged",
    "Data",
    "Departed",
    "Died",
    "Direction",
    "Dropped",
    "Dying",
    "EffectSettings",
    "Entered",
    "Event",
    "Facet",
    "FightRound",
    "Fled",
    "FrontEnd",
    "Gave",
    "Gone",
    "HourStruck",
    "IClient",
    "IFrontEnd",
    "IMudPlugin",
    "INetwork",
    "IRuleSet",
    "In",
    "Intermud",
    "Invoked",
    "Item",
    "LevelGained",
    "Mob",
    "Moment",
    "MudNetwork",
    "MudStatus",
    "Network",
    "Out",
    "Player",
    "Plugin",
    "Position",
    "Refused",
    "Request",
    "Rights",
    "Room",
    "RuleSet",
    "Said",
    "ServiceContext",
    "Slot",
    "Standard",
    "Started",
    "Stat",
    "StreamFrontEnd",
    "Table",
    "Took",
    "Turn",
    "Visit",
    "Wording",
    "World",
    "act",
    "action_on",
    "adjust",
    "adopt",
    "announce",
    "answers_of",
    "apply_affect",
    "behavior",
    "cast_freely",
    "channel",
    "check_not_muted",
    "check_skill",
    "client_opcode",
    "command",
    "damage",
    "echo",
    "effect",
    "formula",
    "formulas",
    "gain_experience",
    "gmcp_in",
    "gmcp_out",
    "intermud_command",
    "kill",
    "lag",
    "level_of",
    "look",
    "moment_actions",
    "name_tag",
    "proficiency",
    "purge",
    "question",
    "race_of",
    "reaction",
    "relay",
    "remove_affect",
    "remove_verbs",
    "resolver",
    "restore",
    "sentence",
    "server_opcode",
    "service",
    "set_level",
    "set_proficiency",
    "sheet_entry",
    "skill",
    "spawn_item",
    "spawn_mob",
    "spell",
    "start_fight",
    "thing_actions",
    "timer",
    "topics",
    "transport",
    "veto",
    "view",
    "web_page",
    "withdraw",
]
