"""Starting and ending fights."""

from mudserv.engine.content.terms import Condition, Position
from mudserv.engine.world import Character, Refused, World, reaction, topics
from mudserv.game.characters.affects import remove_condition
from mudserv.game.characters.attackers import Attackers
from mudserv.game.characters.positions import set_position
from mudserv.game.characters.presence import Gone
from mudserv.game.characters.pvp import check_harm, may_harm
from mudserv.game.fights.events import Attacked, Engaged
from mudserv.game.movement.moving import Arrived
from mudserv.game.movement.stealth import reveal
from mudserv.game.tuning import tuning


def check_attack(world: World, attacker: Character, victim: Character) -> None:
    """Refuses an attack that the rules, or a script, will not have."""
    if not (attacker.present and victim.present and attacker.room is victim.room):
        raise Refused
    check_harm(world, attacker, victim)
    if attacker.opponent is not victim and victim.opponent is not attacker:
        if attacker.opponent is None and Condition.CALM in attacker.conditions:
            raise Refused("You feel too calm to start a fight.")
        world.propose(Attacked(attacker, victim))


def start_fight(world: World, attacker: Character, victim: Character) -> None:
    """Blows follow in the next round. Whoever has an opponent already keeps that one."""
    check_attack(world, attacker, victim)
    join_battle(world, attacker, victim)


def join_battle(world: World, attacker: Character, victim: Character) -> None:
    """`start_fight`, for a caller that has made the checks."""
    if attacker.opponent is not victim and victim.opponent is not attacker:
        world.emit(Attacked(attacker, victim))
    if attacker.opponent is None:
        face(world, attacker, victim)
    if victim.opponent is None and victim.health > 0:
        face(world, victim, attacker)


def face(world: World, fighter: Character, opponent: Character | None) -> None:
    """Take an opponent, or give one up, with no questions asked."""
    fresh = fighter.opponent is None
    world.part(Attackers).point(fighter, opponent)
    if fighter.present:
        world.changed(fighter, topics.VITALS | topics.STATUS)
    if opponent is not None:
        if fresh:
            reveal(world, fighter)
            remove_condition(world, fighter, Condition.ASLEEP)
            if fighter.awake and fighter.position != Position.STANDING:
                set_position(world, fighter, tuning(world).fighting.roused_position)
        world.emit(Engaged(fighter, opponent))


def wake_to_fight(world: World, fighter: Character) -> None:
    """A sleeper wakes only once the first blow has been reckoned, so it finds them asleep."""
    if fighter.opponent is not None and not fighter.awake and fighter.health > 0:
        set_position(world, fighter, tuning(world).fighting.roused_position)


@reaction(Engaged)
def wake_at_the_latest(world: World, engaged: Engaged) -> None:
    wake_to_fight(world, engaged.actor)


def turn_to_next(world: World, fighter: Character) -> None:
    """Face someone else who is attacking them, if anyone is."""
    threats = world.part(Attackers).of(fighter)
    face(world, fighter, next((each for each in threats if can_fight(world, fighter, each)), None))


def can_fight(world: World, fighter: Character, opponent: Character) -> bool:
    return opponent.present and opponent.room is fighter.room and may_harm(world, fighter, opponent)


def withdraw(world: World, fighter: Character) -> None:
    """Take someone out of every fight that they are in."""
    if fighter.opponent is not None:
        face(world, fighter, None)
    for attacker in world.part(Attackers).of(fighter):
        turn_to_next(world, attacker)


@reaction(Arrived)
def leave_fights_behind(world: World, arrived: Arrived) -> None:
    mover = arrived.actor
    for fighter in (mover, *world.part(Attackers).of(mover)):
        if fighter.opponent is not None and fighter.opponent.room is not fighter.room:
            turn_to_next(world, fighter)


@reaction(Gone)
def forget_the_departed(world: World, gone: Gone) -> None:
    withdraw(world, gone.actor)
