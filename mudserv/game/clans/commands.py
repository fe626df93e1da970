"""The `clan` command, and its counterpart for staff."""

from collections.abc import Callable
from functools import partial
from typing import Final

from mudserv.engine.dispatch import Dispatcher, Turn, commands_under
from mudserv.engine.text import Line, sentence
from mudserv.engine.world import Player, Refused, Rights, World
from mudserv.game.characters.titles import name_tag
from mudserv.game.clans import membership, treasury
from mudserv.game.clans.membership import clan_of
from mudserv.game.clans.records import Clan, Clans, Rank
from mudserv.game.clients.listing import table, tap
from mudserv.game.items.coins import coins
from mudserv.game.targets import character_id_of

command = commands_under("clans")

MAX_MOTTO: Final = 120
MAX_TITLE: Final = 20


@name_tag
def clan_tag(world: World, player: Player) -> str:
    clan = world.part(Clans).of(player.id)
    return clan.tag if clan else ""


def clan_named(turn: Turn, typed: str) -> Clan:
    if (clan := turn.world.part(Clans).named(typed)) is None:
        raise Refused("There is no clan called '{typed}'.", typed=typed[:40])
    return clan


def _rank_named(clan: Clan, typed: str) -> Rank:
    for rank in Rank:
        if typed.lower() in (rank.name.lower(), clan.title(rank).lower()):
            return rank
    raise Refused("The ranks are {ranks}.", ranks=", ".join(rank.name.lower() for rank in Rank))


def _list(turn: Turn, _: str) -> None:
    clans = sorted(turn.world.part(Clans).by_id.values(), key=lambda clan: clan.tag.lower())
    rows = [
        (tap(each.tag, f"clan info {each.tag}"), each.name, len(each.members)) for each in clans
    ]
    lines = table(turn, ("", "", "Members"), rows) or [sentence("There are no clans yet.")]
    turn.page([*lines, sentence("<dim><command>help clan</> says how to found or join one.</>")])


def _ranks(world: World, clan: Clan) -> list[Line]:
    lines = []
    for rank in reversed(Rank):
        held = [each for each, theirs in clan.members.items() if theirs is rank]
        if names := ", ".join(filter(None, map(world.roster.name_of, held))):
            lines.append(sentence("{title}: {names}", title=clan.title(rank), names=names))
    return lines


def _info(turn: Turn, typed: str) -> None:
    world = turn.world
    clan = clan_named(turn, typed) if typed else clan_of(world, turn.player)
    lines = [sentence("<title>{name}</> [{tag}]", name=clan.name, tag=clan.tag)]
    if clan.motto:
        lines.append(sentence('"{motto}"', motto=clan.motto))
    lines += _ranks(world, clan)
    if turn.actor.id in clan.members or turn.rights & Rights.ADMIN:
        if invited := ", ".join(filter(None, map(world.roster.name_of, clan.invited))):
            lines.append(sentence("Invited: {names}", names=invited))
        lines.append(sentence("The treasury holds {coins}.", coins=coins(world, clan.treasury)))
    turn.page(lines)


def _found(turn: Turn, typed: str) -> None:
    tag, *name = typed.split()
    clan = membership.found(turn.world, turn.player, tag, " ".join(name) or tag)
    turn.reply("You found {clan}. <command>clan invite</> others to it.", clan=clan.name)


def _invite(turn: Turn, name: str) -> None:
    membership.invite(turn.world, turn.player, character_id_of(turn.world, name))
    turn.reply("You invite {name}.", name=turn.world.roster[name.lower()])


def _join(turn: Turn, typed: str) -> None:
    membership.join(turn.world, turn.player, clan_named(turn, typed))


def _decline(turn: Turn, typed: str) -> None:
    membership.drop_invitation(turn.world, clan_named(turn, typed), turn.actor.id)
    turn.reply("You decline.")


def _leave(turn: Turn, _: str) -> None:
    membership.leave(turn.world, turn.player)


def _expel(turn: Turn, name: str) -> None:
    membership.expel(turn.world, turn.player, character_id_of(turn.world, name))


def _change_rank(steps: int, turn: Turn, name: str) -> None:
    membership.change_rank(turn.world, turn.player, character_id_of(turn.world, name), steps)


def _move_coins(move: Callable[[World, Player, int], None], turn: Turn, typed: str) -> None:
    digits = typed.split()[0].replace(",", "")
    if not digits.isdecimal() or len(digits) > 10:
        raise Refused("Give an amount, as in <command>clan deposit 100</>.")
    move(turn.world, turn.player, int(digits))


def _led(turn: Turn, words: str, most: int) -> Clan:
    """The clan whose leader may give it these words."""
    clan = clan_of(turn.world, turn.player, Rank.LEADER)
    if len(words) > most:
        raise Refused("That may have {most} characters at most.", most=most)
    membership.propose_words(turn.world, turn.player, words)
    turn.world.tracker.begin_durable()
    return clan


def _motto(turn: Turn, words: str) -> None:
    clan = _led(turn, words, MAX_MOTTO)
    clan.motto = words
    turn.world.part(Clans).save(clan)
    turn.reply("The motto is set." if words else "The clan has no motto now.")


def _title(turn: Turn, typed: str) -> None:
    which, _, title = typed.partition(" ")
    rank = _rank_named(clan_of(turn.world, turn.player), which)
    clan = _led(turn, title.strip(), MAX_TITLE)
    clan.titles[rank] = title.strip()
    turn.world.part(Clans).save(clan)
    turn.reply("That rank is now called {title}.", title=clan.title(rank))


def _disband(turn: Turn, typed: str) -> None:
    clan = clan_of(turn.world, turn.player, Rank.LEADER)
    if turn.world.part(Clans).named(typed) is not clan:
        words = "That cannot be undone. If you are sure, type: clan disband {tag}"
        raise Refused(words, tag=clan.tag)
    treasury.disband(turn.world, clan, turn.player)


def _pass_to(verb: str, turn: Turn, rest: str) -> None:
    turn.world.part(Dispatcher).perform(turn.actor, f"{verb} {rest}", turn.rights)


_ACTIONS: Final[dict[str, tuple[Callable[[Turn, str], None], str]]] = {
    "list": (_list, ""),
    "info": (_info, ""),
    "found": (_found, "TAG [NAME]"),
    "invite": (_invite, "NAME"),
    "join": (_join, "TAG"),
    "decline": (_decline, "TAG"),
    "leave": (_leave, ""),
    "expel": (_expel, "NAME"),
    "promote": (partial(_change_rank, 1), "NAME"),
    "demote": (partial(_change_rank, -1), "NAME"),
    "deposit": (partial(_move_coins, treasury.deposit), "AMOUNT"),
    "withdraw": (partial(_move_coins, treasury.withdraw), "AMOUNT"),
    "motto": (_motto, ""),
    "title": (_title, "RANK WORDS"),
    "disband": (_disband, ""),
    "talk": (partial(_pass_to, "clantalk"), "TEXT"),
    "board": (partial(_pass_to, "note clan"), ""),
    "hall": (partial(_pass_to, "hall"), ""),
}
"""Each with the words that it cannot do without."""


@command("clan [<what:word>] [<more:text>]", aliases=("clans",), users=Rights.PLAYER)
def clan_(turn: Turn, what: str = "", more: str = "") -> None:
    """See your clan, or found, join or run one.

    <pre>
    <command>clan list</>, <command>clan info TAG</>
    <command>clan found TAG [NAME]</>
    <command>clan join|decline TAG</>, <command>clan leave</>
    <command>clan talk TEXT</>, <command>clan board</>, <command>clan hall</>
    <command>clan deposit AMOUNT</>
    Officers:
    <command>clan invite|expel|promote|demote NAME</>
    <command>clan withdraw AMOUNT</>
    Leaders:
    <command>clan motto WORDS</>, <command>clan title RANK WORDS</>
    <command>clan disband</>
    </pre>

    The ranks are recruit, member, officer and leader. You can act only on those below you.
    """
    what = what.lower() or ("info" if turn.world.part(Clans).of(turn.actor.id) else "list")
    if what not in _ACTIONS:
        raise Refused("Try <command>clan</> with one of: {words}.", words=", ".join(_ACTIONS))
    action, needed = _ACTIONS[what]
    if needed and not more.strip():
        raise Refused("Try: <command>clan {what} {needed}</>", what=what, needed=needed)
    action(turn, more.strip())


@command("enroll <name:word> <tag:word> [<rank:word>]", users=Rights.ADMIN, whole=True)
def enroll(turn: Turn, name: str, tag: str, rank: str = "member") -> None:
    """Put a player, even an absent one, in a clan with any rank. The tag none takes them out."""
    world, character_id = turn.world, character_id_of(turn.world, name)
    name = world.roster[name.lower()]
    if tag.lower() == "none":
        world.part(Clans).withdraw(character_id)
        turn.reply("{name} is in no clan.", name=name)
    else:
        clan = clan_named(turn, tag)
        world.part(Clans).enroll(clan, character_id, _rank_named(clan, rank))
        turn.reply("{name} is in {clan}, as {rank}.", name=name, clan=clan.name, rank=rank.lower())


@command("dissolve <tag:word>", users=Rights.ADMIN, whole=True)
def dissolve(turn: Turn, tag: str) -> None:
    """Disband any clan. You get what its treasury holds, and its hall keeps its contents."""
    clan = clan_named(turn, tag)
    held = coins(turn.world, clan.treasury)
    treasury.disband(turn.world, clan, turn.player)
    turn.reply("You dissolve {clan}, and get {coins}.", clan=clan.name, coins=held)
