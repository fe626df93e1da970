"""The two commands of the keyed extension, and the signature that closes each.

A signature covers the receiver's name as well as the datagram, so nothing can be reflected to
its sender or passed to a third mud that shares the key.
"""

import hmac
from base64 import b64decode, b64encode
from collections.abc import Mapping
from typing import Final, NamedTuple

import msgspec

from mudserv.networks.intermud.grammar import Malformed, Packet, cleaned, datagram, split

PART: Final = 1900
RECEIPT: Final = 1910

PART_BYTES: Final = 600
"""Leaves room in a datagram for Base64, the longest name and the numbers."""

_STARTS: Final = (b"%d|" % PART, b"%d|" % RECEIPT)
_SIGNATURE_DIGITS: Final = 32
_PAYLOAD: Final = msgspec.json.Decoder(tuple[int, list[str], int])


class Part(NamedTuple):
    stream: int
    oldest: int
    """The first part that the sender still holds."""
    number: int
    last: bool
    """Whether it ends a message."""
    data: bytes


class Receipt(NamedTuple):
    stream: int
    expected: int
    """Every earlier part has arrived."""
    early: int
    """Bit n is set if part `expected + n` has too."""


def is_sealed(data: bytes) -> bool:
    return data.startswith(_STARTS)


def seal(content: Part | Receipt, sender: str, receiver: str, key: bytes) -> bytes:
    numbers = [f"{number:X}" for number in content if isinstance(number, int)]
    if isinstance(content, Part):
        packet = Packet(PART, [sender, *numbers, b64encode(content.data).decode()])
    else:
        packet = Packet(RECEIPT, [sender, *numbers])
    body = datagram(packet)
    return body + _signature(body, receiver, key)


def unseal(data: bytes, receiver: str, keys: Mapping[str, bytes]) -> tuple[str, Part | Receipt]:
    """The sender's name in lower case, and what they sent."""
    body, signature = data[: -_SIGNATURE_DIGITS - 1], data[-_SIGNATURE_DIGITS - 1 :]
    sender = body[5:].partition(b"|")[0].decode("latin-1").lower()
    if sender not in keys:
        raise Malformed("it is signed, but no key is set for its sender")
    if not hmac.compare_digest(signature, _signature(body, receiver, keys[sender])):
        raise Malformed(f"its signature is wrong: does {sender} have the same key, and our name?")
    code, fields, *_ = split(body)
    try:
        if code == PART:
            stream, oldest, number, last = map(_number, fields[1:-1])
            return sender, Part(stream, oldest, number, bool(last), b64decode(fields[-1]))
        stream, expected, early = map(_number, fields[1:])
    except ValueError as error:
        raise Malformed(f"a field is missing or wrong: {error}") from None
    return sender, Receipt(stream, expected, early)


def payload(packet: Packet) -> bytes:
    fields = [cleaned(field) for field in packet.fields]
    return msgspec.json.encode((packet.code, fields, packet.reference))


def read_payload(data: bytes) -> Packet:
    try:
        code, fields, reference = _PAYLOAD.decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Malformed(f"its payload is wrong: {error}") from None
    return Packet(code, [cleaned(field) for field in fields], reference=reference)


def _number(field: str) -> int:
    number = int(field, 16)
    if not 0 <= number < 1 << 64:
        raise ValueError("a number is out of range")
    return number


def _signature(body: bytes, receiver: str, key: bytes) -> bytes:
    signed = receiver.lower().encode("latin-1") + b"|" + body
    return hmac.digest(key, signed, "sha256").hex()[:_SIGNATURE_DIGITS].upper().encode() + b"|"
