"""Other games' colour codes, as markup.

A code is a mark, such as `&`, and what follows it. A scheme says what each code stands for: tags
or plain text. Its key `other` covers every character that has no entry of its own.
"""

import re
import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Final

import tomli

from mudserv.engine.content.bundled import DATA
from mudserv.engine.text import markup

Scheme = Mapping[str, str]

SCHEMES: Final[dict[str, Scheme]] = {
    path.stem: tomli.loads(path.read_text(encoding="utf-8"))
    for path in sorted((DATA / "dialects" / "colors").glob("*.toml"))
}

_OTHER: Final = "other"
_RESET: Final = "<reset>"
_BRACKETED: Final = r"\[[^\]\n]{1,40}\]|<[^>\n]{0,200}>"
"""tbaMUD's true colours, Unicode characters and links."""
_ESCAPE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_TAGS = re.compile(r"(<[^<>]+>)+")
_USUAL_CODE = re.compile(r"[`&^{@](?=\w)")
_MIN_USES_WITHOUT_RESET: Final = 20


class Colors:
    """The codes of one world. `marks` gives each mark's scheme, by name or whole."""

    def __init__(self, marks: Mapping[str, str | Scheme]) -> None:
        self._schemes = {
            mark: SCHEMES[scheme] if isinstance(scheme, str) else scheme
            for mark, scheme in sorted(marks.items(), key=lambda pair: -len(pair[0]))
        }
        self._pattern = _pattern(self._schemes)
        # A tab is mostly an indent, so it is a mark only in a text that resets a colour with it.
        self._without_tabs = _pattern({m: s for m, s in self._schemes.items() if m != "\t"})

    def markup(self, text: str) -> str:
        if "\x1b" in text:  # Some builders typed a terminal's own codes.
            text = _ESCAPE.sub("", text)
        pattern = self._pattern and (self._pattern if "\tn" in text else self._without_tabs)
        if not (pattern and pattern.search(text)):
            return markup.escape(text) if "<" in text else text
        pieces = pattern.split(text)
        # Text is escaped a whole run at a time, or a code that prints nothing could hide a tag.
        done, run = [], [pieces[0]]
        for code, following in zip(pieces[1::2], pieces[2::2], strict=True):
            meaning = self._meaning(code)
            if _TAGS.fullmatch(meaning):
                done += [markup.escape("".join(run)), meaning]
                run = [following]
            else:
                run += [meaning, following]
        return "".join([*done, markup.escape("".join(run))])

    def _meaning(self, written: str) -> str:
        mark = next(mark for mark in self._schemes if written.startswith(mark))
        scheme, code = self._schemes[mark], written[len(mark) :]
        if code in scheme:
            return scheme[code]
        if code == mark:  # Such as the && of a script.
            return written
        return _bracketed(code) if len(code) > 1 else scheme[_OTHER]


def _pattern(schemes: Mapping[str, Scheme]) -> re.Pattern[str] | None:
    codes = "|".join(_code_pattern(mark, scheme) for mark, scheme in schemes.items())
    return re.compile(f"({codes})") if codes else None


def _code_pattern(mark: str, scheme: Scheme) -> str:
    codes = sorted((code for code in (*scheme, mark) if code != _OTHER), key=len, reverse=True)
    choices = [_BRACKETED] if scheme is SCHEMES["tbamud"] else []
    choices += [*map(re.escape, codes), *([r"\S"] if _OTHER in scheme else [])]
    return f"{re.escape(mark)}(?:{'|'.join(choices)})"


def _bracketed(code: str) -> str:
    if cube := re.fullmatch(r"\[([FfBb])([0-5]{3})\]", code):
        shade = "".join(f"{int(digit) * 51:02x}" for digit in cube[2])
        return f"<#{shade}>" if cube[1] in "Ff" else f"<on-#{shade}>"
    if glyph := re.fullmatch(r"\[U([0-9]{1,7})/([^<]*)\]", code):
        character = chr(min(int(glyph[1]), sys.maxunicode))
        return character if character.isprintable() else glyph[2]
    return ""


def infer_colors(
    texts: Iterable[str], candidates: Mapping[str, str | tuple[str, ...]]
) -> dict[str, str]:
    """The marks that `texts` use for colour, each with the best of its candidate schemes."""
    uses: dict[str, Counter[str]] = {mark: Counter() for mark in candidates}
    for text in texts:
        for mark, found in uses.items():
            if mark in text:
                sign = re.escape(mark)
                found.update(re.findall(rf"{sign}(?:{sign}|(?=(\S{{1,4}})))", text))
    marks = {}
    for mark, names in candidates.items():
        del uses[mark][""]
        schemes = (names,) if isinstance(names, str) else names
        share, name = max((_share_explained(uses[mark], SCHEMES[name]), name) for name in schemes)
        if share > 0.6:
            marks[mark] = name
    return marks


def stray_marks(names: Sequence[str]) -> dict[str, int]:
    """The usual marks that many of a world's `names` still hold, and how many hold each."""
    found = Counter(mark for name in names for mark in set(_USUAL_CODE.findall(name)))
    least = max(_MIN_USES_WITHOUT_RESET, len(names) / 100)
    return {mark: count for mark, count in found.items() if count >= least}


def _share_explained(uses: Counter[str], scheme: Scheme) -> float:
    """0 unless the codes set a colour and reset it, or else set several colours many times."""
    tags: Counter[str] = Counter()
    for start, count in uses.items():
        code = next((start[:length] for length in (4, 3, 2, 1) if start[:length] in scheme), None)
        if code:
            tags[scheme[code]] += count
    hues = [tag for tag in tags if tag != _RESET and _TAGS.fullmatch(tag)]
    many = len(hues) >= 3 and tags.total() >= max(_MIN_USES_WITHOUT_RESET, 0.9 * uses.total())
    return tags.total() / uses.total() if (hues and _RESET in tags) or many else 0
