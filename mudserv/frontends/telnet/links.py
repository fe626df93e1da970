"""Exits and suggested commands as links, in MXP or OSC 8."""

import re
from collections.abc import Callable, Container
from typing import Final
from urllib.parse import quote

from mudserv.engine.text import ROLES, Span, Spans
from mudserv.frontends.telnet import codes

LinkStyle = Callable[[str, tuple[str, ...]], str]
"""Makes a link of one row's text, with its commands. One that ends in a space is to be finished."""

_SECURE: Final = "\x1b[1z"
_LOCKED: Final = "\x1b[7z"
START_MXP: Final = codes.subnegotiation(codes.MXP) + _LOCKED.encode()
"""A locked client looks for no tags. It is unlocked only for the length of each of ours."""

_SAFE: Final = re.compile(r"[A-Za-z0-9 #'.,:@_=+-]+")
"""Clients paste a command into their own scripts, and split it at `|` and `;`."""
_SUGGESTION: Final = re.compile(r"([a-z]+)(?: [a-z0-9-]+)*")
_ROW_BREAK: Final = re.compile(r"(\r\n *)")
_COMMAND: Final = ROLES["command"]


def mxp(text: str, commands: tuple[str, ...]) -> str:
    prompt = " prompt" if commands[0].endswith(" ") else ""
    choices = "|".join([each for each in commands if each.endswith(" ") == bool(prompt)])
    return f'{_SECURE}<send href="{choices}"{prompt}>{_LOCKED}{text}{_SECURE}</send>{_LOCKED}'


def osc8(text: str, commands: tuple[str, ...]) -> str:
    scheme = "prompt" if commands[0].endswith(" ") else "send"
    return f"\x1b]8;;{scheme}:{quote(commands[0], safe='')}\x1b\\{text}\x1b]8;;\x1b\\"


def clickable(spans: Spans, verbs: Container[str]) -> Spans:
    """The same text, with actions only where it is to be a link."""
    return tuple([_clickable(span, verbs) for span in spans])


def _clickable(span: Span, verbs: Container[str]) -> Span:
    text, style = span
    if style == _COMMAND and (words := _SUGGESTION.fullmatch(text)) and words[1] in verbs:
        return text, style._replace(actions=(text,))
    if (actions := style.actions) and (
        # Every item and mob offers `actions`, and a room full of underlines is hard to read.
        actions[0].startswith("actions ") or not all(map(_SAFE.fullmatch, actions))
    ):
        return text, style._replace(actions=())
    return span


def linked(spans: Spans, link: LinkStyle) -> Spans:
    """For spans that are `clickable`, and wrapped. No link runs past the end of a row."""
    result = []
    for text, style in spans:
        if style.actions:
            pieces = _ROW_BREAK.split(text)
            pieces[::2] = [row and link(row, style.actions) for row in pieces[::2]]
            text = "".join(pieces)
        result.append((text, style))
    return tuple(result)
