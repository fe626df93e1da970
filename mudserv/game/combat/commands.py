"""Starting fights, and getting out of them."""

from typing import Final

from mudserv.engine.content.terms import Position, Stat
from mudserv.engine.dispatch import Turn, commands_under
from mudserv.engine.world import Character, Refused, Rights
from mudserv.game.characters import vitals
from mudserv.game.characters.pvp import check_harm
from mudserv.game.clients.preferences import Preferences
from mudserv.game.combat import fleeing, rounds
from mudserv.game.followers.groups import companions
from mudserv.game.ruleset import formulas
from mudserv.game.scales import reading

command = commands_under("fighting")

# By threat, where an ordinary mob of one's own level is 1.
_VERDICTS: Final = (
    (8, "<harm>{target} would kill you without noticing.</>"),
    (3.5, "<harm>{target} would kill you. Bring friends.</>"),
    (2, "<warning>{target} could well be the end of you.</>"),
    (1.3, "{target} would be a hard fight."),
    (0.7, "{target} is a fair match for you."),
    (0.3, "<good>{target} should give you little trouble.</>"),
    (0, "<good>{target} is no match for you.</>"),
)


@command(
    "kill <target:nearby>", aliases=("k", "hit", "attack", "murder"), position=Position.STANDING
)
def kill(turn: Turn, target: Character) -> None:
    """Attack someone, or turn on a different foe.

    You go on trading blows every round until one of you dies or flees. Between rounds you can
    use whatever else you know or carry. <command>consider</> a foe first.

    If you die, you wake somewhere safe. Your belongings wait in your corpse, and find their own
    way back to you in the end.
    """
    rounds.attack(turn.world, turn.actor, target)


@command("consider <target:nearby>", aliases=("con",), position=Position.RESTING)
def consider(turn: Turn, target: Character) -> None:
    """Judge how a fight with someone would go."""
    actor = turn.actor
    check_harm(turn.world, actor, target)
    turn.reply(reading(_VERDICTS, formulas(turn.world).threat(target, actor.level)), target=target)
    if vitals.percent_health(actor) < 60:
        turn.reply("That is at your best, and you are hurt.")


@command("diagnose [<target:nearby>]", aliases=("glance",), position=Position.RESTING)
def diagnose(turn: Turn, target: Character | None = None) -> None:
    """See how badly someone is hurt. With no name, your opponent."""
    target = target or turn.actor.opponent
    if target is None:
        raise Refused("Diagnose whom?")
    turn.reply("{target} {condition}.", target=target, condition=vitals.condition_of(target))


@command("flee", aliases=("fl",), position=Position.STANDING)
def flee(turn: Turn) -> None:
    """Try to run from a fight, by any open exit."""
    fleeing.flee(turn.world, turn.actor)


@command("wimpy [<health:number>]", users=Rights.PLAYER)
def wimpy(turn: Turn, health: int | None = None) -> None:
    """Flee without being told to when your health falls this low.

    0 turns it off. With no number, it is set to a fifth of your full health.
    """
    player = turn.player
    full = player.stat(Stat.HEALTH)
    health = full // 5 if health is None else health
    if not 0 <= health <= full // 2:
        raise Refused("Choose from 0 to {most}, which is half your health.", most=full // 2)
    player.facet(Preferences).wimpy = health
    turn.world.save(player)
    words = "You will flee at {health} health." if health else "You will fight to the end."
    turn.reply(words, health=health)


@command("assist [<friend:nearby>]", aliases=("as",), position=Position.STANDING, in_fight=False)
def assist(turn: Turn, friend: Character | None = None) -> None:
    """Join someone's fight. With no name, that of anyone in your group."""
    friend = friend or next((each for each in companions(turn.actor) if each.opponent), None)
    if friend is None:
        raise Refused("Assist whom?")
    rounds.assist(turn.world, turn.actor, friend)
