"""A player's triggers, buttons and keys. The server keeps them, and the page puts them to work."""

from collections.abc import Callable
from typing import ClassVar, Final

from msgspec import Struct

from mudserv.comm import In, Out
from mudserv.engine.text import Data, printable
from mudserv.engine.world import Facet, Refused
from mudserv.frontends.web.incoming import DEAR, Asker, handler
from mudserv.game.display.browser import server_opcode

MAX_TOOLS: Final = 300
MAX_CUE: Final = 200
MAX_COMMAND: Final = 400

_SENDING: Final = ("button", "key", "send")
_KINDS: Final = (*_SENDING, "highlight", "gag", "chime")


class Tool(Struct, frozen=True):
    kind: str
    cue: str
    """A button's label, a key's name or a trigger's pattern. With the kind, it names the tool."""
    command: str = ""


class Toolbox(Facet):
    key: ClassVar[str] = "browser tools"

    tools: list[Tool] = []


class ToolList(Struct, frozen=True):
    may_send: bool
    problem: str
    tools: list[Tool]


@server_opcode("tools", ToolList)
def tools(out: Out, listed: ToolList) -> None:
    """Answers the three opcodes about tools. The problem, if any, is why nothing was changed.

    Int8U triggers may send, LongString problem, list of *tool*
    """
    out.pack_int8u(listed.may_send).pack_long_string(listed.problem).pack_int16u(len(listed.tools))
    for tool in listed.tools:
        out.pack_string(tool.kind).pack_long_string(tool.cue).pack_long_string(tool.command)


@handler(cost=DEAR)
def list_tools(browser: Asker, fields: In) -> None:
    """Asks for `tools`: the character's triggers, buttons and keys."""
    _answer(browser, lambda old: old)


@handler(is_input=True, cost=DEAR)
def keep_tool(browser: Asker, fields: In) -> None:
    """Adds a tool, or replaces the one of that kind and cue.

    *tool*
    """
    new = Tool(fields.unpack_string(), _text(fields), _text(fields))

    def keep(old: list[Tool]) -> list[Tool]:
        _check(new, may_send=browser.settings.trigger_commands)
        by_name = {(tool.kind, tool.cue): tool for tool in (*old, new)}
        if len(by_name) > MAX_TOOLS:
            raise Refused("You can keep only {most} of these.", most=MAX_TOOLS)
        return list(by_name.values())

    _answer(browser, keep)


@handler(is_input=True, cost=DEAR)
def drop_tool(browser: Asker, fields: In) -> None:
    """Removes a tool.

    String kind, LongString cue
    """
    name = fields.unpack_string(), _text(fields)
    _answer(browser, lambda old: [tool for tool in old if (tool.kind, tool.cue) != name])


def _text(fields: In) -> str:
    return printable(fields.unpack_long_string()).strip()


def _check(tool: Tool, *, may_send: bool) -> None:
    if tool.kind not in _KINDS:
        raise Refused("The kinds are {kinds}.", kinds=", ".join(_KINDS))
    if not 0 < len(tool.cue) <= MAX_CUE:
        raise Refused("A label, key or pattern takes 1 to {most} characters.", most=MAX_CUE)
    if len(tool.command) > MAX_COMMAND or (tool.kind in _SENDING and not tool.command):
        raise Refused("The commands take 1 to {most} characters.", most=MAX_COMMAND)
    if tool.kind == "send" and not may_send:
        raise Refused("This game does not allow triggers that send commands.")
    if tool.kind == "send" and any(
        "$" in "".join(each.split()[:1]) for each in tool.command.split(";")
    ):
        raise Refused("Begin each command with a verb, or anyone who speaks could command you.")


def _answer(browser: Asker, change: Callable[[list[Tool]], list[Tool]]) -> None:
    """Through the outbox, so that a change is shown only once it is on disk."""
    session = browser.session
    player, world = session.player, session.scheduler.world
    if player is None or not session.playing:
        return

    def take_turn() -> None:
        toolbox, problem = player.facet(Toolbox), ""
        try:
            if (changed := change(toolbox.tools)) != toolbox.tools:
                world.save(player, durable=True)
                toolbox.tools = changed
        except Refused as refusal:
            problem = str(refusal)
        player.send(Data(ToolList(browser.settings.trigger_commands, problem, toolbox.tools)))

    session.scheduler.run_for(player, take_turn)
