"""The commands that a browser sends, apart from those of plugins."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from mudserv.comm import In
from mudserv.engine.text import Data
from mudserv.engine.world.rulebook import Declaration
from mudserv.frontends.web.outgoing import Pong
from mudserv.game.display.browser import ClientOpcode, Request
from mudserv.server.sessions.session import Session

if TYPE_CHECKING:
    from mudserv.frontends.web.browser import Browser


@dataclass(frozen=True, slots=True)
class Handler(Declaration):
    name: str
    about: str
    handle: Callable[["Browser", In], None]


def _handler(handle: Callable[["Browser", In], None]) -> Handler:
    return Handler(handle.__name__, inspect.getdoc(handle) or "", handle)


@_handler
def command(browser: "Browser", fields: In) -> None:
    """A typed line: a command, or the answer to a prompt.

    LongString line
    """
    browser.session.receive(fields.unpack_long_string(), alone=False)


@_handler
def ping(browser: "Browser", fields: In) -> None:
    """Asks for a `pong`, which does not wait for queued commands.

    Int32U value
    """
    browser.answers.append(Data(Pong(fields.unpack_int32u())))


@_handler
def watch(browser: "Browser", fields: In) -> None:
    """Asks for `hello`, and for state from `vitals` to `here`, now and whenever it changes."""
    browser.watch()


@_handler
def login(browser: "Browser", fields: In) -> None:
    """Logs in from a form.

    String name, LongString password
    """
    session = browser.session
    session.lobby.log_in(session, fields.unpack_string(), fields.unpack_long_string())


@_handler
def create(browser: "Browser", fields: In) -> None:
    """Makes a character from a form. An empty class is the default one.

    String name, LongString password, String class
    """
    session = browser.session
    name, password = fields.unpack_string(), fields.unpack_long_string()
    session.lobby.create(session, name, password, fields.unpack_string())


@_handler
def resume(browser: "Browser", fields: In) -> None:
    """Carries on after a lost socket. Lines that it never received are sent again.

    String token, Int32U count of messages received on that socket
    """
    browser.resume(fields.unpack_string(), fields.unpack_int32u())


@_handler
def seen(browser: "Browser", fields: In) -> None:
    """Lets the server forget messages that it was keeping for a `resume`.

    Int32U count of messages received on this socket
    """
    count = fields.unpack_int32u()
    if browser.unconfirmed is not None:
        browser.unconfirmed.confirm(count)


@_handler
def survey(browser: "Browser", fields: In) -> None:
    """Asks for a `map`. Beyond four a second it is ignored."""
    browser.survey()


def plugin_handler(declared: ClientOpcode) -> Handler:
    def handle(browser: "Browser", fields: In) -> None:
        session, wish = browser.session, declared.read(fields)
        if session.dialogue is not None:  # It would be taken for a name, or for text being edited.
            session.warn("Finish what you are typing first.")
        elif isinstance(wish, str):
            session.receive(wish, alone=False)
        elif session.queue is None and session.ready(session.scheduler.world.clock()):
            _request(session, wish)
        else:
            session.warn("You are busy. Try that again in a moment.")

    return Handler(declared.name, declared.about, handle)


def _request(session: Session, request: Request) -> None:
    scheduler, actor = session.scheduler, session.actor
    if actor is not None and session.playing:
        session.last_input_at = scheduler.world.clock()
        scheduler.run_for(
            actor, partial(scheduler.dispatcher.request, actor, request.verb, **request.arguments)
        )
