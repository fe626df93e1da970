"""What a character has chosen to learn, and so what each level costs them."""

from collections.abc import Iterable
from typing import ClassVar, Final

from mudserv.engine.world import Facet, Player, Started, World, reaction
from mudserv.game.characters.classes import class_named
from mudserv.game.characters.presence import Entered, Quit
from mudserv.game.characters.skills import Training
from mudserv.rules.rom.figures import class_figures, figures, race_figures

USUAL_POINTS: Final = 40
"""Creation points up to here cost no experience."""

_USUAL_EXPERIENCE: Final = 1000


class Career(Facet):
    """The rest is in `Training`, where a skill that is not `learned` at 1% or more is not known."""

    key: ClassVar[str] = "rom"

    points: int = USUAL_POINTS
    groups: list[str] = []
    """Every group that they know, with those inside others."""
    chosen: list[str] = []
    """The groups and skills that they paid creation points for."""
    settled: bool = False
    """They chose in another game, which did not save what they paid for."""
    played: float = 0
    """Seconds in the game. Kills are worth less to one who has levelled quickly."""


def members(world: World, names: Iterable[str]) -> list[str]:
    """The names, and all that is in the groups among them, at any depth."""
    found, groups = list(dict.fromkeys(names)), figures(world).groups
    for name in found:
        found += [each for each in groups.get(name, ()) if each not in found]
    return found


def learn(world: World, player: Player, names: Iterable[str]) -> None:
    career, learned = player.facet(Career), player.facet(Training).learned
    for name in members(world, names):
        if name not in figures(world).groups:
            learned[name] = learned.get(name) or 1
        elif name not in career.groups:
            career.groups.append(name)


def default_choices(world: World, class_name: str) -> tuple[str, ...]:
    return class_figures(world, class_name).default or (*class_named(world, class_name).learns,)


def enrol(world: World, player: Player) -> None:
    """Give them their class's free and default groups."""
    career = player.facet(Career)
    career.chosen = list(default_choices(world, player.class_name))
    learn(world, player, (*class_figures(world, player.class_name).basics, *career.chosen))
    career.points = points_for(world, player, career.chosen)


def points_for(world: World, player: Player, chosen: Iterable[str]) -> int:
    ratings = class_figures(world, player.class_name).ratings
    spent = sum(ratings.get(name, 0) for name in chosen)
    return race_figures(world, player).points + max(USUAL_POINTS, spent)


def experience_per_level(world: World, player: Player) -> int:
    """Each point above 40 adds 50, and every twenty more double that."""
    extra = player.facet(Career).points - USUAL_POINTS
    percent = race_figures(world, player).experience.get(player.class_name, 100)
    if extra < 0:
        return _USUAL_EXPERIENCE * max(1, percent // 100)
    doublings, rest = divmod(extra, 20)
    return (_USUAL_EXPERIENCE + 50 * rest) * (1 << doublings) * percent // 100


def _last_counted(world: World) -> dict[int, float]:
    """When the time of each player who is in the game was last added to their career."""
    return {}


def seconds_played(world: World, player: Player) -> float:
    career, now, counted = player.facet(Career), world.clock(), world.part(_last_counted)
    career.played += now - counted.get(player.id, now)
    counted[player.id] = now
    return career.played


@reaction(Entered)
def start_counting(world: World, entered: Entered) -> None:
    world.part(_last_counted)[entered.actor.id] = world.clock()


@reaction(Started)
def count_on_after_a_restart(world: World, started: Started) -> None:
    for player in world.players.values():
        seconds_played(world, player)


@reaction(Quit)
def stop_counting(world: World, quitting: Quit) -> None:
    seconds_played(world, quitting.actor)
    del world.part(_last_counted)[quitting.actor.id]
    world.save(quitting.actor)
