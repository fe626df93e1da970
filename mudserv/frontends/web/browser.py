"""One WebSocket, from the end of its handshake."""

from codecs import utf_16_le_decode
from collections.abc import Sequence
from typing import Final

from twisted.internet.interfaces import IDelayedCall
from websockets.frames import CloseCode, Frame, Opcode
from zope.interface import implementer

from mudserv.comm import In
from mudserv.engine.text import Data, Line, Message, Prompt, encode_all
from mudserv.engine.world import Player, Refused
from mudserv.frontends.web.settings import WebSettings
from mudserv.frontends.web.shared import Shared
from mudserv.game.clients.preferences import Preferences
from mudserv.game.maps import mapping
from mudserv.server.net.frames import PING, Closing, FrameReader, binary, close_frame
from mudserv.server.net.handover import ConnectionState, Handover
from mudserv.server.net.sender import Sender
from mudserv.server.sessions.client import IClient
from mudserv.server.sessions.lobby import lobby_of
from mudserv.server.sessions.session import Session

MAX_COMMANDS: Final = 2000
"""In one message."""
SURVEY_SECONDS: Final = 0.25

_COST_OF_A_FRAME: Final = 64
"""Counted against the input rate, in bytes."""
_DRAINING_SECONDS: Final = 1.0
"""Closing with input unread resets the connection, and the client would never learn why."""
_CARRIED: Final = ("address", "session", "_sent", "_watching")


@implementer(IClient)
class Browser:
    __slots__ = (
        "_admitted",
        "_frames",
        "_meter",
        "_open",
        "_sender",
        "_sent",
        "_shared",
        "_silences",
        "_surveyed_at",
        "_timer",
        "_watching",
        "address",
        "answers",
        "profile",
        "screen_reader",
        "session",
    )

    session: Session

    def __init__(self, shared: Shared, sender: Sender, address: str) -> None:
        self._shared = shared
        self._sender = sender
        self._frames = FrameReader(shared.settings.message_size)
        self._meter = shared.limiter.input_meter()
        self.address = address
        self.profile = shared.vocabulary.colored
        self.screen_reader = False
        self.answers: list[Message] = []
        """To the message being read. They are sent together, ahead of any queue."""
        self._watching = False
        """Only a client that has sent `watch` confirms what it receives."""
        self._admitted = False
        self._open = True
        self._sent = self._silences = 0
        self._surveyed_at = 0.0
        self._timer = self._schedule_ping()

    @property
    def settings(self) -> WebSettings:
        return self._shared.settings

    def start(self) -> None:
        limiter = self._shared.limiter
        try:
            limiter.enter(self.address)
        except Refused as refusal:
            self._close(Closing(CloseCode.TRY_AGAIN_LATER, str(refusal)))
            return
        self._admitted = True
        self.deliver([self._shared.table], None)
        limiter.lobby.connect(self)

    def lost(self) -> None:
        self._leave()
        if self._admitted:
            self._shared.limiter.leave(self.address)

    # Hot restart

    def save_state(self, handover: Handover) -> ConnectionState:
        carried = handover.save_state(self._sender.transport, self, _CARRIED)
        carried.state["unread"] = self._frames.unread()
        carried.state["opcodes"] = list(self._shared.vocabulary.opcodes)
        return carried

    def restore_state(self, carried: ConnectionState) -> None:
        shared = self._shared
        carried.restore(self, _CARRIED)
        shared.limiter.count(self.address)
        self._admitted = True
        self.session.client = self
        self._sender.write(carried.unsent)
        self.adopt(self.session.preferences)
        if carried.state["opcodes"] != list(shared.vocabulary.opcodes):
            # Its commands could be misread. The page comes back by itself, with its token.
            self._sender.write(close_frame(CloseCode.SERVICE_RESTART, "The game has restarted."))
            self._sender.close()
        if self._watching:
            self.deliver([Data(shared.hello())], None)  # A page that has changed loads anew.
            self.session.watch(shared.vocabulary.views)
        self.receive(carried.state["unread"])

    # Input

    def receive(self, data: bytes) -> None:
        if not self._open:
            return
        self._silences = 0
        message = self._frames.lone_message(data)
        if (
            message
            and message[0] == self._shared.vocabulary.command
            and len(message) > 2
            and len(message) == 3 + 2 * message[1]
            and not message[2]
        ):
            # One short typed line, which is nearly all that a player sends.
            self.session.inputs += 1
            self.session.receive(utf_16_le_decode(message[3:], "surrogatepass", True)[0])
            return
        try:
            self._charge(len(data))
            for frame in self._frames.feed(data):
                self._take(frame)
        except Closing as closing:
            self._close(closing)

    def _take(self, frame: Frame) -> None:
        self._charge(_COST_OF_A_FRAME)
        if frame.opcode == Opcode.BINARY:
            self._drain(In(bytes(frame.data)))
        elif frame.opcode == Opcode.PING:
            self._sender.write(Frame(Opcode.PONG, frame.data).serialize(mask=False))

    def _drain(self, fields: In) -> None:
        handlers = self._shared.vocabulary.received
        count = 0
        while self._open and fields.is_more_data_available():
            code = fields.unpack_int8u()
            if code not in handlers:
                raise Closing(CloseCode.POLICY_VIOLATION, f"A client cannot send opcode {code}.")
            if (count := count + 1) > MAX_COMMANDS:
                reason = f"A message may have {MAX_COMMANDS} commands at most."
                raise Closing(CloseCode.MESSAGE_TOO_BIG, reason)
            self._charge(handlers[code].cost)
            self.session.inputs += handlers[code].is_input
            try:
                handlers[code].handle(self, fields)
            except ValueError as error:
                reason = f"The opcode {handlers[code].name!r} is cut off or malformed: {error}."
                raise Closing(CloseCode.INVALID_DATA, reason) from None
            except Closing:
                raise
            except Exception as fault:
                self.session.scheduler.world.turns.on_fault(fault)
                break  # Nobody knows where the next command begins.
        if self.answers:
            answers, self.answers = self.answers, []
            self.deliver(answers, None)

    def _charge(self, cost: int) -> None:
        if not self._meter.take(self._shared.limiter.reactor.seconds(), cost):
            raise Closing(CloseCode.POLICY_VIOLATION, "Your client is sending too much, too fast.")

    def watch(self) -> None:
        self._watching = True
        self.answers.append(Data(self._shared.hello()))
        self.session.watch(self._shared.vocabulary.views)

    def resume(self, token: str, received: int) -> None:
        lobby_of(self.session).resume(self.session, token, received, confirms=self._watching)

    def survey(self) -> None:
        session = self.session
        world, player = session.scheduler.world, session.player
        now = world.clock()
        if player and session.playing and abs(now - self._surveyed_at) >= SURVEY_SECONDS:
            self._surveyed_at = now
            session.scheduler.run(self._send_survey, player)

    def _send_survey(self, player: Player) -> None:
        world, outbox = self.session.scheduler.world, self.session.outbox
        # A map is relative to the player, so it must not overtake the news of where they are.
        outbox.send(Data(mapping.whereabouts.look(world, player)))
        outbox.send(Data(mapping.survey(world, player)))

    # Output

    def deliver(self, messages: list[Message], prompt: Prompt | None) -> None:
        chunks = encode_all(messages if prompt is None else (*messages, prompt), self.profile)
        if not self._open or not any(chunks):
            return
        self._sender.write(binary(chunks))
        self._sent += 1
        if (
            self._watching
            and self.session.player is not None
            and (text := [message for message in messages if not isinstance(message, Data)])
        ):
            self.session.kept_backlog().add(self._sent, text)

    def adopt(self, preferences: Preferences) -> None:
        vocabulary = self._shared.vocabulary
        self.profile = vocabulary.colored if preferences.color else vocabulary.colorless
        self.screen_reader = bool(preferences.screen_reader)

    def paginate(self, lines: Sequence[Line]) -> list[Sequence[Line]]:
        return [lines]

    # Ending

    def close(self) -> None:
        self._open = False
        self._sender.write(close_frame(CloseCode.NORMAL_CLOSURE, ""))
        self._sender.close()

    def _close(self, closing: Closing) -> None:
        """The character stays in the game, as with any lost link."""
        self._sender.write(close_frame(closing.code, closing.reason))
        self._leave()
        wait = _DRAINING_SECONDS if closing.reason else 0
        self._timer = self._shared.limiter.reactor.callLater(wait, self._sender.close)

    def _leave(self) -> None:
        self._open = False
        if self._timer.active():
            self._timer.cancel()
        if self._admitted:
            self._shared.limiter.lobby.disconnect(self)

    def _schedule_ping(self) -> IDelayedCall:
        shared = self._shared
        return shared.limiter.reactor.callLater(shared.settings.ping_seconds, self._check_silence)

    def _check_silence(self) -> None:
        self._silences += 1
        if self._silences > 2:
            self._close(Closing(CloseCode.INTERNAL_ERROR, "There was no answer to a ping."))
            return
        if self._silences == 2:
            self._sender.write(PING)
        self._timer = self._schedule_ping()
