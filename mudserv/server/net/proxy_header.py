"""Reads the header with which a proxy names its caller: the PROXY protocol, version 1 or 2."""

import re
from ipaddress import ip_address
from typing import Final, NamedTuple

from twisted.internet.address import IPv4Address, IPv6Address

_TEXT_START: Final = b"PROXY "
_MAX_TEXT: Final = 107
_TEXT: Final = re.compile(rb"PROXY (?:UNKNOWN.*|TCP[46] (\S+) \S+ (\d{1,5}) \d{1,5})")

_BINARY_START: Final = b"\r\n\r\n\0\r\nQUIT\n"
_FIXED_PART: Final = 16
_HEALTH_CHECK: Final = 0x20
_RELAYED: Final = 0x21
_ADDRESS_SIZES: Final = {1: 4, 2: 16}
"""By family. Any other has no IP address."""


class Header(NamedTuple):
    length: int
    caller: IPv4Address | IPv6Address | None
    """None if the proxy is calling for itself, or does not know."""


def read_header(data: bytes) -> Header | None:
    """None if more must come first. Raises `ValueError` if `data` cannot begin with a header."""
    if _TEXT_START.startswith(data[: len(_TEXT_START)]):
        return _read_text(data)
    if _BINARY_START.startswith(data[: len(_BINARY_START)]):
        return _read_binary(data)
    raise ValueError("there is no header")


def _read_text(data: bytes) -> Header | None:
    line, end, _ = data[:_MAX_TEXT].partition(b"\r\n")
    if not end and len(line) < _MAX_TEXT:
        return None
    if not end or not (found := _TEXT.fullmatch(line)):
        raise ValueError("the header is malformed")
    caller = _caller(found[1].decode(), int(found[2])) if found[1] else None
    return Header(len(line + end), caller)


def _read_binary(data: bytes) -> Header | None:
    if len(data) < _FIXED_PART:
        return None
    command, family, length = data[12], data[13] >> 4, _FIXED_PART + int.from_bytes(data[14:16])
    size = _ADDRESS_SIZES.get(family, 0) if command == _RELAYED else 0
    ports = _FIXED_PART + 2 * size
    if command not in (_HEALTH_CHECK, _RELAYED) or (size and length < ports + 4):
        raise ValueError("the header is malformed")
    if len(data) < length:
        return None
    host, port = data[_FIXED_PART : _FIXED_PART + size], int.from_bytes(data[ports : ports + 2])
    return Header(length, _caller(host, port) if size else None)


def _caller(host: str | bytes, port: int) -> IPv4Address | IPv6Address:
    address = ip_address(host)
    if address.version == 4:
        return IPv4Address("TCP", str(address), port)
    return IPv6Address("TCP", str(address), port)
