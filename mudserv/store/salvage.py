"""Writes and reads a row that has a bad value in it, at the cost of that value alone.

A row cannot simply be left out: it may be one side of a transfer.
"""

import json
from collections.abc import Iterator
from typing import Any, Final, TypeVar, get_args, get_origin

import msgspec
from msgspec import Raw, Struct
from twisted.logger import Logger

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
    try:
        return msgspec.json.decode(data, type=kind)
    except msgspec.ValidationError:
        parts = msgspec.json.decode(data, type=dict[str, Raw])
        return kind(**readable(parts, field_types(kind), f"{kind.__name__} {data[:40]}"))


def field_types(kind: type[Struct]) -> dict[str, Any]:
    return {field.name: field.type for field in msgspec.structs.fields(kind)}


def readable(parts: dict[str, Any], types: dict[str, Any], what: str) -> dict[str, Any]:
    """Each of `parts` that can be made into its type."""
    kept = {}
    for name, part in parts.items():
        try:
            kept[name] = _as_type(msgspec.json.encode(part), types[name])
        except (KeyError, msgspec.ValidationError) as fault:
            _log.error("The {name} of {what} is lost: {fault!r}", name=name, what=what, fault=fault)
    return kept


def _as_type(data: bytes, kind: Any) -> Any:
    try:
        return msgspec.json.decode(data, type=kind)
    except msgspec.ValidationError:
        # The likeliest slip is a division that left a fraction in a count.
        whole = msgspec.json.Decoder(float_hook=lambda text: round(float(text))).decode(data)
    if get_origin(kind) is not dict or not isinstance(whole, dict):
        return msgspec.convert(whole, kind, str_keys=True)
    key_type, value_type = get_args(kind)
    entries = {}
    for key, value in whole.items():
        try:
            entries[msgspec.convert(key, key_type)] = msgspec.convert(value, value_type)
        except msgspec.ValidationError as fault:
            _log.error("The stored {key!r} is lost: {fault!r}", key=key, fault=fault)
    return entries
