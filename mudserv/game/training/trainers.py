"""Spending the sessions that each level brings."""

from typing import Final

from mudserv.engine.content.terms import Stat
from mudserv.engine.content.zone import Wording
from mudserv.engine.world import Mob, Player, Refused, World, act, veto
from mudserv.game.behavior import Behavior, first_with, uses
from mudserv.game.characters.progress import growing
from mudserv.game.characters.skills import (
    Training,
    proficiency,
    require,
    set_proficiency,
    within_reach,
)
from mudserv.game.fights.events import Attacked
from mudserv.game.ruleset import formulas

TRAINER: Final = Behavior("trainer", "Lets players practice and train. It cannot be attacked.")

_PRACTICES: Final = Wording(
    actor="{target} drills you in {name}. You now know it at {percent}%.",
    others="{target} drills {actor} in {name}.",
)
_TRAINS: Final = Wording(
    actor="{target} puts you through your paces. <good>Your {stat} rises to {value}.</>",
    others="{target} puts {actor} through {actor:his} paces.",
)


def trainer_for(player: Player) -> Mob:
    trainer = first_with(TRAINER, player.room.mobs)
    if trainer is None:
        raise Refused("There is no trainer here.")
    return trainer


def practice(world: World, player: Player, name: str) -> None:
    if not within_reach(world, player, name):
        require(world, player, name)
    trainer, training = trainer_for(player), player.facet(Training)
    percent = formulas(world).practiced(player, name)
    if percent <= proficiency(world, player, name):
        raise Refused("Practice can take you no further in {name}.", name=name)
    if not training.practices:
        raise Refused("You have no practice sessions left. Each level brings more.")
    training.practices -= 1
    set_proficiency(world, player, name, percent)
    act(_PRACTICES, player, trainer, name=name, percent=percent)


def train(world: World, player: Player, stat: Stat) -> None:
    trainer, training = trainer_for(player), player.facet(Training)
    gain = formulas(world).trained(player, stat)
    if not gain:
        raise Refused("Your {stat} is as high as training can make it.", stat=stat)
    if not training.trains:
        raise Refused("You have no training sessions left. Each level brings more.")
    training.trains -= 1
    with growing(world, player):
        player.base[stat] = player.base.get(stat, 0) + gain
    act(_TRAINS, player, trainer, stat=stat, value=player.base[stat])


@veto(Attacked)
def spare_the_trainers(world: World, attacked: Attacked) -> None:
    victim = attacked.target
    if isinstance(victim, Mob) and uses(victim.proto, TRAINER):
        raise Refused("{victim} is here to teach you, not to fight you.", victim=victim)
