"""Dealing with those who spoil the game for others."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Final, NamedTuple

from mudserv.engine.dispatch import REST, Command, Turn, commands_under, resolver
from mudserv.engine.text import sentence
from mudserv.engine.world import Player, Refused, Rights, World
from mudserv.engine.world.turns import LongJobs
from mudserv.game.accounts.records import WHOLE_ACCOUNT, split_target
from mudserv.game.staff.bans import BANNED, Ban, Bans
from mudserv.game.staff.ports import StaffService
from mudserv.game.staff.ranks import PlayerByName, account, outranks
from mudserv.game.staff.sanctions import set_frozen, set_muted

command = commands_under("moderation")

_TERM = re.compile(r"([1-9][0-9]{0,3})([mhdw])")
_REACHES: Final = frozenset({"all", "new", "newbies", "select", "permit"})
"""Any but the first bans a site for new characters only."""
_NO_SITE: Final = (
    "'{reach}' goes before an address or a host, as in <command>ban {reach} host:*{word}*</>. "
    "A name goes alone, as in <command>ban {word}</>."
)
_SECONDS: Final = {"m": 60, "h": 3600, "d": 86400, "w": 7 * 86400}


def _warn_if_unsaved(turn: Turn) -> None:
    if not turn.world.tracker.working:
        turn.reply("<warning>That is in force, and will be saved once the game can save again.</>")


def _sanction(
    impose: Callable[[World, Player, bool], None],
    on: bool,
    state: str,
    turn: Turn,
    who: PlayerByName,
) -> None:
    def apply(player: Player) -> None:
        impose(turn.world, player, on)
        turn.reply("{name} is {state}.", name=player.name, state=state)
        _warn_if_unsaved(turn)

    who.visit(apply)


_FREEZE: Final = "Stop a player, even an absent one, from doing anything, until <command>thaw</>."

SANCTIONS: Final = tuple(
    Command(
        verb=verb,
        pattern="<who:account>",
        handler=partial(_sanction, impose, on, state),
        help=about,
        topic="moderation",
        users=Rights.ADMIN,
    )
    for verb, impose, on, state, about in (
        ("freeze", set_frozen, True, "frozen", _FREEZE),
        ("thaw", set_frozen, False, "thawed", "Let a frozen player play again."),
    )
)


@command("mute <who:word>", users=Rights.ADMIN)
def mute(turn: Turn, who: str) -> None:
    """Stop a player, even an absent one, from putting any words before others.

    It covers speech, emotes, socials, tells, pages, channels, other muds, mail, boards, notes,
    reports, their title and description, and their pets. It lasts until you <command>unmute</>
    them. <command>mute account:NAME</> also covers their other characters, and any that they add.
    """
    name, whole = split_target(who)
    state = "muted, with their whole account" if whole else "muted"
    impose = partial(set_muted, whole_account=whole)
    _sanction(impose, True, state, turn, account.resolve(turn, name))


@command("unmute <who:word>", users=Rights.ADMIN)
def unmute(turn: Turn, who: str) -> None:
    """Let a muted player speak again. If their account is muted, that is lifted too."""
    found = account.resolve(turn, split_target(who)[0])
    _sanction(set_muted, False, "no longer muted", turn, found)


@command("disconnect <player:junior>", aliases=("dc",), users=Rights.ADMIN)
def disconnect(turn: Turn, player: Player) -> None:
    """Put a player out of the game. They keep everything, and may come back."""
    turn.world.port(StaffService).dismiss(player, "Staff have disconnected you.")
    turn.reply("{name} is disconnected.", name=player.name)


class Banishment(NamedTuple):
    target: PlayerByName | str
    ban: Ban
    whole_account: bool


def _bannable(turn: Turn, typed: str) -> PlayerByName | str:
    """A player of lower rank, an unused name, or a network that holds only lower ranks now."""
    world = turn.world
    if typed.lower() in world.roster:
        found: PlayerByName = account.resolve(turn, typed)
        return found
    for player in world.part(Bans).staff_under(typed):
        if not outranks(world, turn.actor, player):
            raise Refused("That would also shut out {name}.", name=player.name)
    return typed


def _with_reach(typed: str) -> tuple[str, bool, str]:
    """Returns the target, whether it is only for new characters, and the words that are left.

    CircleMUD puts the reach before a site, and ROM last. A reason may begin with the same word.
    """
    first, second, rest = (*typed.split(maxsplit=2), "", "")[:3]
    site, reach = (second, first) if rest or first.lower() in _REACHES else (first, second)
    if reach.lower() in _REACHES and site and not split_target(site)[0].isalnum():
        return site, reach.lower() != "all", rest
    return first, False, f"{second} {rest}"


@resolver(max_words=REST)
def banishment(turn: Turn, typed: str) -> Banishment:
    target, only_new, reason = _with_reach(typed)
    if target.lower() in _REACHES and target.lower() not in turn.world.roster:
        raise Refused(_NO_SITE, reach=target.lower(), word=(*reason.split(), "example")[0])
    first, _, rest = reason.strip().partition(" ")
    until = None
    if term := _TERM.fullmatch(first.lower()):
        until, reason = turn.world.date() + int(term[1]) * _SECONDS[term[2]], rest
    name, whole = split_target(target)
    found = account.resolve(turn, name) if whole else _bannable(turn, name)
    return Banishment(found, Ban(reason.strip(), turn.actor.name, until, only_new=only_new), whole)


def _ban(turn: Turn, target: str, ban: Ban) -> None:
    world = turn.world
    listed = world.part(Bans).add(target, ban)
    turn.reply("{target} is banned{term}.", target=listed, term=ban.term)
    _warn_if_unsaved(turn)
    if not ban.only_new:
        covered = world.part(Bans).players_under(listed)
        world.port(LongJobs).run_in_slices(_put_out(turn, covered))


def _put_out(turn: Turn, players: list[Player]) -> Iterator[None]:
    for player in players:
        if player.present:
            turn.world.port(StaffService).dismiss(player, BANNED)
            turn.reply("{name} is disconnected.", name=player.name)
        yield


@command("ban [<whom:banishment>]", users=Rights.ADMIN, whole=True)
def ban(turn: Turn, whom: Banishment | None = None) -> None:
    """Shut out a name, an address or a network, at once. Alone, list the bans.

    <command>ban bob 7d spam</> lasts a week; a time may also be in m, h or w. Without one, as in
    <command>ban 192.0.2.0/24</>, it lasts until you <command>unban</>. They are told the reason.
    <command>ban account:bob</> also shuts out the other characters of his account.
    <command>ban host:*.example</> goes by the names of hosts, from each one's next login.
    <command>ban 192.0.2.0/24 new</> stops only the making of characters there.
    """
    if whom is None:
        turn.page([sentence("{ban}", ban=each) for each in turn.world.part(Bans).described()])
    elif isinstance(whom.target, PlayerByName):
        prefix = WHOLE_ACCOUNT if whom.whole_account else ""
        whom.target.visit(lambda player: _ban(turn, prefix + player.name, whom.ban))
    else:
        _ban(turn, whom.target, whom.ban)


@command("unban <target:word>", aliases=("allow",), users=Rights.ADMIN)
def unban(turn: Turn, target: str) -> None:
    """Lift a ban, named as <command>ban</> lists it."""
    turn.reply("{target} is no longer banned.", target=turn.world.part(Bans).remove(target))
    _warn_if_unsaved(turn)


@command("wizlock [<on:on_or_off>]", users=Rights.ADMIN)
def wizlock(turn: Turn, on: bool | None = None) -> None:
    """Let only staff log in, or everyone again. Players who are in the game stay."""
    bans = turn.world.part(Bans)
    bans.set_wizlock(not bans.wizlocked if on is None else on)
    turn.reply("Only staff can log in." if bans.wizlocked else "Everyone can log in.")
    _warn_if_unsaved(turn)
