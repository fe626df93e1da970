"""How a run of text looks, whatever client shows it."""

from operator import itemgetter
from typing import Final, NamedTuple

# A colour is DEFAULT, a palette index from 0 to 15 in ANSI order, or TRUE_COLOR | 0xRRGGBB.
DEFAULT: Final = -1
TRUE_COLOR: Final = 1 << 24

BOLD: Final = 1
ITALIC: Final = 2
UNDERLINE: Final = 4
REVERSE: Final = 8

_HUES = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
PALETTE: Final = {
    name: index for index, name in enumerate((*_HUES, *(f"bright-{hue}" for hue in _HUES)))
}


class Style(NamedTuple):
    color: int = DEFAULT
    background: int = DEFAULT
    emphasis: int = 0
    actions: tuple[str, ...] = ()
    """Commands that a tap on the text offers, likeliest first."""

    def over(self, base: "Style") -> "Style":
        """This style, with whatever it leaves unset taken from `base`."""
        return Style(
            base.color if self.color == DEFAULT else self.color,
            base.background if self.background == DEFAULT else self.background,
            base.emphasis | self.emphasis,
            self.actions or base.actions,
        )


PLAIN: Final = Style()

Span = tuple[str, Style]
Spans = tuple[Span, ...]

TEXT: Final = itemgetter(0)
"""Of a span."""

# Rules name what a text is, so that the game's look is decided here alone.
ROLES: Final = {
    "title": Style(PALETTE["bright-cyan"], emphasis=BOLD),
    "exit": Style(PALETTE["cyan"]),
    "item": Style(PALETTE["green"]),
    "mob": Style(PALETTE["yellow"]),
    "player": Style(PALETTE["bright-yellow"]),
    "speech": Style(PALETTE["bright-white"]),
    "tell": Style(PALETTE["bright-magenta"]),
    "channel": Style(PALETTE["magenta"]),
    "harm": Style(PALETTE["bright-red"]),
    "good": Style(PALETTE["bright-green"]),
    "magic": Style(PALETTE["bright-blue"]),
    "warning": Style(PALETTE["bright-yellow"], emphasis=BOLD),
    "command": Style(PALETTE["bright-cyan"]),
    "dim": Style(PALETTE["bright-black"]),
}


def with_actions(spans: Spans, *actions: str) -> Spans:
    """The same text, offering `actions` when tapped."""
    return tuple([(text, Style(*style[:3], actions)) for text, style in spans])


def plain_text(spans: Spans) -> str:
    whole = ""
    for text, _ in spans:  # Most lines are a few short spans, which this joins soonest.
        whole += text
    return whole
