"""Skill groups: choosing them at the start, and gaining more later."""

from collections.abc import Iterable
from typing import Final

from mudserv.engine.content.terms import Position
from mudserv.engine.dispatch import Turn, commands_under
from mudserv.engine.text import Line, sentence
from mudserv.engine.world import Player, Refused, Rights, World, topics
from mudserv.game.characters.origins import origins_of
from mudserv.game.characters.skills import Training
from mudserv.game.clients.listing import counted, run_on, tap
from mudserv.game.magic.book import Book
from mudserv.game.ruleset import formulas
from mudserv.game.training.trainers import trainer_for
from mudserv.rules.rom import career
from mudserv.rules.rom.career import USUAL_POINTS, Career
from mudserv.rules.rom.figures import class_figures, figures

command = commands_under("skills")

_MAX_POINTS: Final = 300
_PRACTICES_A_TRAIN: Final = 10
_TRAINS_A_POINT: Final = 2


def _on_offer(world: World, player: Player) -> dict[str, int]:
    """The groups and then the skills that they lack, with their costs. Spells come in groups."""
    ratings, book = class_figures(world, player.class_name).ratings, world.part(Book).all
    learned, known = player.facet(Training).learned, player.facet(Career).groups
    groups = [name for name in figures(world).groups if name not in known]
    skills = [name for name, each in book.items() if each.is_skill and not learned.get(name)]
    return {name: ratings[name] for name in (*groups, *skills) if name in ratings}


def _meant(typed: str, names: Iterable[str]) -> str | None:
    wanted, names = " ".join(typed.lower().strip("'\"").split()), list(names)
    begun = (name for name in names if wanted and name.startswith(wanted))
    return wanted if wanted in names else next(begun, None)


def _priced(label: str, verb: str, costs: dict[str, int]) -> Line:
    entries = [tap(f"{name} ({cost})", f"{verb} {name}") for name, cost in costs.items()]
    return run_on(entries or [tap("nothing")], sentence("{label}: ", label=label).spans)


def _set_points(world: World, player: Player, points: int) -> None:
    """They begin their level afresh."""
    player.facet(Career).points = points
    player.experience = formulas(world).experience_for(player, player.level)
    world.changed(player, topics.STATUS)


def _tell_points(turn: Turn) -> None:
    turn.reply(
        "You have {points} creation points, so each level takes {experience:,} experience.",
        points=turn.player.facet(Career).points,
        experience=career.experience_per_level(turn.world, turn.player),
    )


@command("gain [<what:text>]", users=Rights.PLAYER, position=Position.STANDING, in_fight=False)
def gain(turn: Turn, what: str = "list") -> None:
    """Spend training sessions with a trainer on a new skill, or on a group of skills or spells.

    <command>gain list</> shows each with its cost. <command>gain convert</> turns ten practice
    sessions into one for training. <command>gain points</> spends two to take away one creation
    point above 40, and also your progress toward the next level.
    """
    world, player = turn.world, turn.player
    trainer_for(player)
    training, offered = player.facet(Training), _on_offer(world, player)
    match _meant(what, ("list", "convert", "points", *offered)):
        case None:
            raise Refused("You cannot gain '{what}'. See <command>gain list</>.", what=what)
        case "list":
            player.send(_priced("For training sessions", "gain", offered))
        case "convert":
            if training.practices < _PRACTICES_A_TRAIN:
                raise Refused("That takes {count} practice sessions.", count=_PRACTICES_A_TRAIN)
            training.practices -= _PRACTICES_A_TRAIN
            training.trains += 1
        case "points":
            if (points := player.facet(Career).points) <= USUAL_POINTS:
                raise Refused("Your levels are as cheap as they can be.")
            _spend_trains(training, _TRAINS_A_POINT)
            _set_points(world, player, points - 1)
            _tell_points(turn)
        case name:
            _spend_trains(training, offered[name])
            career.learn(world, player, [name])
            turn.reply("<good>You have gained {name}.</>", name=name)
    world.save(player)
    turn.reply("You have {left}.", left=counted(training.trains, "training session"))


def _spend_trains(training: Training, cost: int) -> None:
    if training.trains < cost:
        raise Refused("That takes {cost}.", cost=counted(cost, "training session"))
    training.trains -= cost


@command("groups [<name:text>]", users=Rights.PLAYER)
def groups(turn: Turn, name: str = "") -> None:
    """List the skill groups that you know, or <command>all</> of them, or what is in one."""
    table = figures(turn.world).groups
    if name and name.lower() != "all":
        if (group := _meant(name, table)) is None:
            raise Refused("No group is called '{name}'. See <command>groups all</>.", name=name)
        label, names = group, table[group]
    else:
        label, names = "Groups", (*(table if name else turn.player.facet(Career).groups),)
    taps = [tap(each, f"{'groups' if each in table else 'help'} {each}") for each in names]
    turn.actor.send(run_on(taps, sentence("{label}: ", label=label).spans))
    if not name:
        _tell_points(turn)


@command("customize [<change:text>]", aliases=("customise",), users=Rights.PLAYER, in_fight=False)
def customize(turn: Turn, change: str = "") -> None:
    """Choose your skills and groups of spells, while you are level 1.

    <command>customize drop NAME</> gives up one that you chose, and <command>customize add NAME</>
    takes another. Each costs creation points, and points above 40 make every level take more
    experience. What you have practiced in a skill is lost with it.
    """
    world, player = turn.world, turn.player
    if player.level > 1 or player.facet(Career).settled:
        raise Refused(
            "That is settled after level 1, or by a move from another game. "
            "A trainer can help you <command>gain</> more."
        )
    chosen = player.facet(Career).chosen
    verb, _, typed = change.lower().partition(" ")
    if verb == "add" and (name := _meant(typed, _on_offer(world, player))):
        _choose(world, player, [*chosen, name])
    elif verb == "drop" and (name := _meant(typed, chosen)):
        _choose(world, player, [each for each in chosen if each != name])
    elif change:
        raise Refused("Give <command>add</> or <command>drop</>, and a name that is listed for it.")
    ratings = class_figures(world, player.class_name).ratings
    costs = {each: ratings.get(each, 0) for each in player.facet(Career).chosen}
    player.send(_priced("To drop", "customize drop", costs))
    player.send(_priced("To add", "customize add", _on_offer(world, player)))
    _tell_points(turn)


def _choose(world: World, player: Player, chosen: list[str]) -> None:
    if (points := career.points_for(world, player, chosen)) > _MAX_POINTS:
        raise Refused("Nobody can have more than {most} creation points.", most=_MAX_POINTS)
    own, learned = player.facet(Career), player.facet(Training).learned
    inborn = [skill for origin in origins_of(world, player) for skill in origin.skills]
    kept = career.members(
        world, (*class_figures(world, player.class_name).basics, *inborn, *chosen)
    )
    for name in set(career.members(world, own.chosen)).difference(kept):
        learned.pop(name, None)
        own.groups = [each for each in own.groups if each != name]
    own.chosen = chosen
    career.learn(world, player, kept)
    _set_points(world, player, points)
