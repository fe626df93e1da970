"""What a character may be called."""

import re
import string
from collections.abc import Iterable
from typing import Final

from mudserv.engine.content.fields import Record
from mudserv.engine.world import World
from mudserv.engine.world.roster import Roster
from mudserv.engine.world.tables import Table
from mudserv.server.accounts.refusal import LoginRefused

# ASCII alone, so that anyone can type a name.
_NAME: Final = re.compile("[A-Za-z][A-Za-z0-9]{1,19}")
_WORD: Final = re.compile("[A-Z]+(?![a-z])|[A-Z][a-z]*")
_DISGUISES: Final = str.maketrans("013457l", "oieasti")
_RESERVED: Final = "That name is reserved. Please choose another."


class _Table(Record, frozen=True):
    reserved: tuple[str, ...] = ()
    staff: tuple[str, ...] = ()


_names: Final = Table("names", _Table)


class Names:
    def __init__(self, world: World, reserved: Iterable[str] = ()) -> None:
        listed = _names(world)
        self._reserved = frozenset(name.lower() for name in (*listed.reserved, *reserved))
        self._staff = frozenset(map(_undisguised, listed.staff))

    def spelled(self, typed: str) -> str:
        """A new name as the game will show it. Raises `Refused` if it cannot be one."""
        if not _NAME.fullmatch(typed):
            raise LoginRefused(
                "name", "A name has 2 to 20 letters (A to Z) or digits, and starts with a letter."
            )
        if typed.lower() in self._reserved:
            raise LoginRefused("name", _RESERVED)
        name = typed[0].upper() + typed[1:]
        return name.capitalize() if name.isupper() else name

    def check_honest(self, name: str, roster: Roster) -> None:
        """Refuse a name that would let a player pass for staff, or for another character."""
        words = (name, name.rstrip(string.digits), *_WORD.findall(name))
        if not self._staff.isdisjoint(map(_undisguised, words)):
            raise LoginRefused("name", _RESERVED)
        if others := roster.resembling(name):
            raise LoginRefused("name", "That looks too much like {other}.", other=others[0])


def _undisguised(word: str) -> str:
    return word.lower().replace("rn", "m").translate(_DISGUISES)
