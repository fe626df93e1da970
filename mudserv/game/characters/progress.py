"""Experience, levels, and the figures that grow with them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from mudserv.engine.content.terms import Stat
from mudserv.engine.content.zone import Wording
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import Event, Player, World, act, topics
from mudserv.game.characters import vitals
from mudserv.game.characters.skills import Training, proficiency, tell_of_learning
from mudserv.game.characters.titles import confer_title
from mudserv.game.features import has
from mudserv.game.ruleset import formulas
from mudserv.game.tuning import tuning

_RISES: Final = Wording(
    actor="<good><bold>You have reached level {level}!</></>",
    others="<good>{actor} has reached level {level}!</>",
)


@dataclass(slots=True)
class LevelGained(Event):
    actor: Player
    level: int


def experience_to_go(world: World, player: Player) -> int:
    if player.level >= tuning(world).progress.top_level:
        return 0
    return max(0, formulas(world).experience_for(player, player.level + 1) - player.experience)


def percent_of_level(world: World, player: Player) -> int:
    """How much of the way to the next level they have come."""
    if not (to_go := experience_to_go(world, player)):
        return 100
    earned = max(0, player.experience - formulas(world).experience_for(player, player.level))
    return 100 * earned // (earned + to_go)


def gain_experience(world: World, player: Player, amount: int) -> int:
    """Add or take away, and return how much. A loss never costs a level."""
    if not has(world, "levels"):
        return 0
    rules, spare = formulas(world), player.experience
    if tuning(world).progress.losses_stop_at_level:
        spare -= rules.experience_for(player, player.level)
    amount = max(-max(0, spare), rules.limited_reward(player, amount))
    player.experience += amount
    world.changed(player, topics.STATUS)
    while player.level < tuning(world).progress.top_level and not experience_to_go(world, player):
        _level_up(world, player)
    return amount


def set_level(world: World, player: Player, level: int) -> None:
    """Go straight to a level, up or down, with the figures and sessions that belong to it."""
    rules = formulas(world)
    level = max(1, min(tuning(world).progress.top_level, level))
    rules.change_level(player, level)
    with growing(world, player):
        player.level = level
    confer_title(world, player)
    least = rules.experience_for(player, level)
    if not least <= player.experience < rules.experience_for(player, level + 1):
        player.experience = least
    if tuning(world).progress.level_restores:
        vitals.restore(world, player)


@contextmanager
def growing(world: World, player: Player) -> Iterator[None]:
    """Around a change of level or attribute. It keeps whatever was trained or set on top."""
    before = formulas(world).natural_stats(player)
    yield
    for stat, value in formulas(world).natural_stats(player).items():
        player.base[stat] = player.base.get(stat, 0) + value - before.get(stat, 0)
    world.refresh(player)
    vitals.adjust(world, player)


def _level_up(world: World, player: Player) -> None:
    before, earned = dict(player.base), player.experience
    set_level(world, player, player.level + 1)
    player.experience = earned
    act(_RISES, player, level=player.level)
    pools = [pool for pool in world.terms.pools if pool is not Stat.MOVES]
    gains = [f"{player.base.get(pool, 0) - before.get(pool, 0)} {pool}" for pool in pools]
    player.tell(
        "You gain {gains}, and have more to <command>practice</>"
        + (" and <command>train</>." if player.facet(Training).trains else "."),
        gains=" and ".join(gains),
    )
    for name, level in formulas(world).learns(player).items():
        if level == player.level and proficiency(world, player, name):
            tell_of_learning(player, name)
        elif level == player.level and formulas(world).practiced(player, name):
            player.tell("You can now <command>practice {name}</>.", name=name)
    world.emit(LevelGained(player, player.level))
