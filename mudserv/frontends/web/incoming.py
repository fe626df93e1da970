"""The commands that a browser sends, apart from those of plugins."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any, Final, Protocol

from msgspec import Struct

from mudserv.comm import In
from mudserv.engine.dispatch import Turn
from mudserv.engine.text import Data, Message
from mudserv.engine.world.rulebook import Declaration
from mudserv.frontends.web.outgoing import Interview, Offers, Pong, Taken
from mudserv.frontends.web.settings import WebSettings
from mudserv.game.characters.questions import answers_in, interview
from mudserv.game.clients.actions import for_a_thing, for_the_moment
from mudserv.game.display.browser import ClientOpcode, Request
from mudserv.server.sessions.lobby import lobby_of
from mudserv.server.sessions.session import ASKED_A_QUESTION, Session, Tap

DEAR: Final = 16 * 1024
"""The cost of a request whose answer is long."""
_MAX_THING: Final = 200
_MAX_ANSWERS: Final = 4000


class Asker(Protocol):
    """The browser that has sent a command."""

    session: Session
    answers: list[Message]

    @property
    def settings(self) -> WebSettings: ...
    def watch(self) -> None: ...
    def resume(self, token: str, received: int) -> None: ...
    def survey(self) -> None: ...


class Handler(Declaration, Struct, frozen=True):
    name: str
    about: str
    handle: Callable[[Asker, In], None]
    is_input: bool = False
    """Whether `taken` counts it. `static/protocol.js` lists those that it does not count."""
    cost: int = 64
    """Counted against the input rate, in bytes."""


def handler(**traits: Any) -> Callable[[Callable[[Asker, In], None]], Handler]:
    return lambda handle: Handler(handle.__name__, inspect.getdoc(handle) or "", handle, **traits)


@handler(is_input=True)
def command(browser: Asker, fields: In) -> None:
    """A typed line: a command, or the answer to a prompt.

    LongString line
    """
    browser.session.receive(fields.unpack_long_string(), alone=False)


@handler()
def ping(browser: Asker, fields: In) -> None:
    """Asks for a `pong`, which does not wait for queued commands.

    Int32U value
    """
    browser.answers.append(Data(Pong(fields.unpack_int32u())))


@handler(cost=DEAR)
def watch(browser: Asker, fields: In) -> None:
    """Asks for `hello`, and for state from `vitals` to `here`, now and whenever it changes."""
    browser.watch()


@handler()
def login(browser: Asker, fields: In) -> None:
    """Logs in from a form.

    String name, LongString password
    """
    session = browser.session
    lobby_of(session).log_in(session, fields.unpack_string(), fields.unpack_long_string())


@handler()
def create(browser: Asker, fields: In) -> None:
    """Makes a character from a form. A question with no answer takes its default.

    String name, LongString password, LongString answers, as in `class=mage race=elf`
    """
    session = browser.session
    name, password = fields.unpack_string(), fields.unpack_long_string()
    lobby_of(session).create(session, name, password, fields.unpack_long_string()[:_MAX_ANSWERS])


@handler()
def resume(browser: Asker, fields: In) -> None:
    """Carries on after a lost socket. Lines that it never received are sent again.

    String token, Int32U count of messages received on that socket
    """
    browser.resume(fields.unpack_string(), fields.unpack_int32u())


@handler()
def seen(browser: Asker, fields: In) -> None:
    """Lets the server forget what it kept for a `resume`, and the token before the latest.

    Int32U count of messages received on this socket
    """
    lobby_of(browser.session).confirm(browser.session, fields.unpack_int32u())


@handler()
def survey(browser: Asker, fields: In) -> None:
    """Asks for a `map`. Beyond four a second it is ignored."""
    browser.survey()


@handler(is_input=True)
def tap(browser: Asker, fields: In) -> None:
    """A command that is never taken as an answer. With a room, it runs only if they are there.

    LongString line, Int32 room or -1
    """
    line, room = fields.unpack_long_string(), fields.unpack_int32()
    browser.session.receive(Tap(line, None if room < 0 else room), alone=False)


@handler()
def tally(browser: Asker, fields: In) -> None:
    """Asks for `taken`."""
    browser.answers.append(Data(Taken(browser.session.inputs)))


@handler(cost=2048)
def inquire(browser: Asker, fields: In) -> None:
    """Asks for the `actions` that fit a thing or, with none, the moment.

    LongString word that names the thing in a command
    """
    session, thing = browser.session, fields.unpack_long_string()[:_MAX_THING]
    actor = session.actor
    if actor is None or not session.playing:
        return

    def answer() -> None:
        turn = Turn(session.scheduler.world, actor, actor.rights)
        found = for_a_thing(turn, thing) if thing else for_the_moment(turn)
        browser.answers.append(Data(Offers(thing, found)))

    session.scheduler.run_for(actor, answer)


@handler(cost=1024)
def choose(browser: Asker, fields: In) -> None:
    """Asks for the `questions` of creation, as they stand after these answers.

    LongString answers, as for `create`
    """
    scheduler, typed = (
        browser.session.scheduler,
        answers_in(fields.unpack_long_string()[:_MAX_ANSWERS]),
    )

    def answer() -> None:
        real = [each for each in interview(scheduler.world, typed) if each[0].leaves_a_choice]
        browser.answers.append(Data(Interview(real)))

    scheduler.run(answer)


def plugin_handler(declared: ClientOpcode) -> Handler:
    def handle(browser: Asker, fields: In) -> None:
        session, wish = browser.session, declared.read(fields)
        if session.dialogue is not None:  # It would be taken for a name, or for text being edited.
            session.warn(ASKED_A_QUESTION)
        elif isinstance(wish, str):
            session.receive(Tap(wish), alone=False)
        elif session.queue is None and session.ready(session.scheduler.world.clock()):
            _request(session, wish)
        else:
            session.warn("You are busy. Try that again in a moment.")

    return Handler(declared.name, declared.about, handle, is_input=True)


def _request(session: Session, request: Request) -> None:
    scheduler, actor = session.scheduler, session.actor
    if actor is not None and session.playing:
        session.last_input_at = scheduler.world.clock()
        scheduler.run_for(
            actor, partial(scheduler.dispatcher.request, actor, request.verb, **request.arguments)
        )
