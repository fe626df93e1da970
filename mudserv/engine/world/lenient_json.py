"""Reads stored JSON that no longer fits its type, at the cost of only the parts that do not."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from types import UnionType
from typing import Any, Final, Union, get_args, get_origin

import msgspec
from msgspec import Raw, Struct, ValidationError
from msgspec.json import decode

# The likeliest slip is a division that left a fraction in a count.
_ROUNDING: Final = msgspec.json.Decoder(float_hook=lambda text: round(float(text)))


def mended(data: Raw | bytes | str, kind: Any, losses: list[str], path: str = "$") -> Any:
    """Says in `losses` what it left out. Raises `ValidationError` if nothing can be made of it."""
    try:
        return decode(data, type=kind)
    except ValidationError:
        pass
    origin, inner = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType) and inner[1:] == (type(None),):
        return mended(data, inner[0], losses, path)
    if isinstance(kind, type) and issubclass(kind, Struct):
        return _struct(decode(data, type=dict[str, Raw]), kind, losses, path)
    if origin is dict:
        entries = decode(data, type=dict[str, Raw]).items()
        return dict(_entries(entries, inner[0], inner[1], losses, path))
    if origin in (list, set, frozenset) or (origin is tuple and inner[-1] is ...):
        members = enumerate(decode(data, type=list[Raw]))
        return origin(value for _, value in _entries(members, int, inner[0], losses, path))
    return msgspec.convert(_ROUNDING.decode(data), kind, str_keys=True)


def mended_fields(
    parts: Mapping[str, Raw | bytes], kind: type[Struct], losses: list[str], path: str = "$"
) -> dict[str, Any]:
    """Each of `parts` that can be made into the field of its name."""
    fields, kept = _fields_of(kind), {}
    for name, part in parts.items():
        if name not in fields:
            losses.append(f"{path}.{name}: there is no such field")
            continue
        try:
            kept[fields[name].name] = mended(part, fields[name].type, losses, f"{path}.{name}")
        except ValidationError as fault:
            losses.append(f"{path}.{name}: {fault}")
    return kept


@cache
def _fields_of(kind: type[Struct]) -> dict[str, msgspec.structs.FieldInfo]:
    return {field.encode_name: field for field in msgspec.structs.fields(kind)}


def _struct(parts: dict[str, Raw], kind: type[Struct], losses: list[str], path: str) -> Struct:
    fields = mended_fields(parts, kind, losses, path)
    try:
        return kind(**fields)
    except (TypeError, ValueError) as fault:
        raise ValidationError(str(fault)) from None


def _entries(
    entries: Iterable[tuple[object, Raw]], keys: Any, values: Any, losses: list[str], path: str
) -> Iterator[tuple[Any, Any]]:
    for key, part in entries:
        place = f"{path}[{key!r}]"
        try:
            yield msgspec.convert(key, keys, strict=False), mended(part, values, losses, place)
        except ValidationError as fault:
            losses.append(f"{place}: {fault}")
