"""The one dispatcher: verbs, rights and arguments."""

from mudserv.dispatch.command import Command, command, command_source
from mudserv.dispatch.dispatcher import Dispatcher, StaffActed, Typed
from mudserv.dispatch.grammar import REST, resolver
from mudserv.dispatch.turn import Turn

__all__ = [
    "REST",
    "Command",
    "Dispatcher",
    "StaffActed",
    "Turn",
    "Typed",
    "command",
    "command_source",
    "resolver",
]
