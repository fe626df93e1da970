"""Those who keep order, and those who break it."""

from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from mudserv.engine.content.terms import Direction, RoomFlag
from mudserv.engine.content.zone import Wording
from mudserv.engine.world import (
    STAFF,
    Affect,
    Character,
    Mob,
    Player,
    Refused,
    World,
    act,
    reaction,
    veto,
)
from mudserv.engine.world.tables import Tables, from_tables, term_table
from mudserv.game.behavior import Behavior, Moment, behavior, uses
from mudserv.game.behaviors.aggression import mobs_noticed, pick_player, set_upon
from mudserv.game.characters import vitals
from mudserv.game.characters.affects import apply_affect
from mudserv.game.characters.attributes import leaning
from mudserv.game.characters.pvp import answerable, between_players
from mudserv.game.combat.fleeing import flee
from mudserv.game.combat.theft import cut_purse
from mudserv.game.fights.engagement import withdraw
from mudserv.game.fights.events import Attacked
from mudserv.game.items.coins import coins
from mudserv.game.movement.moving import Departed
from mudserv.game.odds import chance
from mudserv.game.tuning import classes

GUILD_GUARD: Final = Behavior(
    "guild_guard", "Lets only one class pass in one direction. With `none`, nobody may."
)


@from_tables
def guild_guard_arguments(tables: Tables) -> Iterator[Behavior]:
    """This takes the place of `GUILD_GUARD` when a prototype is checked."""
    admitted = (*tables[classes], *tables.removed(classes), "none")
    yield replace(
        GUILD_GUARD,
        arguments={"class": admitted, "direction": tuple(tables[term_table].directions)},
    )


OUTLAW: Final = Affect(name="outlaw")
_OUTLAW_SECONDS: Final = 1800
_ARRESTS: Final = Wording(
    target="<warning>{actor} knows you for an outlaw, and attacks!</>",
    others="{actor} names {target} an outlaw, and attacks!",
)
_DEFENDS: Final = Wording(
    target="<warning>{actor} has seen enough, and comes at you!</>",
    others="{actor} has seen enough, and goes for {target}!",
)
_SEPARATES: Final = Wording(others="{actor} hauls {target} out of the brawl.")
_NOTICED: Final = Wording(
    target="You catch {actor} with a hand in your purse!",
    others="{target} slaps away {actor}'s hand.",
)
_SNATCHES: Final = Wording(
    target="<warning>{actor} snatches {coins} from you!</>", others="{actor} robs {target}!"
)


@reaction(Attacked)
def outlaw_the_aggressor(world: World, attacked: Attacked) -> None:
    culprit, victim = answerable(attacked.actor), answerable(attacked.target)
    if between_players(culprit, victim) and OUTLAW.name not in victim.affects:
        apply_affect(world, culprit, OUTLAW, _OUTLAW_SECONDS)


@behavior("executioner")
def executioner(world: World, mob: Mob) -> None:
    """Attacks outlaws: players who have lately attacked or robbed another."""
    _arrest(world, mob)


def _arrest(world: World, mob: Mob) -> None:
    if outlaw := pick_player(world, mob, lambda player: OUTLAW.name in player.affects):
        set_upon(world, mob, outlaw, _ARRESTS)


@behavior("guard")
def guard(world: World, mob: Mob) -> None:
    """Attacks outlaws, and anyone evil who fights someone who is not."""
    for other in mobs_noticed(mob):
        if (foe := other.opponent) is not None:
            for villain, victim in ((other, foe), (foe, other)):
                wicked = leaning(villain) == "evil" and leaning(victim) != "evil"
                if wicked and mob.can_see(villain):
                    set_upon(world, mob, villain, _DEFENDS)
                    return
    _arrest(world, mob)


@behavior("peacekeeper")
def peacekeeper(world: World, mob: Mob) -> None:
    """Breaks up fights between mobs."""
    for other in mobs_noticed(mob):
        foe = other.opponent
        if foe and isinstance(answerable(other), Mob) and isinstance(answerable(foe), Mob):
            act(_SEPARATES, mob, other)
            withdraw(world, other)
            return


@behavior("gang")
def gang(world: World, mob: Mob) -> None:
    """Attacks the members of any other gang. A gang is a faction, or else a race."""
    colors = mob.proto.faction or mob.proto.race
    for other in mobs_noticed(mob):
        rival = (other.proto.faction or other.proto.race) != colors and uses(other.proto, gang)
        if rival and other.opponent is None and mob.can_see(other):
            set_upon(world, mob, other)
            return


@behavior("thief")
def thief(world: World, mob: Mob) -> None:
    """Picks players' pockets. The coins are there to be won back."""
    if RoomFlag.PEACEFUL in mob.room.proto.flags or not chance(world, 25):
        return
    if mark := pick_player(world, mob, lambda player: player.gold):
        if mark.awake and chance(world, 40 + 3 * (mark.level - mob.level)):
            act(_NOTICED, mob, mark)
        else:
            cut_purse(world, mob, mark)
            mark.tell("<dim>Your purse feels lighter.</>")


@behavior("mugger")
def mugger(world: World, mob: Mob) -> None:
    """Sets upon a player of about its own level."""
    if vitals.percent_health(mob) < 100 or not chance(world, 50):
        return
    if mark := pick_player(world, mob, lambda player: 0 <= player.level - mob.level < 10):
        set_upon(world, mob, mark)


@behavior("mugger", Moment.FIGHT)
def mugger_at_work(world: World, mob: Mob) -> None:
    """Snatches coins from the player that it has set upon, and runs."""
    mark = mob.opponent
    if mark is not None and chance(world, 35):
        if amount := cut_purse(world, mob, mark):
            act(_SNATCHES, mob, mark, coins=coins(world, amount))
        flee(world, mob)


@veto(Departed)
def bar_the_guild_door(world: World, departure: Departed) -> None:
    for mob in departure.origin.mobs:
        if mob.proto.behaviors and _bars(mob, answerable(departure.actor), departure.direction):
            raise Refused("{mob} steps into your path. That way is not for you.", mob=mob)


def _bars(mob: Mob, walker: Character, direction: Direction) -> bool:
    admitted = [each[0] for each in uses(mob.proto, GUILD_GUARD) if each[1:] == (direction,)]
    on_duty = admitted and mob.awake and mob.room is mob.home
    if not on_duty or walker is mob or walker.rights & STAFF:
        return False
    return not (isinstance(walker, Player) and walker.class_name in admitted)
