"""Your password, and your telnet client."""

from typing import Final

from mudserv.engine.dispatch import Turn, commands_under
from mudserv.engine.text.charsets import CHARSETS, charset_named
from mudserv.engine.world import Refused, Rights, topics
from mudserv.game.clients.links import COLOR_DEPTHS, PasswordService, TerminalChoices

command = commands_under("connection")

_AUTO: Final = "auto"


@command("password", users=Rights.PLAYER, in_fight=False, whole=True)
def password(turn: Turn) -> None:
    """Change your password. You are asked for the old one and the new one, unechoed."""
    turn.world.port(PasswordService).begin_change(turn.player)


@command("terminal [<setting:word>] [<value:word>]", users=Rights.PLAYER)
def terminal(turn: Turn, setting: str = "", value: str = "") -> None:
    """Tell the game what your telnet client can show, if it guesses wrong.

    <command>terminal charset</> takes a name such as utf-8 or latin-1.
    <command>terminal color</> takes none, 16, 256 or full.
    Both take auto, which believes your client.
    """
    choices = turn.player.facet(TerminalChoices)
    setting, value = setting.lower(), value.lower()
    if setting == "charset":
        charset = charset_named(value)
        _check(charset or value, *CHARSETS)
        choices.charset = charset
    elif setting in ("color", "colour"):
        _check(value, *COLOR_DEPTHS)
        choices.color_depth = COLOR_DEPTHS.get(value)
    elif setting:
        raise Refused("Try: <command>terminal charset</> or <command>terminal color</>")
    turn.world.changed(turn.player, topics.STATUS)
    depths = [name for name, bits in COLOR_DEPTHS.items() if bits == choices.color_depth]
    turn.reply(
        "Charset: {charset}. Color: {color}.",
        charset=choices.charset or _AUTO,
        color=depths[0] if depths else _AUTO,
    )


def _check(value: str, *allowed: str) -> None:
    if value not in (*allowed, _AUTO):
        raise Refused("Choose {allowed} or auto.", allowed=", ".join(allowed))
