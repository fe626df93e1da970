"""The markup that builders and rules write: `<red>hot</>`.

Only known tags are markup, so `<==` on a signpost needs no escaping. A tag is a role (`<exit>`),
a colour (`<bright-red>`, `<#ff8800>`), a background (`<on-blue>`) or an emphasis (`<bold>`).
`</>` ends the latest one, `<reset>` ends them all, and `<lt>` is a literal `<`.

In longer texts a blank line ends a paragraph, `<br>` ends a line, and other line breaks are
spaces. `<pre>` and `<art>` blocks keep their shape.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Final

from mudserv.engine.text.message import Layout, Line
from mudserv.engine.text.safety import printable
from mudserv.engine.text.style import (
    BOLD,
    ITALIC,
    PALETTE,
    PLAIN,
    REVERSE,
    ROLES,
    TRUE_COLOR,
    UNDERLINE,
    Span,
    Spans,
    Style,
    plain_text,
)

_NAMED: Final = {
    **ROLES,
    **{name: Style(color=index) for name, index in PALETTE.items()},
    **{f"on-{name}": Style(background=index) for name, index in PALETTE.items()},
    "bold": Style(emphasis=BOLD),
    "italic": Style(emphasis=ITALIC),
    "underline": Style(emphasis=UNDERLINE),
    "reverse": Style(emphasis=REVERSE),
}
_INLINE = "|".join((*_NAMED, "(?:on-)?#[0-9a-fA-F]{6}", "/", "reset", "lt"))
_TAG = re.compile(f"<({_INLINE})>")
_START_OF_TAG = re.compile(f"<(?=(?:{_INLINE}|br|/?pre|/?art)>)")
_BLOCK = re.compile(r"<(pre|art)>\n?(.*?)(?:\n?</\1>|\Z)", re.DOTALL)
_BLANK_LINE = re.compile(r"\n[ \t]*\n\s*")

BLANK: Final = Line(())


def escape(text: str) -> str:
    """Markup that reads as exactly `text`."""
    return _START_OF_TAG.sub("<lt>", text)


def literal(text: str, style: Style = PLAIN) -> Spans:
    """Text that is not markup, such as a player's."""
    return ((printable(text), style),)


@lru_cache(maxsize=16384)
def spans(markup: str) -> Spans:
    return _parse(markup, [PLAIN])


@lru_cache(maxsize=16384)
def strip(markup: str) -> str:
    """The words alone."""
    return plain_text(spans(markup))


@lru_cache(maxsize=8192)
def line(markup: str, layout: Layout = Layout.PROSE) -> Line:
    return Line(spans(markup), layout)


@lru_cache(maxsize=8192)
def document(markup: str) -> tuple[Line, ...]:
    """A longer text, as paragraphs and rows. Styles carry on from one to the next."""
    open_styles = [PLAIN]
    return tuple(Line(_parse(row, open_styles), layout) for row, layout in _rows(markup))


def _rows(markup: str) -> Iterator[tuple[str, Layout]]:
    for index, section in enumerate(_sections(markup.replace("\r", ""))):
        if index:
            yield "", Layout.PROSE
        yield from section


def _sections(markup: str) -> Iterator[list[tuple[str, Layout]]]:
    position = 0
    for block in _BLOCK.finditer(markup):
        yield from _paragraphs(markup[position : block.start()])
        layout = Layout.ART if block[1] == "art" else Layout.FIXED
        yield [(row.expandtabs(), layout) for row in block[2].split("\n")]
        position = block.end()
    yield from _paragraphs(markup[position:])


def _paragraphs(markup: str) -> Iterator[list[tuple[str, Layout]]]:
    for paragraph in _BLANK_LINE.split(markup.strip()):
        if paragraph:
            yield [(" ".join(row.split()), Layout.PROSE) for row in paragraph.split("<br>")]


def _parse(markup: str, open_styles: list[Style]) -> Spans:
    parsed: list[Span] = []
    for index, piece in enumerate(_TAG.split(printable(markup))):
        if index % 2 == 0 or piece == "lt":
            if piece:
                parsed.append(("<" if index % 2 else piece, open_styles[-1]))
        elif piece == "reset":
            del open_styles[1:]
        elif piece != "/":
            open_styles.append(_style_of(piece).over(open_styles[-1]))
        elif len(open_styles) > 1:
            open_styles.pop()
    return tuple(parsed)


def _style_of(tag: str) -> Style:
    if tag in _NAMED:
        return _NAMED[tag]
    color = TRUE_COLOR | int(tag[-6:], 16)
    return Style(background=color) if tag.startswith("on-") else Style(color=color)
