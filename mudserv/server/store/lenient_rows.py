"""Writes and reads a row that has a bad value in it, at the cost of that value alone.

A row cannot simply be left out: it may be one side of a transfer.
"""

import json
from collections.abc import Iterator
from typing import Any, Final, TypeVar

import msgspec
from msgspec import Raw, Struct
from twisted.logger import Logger

from mudserv.engine.world.lenient_json import mended, mended_fields

S = TypeVar("S", bound=Struct)

_UNWRITABLE: Final = (TypeError, ValueError, OverflowError, RecursionError)
_log = Logger()


def encoded(value: object, what: object) -> bytes:
    """`value` as JSON. `what` names it in the log."""
    try:
        return msgspec.json.encode(value)
    except _UNWRITABLE as fault:
        _log.error("Part of {what!r} cannot be saved: {fault!r}", what=what, fault=fault)
    if isinstance(value, Struct):
        value = {
            field.encode_name: getattr(value, field.name) for field in msgspec.structs.fields(value)
        }
    parts = dict(_writable(value, depth=2)) if isinstance(value, dict) else {}
    return _as_json(parts)


def _writable(parts: dict[Any, Any], depth: int) -> Iterator[tuple[str, Any]]:
    for key, part in parts.items():
        try:
            plain = msgspec.to_builtins(part, str_keys=True, enc_hook=_opened)
            _as_json({key: plain})
            yield key, plain
        except _UNWRITABLE:
            if isinstance(part, dict) and depth > 1:
                yield key, dict(_writable(part, depth - 1))


def _opened(value: object) -> object:
    if isinstance(value, Raw):
        return msgspec.json.decode(value)
    raise TypeError(type(value))


def _as_json(plain: object) -> bytes:
    # Unlike msgspec, this puts a question mark in place of a lone surrogate.
    return json.dumps(plain, ensure_ascii=False, allow_nan=False).encode(errors="replace")


def decoded(data: str, kind: type[S]) -> S:
    losses: list[str] = []
    row: S = mended(data, kind, losses)
    if losses:
        _report(losses, f"{kind.__name__} {data[:40]}")
    return row


def readable(parts: dict[str, Any], kind: type[Struct], what: str) -> dict[str, Any]:
    """Each of `parts` that can be made into the field of its name."""
    if not parts:
        return {}
    losses: list[str] = []
    as_json = {name: msgspec.json.encode(part) for name, part in parts.items()}
    kept = mended_fields(as_json, kind, losses)
    _report(losses, what)
    return kept


def _report(losses: list[str], what: str) -> None:
    for loss in losses:
        _log.error("Part of {what} is lost: {loss}", what=what, loss=loss)
