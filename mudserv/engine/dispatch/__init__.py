"""The one dispatcher: verbs, rights and arguments."""

from mudserv.engine.dispatch.command import Command, command, command_source, commands_under
from mudserv.engine.dispatch.dispatcher import Dispatcher, StaffActed, Typed
from mudserv.engine.dispatch.grammar import REST, resolver
from mudserv.engine.dispatch.turn import Turn

__all__ = [
    "REST",
    "Command",
    "Dispatcher",
    "StaffActed",
    "Turn",
    "Typed",
    "command",
    "command_source",
    "commands_under",
    "resolver",
]
