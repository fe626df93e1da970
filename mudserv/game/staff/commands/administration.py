"""Running the game as a whole."""

from collections.abc import Iterable, Iterator
from typing import Final

from mudserv.engine.dispatch import Dispatcher, Turn, commands_under
from mudserv.engine.text import Line, sentence
from mudserv.engine.world import EMBODIED, Player, Refused, Rights, Role, World, echo, timer
from mudserv.engine.world.entities import Sky
from mudserv.engine.world.turns import LongJobs
from mudserv.game.characters.roles import appoint
from mudserv.game.clients.listing import counted
from mudserv.game.help.commands import by_topic
from mudserv.game.staff.grants import check_may_build
from mudserv.game.staff.plugins import PluginReport, mistakes, notes
from mudserv.game.staff.ports import Power, StaffService
from mudserv.game.staff.ranks import PlayerByName
from mudserv.game.staff.sanctions import check_not_muted

command = commands_under("administration")

MAX_NOTICE: Final = 3600
"""Seconds before a shutdown."""


@command("wizhelp", users=Rights.BUILDER)
def wizhelp(turn: Turn) -> None:
    """List the staff commands that you can use, by subject."""
    verbs = turn.world.part(Dispatcher).verbs(turn.rights).commands
    turn.page(by_topic(each for each in verbs if not each.users & EMBODIED))


@command("nowiz", users=Rights.BUILDER)
def nowiz(turn: Turn) -> None:
    """Turn <command>wiznet</> off, or on again."""
    turn.world.part(Dispatcher).perform(turn.actor, "toggle wiznet", turn.rights)


@command("role <who:account> <role:grantable>", users=Rights.ADMIN, whole=True)
def role(turn: Turn, who: PlayerByName, role: Role) -> None:
    """Make someone a player, builder, admin or owner, even while they are absent.

    An admin can make and unmake builders. An owner can give any role, but cannot unmake an owner.
    """

    def grant(player: Player) -> None:
        appoint(turn.world, player, role)
        turn.reply("{name} now has the role {role}.", name=player.name, role=role.value)

    who.visit(grant)


@command("echo <text:text>", aliases=("recho",), users=Rights.BUILDER)
def echo_(turn: Turn, text: str) -> None:
    """Show some words in this room, with no name before them."""
    check_not_muted(turn.world, turn.actor)
    echo(turn.actor.room, "{text}", text=text)


@command("zecho <text:text>", users=Rights.BUILDER)
def zecho(turn: Turn, text: str) -> None:
    """Show some words to every player in this zone, which must be yours."""
    zone = turn.actor.room.zone
    check_may_build(turn, zone.id)
    check_not_muted(turn.world, turn.actor)
    line = sentence("{text}", text=text)
    turn.world.port(LongJobs).run_in_slices(_tellings(turn.world, line, zone.players))


@command("send <player:online> <text:text>", aliases=("pecho",), users=Rights.ADMIN)
def send(turn: Turn, player: Player, text: str) -> None:
    """Show some words to one player, with no name before them."""
    check_not_muted(turn.world, turn.actor)
    turn.world.port(StaffService).body(player).tell("{text}", text=text)
    turn.reply("{name} sees: {text}", name=player.name, text=text)


def _tellings(world: World, line: Line, players: Iterable[Player]) -> Iterator[None]:
    """A step for each player."""
    desk = world.port(StaffService)
    for player in list(players):
        (player if player.outbox else desk.body(player)).send(line)
        yield


def _tell_everyone(world: World, line: Line) -> None:
    world.port(LongJobs).run_in_slices(_tellings(world, line, world.players.values()))


@command("announce <text:text>", aliases=("gecho",), users=Rights.ADMIN)
def announce(turn: Turn, text: str) -> None:
    """Tell every player something, whether they are asleep or have their channels off."""
    check_not_muted(turn.world, turn.actor)
    _tell_everyone(turn.world, sentence("<warning>Announcement:</> {text}", text=text))


@timer("shutdown")
def shut_down(world: World, sky: Sky, tag: str) -> None:
    world.port(Power).shut_down()


@command("shutdown [<when:word>] [<reason:text>]", users=Rights.OWNER, whole=True)
def shutdown(turn: Turn, when: str = "now", reason: str = "") -> None:
    """Save everything and stop the server. It stays down until the operator starts it.

    <command>shutdown 60 new disks</> gives everyone a minute's notice and a reason, and
    <command>shutdown cancel</> calls that off.
    """
    world, when = turn.world, when.lower()
    if when == "cancel":
        if world.timers.remaining(shut_down, world.sky) is None:
            raise Refused("No shutdown is under way.")
        world.timers.cancel(shut_down, world.sky)
        _tell_everyone(world, sentence("<good>The shutdown is called off.</>"))
        return
    if when != "now" and not (when.isdecimal() and len(when) < 6 and int(when) <= MAX_NOTICE):
        words = "Try <command>now</>, <command>cancel</>, or up to {most:,} seconds."
        raise Refused(words, most=MAX_NOTICE)
    notice = when if when == "now" else f"in {counted(int(when), 'second')}"
    words = "<warning>The game shuts down {notice}{why}</>"
    line = sentence(words, notice=notice, why=f": {reason}" if reason else ".")
    if when == "now":
        world.port(LongJobs).run_in_slices(_last_words(world, line))
    else:
        _tell_everyone(world, line)
        world.timers.start(shut_down, world.sky, int(when))


def _last_words(world: World, line: Line) -> Iterator[None]:
    yield from _tellings(world, line, world.players.values())
    world.port(Power).shut_down()


@command("plugins", users=Rights.ADMIN)
def plugins(turn: Turn) -> None:
    """List the installed plugins, and any part of one that could not be loaded."""
    lines = []
    for report in turn.world.rulebook.all(PluginReport):
        parts = counted(report.admitted, "declaration")
        lines.append(sentence("<title>{name}</>: {parts}", name=report.name, parts=parts))
        lines += [sentence("<warning>Left out:</> {why}", why=why) for why in report.problems]
    lines += [sentence("<warning>Left out:</> {why}", why=why) for why in mistakes(turn.world)]
    lines += [sentence("<dim>Note:</> {note}", note=note) for note in notes(turn.world)]
    turn.page(lines or [sentence("No plugins are installed.")])
