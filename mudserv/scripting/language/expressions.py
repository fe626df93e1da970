"""DG's expressions, quirks included.

Each operator has a level of its own, and the split is at its leftmost occurrence, so `a - b - c`
is `a - (b - c)`. An operand may be empty, which is how `-5` and `!x` come to work.
"""

import operator
import re
from collections.abc import Callable, Iterator
from typing import Any, Final, NamedTuple

from mudserv.scripting.language.substitution import Text, parse_text
from mudserv.scripting.language.values import (
    FENCED_TAG,
    MAX_NUMBER,
    folded,
    is_number,
    number,
    truth,
    within,
)

MAX_NESTING: Final = 64
"""Operators and brackets within each other."""

_SIGNS: Final = ("||", "&&", "==", "!=", "<=", ">=", "<", ">", "/=", "-", "+", "/", "*", "!")
"""Loosest first."""
_RANKS: Final = {sign: rank for rank, sign in enumerate(_SIGNS)}
_TOKEN = re.compile("|".join([FENCED_TAG, r'"(?:\\.|[^"])*"?', "[()]", *map(re.escape, _RANKS)]))


class TooDeep(ValueError):
    def __str__(self) -> str:
        return f"an expression may nest only {MAX_NESTING} deep"


class Operation(NamedTuple):
    sign: str
    left: "Expression"
    right: "Expression"


Expression = Operation | Text


def parse_expression(source: str) -> Expression:
    return _parse(source, 0)


def _parse(source: str, depth: int) -> Expression:
    if depth > MAX_NESTING:
        raise TooDeep
    source = source.strip()
    outermost = list(_outside_brackets(source))
    if signs := [token for token in outermost if token[0] in _RANKS]:
        starts = [0, *[sign.end() for sign in signs]]
        ends = [*[sign.start() for sign in signs], len(source)]
        operands = [source[start:end] for start, end in zip(starts, ends, strict=True)]
        return _split(operands, [_RANKS[sign[0]] for sign in signs], depth)
    if source.startswith("("):
        end = next((token.start() for token in outermost if token[0] == ")"), len(source))
        return _parse(source[1:end], depth + 1)
    return parse_text(source)


def _split(operands: list[str], ranks: list[int], depth: int) -> Expression:
    """`ranks` are of the operators between the operands."""
    if not ranks or depth > MAX_NESTING:
        return _parse(operands[0], depth)
    at = ranks.index(min(ranks))
    left = _split(operands[: at + 1], ranks[:at], depth + 1)
    right = _split(operands[at + 1 :], ranks[at + 1 :], depth + 1)
    return Operation(_SIGNS[ranks[at]], left, right)


def _outside_brackets(source: str) -> Iterator[re.Match[str]]:
    depth = 0
    for token in _TOKEN.finditer(source):
        if token[0] == "(":
            depth += 1
        elif token[0] == ")":
            depth = max(0, depth - 1)
        if not depth:
            yield token


def evaluate(expression: Expression, expand: Callable[[Text], str]) -> str:
    if not isinstance(expression, Operation):
        return expand(expression)
    sign = expression.sign
    left = evaluate(expression.left, expand)
    if sign in ("||", "&&") and truth(left) == (sign == "||"):
        return str(int(truth(left)))
    return str(int(_OPERATORS[sign](left, evaluate(expression.right, expand))))


def _comparison(compare: Callable[[Any, Any], bool]) -> Callable[[str, str], bool]:
    def apply(left: str, right: str) -> bool:
        left, right = folded(left), folded(right)
        if is_number(left) and is_number(right):
            return compare(int(left), int(right))
        return compare(left, right)

    return apply


def _arithmetic(work: Callable[[int, int], int]) -> Callable[[str, str], int]:
    return lambda left, right: within(-MAX_NUMBER, work(number(left), number(right)), MAX_NUMBER)


def _divide(dividend: int, divisor: int) -> int:
    """Toward zero, as C does."""
    whole = abs(dividend) // abs(divisor) if divisor else 0
    return whole if (dividend < 0) == (divisor < 0) else -whole


def contains(whole: str, part: str) -> bool:
    """Nothing contains empty text: `sign /= %arg%` must fail when there is no argument."""
    return bool(part := folded(part)) and part in folded(whole)


equal: Final = _comparison(operator.eq)

_OPERATORS: Final[dict[str, Callable[[str, str], int]]] = {
    "||": lambda _, right: truth(right),
    "&&": lambda _, right: truth(right),
    "==": equal,
    "!=": _comparison(operator.ne),
    "<=": _comparison(operator.le),
    ">=": _comparison(operator.ge),
    "<": _comparison(operator.lt),
    ">": _comparison(operator.gt),
    "/=": contains,
    "-": _arithmetic(operator.sub),
    "+": _arithmetic(operator.add),
    "/": _arithmetic(_divide),
    "*": _arithmetic(operator.mul),
    "!": lambda _, right: not truth(right),
}
