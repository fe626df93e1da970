"""Talking to those nearby, and to the whole game."""

import re
from collections.abc import Iterator
from functools import partial

from mudserv.engine.content.terms import Position
from mudserv.engine.dispatch import Command, Dispatcher, Turn, command_source, commands_under
from mudserv.engine.text import Line, literal, sentence
from mudserv.engine.world import EMBODIED, STAFF, Character, Refused, Rights, World
from mudserv.game.accounts.records import split_target
from mudserv.game.clients.listing import ago, run_on, table, tap
from mudserv.game.clients.preferences import Preferences
from mudserv.game.communication import channels, ignoring, talk
from mudserv.game.communication.tell_history import TellHistory

command = commands_under("talking")

_REMOTE_NAME = re.compile(r"[^@]{0,40}@[^@]{1,60}")
_RECENT = 20


@command("say <text:text>", aliases=("'", "sa"), position=Position.RESTING)
def say(turn: Turn, text: str) -> None:
    """Speak to everyone in the room."""
    talk.utter(turn.world, talk.Said, turn.actor, text)


@command("emote <text:text>", aliases=(":", "em", "pose"), position=Position.RESTING)
def emote(turn: Turn, text: str) -> None:
    """Act something out. <command>emote waves.</> shows your name and then "waves.\""""
    talk.utter(turn.world, talk.Emoted, turn.actor, text)


@command("shout <text:text>", aliases=("sh", "yell"), position=Position.RESTING)
def shout(turn: Turn, text: str) -> None:
    """Call out to everyone in this zone. <command>toggle shout</> stops your hearing shouts."""
    talk.utter(turn.world, talk.Shouted, turn.actor, text)


@command("whisper [to] <target:nearby> <text:text>", aliases=("whi",), position=Position.RESTING)
def whisper(turn: Turn, target: Character, text: str) -> None:
    """Say something that only one person here can make out."""
    talk.whisper(turn.world, turn.actor, target, text)


@command("afk [<message:text>]", users=Rights.PLAYER)
def afk(turn: Turn, message: str = "") -> None:
    """Mark yourself as away from the keyboard, or as back.

    Those who send you a tell are shown your message. The tells still reach you.
    """
    if not message and ignoring.away_message(turn.player) is not None:
        ignoring.set_away(turn.world, turn.player, None)
        turn.reply("You are back.")
    else:
        ignoring.set_away(turn.world, turn.player, message[:200])
        turn.reply("You are away from the keyboard. Type <command>afk</> when you return.")


@command("ignore [<name:text>]", users=Rights.PLAYER)
def ignore(turn: Turn, name: str = "") -> None:
    """Stop hearing from someone, or start again. Without a name, list those you ignore.

    It covers speech, emotes, socials, tells, channels, gifts and mail. For a player on another
    MUD give <command>name@mud</>, and for everyone there <command>@mud</>.

    <command>ignore account:NAME</> also covers any other characters that the player has. You are
    not told whether there are any.
    """
    player, world = turn.player, turn.world
    if not name:
        names = [tap(each, f"ignore {each}") for each in ignoring.ignored_as_typed(world, player)]
        label = literal("You are ignoring: ")
        player.send(run_on(names, label) if names else sentence("You are ignoring nobody."))
        return
    name, whole = split_target(name)
    entry = world.roster.id_of(name) or name.lower()
    if entry == player.id:
        raise Refused("You will have to put up with yourself.")
    if isinstance(entry, str) and (whole or not _REMOTE_NAME.fullmatch(entry)):
        raise Refused("There is no player called '{name}'.", name=name)
    now = ignoring.toggle_ignoring(world, player, entry, whole=whole)
    words = (
        "You now ignore {name}, and any other characters of theirs."
        if whole
        else "You now ignore {name}."
    )
    words = words if now else "You no longer ignore {name}."
    turn.reply(words, name=world.roster.get(name.lower(), name))


def _show_history(turn: Turn, channel: str, most: int | None) -> None:
    now = turn.world.clock()
    history = channels.history(turn.world, channel)
    remarks = [each for each in history if turn.actor.id not in each.ignored_by]
    heard = [each for each in remarks if not ignoring.ignores(turn.world, turn.actor, each.speaker)]
    lines = [
        Line(
            sentence("<dim>({when})</> ", when=ago(now - each.at)).spans
            + channels.worded(turn.world, channel, each).spans
        )
        for each in heard[-most if most else 0 :]
    ]
    turn.page(lines or [sentence("Nothing has been said on {channel} lately.", channel=channel)])


def _show_tells(turn: Turn) -> None:
    now = turn.world.clock()
    lines = [
        sentence("<dim>({when})</> <tell>{words}</>", when=ago(now - tell.at), words=tell.words)
        for tell in turn.player.facet(TellHistory).tells
    ]
    turn.page(lines or [sentence("You have had no tells lately.")])


def _speak(turn: Turn, text: str = "", *, channel: str) -> None:
    if text:
        channels.broadcast(turn.world, turn.actor, channel, text)
    else:
        _show_history(turn, channel, _RECENT)


@command_source
def channel_commands(world: World) -> Iterator[Command]:
    for name, channel in channels.channels_of(world).items():
        added = name not in channels.channel_table(world).channels
        yield Command(
            verb=name,
            pattern="[<text:text>]",
            handler=partial(_speak, channel=name),
            help=f"{channel.about}\n\nAlone, it shows the latest lines. "
            f"<command>toggle {name}</> turns the channel off and on.",
            topic="talking",
            aliases=channel.aliases,
            users=STAFF if channel.staff_only else EMBODIED,
            minor=added,
            from_plugin=added,
        )


@command("gemote <text:text>", users=Rights.PLAYER)
def gemote(turn: Turn, text: str) -> None:
    """Act something out for everyone who hears <command>gossip</>."""
    if "gossip" not in channels.channels_of(turn.world):
        raise Refused("This game has no gossip channel.")
    channels.broadcast(turn.world, turn.actor, "gossip", text, emote=True)


@command("history [<channel:text>]", users=Rights.PLAYER)
def history(turn: Turn, channel: str = "gossip") -> None:
    """Show all that a channel remembers, gossip unless you name another.

    <command>history tell</> shows your latest tells and pages, which are kept while you are away.
    """
    meant = [
        name
        for name in channels.open_to(turn.world, turn.player)
        if name.startswith(channel.lower())
    ]
    if meant:
        _show_history(turn, meant[0], None)
    elif "tells".startswith(channel.lower()):
        _show_tells(turn)
    elif turn.rights & Rights.BUILDER:  # Who may well mean the history of a room.
        turn.world.part(Dispatcher).perform(turn.actor, f"edits {channel}", turn.rights)
    else:
        raise Refused("There is no such channel. Try <command>channels</>.")


@command("channels", users=Rights.PLAYER)
def channels_(turn: Turn) -> None:
    """List the channels, and whether you hear each."""
    off, known = turn.player.facet(Preferences).channels_off, channels.channels_of(turn.world)
    rows = [
        (name, tap("off" if name in off else "on", f"toggle {name}"), known[name].about)
        for name in channels.open_to(turn.world, turn.player)
    ]
    turn.page(table(turn, ("", "", ""), rows))
