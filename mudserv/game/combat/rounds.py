"""The beat of a fight. Only those who have an opponent have a timer."""

from contextlib import suppress
from typing import Final

from mudserv.engine.content.terms import Position
from mudserv.engine.content.zone import Wording
from mudserv.engine.world import Character, Player, Refused, World, act, reaction, timer
from mudserv.engine.world.timers import BEAT
from mudserv.game.characters import vitals
from mudserv.game.characters.positions import set_position
from mudserv.game.characters.pvp import master_of
from mudserv.game.clients.preferences import Preferences
from mudserv.game.combat.melee import volley
from mudserv.game.fights.engagement import (
    can_fight,
    check_attack,
    face,
    join_battle,
    start_fight,
    turn_to_next,
)
from mudserv.game.fights.events import Engaged, FightRound
from mudserv.game.followers.groups import companions
from mudserv.game.ruleset import formulas
from mudserv.game.tuning import tuning

_RISES: Final = Wording(actor="You scramble to your feet.", others="{actor} scrambles up.")
_ASSISTS: Final = Wording(
    actor="You join the fight at {target}'s side.",
    target="{actor} joins the fight at your side.",
    others="{actor} joins the fight at {target}'s side.",
)


def attack(world: World, attacker: Character, victim: Character) -> None:
    """Open a fight with the first blows, or turn on another foe in one."""
    if attacker.opponent is victim:
        raise Refused("You are already fighting {victim}.", victim=victim)
    check_attack(world, attacker, victim)
    busy = attacker.opponent is not None
    join_battle(world, attacker, victim)
    vitals.lag(world, attacker, tuning(world).fighting.opening_lag)
    if busy:
        face(world, attacker, victim)
        attacker.tell("You turn on {victim}.", victim=victim)
    elif victim.opponent is attacker and not formulas(world).strikes_first(attacker, victim):
        volley(world, victim, attacker)
    else:
        volley(world, attacker, victim)


def assist(world: World, helper: Character, friend: Character) -> None:
    if friend.opponent is None:
        raise Refused("{friend} is not fighting anyone.", friend=friend)
    start_fight(world, helper, friend.opponent)
    act(_ASSISTS, helper, friend)


def ready_to_help(helper: Character) -> bool:
    return helper.opponent is None and helper.position == Position.STANDING


def _schedule(world: World, fighter: Character) -> None:
    """A room's fighters share a beat, so a round is read as one. Rooms differ, to spread load."""
    length = tuning(world).fighting.round_seconds
    wait = length - (world.clock() + fighter.room.id * BEAT) % length
    world.timers.start(fight_round, fighter, wait if wait > length / 4 else wait + length)


@reaction(Engaged)
def take_up_the_beat(world: World, engaged: Engaged) -> None:
    if world.timers.remaining(fight_round, engaged.actor) is None:
        _schedule(world, engaged.actor)


@timer("round")
def fight_round(world: World, fighter: Character, tag: str) -> None:
    if fighter.opponent is not None and not can_fight(world, fighter, fighter.opponent):
        turn_to_next(world, fighter)
    opponent = fighter.opponent
    if opponent is None:
        return
    _schedule(world, fighter)
    if fighter.position != Position.STANDING:
        set_position(world, fighter, Position.STANDING)
        act(_RISES, fighter)
        return
    part = FightRound(fighter, opponent)
    world.propose(part)
    if fighter.opponent is opponent:
        looked = vitals.condition_of(opponent)
        volley(world, fighter, opponent)
        if fighter.opponent is opponent and (looks := vitals.condition_of(opponent)) != looked:
            fighter.tell("<dim>{opponent} {looks}.</>", opponent=opponent, looks=looks)
        world.emit(part)


@reaction(FightRound)
def rally_companions(world: World, part: FightRound) -> None:
    fighter = part.actor
    if not (fighter.group or fighter.followers or fighter.leader):
        return
    for friend in companions(fighter):
        willing = (
            friend.facet(Preferences).autoassist
            if isinstance(friend, Player)
            else master_of(friend) or friend.group
        )
        if willing and ready_to_help(friend):
            with suppress(Refused):
                assist(world, friend, fighter)
