"""One player's input and output. It outlives its connection, so that a lost link can be resumed."""

from collections import deque
from collections.abc import Callable, Container, Coroutine, Iterable, Iterator, Sequence
from typing import Any, Final, TypeVar

from twisted.internet.defer import Deferred

from mudserv.engine.text import Data, Line, Message, Prompt, markup, printable, sentence
from mudserv.engine.text.message import PrivateLine
from mudserv.engine.world import BaseSession, Character, Dialogue, Player, Refused, topics
from mudserv.engine.world.output import Outbox, unbundled
from mudserv.game.clients import aliases
from mudserv.game.clients.preferences import Preferences
from mudserv.game.display import prompt
from mudserv.game.display.views import View
from mudserv.server.rates import LeakyBucket
from mudserv.server.sessions.backlog import Backlog
from mudserv.server.sessions.client import IClient
from mudserv.server.sessions.held_output import HeldOutput
from mudserv.server.sessions.pager import Pager
from mudserv.server.sessions.results import Goodbye, SessionUpdate
from mudserv.server.sessions.scheduler import Scheduler

T = TypeVar("T")

ASKED_A_QUESTION: Final = "Finish what you are typing first."

_NO_PROMPT: Final = Prompt(())
_LEFT_UNSAVED: Final = "<warning>Your last moments will be saved as soon as the game can save.</>"
_COMMAND_LENGTH: Final = 128
"""A longer command counts as several against the rate, since a whole channel may be sent it."""


class _Expanded(str):
    """A line that came out of an alias, and so is not looked up among them again."""


class Tap(str):
    """A command that was not typed, and so is never the answer to a question."""

    room: int | None
    """Where it was meant. If the character has moved on by its turn, it is dropped."""

    def __new__(cls, line: str, room: int | None = None) -> "Tap":
        tap = super().__new__(cls, printable(line))
        tap.room = room
        return tap


class _Nobody:
    """Reads the outbox of a session that has ended."""

    def hold(self, batch: int) -> None: ...

    def flush(self) -> None: ...


class Session(BaseSession):
    __slots__ = (
        "_answered",
        "_farewell",
        "_last_line",
        "_on_goodbye",
        "_overflowed",
        "_postponed",
        "_prompt",
        "_rate",
        "actor",
        "address",
        "backlog",
        "charset",
        "client",
        "connected_at",
        "dialogue",
        "earlier_token",
        "held",
        "inputs",
        "last_input_at",
        "lost_at",
        "outbox",
        "player",
        "preferences",
        "queue",
        "scheduler",
        "token",
        "typed_ahead",
        "watchers",
        "watching",
    )

    def __init__(
        self, scheduler: Scheduler, client: IClient, on_goodbye: Callable[[IClient], None]
    ) -> None:
        self.scheduler = scheduler
        self._on_goodbye = on_goodbye
        self.client: IClient | None = client
        self.address = client.address
        self.connected_at = self.last_input_at = self.lost_at = scheduler.world.clock()
        self.token = ""
        self.earlier_token = ""
        """The one that was used to resume. It is good until the client confirms its successor."""
        self.inputs = 0
        """How many a browser has sent, so that it can tell which ones a lost link swallowed."""
        self.player: Player | None = None
        self.actor: Character | None = None
        """Who carries out the commands: the player, or a mob that staff have switched into."""
        self.preferences = Preferences()
        """The player's. Until there is one, what was chosen at the first prompt."""
        self.charset: str | None = None
        """The charset that was named at the first prompt."""
        self.dialogue: Dialogue | None = None
        self.queue: deque[str] | None = None
        """Set while the scheduler has this session in line."""
        self.typed_ahead: deque[str] | None = None
        """Set while paused. The scheduler does not see these lines, so they wait for free."""
        self.outbox = Outbox(scheduler.world.pending_output, self)
        self.held: HeldOutput | None = None
        self.backlog: Backlog | None = None
        self.watching: dict[View, object] = {}
        """Each view that the client wants, and the value that it was last sent."""
        self.watchers: tuple[Player, ...] = ()
        """Staff who are snooping."""
        self._rate = LeakyBucket(
            scheduler.limits.command_burst, scheduler.limits.commands_per_second
        )
        self._answered = self._overflowed = False
        self._postponed = False
        """Whether it is paused for a `run_after`, which outlasts a change of connection."""
        self._farewell: str | None = None
        """Set once it is closing."""
        self._last_line = ""
        self._prompt = _NO_PROMPT

    # For the client

    def receive(self, line: str, *, alone: bool = True) -> None:
        """A line that came with others is queued, so that they take turns and share a flush."""
        scheduler = self.scheduler
        now = self.last_input_at = scheduler.world.clock()
        if len(line) > scheduler.limits.line_length:
            self.refuse_long_line()
            return
        if not line.isprintable() and type(line) is not Tap:
            line = printable(line)
        if alone and self.queue is None and self.ready(now):
            scheduler.run(self.take_turn, line)
        elif len(pending := self._pending()) < scheduler.limits.queued_commands:
            self._overflowed &= bool(pending)
            pending.append(line)
        elif not self._overflowed:
            self._overflowed = True
            self.warn("Too many commands are waiting. The latest were ignored.")

    def refuse_long_line(self) -> None:
        self.warn("That line is too long, and was ignored.")

    def watch(self, views: Iterable[View], *, known: Container[View] = ()) -> None:
        """Have these sent, as `Data`, whenever they change, and now unless `known` already."""
        last = self.watching
        self.watching = {view: last.get(view) if view in known else None for view in views}
        self.outbox.mark_stale(topics.EVERYTHING)
        self.scheduler.flush_soon()

    def warn(self, words: str) -> None:
        self.outbox.send(markup.line(f"<warning>{words}</>"))
        self.scheduler.flush_soon()

    def kept_backlog(self) -> Backlog:
        """Made on demand, since a telnet client needs none until its link is lost."""
        if self.backlog is None:
            self.backlog = Backlog(self.scheduler.limits.missed_messages)
        return self.backlog

    # For the game

    @property
    def connected(self) -> bool:
        return self.client is not None

    @property
    def screen_reader(self) -> bool:
        # The client learns of a choice only at the next flush, which may come after a command.
        if (chosen := self.preferences.screen_reader) is not None:
            return chosen
        return self.client is not None and bool(self.client.screen_reader)

    def begin(self, dialogue: Dialogue) -> None:
        self.dialogue = dialogue
        self._answered = True
        self.outbox.touch()

    def end_dialogue(self) -> None:
        self.dialogue = None
        self._drop_input()

    def page(self, lines: Sequence[Line]) -> None:
        pages = self.client.paginate(lines) if self.client and not self.dialogue else [lines]
        self.outbox.send(*pages[0])
        if len(pages) > 1:
            self.begin(Pager(self, pages))

    def hang_up(self) -> None:
        self._farewell = self._farewell or "Goodbye."
        self.pause()
        self.outbox.touch()

    # For the lobby and its dialogues

    @property
    def playing(self) -> bool:
        return self.player is not None and self.player.present and self.player.session is self

    def embody(self, player: Player) -> None:
        self.player = self.actor = player
        self.dialogue = None
        player.session = self
        player.outbox = self.outbox
        self._adopt_preferences(player)

    def detach(self) -> None:
        """The connection is gone. An editor waits for the player, but not a pager or password."""
        self.client = None
        self.lost_at = self.scheduler.world.clock()
        if self.dialogue and self.dialogue.prompt().question in ("pager", "password"):
            self.end_dialogue()

    def end(self) -> None:
        """Cuts what points back at it, since an old cycle would wait for a full collection."""
        self.outbox.reader, self.dialogue = _Nobody(), None

    def take_client_of(self, newcomer: "Session", *, keep_input: bool) -> None:
        """Carry on with the connection of a session that has logged in as the same character."""
        client = self.client = newcomer.client
        assert client is not None and self.player is not None
        client.session = self
        self.address = newcomer.address
        self.last_input_at = self.scheduler.world.clock()
        self._adopt_preferences(self.player)
        self.watch(newcomer.watching)
        newcomer.client = None
        newcomer.hang_up()
        if not keep_input:
            self._drop_input()
        self._farewell = None
        if not self._postponed:
            self.typed_ahead = None
        if newcomer.typed_ahead:
            self.put_back(*newcomer.typed_ahead)

    def refuse(self, refusal: Refused) -> None:
        self.outbox.send(sentence("{reason}", reason=str(refusal)))

    def dismiss(self, reason: str) -> None:
        self.outbox.send(sentence("{reason}", reason=reason))
        self._farewell = reason
        self.hang_up()

    # Slow work

    def wait_for(
        self,
        work: Callable[[], Coroutine[Deferred[Any], Any, T]],
        then: Callable[[T], None],
        refused: Callable[[Refused], None] | None = None,
    ) -> None:
        """Pause while `work` runs outside any turn. If its caller is still there, go on in one."""
        client = self.client

        async def run() -> None:
            try:
                outcome: T | Exception = await work()
            except Exception as error:
                outcome = error
            self.scheduler.attempt(lambda: finish(outcome), fail)

        def finish(outcome: T | Exception) -> None:
            if isinstance(outcome, Exception):
                raise outcome
            if client is not None and self.client is client and self._farewell is None:
                then(outcome)
            self.unpause()

        def fail(refusal: Refused) -> None:
            (refused or self.refuse)(refusal)
            self.unpause()

        self.pause()
        self.scheduler.reactor.callLater(0, lambda: Deferred.fromCoroutine(run()))

    def run_after(self, steps: Iterator[object], line: str) -> None:
        def job() -> Iterator[object]:
            try:
                yield from steps
            finally:
                self._postponed = False
                self.unpause()

        self._postponed = True
        self.pause()
        self.put_back(_Expanded(line))
        self.scheduler.run_in_slices(job(), at_once=False)

    @property
    def working(self) -> bool:
        """Whether it is in the middle of a `wait_for` or a `run_after`."""
        return self.typed_ahead is not None and self._farewell is None

    def pause(self) -> None:
        if self.typed_ahead is None:
            self.typed_ahead = deque(self.queue or ())
            if self.queue:
                self.queue.clear()

    def unpause(self) -> None:
        if self._farewell is None:
            lines, self.typed_ahead = self.typed_ahead, None
            if lines:
                self.put_back(*lines)
            self._answered = True
            self.outbox.touch()

    # Input

    def ready(self, now: float) -> bool:
        """Whether a line may run now. If so, it is counted against the rate."""
        actor = self.actor
        if self.typed_ahead is not None or (actor is not None and actor.busy_until > now):
            return False
        return self._rate.take(now)

    def put_back(self, *lines: str) -> None:
        """Run these next."""
        self._pending().extendleft(reversed(lines))

    def waiting_lines(self, *, from_aliases: bool) -> list[str]:
        """Those that are held while it is paused."""
        lines = self.typed_ahead or ()
        return [line for line in lines if from_aliases or type(line) is not _Expanded]

    def _pending(self) -> deque[str]:
        if self.typed_ahead is not None:
            return self.typed_ahead
        # Made on demand: an empty deque is 600 bytes, for each of thousands of players.
        if self.queue is None:
            self.queue = deque()
            self.scheduler.enqueue(self)
        return self.queue

    def _drop_input(self) -> None:
        for lines in (self.queue, self.typed_ahead):
            if lines:
                lines.clear()

    def take_turn(self, line: str) -> None:
        scheduler = self.scheduler
        tracker = scheduler.world.tracker
        self._answered = True
        self.outbox.touch()
        tracker.may_refuse = True
        try:
            if type(line) is Tap and not self._may_run(line):
                return
            if self.dialogue is not None:
                self._converse(self.dialogue, line)
            elif self.actor is not None:
                if line == "!" or self.preferences.aliases:
                    line = self._expand(line)
                elif line:
                    self._last_line = line
                self._rate.level += len(line) // _COMMAND_LENGTH
                scheduler.dispatcher.perform(self.actor, line)
        finally:
            tracker.may_refuse = False

    def _may_run(self, tap: Tap) -> bool:
        if self.dialogue is not None or self.actor is None:
            self.warn(ASKED_A_QUESTION)
            return False
        return tap.room in (None, self.actor.room.id)

    def _converse(self, dialogue: Dialogue, line: str) -> None:
        following = dialogue.answer(line)
        if self.dialogue is dialogue:
            self.dialogue = following

    def _expand(self, line: str) -> str:
        """The first command that `line` stands for. Any more are queued."""
        if type(line) is _Expanded or self.player is None:
            return line
        if line == "!":
            line = self._last_line
        self._last_line = line or self._last_line
        first, *rest = aliases.expand(self.player, line) or [line]
        if rest:
            self.put_back(*map(_Expanded, rest))
        return first

    # Output

    def hold(self, batch: int) -> None:
        self.held = self.held or HeldOutput()
        self.held.add(batch, self.outbox.messages)
        self.outbox.messages = []

    def flush(self) -> None:
        outbox = self.outbox
        messages, outbox.messages = outbox.messages, []
        if self.held:
            messages = self._release(self.held, messages)
            if self.held and not messages:
                return
        client = self.client
        if client is None:
            self.kept_backlog().add_unsent(messages)
            return
        if self.watchers:
            self._show_watchers(messages)
        wants_prompt = self._answered or len(messages) > 0
        self._answered = False
        # One who has left has been released, and would seem to own nothing.
        if outbox.stale and self.player is not None and self.player.present and not self.held:
            self._add_state(self.player, messages)
        if wants_prompt and self.typed_ahead is None:
            client.deliver(messages, self.dialogue.prompt() if self.dialogue else self._prompt)
        elif self._farewell is not None and not self.held:
            client.deliver([*messages, Data(Goodbye(self._farewell))], None)
            self._on_goodbye(client)
            client.close()
        elif messages:
            client.deliver(messages, None)

    def _release(self, held: HeldOutput, newest: list[Message]) -> list[Message]:
        """What may go now. Later output waits its turn, unless saving has stopped altogether."""
        released = held.release(self.scheduler.committed)
        if not held:
            self.held = None
        elif self.scheduler.world.tracker.working:
            self.outbox.messages = newest
            return released
        elif self._farewell is None:
            released += held.explanation()
        else:  # The connection closes now, since saving may be a long time coming back.
            self.held = None
            if not newest:  # Their farewell is among what was held.
                newest = [markup.line(_LEFT_UNSAVED), sentence("{reason}", reason=self._farewell)]
        return released + newest

    def _add_state(self, player: Player, messages: list[Message]) -> None:
        world, stale = self.scheduler.world, self.outbox.stale
        self.outbox.stale = 0
        if stale & topics.STATUS:
            self._adopt_preferences(player)
        if stale & prompt.TOPICS:
            latest = prompt.prompt_for(world, player)
            if latest.spans != self._prompt.spans:  # The old one has its bytes already.
                self._prompt = latest
        for view, last in self.watching.items():
            try:
                if view.topics & stale and (value := view.look(world, player)) != last:
                    self.watching[view] = value
                    messages.append(SessionUpdate(value, last))
            except Exception as fault:  # A plugin's view must not cost them the rest.
                world.turns.on_fault(fault)

    def _adopt_preferences(self, player: Player) -> None:
        self.preferences = player.facet(Preferences)
        if self.client is not None:
            self.client.adopt(self.preferences)

    def _show_watchers(self, messages: list[Message]) -> None:
        mark = markup.spans("<dim>% </>")
        shown = (each for each in unbundled(messages) if not isinstance(each, PrivateLine))
        lines = [line for line in shown if isinstance(line, Line)]
        for watcher in self.watchers:
            if lines and isinstance(watcher.session, Session):
                watcher.session.outbox.send(
                    *[Line(mark + line.spans, line.layout) for line in lines]
                )
        self.scheduler.flush_soon()
