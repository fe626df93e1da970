"""Lying between life and death, under rules where it takes more than the last health to die."""

from typing import Final

from mudserv.engine.content.terms import Position
from mudserv.engine.content.zone import Wording
from mudserv.engine.world import Character, Player, World, act, timer
from mudserv.game.characters import vitals
from mudserv.game.characters.positions import set_position
from mudserv.game.combat.death import kill
from mudserv.game.fights.engagement import face
from mudserv.game.fights.messages import tell_in_worlds_words
from mudserv.game.odds import chance
from mudserv.game.sky.calendar import hour_seconds
from mudserv.game.tuning import tuning

MORTAL: Final = -6
INCAPACITATED: Final = -3

_STUNNED: Final = Wording(
    actor="<harm>You fall senseless, but you may yet come round.</>",
    others="{actor} lies stunned, but may yet come round.",
)
_HELPLESS: Final = Wording(
    actor="<harm>You cannot move, and your life is slowly draining away.</>",
    others="{actor} lies helpless, and is slowly bleeding to death.",
)
_DYING: Final = Wording(
    actor="<harm>Your wounds are mortal. Without help you will soon be dead.</>",
    others="{actor} lies dying, and will not last without help.",
)


def fatal_health(world: World, victim: Character) -> int:
    """The health at which they die."""
    kind = "player" if isinstance(victim, Player) else "mob"
    return vitals.DEAD if kind in tuning(world).death.lingering else 0


def wound(world: World, victim: Character, amount: int, attacker: Character | None = None) -> None:
    """Take away health, which may lay them low or kill them."""
    left = victim.health - amount
    if left <= fatal_health(world, victim):
        kill(world, victim, attacker)
    elif left <= 0:
        lay_low(world, victim, left)
    else:
        vitals.adjust(world, victim, health=-amount)


def lay_low(world: World, victim: Character, health: int) -> None:
    """Leave them helpless, at a `health` below 1 that is not yet fatal."""
    face(world, victim, None)
    set_position(world, victim, Position.STUNNED)
    victim.health = health
    vitals.adjust(world, victim)
    plight = _DYING if health <= MORTAL else _HELPLESS if health <= INCAPACITATED else _STUNNED
    act(plight, victim)
    if world.timers.remaining(bleed, victim) is None:
        world.timers.start(bleed, victim, hour_seconds(world))


@timer("bleeding", stored=True)
def bleed(world: World, victim: Character, tag: str) -> None:
    if victim.health > 0:
        return
    world.timers.start(bleed, victim, hour_seconds(world))
    if victim.health > INCAPACITATED:
        return
    whole, part = divmod(tuning(world).death.bleeding[victim.health <= MORTAL], 1)
    if lost := int(whole) + (part > 0 and chance(world, 100 * part)):
        fatal = victim.health - lost <= fatal_health(world, victim)
        tell_in_worlds_words(world, victim, victim, "suffering", lost, fatal=fatal)
        wound(world, victim, lost)


@vitals.recovery_factor
def too_far_gone(world: World, character: Character) -> float:
    return character.health > INCAPACITATED
