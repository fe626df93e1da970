"""Going about together."""

from typing import Final

from mudserv.engine.content.terms import Position, Stat
from mudserv.engine.content.zone import Wording
from mudserv.engine.dispatch import Dispatcher, Turn, commands_under
from mudserv.engine.text import literal, plain_text
from mudserv.engine.world import Character, Player, Refused, act
from mudserv.game.characters import vitals
from mudserv.game.characters.figures import label_of
from mudserv.game.characters.pvp import master_of
from mudserv.game.characters.vitals import level_of
from mudserv.game.clients.color_codes import words_and_colors
from mudserv.game.clients.listing import Cell, listed, table
from mudserv.game.clients.preferences import Preferences
from mudserv.game.communication.talk import Said, check_heeded, check_voice, utter
from mudserv.game.features import has
from mudserv.game.followers import groups, pets
from mudserv.game.targets import find, find_nearby, sum_of

command = commands_under("groups")

_ORDERS: Final = Wording(
    actor="You give {target} an order.", others="{actor} gives {target} an order."
)
_EVERYONE: Final = ("all", "followers")


@command("follow [<leader:nearby>]", aliases=("fo",), position=Position.RESTING)
def follow(turn: Turn, leader: Character | None = None) -> None:
    """Go wherever someone goes, which also lets them <command>group</> you.

    <command>follow self</> stops.
    """
    actor = turn.actor
    if master := master_of(actor):
        raise Refused("You have eyes only for {master}.", master=master)
    if leader is not None and leader is not actor:
        check_heeded(actor, leader)
        if isinstance(leader, Player) and leader.facet(Preferences).nofollow:
            raise Refused("{leader} wants no followers.", leader=leader)
        groups.follow(turn.world, actor, leader)
    elif actor.leader is None:
        raise Refused("You are following nobody.")
    elif leader is None:
        turn.reply("You are following {leader:voice}.", leader=actor.leader)
    else:
        groups.stop_following(turn.world, actor)


@command("group [<name:text>]", aliases=("gr",), position=Position.SLEEPING)
def group(turn: Turn, name: str = "") -> None:
    """Take a follower into your group, or <command>all</> of them. With no name, list it.

    Those of a group who are in the room share whatever each kill brings, with a bonus.
    They join each other's fights unless they turn off <command>autoassist</>.
    """
    actor = turn.actor
    if not name:
        _show_group(turn)
    elif name.lower() in _EVERYONE:
        waiting = [each for each in actor.followers if each.group is None and actor.can_see(each)]
        if not waiting:
            raise Refused("Nobody who follows you is waiting to join.")
        for follower in waiting:
            groups.enroll(turn.world, actor, follower)
    elif (member := find(actor, name, actor.followers) or find_nearby(actor, name)) is None:
        raise Refused("Nobody here is called '{name}'.", name=name)
    elif member is actor or (member.group is not None and member.group is actor.group):
        raise Refused("{member} is with you already.", member=member)
    else:
        groups.enroll(turn.world, actor, member)


def _show_group(turn: Turn) -> None:
    actor = turn.actor
    if actor.group is None:
        raise Refused("You are in no group. Have someone <command>follow</> you, then group them.")
    pools, levels = turn.world.terms.pools, has(turn.world, "levels")
    rows: list[tuple[Cell, ...]] = [
        (
            each.name,
            *[each.level] * levels,
            *[_filling(each, pool) for pool in pools],
            "" if each.room is actor.room else "elsewhere",
        )
        for each in actor.group.members
        if each is actor or each.known_to(actor.senses)
    ]
    turn.page(table(turn, ("", *["Level"] * levels, *map(label_of, pools), ""), rows))


def _filling(character: Character, pool: Stat) -> str:
    return f"{level_of(character, pool)}/{character.stat(pool)}"


@command("ungroup [<name:text>]", aliases=("dismiss",), position=Position.SLEEPING)
def ungroup(turn: Turn, name: str = "") -> None:
    """Send away a follower or a pet. With no name, leave your group."""
    world, actor = turn.world, turn.actor
    if not name:
        if actor.group is None or master_of(actor):
            raise Refused("You are in no group that you can leave.")
        groups.stop_following(world, actor)
        groups.leave_group(world, actor)
        return
    # By name as well, as one must be able to shake off a follower who cannot be seen.
    named = (each for each in actor.followers if each.name.lower() == name.lower())
    follower = find(actor, name, actor.followers) or next(named, None)
    if follower is None:
        raise Refused("Nobody called '{name}' follows you.", name=name)
    (pets.release if master_of(follower) else groups.stop_following)(world, follower)


@command("gtell <text:text>", aliases=("gt", "gsay"), position=Position.SLEEPING)
def gtell(turn: Turn, text: str) -> None:
    """Speak to your group, wherever they are."""
    actor = turn.actor
    if actor.group is None:
        raise Refused("You are in no group.")
    check_voice(actor, carrying=True)
    text, colored = words_and_colors(turn.world, actor, text)
    telling = groups.ToldGroup(actor, text, colored=colored)
    turn.world.propose(telling)
    turn.world.emit(telling)


@command("report", position=Position.RESTING)
def report(turn: Turn) -> None:
    """Say how you are faring."""
    actor = turn.actor
    pools = [literal(f"{_filling(actor, pool)} {pool}") for pool in turn.world.terms.pools]
    words = f"I have {plain_text(listed(pools))}."
    utter(turn.world, Said, actor, words)


@command("split <amount:number> [<unit:text>]", position=Position.RESTING)
def split(turn: Turn, amount: int, unit: str = "") -> None:
    """Share money evenly with those of your group who are here."""
    if (money := sum_of(turn.world, amount, unit or turn.world.terms.money.one)) is None:
        raise Refused("Only money can be split.")
    groups.split(turn.world, turn.actor, *money)


@command("order <name:word> <command:text>", position=Position.RESTING)
def order(turn: Turn, name: str, command: str) -> None:
    """Have a pet, or <command>all</> of them, do something: <command>order dog kill rat</>."""
    world, master = turn.world, turn.actor
    here = [each for each in pets.pets_of(master) if each.room is master.room]
    if name.lower() not in _EVERYONE:
        here = [pet] if (pet := find(master, name, here)) else []
    if not here:
        raise Refused("Nobody here by that name will take your orders.")
    check_voice(master)
    vitals.lag(world, master, 0.5)
    for pet in here:
        act(_ORDERS, master, pet)
        willing = pet.present and pet.busy_until <= world.clock()
        if not (willing and world.part(Dispatcher).force(pet, command)):
            turn.reply("{pet} cannot do that just now.", pet=pet)
