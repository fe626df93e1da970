"""What the server keeps of a player's triggers, buttons and keys, and what it refuses."""

import pytest

from mudserv.comm import Out
from mudserv.frontends.web import WebFactory, WebSettings
from mudserv.frontends.web.tools import MAX_TOOLS, Tool, Toolbox
from mudserv.server.net.limiter import ConnectionLimiter
from tests.support.web_wire import Wire


def keep(wire, kind, cue, command):
    return wire.send(
        "keep_tool", Out().pack_string(kind).pack_long_string(cue).pack_long_string(command)
    )


def seated(game, **settings):
    wire = Wire(game, WebFactory(ConnectionLimiter(game.lobby), WebSettings(**settings)))
    return wire, wire.enter("Ann").facet(Toolbox)


@pytest.mark.parametrize(
    ("tool", "problem"),
    [
        (("send", "* says *", "nod; $2"), "Begin each command with a verb"),
        (("macro", "x", "y"), "The kinds are"),
        (("gag", " ", ""), "1 to 200"),
        (("button", "Long", "x" * 401), "1 to 400"),
    ],
)
def test_a_bad_tool_is_refused_with_its_reason(tarry, tool, problem):
    wire, toolbox = seated(tarry)
    assert problem.encode("utf-16-le") in keep(wire, *tool)
    assert not toolbox.tools


def test_an_operator_can_forbid_triggers_that_send(tarry):
    wire, toolbox = seated(tarry, trigger_commands=False)
    assert "does not allow".encode("utf-16-le") in keep(wire, "send", "hungry", "eat bread")
    keep(wire, "button", "Eat", "eat bread")
    assert toolbox.tools == [Tool("button", "Eat", "eat bread")]


def test_a_full_toolbox_takes_a_change_but_no_more(tarry):
    wire, toolbox = seated(tarry)
    toolbox.tools = [Tool("key", f"F{number}", "look") for number in range(MAX_TOOLS)]
    keep(wire, "key", "F0", "flee"), keep(wire, "gag", "more", "")
    assert (len(toolbox.tools), toolbox.tools[0].command) == (MAX_TOOLS, "flee")
