"""How the game behaves for you."""

from functools import partial
from typing import Final, NamedTuple

from mudserv.engine.dispatch import Command, Dispatcher, Turn, commands_under
from mudserv.engine.dispatch.habits import habits
from mudserv.engine.text import markup
from mudserv.engine.world import Refused, Rights, topics
from mudserv.game.clients import aliases
from mudserv.game.clients.listing import Cell, table, tap
from mudserv.game.clients.preferences import Preferences
from mudserv.game.communication import channels
from mudserv.game.display import prompt

command = commands_under("settings")


class _Switch(NamedTuple):
    field: str
    about: str
    aliases: tuple[str, ...] = ()


class _Size(NamedTuple):
    field: str
    about: str
    least: int
    most: int


_SWITCHES: Final = {
    "brief": _Switch("brief", "Leave out descriptions as you walk."),
    "compact": _Switch("compact", "Leave out the blank line before the prompt."),
    "color": _Switch("color", "Show text in color.", ("colour",)),
    "screenreader": _Switch("screen_reader", "Give sentences, not tables, maps or art."),
    "autoexit": _Switch("autoexit", "List the exits with each room.", ("autoexits",)),
    "autoloot": _Switch("autoloot", "Empty the corpses of those you kill."),
    "autogold": _Switch("autogold", "Take the money from those you kill."),
    "autosac": _Switch("autosac", "Sacrifice the emptied corpses."),
    "autoassist": _Switch("autoassist", "Join the fights of your group."),
    "autosplit": _Switch("autosplit", "Share looted money with your group."),
    "autodoor": _Switch("autodoor", "Open the doors that you walk into."),
    "autokey": _Switch("autokey", "Unlock and open those to which you have the key."),
    "automap": _Switch("automap", "Show the map after each step."),
    "nofollow": _Switch("nofollow", "Let nobody begin to follow you."),
    "noloot": _Switch("noloot", "Let nobody else take from your corpse."),
    "nosummon": _Switch("nosummon", "Let no player summon you."),
    "notell": _Switch("notell", "Take tells and pages only from staff."),
    "quiet": _Switch("quiet", "Hear no channels or shouts, and tells only from staff."),
    "webpage": _Switch("web_page", "Have a public page on the website."),
}
_SIZES: Final = {
    "width": _Size("width", "Wrap text at this column.", 20, 250),
    "pagelength": _Size("page_length", "Pause long text after this many lines.", 5, 200),
}
_ANSWERS: Final = {"on": True, "yes": True, "off": False, "no": False}


def _preferences(turn: Turn) -> Preferences:
    """For changing: the client is told to adopt them, and they are saved."""
    turn.world.changed(turn.player, topics.STATUS)
    return turn.player.facet(Preferences)


def _channels(turn: Turn) -> list[str]:
    return ["shout", *channels.open_to(turn.world, turn.player)]


def _is_on(turn: Turn, name: str) -> bool:
    preferences = turn.player.facet(Preferences)
    if name not in _SWITCHES:
        return name not in preferences.channels_off
    chosen = getattr(preferences, _SWITCHES[name].field)
    return turn.screen_reader if chosen is None else bool(chosen)


def _size(turn: Turn, name: str) -> str:
    size = getattr(turn.player.facet(Preferences), _SIZES[name].field)
    return "auto" if size is None else str(size or "off")


def _switch(turn: Turn, value: str = "", *, name: str) -> None:
    on = _ANSWERS.get(value.lower()) if value else not _is_on(turn, name)
    if on is None:
        raise Refused("Turn {name} <command>on</> or <command>off</>.", name=name)
    if name in _SWITCHES:
        setattr(_preferences(turn), _SWITCHES[name].field, on)
        turn.world.part(channels.ChannelListeners).tune(turn.player)
    else:
        channels.set_listening(turn.world, turn.player, name, on)
    turn.reply("{name} is now {state}.", name=name.capitalize(), state="on" if on else "off")


def _resize(turn: Turn, value: str = "", *, name: str) -> None:
    size, value = _SIZES[name], value.lower()
    if value == "auto":
        setattr(_preferences(turn), size.field, None)
    elif value in ("off", "0") and name == "pagelength":
        _preferences(turn).page_length = 0
    elif value.isdecimal() and len(value) < 4 and size.least <= int(value) <= size.most:
        setattr(_preferences(turn), size.field, int(value))
    elif value:
        words = "Give a number from {least} to {most}, or <command>auto</> to follow your window."
        raise Refused(words, least=size.least, most=size.most)
    turn.reply("{name} is {size}.", name=name.capitalize(), size=_size(turn, name))


@command(
    "toggle [<setting:word>] [<value:word>]",
    aliases=("config", "to", "autolist"),
    users=Rights.PLAYER,
)
def toggle(turn: Turn, setting: str = "", value: str = "") -> None:
    """List your settings, or change one: <command>toggle brief</>, <command>toggle width 60</>."""
    verbs = turn.world.part(Dispatcher).verbs(turn.rights).by_name
    switches = [*[name for name in _SWITCHES if name in verbs], *_channels(turn)]
    if setting:
        typed = setting.lower().replace("colour", "color").replace("_", "").replace("-", "")
        meant = [name for name in (*switches, *_SIZES) if name.startswith(typed)]
        meant = [name for name in meant if name not in habits(turn.world).yielding] or meant
        if len(meant) != 1:
            raise Refused("Which setting? <command>toggle</> lists them.")
        return (_resize if meant[0] in _SIZES else _switch)(turn, value, name=meant[0])
    rows: list[tuple[Cell, ...]] = [
        (
            name,
            tap("on" if _is_on(turn, name) else "off", f"toggle {name}"),
            _SWITCHES[name].about if name in _SWITCHES else f"Hear the {name} channel.",
        )
        for name in switches
    ]
    rows += [(name, _size(turn, name), size.about) for name, size in _SIZES.items()]
    return turn.page(table(turn, ("", "", ""), rows))


SWITCHES = tuple(
    Command(
        verb=name,
        pattern="[<value:word>]",
        handler=partial(_switch, name=name),
        help=f"{switch.about}\n\nGive on or off, or nothing to switch it over.",
        topic="settings",
        aliases=switch.aliases,
        users=Rights.PLAYER,
    )
    for name, switch in _SWITCHES.items()
)
SIZES = tuple(
    Command(
        verb=name,
        pattern="[<value:word>]",
        handler=partial(_resize, name=name),
        help=f"{size.about}\n\nGive a number, or <command>auto</> to follow your window."
        + (" <command>off</> never pauses." if name == "pagelength" else ""),
        topic="settings",
        aliases=("scroll",) if name == "pagelength" else (),
        users=Rights.PLAYER,
    )
    for name, size in _SIZES.items()
)


@command("prompt [<pattern:text>]", aliases=("pro", "display"), users=Rights.PLAYER)
def prompt_(turn: Turn, pattern: str = "") -> None:
    """Choose what stands before your cursor: <command>prompt %h/%H [%e]></>

    <command>prompt default</> brings back the usual one, and <command>prompt none</> hides it.
    Colors work too: <lt>red>%h<lt>/>. <command>prompt</> alone lists the codes.
    """
    if len(pattern) > prompt.MAX_LENGTH:
        raise Refused("A prompt holds at most {most} characters.", most=prompt.MAX_LENGTH)
    if pattern:
        named = {"default": "", "all": "", "none": prompt.NONE, "off": prompt.NONE}
        letters = sorted(pattern.lower())
        known = (named | habits(turn.world).prompts).items()
        meant = (each for name, each in known if sorted(name) == letters)
        _preferences(turn).prompt = next(meant, f"{pattern} ")
    prompts = turn.world.part(prompt.Prompts)
    shown = turn.player.facet(Preferences).prompt or prompts.usual
    turn.reply("Your prompt is: {pattern}", pattern=shown.strip())
    if not pattern:
        rows = [(f"%{code}", str(each.about)) for code, each in prompts.codes.items()]
        turn.page(table(turn, ("", ""), rows))


@command("alias [<name:word>] [<commands:text>]", aliases=("al",), users=Rights.PLAYER)
def alias(turn: Turn, name: str = "", commands: str = "") -> None:
    """Make a short name for one or more commands: <command>alias kk kill $1; kick</>

    A semicolon divides commands. $1 to $9 are the words typed after the alias, $* is all of
    them, and $$ is a dollar sign. With none of these, the words go on the end.

    <command>alias</> lists yours, and <command>unalias</> removes one.
    """
    own, name = turn.player.facet(Preferences).aliases, name.lower()
    if not commands:
        rows = [(tap(each), body) for each, body in sorted(own.items()) if name in ("", each)]
        nothing = "You have no such alias." if name else "You have no aliases."
        return turn.page(table(turn, ("", ""), rows) or [markup.line(nothing)])
    if turn.rights != turn.actor.rights:  # It would run later, with the rights that were withheld.
        raise Refused("Staff make their own aliases.")
    if name in ("alias", "unalias", "quit", "!") or " " in name or len(name) > 30:
        raise Refused("An alias cannot have that name.")
    if len(commands) > aliases.MAX_BODY or commands.count(";") >= aliases.MAX_COMMANDS:
        words = "An alias holds at most {most} characters and {count} commands."
        raise Refused(words, most=aliases.MAX_BODY, count=aliases.MAX_COMMANDS)
    if name not in own and len(own) >= aliases.MAX_ALIASES:
        raise Refused("You can have only {most} aliases.", most=aliases.MAX_ALIASES)
    _preferences(turn).aliases[name] = commands
    return turn.reply("<command>{name}</> now means: {commands}", name=name, commands=commands)


@command("unalias <name:word>", users=Rights.PLAYER)
def unalias(turn: Turn, name: str) -> None:
    """Remove one of your aliases."""
    if _preferences(turn).aliases.pop(name.lower(), None) is None:
        raise Refused("You have no such alias.")
    turn.reply("<command>{name}</> is no longer an alias.", name=name.lower())
