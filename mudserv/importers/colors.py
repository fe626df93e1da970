"""Other games' colour codes, as markup."""

import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from mudserv.engine.text import markup

_HUES: Final = {
    hue[0]: hue for hue in ("red", "green", "yellow", "blue", "magenta", "cyan", "white")
}
_LETTERS: Final = {letter: f"<{hue}>" for letter, hue in _HUES.items()} | {
    letter.upper(): f"<bright-{hue}>" for letter, hue in _HUES.items()
}
_RESET: Final = "<reset>"
_TBA: Final = _LETTERS | {
    "n": _RESET,
    # Black text would be invisible on most terminals.
    "d": "<bright-black>",
    "D": "<bright-black>",
    "a": "<#0066cc>",
    "A": "<#3399ff>",
    "o": "<#ff6600>",
    "O": "<#ff9900>",
    "p": "<#990066>",
    "P": "<#ff0099>",
    "1": "<cyan>",
    "2": "<bright-cyan>",
    "3": "<white>",
    "_": "<underline>",
    "+": "<bold>",
    "=": "<reverse>",
}
_AMPERSAND: Final = _LETTERS | dict.fromkeys("nN0", _RESET) | dict.fromkeys("kKdD", _TBA["D"])

_ESCAPE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")

Translation = tuple[str, str]
"""What a code stands for: text, or else a tag."""


@dataclass(frozen=True, slots=True)
class Colors:
    """One convention. With no `pattern`, the one that has no codes."""

    pattern: re.Pattern[str] | None = None
    translate: Callable[[str], Translation] = lambda code: (code, "")

    def markup(self, text: str) -> str:
        if "\x1b" in text:  # Some builders typed a terminal's own codes.
            text = _ESCAPE.sub("", text)
        pieces = self.pattern.split(text) if self.pattern else [text]
        if len(pieces) == 1:
            return markup.escape(text) if "<" in text else text
        # Text is escaped a whole run at a time, or a code that prints nothing could hide a tag.
        done, run = [], [pieces[0]]
        for code, following in zip(pieces[1::2], pieces[2::2], strict=True):
            words, tag = self.translate(code)
            if tag:
                done += [markup.escape("".join(run)), tag]
                run = []
            run += [words, following]
        return "".join([*done, markup.escape("".join(run))])


def _circle_code(code: str) -> Translation:
    if code[0] == "&":
        return "", _AMPERSAND[code[1]]
    if code[0] == "/":
        return "", _AMPERSAND.get(code[2], _TBA["D"] if code[2] in "lL" else "")
    if code[1] in "@*":
        return "@", ""
    if cube := re.fullmatch(r"\[([FfBb])([0-5]{3})\]", code[1:]):
        shade = "".join(f"{int(digit) * 51:02x}" for digit in cube[2])
        return "", f"<#{shade}>" if cube[1] in "Ff" else f"<on-#{shade}>"
    if glyph := re.fullmatch(r"\[U([0-9]{1,7})/(.*)\]", code[1:]):
        character = chr(min(int(glyph[1]), sys.maxunicode))
        return character if character.isprintable() else glyph[2], ""
    return "", _TBA.get(code[1], "")


def _rom_code(code: str) -> Translation:
    words = {"{": "{", "-": "~", "/": " ", "*": ""}.get(code[1])
    if words is not None:
        return words, ""
    return "", _TBA["D"] if code[1] == "D" else _LETTERS.get(code[1], _RESET)


NO_COLORS: Final = Colors()
ROM_COLORS: Final = Colors(re.compile(r"(\{[^\n])"), _rom_code)


def circle_colors(text: str, *, tbamud: bool) -> Colors:
    """For one file. A mark is ordinary text unless the file spells a reset with it."""
    after = r"(?:\[[^\]\n]{1,40}\]|<[^>\n]{0,200}>|\S)"
    codes = []
    if "@" in text and (tbamud or re.search(r"@n(?![\w-]*\.\w)", text)):
        codes.append(f"@{after}")
    if tbamud and "\tn" in text:
        codes.append(rf"\t{after}")
    if "&" in text and re.search("&[nN0]", text) and re.search(f"&[{''.join(_LETTERS)}]", text):
        codes.append(f"(?<!&)&[{''.join(_AMPERSAND)}]")
    if "/c0" in text:
        codes.append("/c[0-9A-Za-z]")
    return Colors(re.compile(f"({'|'.join(codes)})"), _circle_code) if codes else NO_COLORS
