"""A whole game with no sockets, in which time passes only when told to."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import count
from pathlib import Path
from random import Random

import msgspec
from twisted.internet.task import Clock

from mudserv.api import IMudPlugin
from mudserv.app.startup.game import assemble
from mudserv.app.startup.plugins import admit
from mudserv.app.startup.rules import RuleChoice, Rules
from mudserv.engine.content.terms import Slot
from mudserv.engine.content.vocabulary import Terms
from mudserv.engine.content.zone import Manifest, WorldSource, Zone
from mudserv.engine.world import Holder, Item, Mob, Role
from mudserv.engine.world.rulebook import Declaration
from mudserv.engine.world.tables import TableFile, files_in, term_table
from mudserv.engine.world.timers import PULSE
from mudserv.frontends.telnet.gmcp import GmcpOut
from mudserv.game.characters.creation import new_player
from mudserv.game.characters.questions import settled
from mudserv.game.display import views
from mudserv.game.display.browser import ServerOpcode
from mudserv.game.spawning import spawn_item, spawn_mob
from mudserv.importers import load_world
from mudserv.server.accounts.passwords import Hasher
from mudserv.server.limits import Limits
from mudserv.server.sessions.assembly import open_lobby
from mudserv.server.sessions.scheduler import SLICE
from mudserv.server.store import Database
from mudserv.testing.seat import Seat

NO_LIMITS = msgspec.structs.replace(Limits().lifted(), idle_seconds=10**9)
_READINGS_IN_A_SLICE = 20
_VIEWS = [found for found in vars(views).values() if isinstance(found, views.View)]


def _table_files(rules: Path | Mapping[str, str] | None) -> tuple[TableFile, ...]:
    if isinstance(rules, Path):
        return tuple(files_in(rules))
    return tuple(TableFile(name, f"{name}.toml", text) for name, text in (rules or {}).items())


@lru_cache(maxsize=16)
def _without_plugins(choice: RuleChoice) -> Rules:
    """Rules never change, so games share them. Checking them takes longer than most tests do."""
    return choice.load()


def _source(world: WorldSource | Path | str, terms: Terms) -> WorldSource:
    if isinstance(world, Path):
        return load_world(world, terms=terms)
    if isinstance(world, str):
        zone = msgspec.toml.decode(world, type=Zone)
        for _, problem in terms.problems(zone):
            raise ValueError(problem)
        return WorldSource(manifest=Manifest(), zones=(zone,))
    return world


class TestGame:
    """`world` is a `WorldSource`, a world's folder, or the TOML of one zone.

    A fault in any turn is raised, and so is any problem with one of `plugins`. Those that are
    merely installed play no part.
    `rules` is a folder like a home's `rules`, or the TOML of each such file by its table's name.
    Given an earlier game's `database`, it is that game after a crash.
    """

    __test__ = False

    def __init__(
        self,
        world: WorldSource | Path | str,
        *,
        seed: int = 1,
        plugins: Iterable[IMudPlugin] = (),
        extra: Iterable[Declaration] = (),
        rule_set: str = "standard",
        rules: Path | Mapping[str, str] | None = None,
        database: Database | None = None,
        limits: Limits = NO_LIMITS,
    ) -> None:
        if database is None:
            database = Database()
            database.upgrade()
        choice = RuleChoice(rule_set, _table_files(rules))
        self.database = database
        self.clock = Clock()
        self.faults: list[Exception] = []
        added = [*extra, *admit(plugins, self.faults.append, choice.files)]
        loaded = choice.load(added) if added else _without_plugins(choice)
        game = assemble(
            _source(world, loaded.tables[term_table]),
            database,
            self.clock,
            limits=limits,
            rng=Random(seed),
            on_fault=self.faults.append,
            rules=loaded,
        )
        self.world, self.store, self.scheduler = game.world, game.store, game.scheduler
        # Slices end at the same places on any machine, so a seed always gives the same game.
        readings = count()
        self.scheduler.stopwatch = lambda: next(readings) * SLICE / _READINGS_IN_A_SLICE
        self.lobby = open_lobby(self.scheduler, Hasher(cheap=True))
        rulebook = self.world.rulebook
        senders: list[ServerOpcode | GmcpOut] = [
            *rulebook.all(ServerOpcode),
            *rulebook.all(GmcpOut),
        ]
        self._views = _VIEWS + [each.view for each in senders if each.view]
        self.scheduler.start()
        self.settle()

    def connect(self, address: str = "127.0.0.1") -> Seat:
        """A new connection, at the first prompt."""
        seat = Seat(self.settle, address)
        self.lobby.connect(seat).watch(self._views)
        return seat

    def join(
        self,
        name: str,
        class_name: str = "",
        *,
        room: int | None = None,
        role: str = "player",
        **answers: str,
    ) -> Seat:
        """A new character, already in the game. Nobody has anything left to read.

        `answers` are to the questions of creation, as in `race="elf"`.
        """
        seat = self.connect()
        typed = {"class": class_name, **answers} if class_name else answers
        player = new_player(self.world, name, answers=settled(self.world, typed))
        player.role = Role(role)
        player.rights = player.role.rights
        if room is not None:
            player.room = self.world.rooms[room]
        self.turn(lambda: self.lobby.admit(seat.session, player, new=True))
        for session in self.lobby.sessions:
            if isinstance(session.client, Seat):
                session.client.messages.clear()
        return seat

    def mob(self, proto_id: int, room: int) -> Mob:
        self.turn(spawn_mob, self.world, self.world.catalog.mobs[proto_id], self.world.rooms[room])
        return next(reversed(self.world.mobs_of[proto_id]))

    def item(self, proto_id: int, to: Holder | int, slot: Slot | None = None) -> Item:
        holder = self.world.rooms[to] if isinstance(to, int) else to
        self.turn(spawn_item, self.world, self.world.catalog.items[proto_id], holder, slot)
        return next(reversed(self.world.items_of[proto_id]))

    def turn(self, action: Callable[..., object], *arguments: object) -> None:
        self.scheduler.run(action, *arguments)
        self.settle()

    def wait(self, seconds: float) -> None:
        """Let time pass, skipping the pulses in which nothing is due."""
        end = self.clock.seconds() + seconds
        while (left := end - self.clock.seconds()) > 1e-6:
            due = self.world.timers.next_due
            quiet = left if due is None else due - self.clock.seconds()
            if any(session.queue for session in self.lobby.sessions):
                quiet = 0
            self.clock.advance(min(left, max(quiet, PULSE)))
            self.scheduler.pulse()
            self.settle()

    def settle(self) -> None:
        """Finish what needs no time to pass. Bystanders are told without waiting for a pulse."""
        self.clock.advance(0)
        while self.scheduler.bystanders_wait:
            self.world.pending_output.hurry()
            self.scheduler.flush_soon()
            self.clock.advance(0)
        if self.faults:
            raise self.faults.pop(0)
