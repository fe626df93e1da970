"""A style as an ANSI escape sequence, as near as a terminal can show it."""

from collections.abc import Sequence
from functools import lru_cache
from math import dist
from typing import Final

from mudserv.engine.text.style import BOLD, DEFAULT, ITALIC, REVERSE, TRUE_COLOR, UNDERLINE

RESET: Final = "\x1b[0m"

_Rgb = tuple[int, ...]

_EMPHASES: Final = ((BOLD, 1), (ITALIC, 3), (UNDERLINE, 4), (REVERSE, 7))
_FOREGROUND: Final = 30
_BACKGROUND: Final = 40
_BRIGHT: Final = 8
_BLACKS: Final = (0, _BRIGHT)

_SIXTEEN: Final = tuple(
    tuple(bright + (170 if hue & bit else 0) for bit in (1, 2, 4))
    for bright in (0, 85)
    for hue in range(8)
)
_CUBE_LEVELS: Final = (0, 95, 135, 175, 215, 255)
_FIRST_OF_CUBE: Final = 16
_FIRST_GRAY: Final = 232


@lru_cache(maxsize=4096)
def escape_for(color: int, background: int, emphasis: int, depth: int) -> str:
    """`depth` is in bits: 0, 4, 8 or 24."""
    if not depth:
        return ""
    parameters = [code for bit, code in _EMPHASES if emphasis & bit]
    if depth == 4:
        parameters += _classic(_among_sixteen(color), _among_sixteen(background))
    else:
        parameters += _modern(color, _FOREGROUND, depth) + _modern(background, _BACKGROUND, depth)
    return f"\x1b[{';'.join(map(str, parameters))}m" if parameters else ""


def _classic(color: int, background: int) -> list[int]:
    """Here bright is spelled bold, which some show as just that, so black text could vanish."""
    parameters = []
    if color != DEFAULT and (color not in _BLACKS or background != DEFAULT):
        parameters += [1] * (color >= _BRIGHT) + [_FOREGROUND + color % _BRIGHT]
    if background != DEFAULT:
        parameters.append(_BACKGROUND + background % _BRIGHT)
    return parameters


def _modern(color: int, base: int, depth: int) -> list[int]:
    if color == DEFAULT:
        return []
    if color < _BRIGHT:
        return [base + color]
    if color < TRUE_COLOR:
        return [base + 60 + color - _BRIGHT]
    rgb = _rgb(color)
    return [base + 8, 2, *rgb] if depth == 24 else [base + 8, 5, _among_256(rgb)]


def _among_sixteen(color: int) -> int:
    return color if color < TRUE_COLOR else _nearest(_rgb(color), _SIXTEEN)


def _among_256(rgb: _Rgb) -> int:
    red, green, blue = (_nearest((part,), [(level,) for level in _CUBE_LEVELS]) for part in rgb)
    gray = min(23, max(0, round((sum(rgb) / 3 - 8) / 10)))
    in_cube = (_CUBE_LEVELS[red], _CUBE_LEVELS[green], _CUBE_LEVELS[blue])
    if _nearest(rgb, [in_cube, (8 + 10 * gray,) * 3]):
        return _FIRST_GRAY + gray
    return _FIRST_OF_CUBE + 36 * red + 6 * green + blue


def _rgb(color: int) -> _Rgb:
    return tuple((color - TRUE_COLOR).to_bytes(3))


def _nearest(wanted: _Rgb, choices: Sequence[_Rgb]) -> int:
    distances = [dist(wanted, choice) for choice in choices]
    return distances.index(min(distances))
