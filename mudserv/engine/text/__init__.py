"""Styled text, and the messages that carry it to any kind of client."""

from mudserv.engine.text.markup import BLANK, document, literal
from mudserv.engine.text.message import (
    Bell,
    Data,
    Layout,
    Line,
    Message,
    Profile,
    Prompt,
    encode_all,
)
from mudserv.engine.text.safety import printable
from mudserv.engine.text.style import PLAIN, ROLES, Span, Spans, Style, plain_text, with_actions
from mudserv.engine.text.template import Value, capitalized, row, sentence

__all__ = [
    "BLANK",
    "PLAIN",
    "ROLES",
    "Bell",
    "Data",
    "Layout",
    "Line",
    "Message",
    "Profile",
    "Prompt",
    "Span",
    "Spans",
    "Style",
    "Value",
    "capitalized",
    "document",
    "encode_all",
    "literal",
    "plain_text",
    "printable",
    "row",
    "sentence",
    "with_actions",
]
