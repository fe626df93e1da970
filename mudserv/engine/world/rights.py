"""Whoever gives a command: a player, a mob, a player on another MUD, or an intermud driver."""

from enum import IntFlag, StrEnum, auto
from functools import lru_cache
from typing import TYPE_CHECKING, Final


class Rights(IntFlag):
    """A verb lists the rights that may use it, and a principal needs any one of them."""

    MOB = auto()
    PLAYER = auto()
    BUILDER = auto()
    ADMIN = auto()
    OWNER = auto()
    PEER = auto()
    DRIVER = auto()
    POSSESSED = auto()
    """A mob that staff have switched into. It adds only `return`."""

    if not TYPE_CHECKING:
        # The enum's own takes three Python calls, and rules ask at every step and blow.
        __and__ = lru_cache(maxsize=1024)(IntFlag.__and__)


EMBODIED: Final = Rights.MOB | Rights.PLAYER
STAFF: Final = Rights.BUILDER | Rights.ADMIN | Rights.OWNER


class Role(StrEnum):
    PLAYER = auto()
    BUILDER = auto()
    ADMIN = auto()
    OWNER = auto()

    @property
    def rights(self) -> Rights:
        return _RIGHTS[self]


_RIGHTS: Final = {
    Role.PLAYER: Rights.PLAYER,
    Role.BUILDER: Rights.PLAYER | Rights.BUILDER,
    Role.ADMIN: Rights.PLAYER | Rights.BUILDER | Rights.ADMIN,
    Role.OWNER: Rights.PLAYER | STAFF,
}
