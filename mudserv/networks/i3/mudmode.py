"""MudOS's text form of LPC values, in which each packet is written: `({"tell",5,(["a":1,]),})`."""

import re
from collections.abc import Iterator
from operator import itemgetter
from typing import Any, Final

MAX_DEPTH: Final = 12

_TOKEN: Final = re.compile(
    r'"[^"\\]*+(?:\\.[^"\\]*+)*+"|-?[0-9]{1,20}(?:\.[0-9]{1,20})?|\(\{|\}\)|\(\[|\]\)|\S', re.DOTALL
)
_ESCAPE: Final = re.compile(r"\\(.)", re.DOTALL)
_CLOSERS: Final = {"({": "})", "([": "])"}


class Malformed(ValueError):
    pass


def encode(value: object) -> str:
    """Every element is followed by a comma, and routers insist on the last one."""
    match value:
        case str():
            return '"' + value.replace("\\", "\\\\").replace('"', '\\"').replace("\0", "") + '"'
        case int():
            return str(int(value))
        case list() | tuple():
            return "({" + "".join(f"{encode(each)}," for each in value) + "})"
        case dict():
            return "([" + "".join(f"{encode(k)}:{encode(v)}," for k, v in value.items()) + "])"
    raise TypeError(f"LPC has no form for {type(value).__name__}")


def decode(text: str) -> Any:
    tokens = map(itemgetter(0), _TOKEN.finditer(text))
    value = _value(next(tokens, ""), tokens, MAX_DEPTH)
    if next(tokens, None) is not None:
        raise Malformed("there is more after the value")
    return value


def _value(token: str, tokens: Iterator[str], depth: int) -> Any:
    if token in _CLOSERS:
        if not depth:
            raise Malformed(f"it nests more than {MAX_DEPTH} deep")
        elements = list(_elements(token, tokens, depth - 1))
        return elements if token == "({" else dict(elements)
    if len(token) > 1 and token[0] == '"':
        return _ESCAPE.sub(r"\1", token[1:-1]) if "\\" in token else token[1:-1]
    if token.isascii() and token[-1:].isdigit():
        return float(token) if "." in token else int(token)
    raise Malformed(f"{token!r} is not a value" if token else "it ends too soon")


def _elements(opener: str, tokens: Iterator[str], depth: int) -> Iterator[Any]:
    closer = _CLOSERS[opener]
    while (token := next(tokens, "")) != closer:
        element = _value(token, tokens, depth)
        if opener == "([":
            if isinstance(element, list | dict) or next(tokens, "") != ":":
                raise Malformed("a mapping's entry must be a plain key, a colon and a value")
            element = element, _value(next(tokens, ""), tokens, depth)
        yield element
        if (token := next(tokens, "")) == closer:
            return
        if token != ",":
            raise Malformed("a comma is missing")
