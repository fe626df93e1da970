"""One player's input and output. It outlives its connection, so that a lost link can be resumed."""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Final

from mudserv.game import aliases, prompt
from mudserv.game.preferences import Preferences
from mudserv.game.views import View
from mudserv.session.client import IClient
from mudserv.session.pager import Pager
from mudserv.text import Data, Line, Message, Prompt, markup, printable
from mudserv.world import Character, Dialogue, Link, Player, topics
from mudserv.world.output import Outbox, unbundled

if TYPE_CHECKING:
    from mudserv.session.hub import Hub

_NO_PROMPT: Final = Prompt(())


class _Expanded(str):
    """A line that came out of an alias, and so is not looked up among them again."""


class Session(Link):
    __slots__ = (
        "_allowance",
        "_allowance_at",
        "_answered",
        "_closing",
        "_last_line",
        "_prompt",
        "actor",
        "address",
        "client",
        "connected_at",
        "dialogue",
        "held",
        "hub",
        "last_input_at",
        "missed",
        "outbox",
        "paused",
        "player",
        "queue",
        "watchers",
        "watching",
    )

    def __init__(self, hub: "Hub", client: IClient) -> None:
        self.hub = hub
        self.client: IClient | None = client
        self.address = client.address
        self.connected_at = self.last_input_at = self._allowance_at = hub.world.clock()
        self.player: Player | None = None
        self.actor: Character | None = None
        """Who carries out the commands: the player, or a mob that staff have switched into."""
        self.dialogue: Dialogue | None = None
        self.paused = False
        """Lines wait while something slow, such as a password check, is under way."""
        self.queue: deque[str] | None = None
        self.outbox = Outbox(hub.world.post, self)
        self.held: list[tuple[int, list[Message]]] = []
        """Output that waits for a commit, with the number of its batch."""
        self.missed: deque[Message] | None = None
        self.watching: dict[View, object] = {}
        """Each view that the client wants, and the value that it was last sent."""
        self.watchers: tuple[Character, ...] = ()
        """Staff who are snooping."""
        self._allowance = float(hub.limits.command_burst)
        self._answered = self._closing = False
        self._last_line = ""
        self._prompt = _NO_PROMPT

    # For the client

    def receive(self, line: str) -> None:
        hub = self.hub
        now = self.last_input_at = hub.world.clock()
        line = printable(line)
        if len(line) > hub.limits.line_length:
            self.warn("That line is too long, and was ignored.")
        elif self.queue is None and self.ready(now):
            hub.run(self.take_turn, line)
        elif len(self.queue or ()) < hub.limits.queued_commands:
            self._pending().append(line)
        elif self._last_line:
            self._last_line = ""  # One warning is enough, and `!` must not repeat a lost line.
            self.warn("Too many commands are waiting. The latest were ignored.")

    def watch(self, views: Iterable[View]) -> None:
        """Have these sent, as `Data`, now and whenever they change."""
        self.watching = dict.fromkeys(views)
        self.outbox.mark_stale(topics.EVERYTHING)
        self.hub.flush_soon()

    def warn(self, words: str) -> None:
        self.outbox.send(markup.line(f"<warning>{words}</>"))
        self.hub.flush_soon()

    # For the game

    @property
    def connected(self) -> bool:
        return self.client is not None

    @property
    def screen_reader(self) -> bool:
        return self.client is not None and bool(self.client.screen_reader)

    def begin(self, dialogue: Dialogue) -> None:
        self.dialogue = dialogue
        self._answered = True
        self.outbox.send()

    def page(self, lines: Sequence[Line]) -> None:
        pages = self.client.paginate(lines) if self.client and not self.dialogue else [lines]
        self.outbox.send(*pages[0])
        if len(pages) > 1:
            self.begin(Pager(self, pages))

    def hang_up(self) -> None:
        self._closing = self.paused = True
        self.queue = None
        self.outbox.send()

    # Input

    def ready(self, now: float) -> bool:
        """Whether a line may run now. If so, it is counted against the rate."""
        if self.paused or (self.actor is not None and self.actor.busy_until > now):
            return False
        limits = self.hub.limits
        allowance = self._allowance + (now - self._allowance_at) * limits.commands_per_second
        if allowance < 1 and now >= self._allowance_at:
            return False
        self._allowance = min(max(allowance, 1), limits.command_burst) - 1
        self._allowance_at = now
        return True

    def put_back(self, *lines: str) -> None:
        """Run these next."""
        self._pending().extendleft(reversed(lines))

    def _pending(self) -> deque[str]:
        # Made on demand: an empty deque is 600 bytes, for each of thousands of players.
        if self.queue is None:
            self.queue = deque()
            self.hub.enqueue(self)
        return self.queue

    def take_turn(self, line: str) -> None:
        ledger = self.hub.world.ledger
        self._answered = True
        self.outbox.send()
        ledger.may_refuse = True
        try:
            if self.dialogue is not None:
                self._converse(self.dialogue, line)
            elif self.player is not None and self.actor is not None:
                self._command(self.player, self.actor, line)
        finally:
            ledger.may_refuse = False

    def _converse(self, dialogue: Dialogue, line: str) -> None:
        following = dialogue.answer(line)
        if self.dialogue is dialogue:
            self.dialogue = following

    def _command(self, player: Player, actor: Character, line: str) -> None:
        if type(line) is not _Expanded:
            if line == "!":
                line = self._last_line
            self._last_line = line or self._last_line
            if expanded := aliases.expand(player, line):
                line, *rest = map(_Expanded, expanded)
                if rest:
                    self.put_back(*rest)
        self.hub.dispatcher.perform(actor, line)

    # Output

    def hold(self, batch: int) -> None:
        self.held.append((batch, self.outbox.messages))
        self.outbox.messages = []

    def flush(self) -> None:
        outbox = self.outbox
        messages, outbox.messages = outbox.messages, []
        if self.held:
            messages = self._release(messages)
            if self.held and not messages:
                return
        client = self.client
        if client is None:
            self._remember(messages)
            return
        if self.watchers:
            self._show_watchers(messages)
        wants_prompt = (self._answered or bool(messages)) and not self._closing
        self._answered = False
        if outbox.stale and self.player is not None and not self.held:
            self._add_state(self.player, client, messages)
        if wants_prompt:
            client.deliver(messages, self.dialogue.prompt() if self.dialogue else self._prompt)
        elif messages:
            client.deliver(messages, None)
        if self._closing and not self.held:
            client.close()

    def _release(self, newest: list[Message]) -> list[Message]:
        """What may go now. Later output waits its turn, unless saving has stopped altogether."""
        released: list[Message] = []
        while self.held and self.held[0][0] <= self.hub.committed:
            released += self.held.pop(0)[1]
        if self.held and self.hub.world.ledger.failure is None:
            self.outbox.messages = newest
            return released
        return released + newest

    def _add_state(self, player: Player, client: IClient, messages: list[Message]) -> None:
        world, stale = self.hub.world, self.outbox.stale
        self.outbox.stale = 0
        if stale & topics.STATUS:
            client.adopt(player.facet(Preferences))
        if stale & prompt.TOPICS:
            self._prompt = prompt.prompt_for(world, player)
        for view, last in self.watching.items():
            if view.topics & stale and (value := view.look(world, player)) != last:
                self.watching[view] = value
                messages.append(Data(value))

    def _remember(self, messages: list[Message]) -> None:
        if self.missed is None:
            self.missed = deque(maxlen=self.hub.limits.missed_messages)
        self.missed += unbundled(messages)

    def _show_watchers(self, messages: list[Message]) -> None:
        mark = markup.spans("<dim>% </>")
        lines = [line for line in unbundled(messages) if isinstance(line, Line)]
        for watcher in self.watchers:
            watcher.send(*[Line(mark + line.spans, line.layout) for line in lines])
        self.hub.flush_soon()
