"""Pools, such as health, mana and moves: spending them, and getting them back.

A character has a recovery timer only while something is short. A mob's stops when its zone
sleeps, and the time is made up when the zone wakes.
"""

from collections.abc import Callable
from math import ceil
from typing import ClassVar, Final

from msgspec import Struct

from mudserv.engine.content.prototypes import Furniture, RoomProto
from mudserv.engine.content.terms import Position, Stat
from mudserv.engine.content.zone import Wording
from mudserv.engine.world import Character, Facet, Refused, World, act, reaction, timer, topics
from mudserv.engine.world.rulebook import Declaration
from mudserv.engine.world.tables import term_table
from mudserv.game.characters.attackers import Attackers
from mudserv.game.characters.positions import furniture_under, set_position
from mudserv.game.ruleset import formulas
from mudserv.game.scales import reading
from mudserv.game.tuning import tuning
from mudserv.game.waking import MobsWoke

# Every step and blow reads these, and a global is found faster than an enum's member.
_HEALTH, _MANA, _MOVES = Stat.HEALTH, Stat.MANA, Stat.MOVES

DEAD: Final = -11
"""The health at which those who linger below 1 die: see `combat.wounds`."""

_COMES_ROUND: Final = Wording(actor="You come round.", others="{actor} comes round and gets up.")
# By percent of full health.
_CONDITIONS: Final = (
    (100, "is unhurt"),
    (75, "has a few scratches"),
    (50, "is hurt"),
    (25, "is badly hurt"),
    (0, "is close to death"),
)


class RecoveryFactor(Declaration, Struct, frozen=True):
    factor: Callable[[World, Character], float]


def recovery_factor(factor: Callable[[World, Character], float]) -> RecoveryFactor:
    """Declare something that multiplies the rate of recovery, as hunger does."""
    return RecoveryFactor(factor)


def _factors(world: World) -> list[RecoveryFactor]:
    return world.rulebook.all(RecoveryFactor)


class Dormant(Facet):
    """On a mob whose zone fell asleep before it had recovered."""

    key: ClassVar[str] = "dormant"

    since: float = 0


class Spent(Facet):
    """How far short of full each pool is, but for the three that are fields of `Character`."""

    key: ClassVar[str] = "spent"

    amounts: dict[Stat, int] = {}


def level_of(character: Character, pool: Stat) -> int:
    """Returns what is left in a pool. The most that it holds is `character.stat(pool)`."""
    if pool in (_HEALTH, _MANA, _MOVES):
        return int(getattr(character, pool))
    spent = character.facet(Spent).amounts.get(pool, 0) if character.has(Spent) else 0
    return max(0, character.stat(pool) - spent)


def percent_health(character: Character) -> int:
    return 100 * max(0, character.health) // max(1, character.stats.get(_HEALTH, 1))


def condition_of(character: Character) -> str:
    """How they look, to follow their name."""
    return reading(_CONDITIONS, percent_health(character))


def adjust(
    world: World,
    character: Character,
    /,
    *,
    health: int = 0,
    mana: int = 0,
    moves: int = 0,
    **others: int,
) -> None:
    """Add or take away, within bounds. It never kills: for that, see `combat.damage`.

    With no amounts, it brings the pools into line with maximums that have changed.
    """
    most, before = character.stats, character.health
    least = 1 if before > 0 or character.position != Position.STUNNED else DEAD + 1
    character.health, health_short = _gauged(before + health, least, most.get(_HEALTH, 1))
    character.mana, mana_short = _gauged(character.mana + mana, 0, most.get(_MANA, 0))
    character.moves, moves_short = _gauged(character.moves + moves, 0, most.get(_MOVES, 0))
    world.changed(character, topics.VITALS)
    show_to_group(character)
    short = health_short or mana_short or moves_short
    if others or (character.facets and Spent.key in character.facets):
        short |= _adjust_others(world, character, others)
    if short and world.timers.remaining(recover, character) is None:
        world.timers.start(recover, character, tuning(world).recovery.seconds)
    if character.health != before:
        _show_to_attackers(world, character, before)
        if least < 1 <= character.health:
            set_position(world, character, Position.STANDING)
            act(_COMES_ROUND, character)


def _adjust_others(world: World, character: Character, changes: dict[str, int]) -> bool:
    """Returns whether any of those pools is short, and comes back by itself."""
    spent = character.facet(Spent).amounts
    for name, change in changes.items():
        if (pool := Stat(name)) not in world.terms.pools:
            if name in world.tables.removed(term_table, "stats"):
                continue
            raise ValueError(f"the rules have no pool {name!r}")
        most = character.stat(pool)
        spent[pool] = most - max(0, min(most, level_of(character, pool) + change))
    return any(spent.get(pool) and world.terms.stats[pool].recovery for pool in world.terms.pools)


def _gauged(amount: int, least: int, most: int) -> tuple[int, bool]:
    """The amount within its bounds, and whether it is short of the most."""
    if amount >= most:
        return (most if most > least else least), False
    return (amount if amount > least else least), most > least


def _show_to_attackers(world: World, victim: Character, former_health: int) -> None:
    """They see only the percentage, so a crowd around a giant is not told of every blow."""
    if percent_health(victim) != 100 * former_health // max(1, victim.stat(_HEALTH)):
        for attacker in world.part(Attackers).of(victim):
            if attacker.outbox is not None:
                attacker.outbox.mark_stale(topics.VITALS)


def restore(world: World, character: Character) -> None:
    adjust(world, character, **{pool: character.stat(pool) - DEAD for pool in world.terms.pools})


def spend(
    world: World, character: Character, /, *, mana: int = 0, moves: int = 0, **others: int
) -> None:
    """Refuses, and takes nothing, if they have too little."""
    check_reserves(character, mana=mana, moves=moves, **others)
    adjust(world, character, mana=-mana, moves=-moves)
    if others:
        adjust(world, character, **{pool: -amount for pool, amount in others.items()})


def check_reserves(
    character: Character, /, *, mana: int = 0, moves: int = 0, **others: int
) -> None:
    if character.mana < mana:
        raise Refused("That takes {mana} mana, and you have {has}.", mana=mana, has=character.mana)
    if character.moves < moves:
        raise Refused("You are too tired. <command>rest</> for a while.")
    for pool, cost in others.items():
        if (has := level_of(character, Stat(pool))) < cost:
            words = "That takes {cost} {pool}, and you have {has}."
            raise Refused(words, cost=cost, pool=pool, has=has)


def lag(world: World, character: Character, rounds: float) -> None:
    """Make their next command wait."""
    until = world.clock() + rounds * tuning(world).fighting.round_seconds
    character.busy_until = max(character.busy_until, until)


def show_to_group(character: Character) -> None:
    if character.group is not None:
        for member in character.group.members:
            if member.outbox is not None:
                member.outbox.mark_stale(topics.GROUP)


@timer("recovery")
def recover(world: World, character: Character, tag: str) -> None:
    if character.room.zone.players:
        _regain(world, character, 1)
    else:
        character.facet(Dormant).since = world.clock()


@reaction(MobsWoke)
def make_up_for_sleep(world: World, woke: MobsWoke) -> None:
    for mob in woke.mobs:
        if mob.present and mob.facets and Dormant.key in mob.facets:
            slept = world.clock() - mob.facet(Dormant).since
            del mob.facets[Dormant.key]
            _regain(world, mob, 1 + slept / tuning(world).recovery.seconds)


def _regain(world: World, character: Character, times: float) -> None:
    rate = times
    for each in world.part(_factors):
        rate *= each.factor(world, character)
    rates = dict.fromkeys(gains := formulas(world).recovery(character), rate)
    under = furniture_under(character)
    comforts: list[RoomProto | Furniture] = [character.room.proto]
    if under and under.proto.furniture:
        comforts.append(under.proto.furniture)
    for comfort in comforts:
        for pool in rates:
            own = comfort.mana_healing if pool is _MANA else None
            rates[pool] *= (comfort.healing if own is None else own) / 100
    adjust(world, character, **{pool: ceil(gain * rates[pool]) for pool, gain in gains.items()})
