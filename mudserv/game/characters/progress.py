"""Experience, levels, and the figures that grow with them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Final

from mudserv.engine.content.terms import Stat
from mudserv.engine.content.zone import Wording
from mudserv.engine.world import Event, Player, World, act, topics
from mudserv.game.characters import vitals
from mudserv.game.characters.attributes import AVERAGE
from mudserv.game.characters.skills import Training, tell_of_learning
from mudserv.game.tuning import class_named, tuning

# The attribute that adds to each figure: 3% for every point above average.
_BACKED_BY: Final = {Stat.HEALTH: Stat.CONSTITUTION, Stat.MANA: Stat.INTELLIGENCE}
_RISES: Final = Wording(
    actor="<good><bold>You have reached level {level}!</></>",
    others="<good>{actor} has reached level {level}!</>",
)


@dataclass(slots=True)
class LevelGained(Event):
    actor: Player
    level: int


def level_cost(level: int) -> int:
    """The experience between this level and the next."""
    rules = tuning()
    kills = rules.progress.kills_per_level.at(level)
    return int(round(kills * rules.mobs.experience.at(level), -1))


@cache
def experience_for(level: int) -> int:
    return sum(map(level_cost, range(1, level)))


def experience_to_go(player: Player) -> int:
    if player.level >= tuning().progress.top_level:
        return 0
    return max(0, experience_for(player.level + 1) - player.experience)


def reward_for(player: Player, amount: int) -> int:
    """No one gain is worth more than a level, however generous a quest or a script is."""
    return min(amount, level_cost(player.level))


def gain_experience(world: World, player: Player, amount: int) -> int:
    """Add or take away, and return how much. A loss never costs a level."""
    spare = max(0, player.experience - experience_for(player.level))
    amount = max(-spare, reward_for(player, amount))
    player.experience += amount
    world.changed(player, topics.STATUS)
    while player.level < tuning().progress.top_level and not experience_to_go(player):
        _level_up(world, player)
    return amount


def set_level(world: World, player: Player, level: int) -> None:
    """Go straight to a level, up or down, with the figures and sessions that belong to it."""
    rules = tuning().progress
    level = max(1, min(rules.top_level, level))
    gained = level - player.level
    training = player.facet(Training)
    insight = max(0, player.base.get(Stat.WISDOM, AVERAGE) - AVERAGE) // 4
    training.practices = max(0, training.practices + gained * (rules.practices_per_level + insight))
    training.trains = max(0, training.trains + gained * rules.trains_per_level)
    with growing(world, player):
        player.level = level
    if not experience_for(level) <= player.experience < experience_for(level + 1):
        player.experience = experience_for(level)
    vitals.restore(world, player)


def figures(player: Player) -> dict[Stat, int]:
    """What their class, level and natural attributes give them."""
    found = {}
    for stat, curve in class_named(player.class_name).figures.items():
        backing = player.base.get(_BACKED_BY[stat], AVERAGE) if stat in _BACKED_BY else AVERAGE
        found[stat] = round(curve.at(player.level) * (1 + 0.03 * (backing - AVERAGE)))
    return found


@contextmanager
def growing(world: World, player: Player) -> Iterator[None]:
    """Around a change of level or attribute. It keeps whatever was trained or set on top."""
    before = figures(player)
    yield
    for stat, value in figures(player).items():
        player.base[stat] = player.base.get(stat, 0) + value - before.get(stat, 0)
    world.refresh(player)
    vitals.adjust(world, player)


def _level_up(world: World, player: Player) -> None:
    before = dict(player.base)
    set_level(world, player, player.level + 1)
    act(_RISES, player, level=player.level)
    player.tell(
        "You gain {health} health and {mana} mana, and have more to <command>practice</> and "
        "<command>train</>.",
        health=player.base[Stat.HEALTH] - before[Stat.HEALTH],
        mana=player.base[Stat.MANA] - before[Stat.MANA],
    )
    for name, level in class_named(player.class_name).learns.items():
        if level == player.level:
            tell_of_learning(player, name)
    world.emit(LevelGained(player, player.level))
