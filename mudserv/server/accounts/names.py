"""What a character may be called."""

import re
from collections.abc import Iterable
from typing import Final

from mudserv.engine.content.bundled import bundled_rules
from mudserv.server.sessions.results import LoginRefused

# ASCII alone, so that anyone can type a name, and no two look the same.
_NAME: Final = re.compile("[A-Za-z][A-Za-z0-9]{1,19}")


class Names:
    def __init__(self, reserved: Iterable[str] = ()) -> None:
        bundled = bundled_rules("names", dict[str, list[str]])["reserved"]
        self._reserved = frozenset(name.lower() for name in (*bundled, *reserved))

    def spelled(self, typed: str) -> str:
        """A new name as the game will show it. Raises `Refused` if it cannot be one."""
        if not _NAME.fullmatch(typed):
            raise LoginRefused(
                "name", "A name has 2 to 20 letters (A to Z) or digits, and starts with a letter."
            )
        if typed.lower() in self._reserved:
            raise LoginRefused("name", "That name is reserved. Please choose another.")
        name = typed[0].upper() + typed[1:]
        return name.capitalize() if name.isupper() else name
