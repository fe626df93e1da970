"""Sets one character against copies of one mob, in a room of their own, and counts the blows."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from random import Random
from statistics import fmean
from typing import Final

from msgspec.structs import replace
from twisted.internet.task import Clock

from mudserv.app.startup.game import assemble
from mudserv.app.startup.rules import RuleChoice
from mudserv.engine.content.prototypes import MobProto, RoomProto
from mudserv.engine.content.resets import Give, LoadMob
from mudserv.engine.content.terms import MobFlag, Position, RoomFlag, Stat
from mudserv.engine.content.zone import WorldSource, Zone
from mudserv.engine.dispatch import Dispatcher
from mudserv.engine.world import Character, Mob, Player, World, veto
from mudserv.engine.world.rulebook import Declaration
from mudserv.game.arrival import enter_game
from mudserv.game.characters import vitals
from mudserv.game.characters.affects import apply_affect, remove_affect
from mudserv.game.characters.positions import set_position
from mudserv.game.combat.melee import volley
from mudserv.game.fights.engagement import join_battle, withdraw
from mudserv.game.fights.events import Damaged
from mudserv.game.followers.pets import pets_of, purge
from mudserv.game.ruleset import formula, formulas
from mudserv.game.spawning import spawn_item, spawn_mob
from mudserv.game.tuning import tuning
from mudserv.server.limits import Limits
from mudserv.server.store import Database

MAX_FIGHT_ROUNDS: Final = 500
"""A longer fight counts as lost."""

_BOTTOMLESS: Final = 10**8
_PLAIN_ROUNDS_A_MOB: Final = 100
"""A rule set may throw dice for a new mob's figures, so many mobs take part."""
_KILLS: Final = 1000
_STEPS_A_ROUND: Final = 4
_EVASIONS: Final = frozenset({MobFlag.NO_KILL, MobFlag.WIMPY})


@dataclass(slots=True)
class Swings:
    """One side's. A hit is a swing that took health."""

    count: int = 0
    hits: int = 0
    damage: int = 0


@dataclass(slots=True)
class FightResult:
    won: bool
    rounds: float
    health_lost: float
    """As a part of the character's full health."""
    threat: float
    """What `consider` goes by."""


@dataclass(slots=True)
class _Tally:
    player: Swings = field(default_factory=Swings)
    mob: Swings = field(default_factory=Swings)
    beaten: bool = False


class Arena:
    """A game of its own over `database`, which it writes to: give it a copy.

    No script runs there, and the character never dies or gains experience. With `plain`, they gain
    no skill either.
    """

    def __init__(
        self,
        source: WorldSource,
        database: Database,
        choice: RuleChoice,
        plugins: list[Declaration],
        *,
        plain: bool,
    ) -> None:
        self.tally, self._clock, self._plain = _Tally(), Clock(), plain
        self._faults: list[Exception] = []
        self._rewarding = False
        pit = _pit(source)
        self.game = assemble(
            replace(source, zones=(*source.zones, pit)),
            database,
            self._clock,
            limits=Limits().lifted(),
            rng=Random(1),
            on_fault=self._faults.append,
            rules=choice.load([*plugins, *self._hooks()]),
            floors=False,
        )
        self.world = self.game.world
        self._room = self.world.rooms[pit.rooms[0].id]
        self.game.scheduler.start()

    def _hooks(self) -> Iterator[Declaration]:
        def count(
            world: World, original: Callable[..., None], one: Character, other: Character, harm: int
        ) -> None:
            before = other.health
            original(one, other, harm)
            harm += max(0, before - other.health) if other.present else 0
            swings = self.tally.player if one is self.player else self.tally.mob
            swings.count += 1
            swings.hits += harm > 0
            swings.damage += harm

        def spare(world: World, harm: Damaged) -> None:
            if harm.target is self.player and harm.amount >= self.player.health:
                self.tally.beaten = True
                vitals.restore(world, self.player)

        def withhold(world: World, original: Callable[..., int], *arguments: object) -> int:
            return original(*arguments) if self._rewarding else 0

        yield from (formula("after_blow")(count), formula("limited_reward")(withhold))
        yield veto(Damaged)(spare)
        if self._plain:
            yield formula("improvement")(withhold)

    def turn(self, action: Callable[..., object], *arguments: object) -> None:
        self.game.scheduler.run(action, *arguments)
        self._wait(0)

    def _wait(self, seconds: float) -> None:
        self._clock.advance(seconds)
        if self._faults:
            raise self._faults.pop()

    def admit(self, player: Player) -> None:
        """They fight each bout in the gear, and under the spells, that they have now."""
        self.player, player.room, player.staff_invisible = player, self._room, False
        self.turn(lambda: enter_game(self.world, player, new=False))
        for pet in pets_of(player):
            self.turn(purge, self.world, pet)
        self.remember()

    def remember(self) -> None:
        player = self.player
        self._gear = {item: item.slot for item in (*player.worn, *player.items)}
        self._spells, self._alignment = dict(player.affects), player.alignment

    def _refresh(self) -> None:
        world, player = self.world, self.player
        for mob in list(self._room.mobs):
            purge(world, mob)
        withdraw(world, player)
        for item, slot in self._gear.items():
            if item.present and (item.holder is not player or item.slot != slot):
                world.move(item, player, slot)
        for item in (*self._room.items, *player.items):
            if item not in self._gear:
                world.destroy(item)
        for name in player.affects.keys() - self._spells.keys():
            remove_affect(world, player, name)
        for affect in self._spells.values():
            apply_affect(world, player, affect, None)
        player.alignment, player.busy_until, self.tally.beaten = self._alignment, 0, False
        set_position(world, player, Position.STANDING)
        vitals.restore(world, player)

    def bring_on(self, proto: MobProto) -> Mob:
        self.turn(self._refresh)
        flags = proto.flags - _EVASIONS
        proto = replace(proto, triggers=(), flags=flags, position=Position.STANDING)
        self.turn(spawn_mob, self.world, proto, self._room)
        (mob,) = self._room.mobs
        for step in () if self._plain else _outfit(self.world, proto.id):
            if item := self.world.catalog.items.get(step.item):
                self.turn(spawn_item, self.world, replace(item, triggers=()), mob, step.slot)
        return mob

    def experience_for(self, proto: MobProto) -> float:
        """The mean reward for the death of a fresh one."""
        rules, rewards = formulas(self.world), []
        for _ in range(_KILLS // 100):
            mob = self.bring_on(proto)
            self._rewarding = True
            for _ in range(100):
                (reward,) = rules.kill_rewards(mob, [self.player])
                rewards.append(rules.limited_reward(self.player, reward))
            self._rewarding = False
        return fmean(rewards)

    def trade_blows(self, proto: MobProto, rounds: int) -> None:
        """Nothing but weapons, with both sides as good as new in each round."""
        usual = self.player.base
        self.player.base = usual | {Stat.HEALTH: _BOTTOMLESS}
        self.world.refresh(self.player)
        for done in range(0, rounds, _PLAIN_ROUNDS_A_MOB):
            mob = self.bring_on(proto)
            mob.base[Stat.HEALTH] = _BOTTOMLESS
            self.world.refresh(mob)
            self.turn(self._exchange, mob, min(_PLAIN_ROUNDS_A_MOB, rounds - done))
        self.player.base = usual
        self.world.refresh(self.player)

    def _exchange(self, mob: Mob, rounds: int) -> None:
        world, player = self.world, self.player
        sides = {player: self._spells, mob: dict(mob.affects)}
        join_battle(world, player, mob)
        for _ in range(rounds):
            for side, spells in sides.items():
                side.health = side.stat(Stat.HEALTH)
                for name in side.affects.keys() - spells.keys():
                    remove_affect(world, side, name)
            volley(world, player, mob)
            volley(world, mob, player)

    def fight(self, proto: MobProto, typing: Callable[[], str]) -> FightResult:
        """One fight to the end. The character types what `typing` gives, whenever they can."""
        world, player, mob = self.world, self.player, self.bring_on(proto)
        threat, began = formulas(world).threat(mob, player.level), world.clock()
        length = tuning(world).fighting.round_seconds
        for _ in range(MAX_FIGHT_ROUNDS * _STEPS_A_ROUND):
            if mob.room is not player.room or not mob.present or self.tally.beaten:
                break
            self.turn(self._act, mob, typing)
            self._wait(length / _STEPS_A_ROUND)
        won = not (mob.present or self.tally.beaten)
        lost = 1 - vitals.percent_health(player) / 100 if won else 1
        return FightResult(won, (world.clock() - began) / length, lost, threat)

    def _act(self, mob: Mob, typing: Callable[[], str]) -> None:
        world, player = self.world, self.player
        if player.busy_until <= world.clock() and (line := typing()):
            world.part(Dispatcher).force(player, line)
        if mob.present and player.opponent is None:
            join_battle(world, player, mob)


def _pit(source: WorldSource) -> Zone:
    zones = source.zones
    number = 1 + max((room.id for zone in zones for room in zone.rooms), default=0)
    room = RoomProto(id=number, name="The arena", flags=frozenset({RoomFlag.LIT}))
    return Zone(id=1 + max((zone.id for zone in zones), default=0), name="Arena", rooms=(room,))


def _outfit(world: World, mob_id: int) -> Iterator[Give]:
    """What the first reset that loads the mob has it wear."""
    loaded = False
    for step in (step for zone in world.catalog.zones.values() for step in zone.resets):
        if isinstance(step, LoadMob):
            if loaded:
                return
            loaded = step.mob == mob_id
        elif loaded and isinstance(step, Give) and step.slot is not None:
            yield step
