"""Passwords that came from another game.

What that game stored is never kept. It is hashed with Argon2id as if it were the password, and a
login first repeats the old game's scheme. So a password works exactly as it did, even where only
its first eight characters counted, until its owner changes it.
"""

import re
from collections.abc import Mapping
from hashlib import sha256
from typing import Any, Final

from argon2 import PasswordHasher
from msgspec.structs import replace

from mudserv.game.accounts.records import OldScheme, Password

_WRAPPER: Final = PasswordHasher(time_cost=1, memory_cost=2 * 1024, parallelism=1)
"""A tenth of a new password's cost, so that 10,000 take seconds. A login raises it to the full."""

_PLAIN: Final = "plain"
_SHA256: Final = "sha256"
_DES: Final = "des_crypt"
_MODULAR: Final = {"1": "md5_crypt", "5": "sha256_crypt", "6": "sha512_crypt"}
_USUAL_ROUNDS: Final = 5000

_SHA256_HASH: Final = re.compile("[0-9A-Fa-f]{64}")
# CircleMUD keeps 10 characters of a hash, and tbaMUD 30. Less would be too easy to match.
_DES_HASH: Final = re.compile("[./0-9A-Za-z]{10,13}")
_MODULAR_HASH: Final = re.compile(
    r"\$(?:(?P<md5>1)\$(?P<short_salt>[./0-9A-Za-z]{0,8})"
    r"|(?P<sha>[56])\$(?:rounds=(?P<rounds>[1-9][0-9]{3,5})\$)?(?P<salt>[./0-9A-Za-z]{0,16}))"
    r"\$[./0-9A-Za-z]{8,86}"
)


def stores_plain_text(stored: Mapping[str, str]) -> bool:
    """Whether a game ran without `crypt()`, given the password field of each name.

    One field cannot tell, since `longhammer` is also a DES hash. But these games salt with the
    start of the name, so most of their hashes begin with it.
    """
    hashed = [
        (scheme := _scheme_of(field)) is not None
        and (scheme.name != _DES or scheme.salt.lower() == name[:2].lower())
        for name, field in stored.items()
        if field
    ]
    return 2 * sum(hashed) < len(hashed)


def wrap(stored: str, *, plain: bool = False, doubles_dollars: bool = False) -> Password | None:
    """Returns None, which locks an account, for a blank field or a hash of no known kind.

    CircleMUD and tbaMUD double each `$` that is typed, also in a password.
    It takes a millisecond, and may run in several threads.
    """
    stored = stored.strip()
    scheme = OldScheme(_PLAIN) if plain else _scheme_of(stored)
    if scheme is None or not stored:
        return None
    if scheme.name == _SHA256:
        stored = stored.lower()
    elif not plain:
        stored = _checksum(scheme.name, stored)
    hashed = _WRAPPER.hash(stored.encode(errors="replace"))
    return Password(hashed, replace(scheme, doubles_dollars=doubles_dollars))


def as_stored(scheme: OldScheme, password: str) -> str:
    """What the old game would have stored for this password."""
    if scheme.doubles_dollars:
        password = password.replace("$", "$$")
    if scheme.name == _PLAIN:
        return password
    typed = password.encode("ascii", errors="ignore")  # Those games drop all other input.
    if scheme.name == _SHA256:
        return sha256(typed).hexdigest()
    from passlib.registry import get_crypt_handler  # noqa: PLC0415

    handler: Any = get_crypt_handler(scheme.name)
    rounds = {"rounds": scheme.rounds} if scheme.rounds else {}
    result: str = handler.using(salt=scheme.salt, **rounds).hash(typed)
    return _checksum(scheme.name, result)[: scheme.length]


def _checksum(scheme_name: str, hashed: str) -> str:
    return hashed[2:] if scheme_name == _DES else hashed.rpartition("$")[2]


def _scheme_of(stored: str) -> OldScheme | None:
    if _SHA256_HASH.fullmatch(stored):
        return OldScheme(_SHA256)
    if _DES_HASH.fullmatch(stored):
        name, salt, rounds = _DES, stored[:2], 0
    elif not (found := _MODULAR_HASH.fullmatch(stored)):
        return None
    elif found["md5"]:
        name, salt, rounds = _MODULAR["1"], found["short_salt"], 0
    else:
        name, salt = _MODULAR[found["sha"]], found["salt"]
        rounds = int(found["rounds"] or _USUAL_ROUNDS)
    return OldScheme(name, salt, rounds, len(_checksum(name, stored)))
