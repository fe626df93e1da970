"""Carries out the operator's request on a game that is not running."""

import time
import traceback
from contextlib import closing

from twisted.internet.defer import Deferred
from twisted.internet.task import Clock
from twisted.python.failure import Failure

from mudserv.app.home import Home
from mudserv.app.operations.administration import Administration
from mudserv.app.operations.opening import open_database
from mudserv.app.operations.requests import Reply, Request
from mudserv.app.problem import OperatorError
from mudserv.app.startup.game import without_world
from mudserv.app.startup.plugins import rules_of


def carry_out(home: Home, request: Request) -> Reply:
    """In a game with no world and no reactor, so the same rules and reactions apply."""
    clock = Clock()
    clock.advance(time.time())
    outcome: list[Reply | Failure] = []
    with closing(open_database(home)) as database:
        game = without_world(database, clock, _report, rules_of(home))
        Deferred.fromCoroutine(Administration(game).handle(request)).addBoth(outcome.append)
    if not outcome:
        raise OperatorError(f"{home.database} cannot be written: {game.world.tracker.failure}")
    if isinstance(outcome[0], Failure):
        outcome[0].raiseException()
    return outcome[0]


def _report(fault: Exception) -> None:
    """A reaction has failed, perhaps a plugin's. As in a running game, the request still stands."""
    traceback.print_exception(fault)
