"""How a login, or a new character, is refused."""

from twisted.cred.error import UnauthorizedLogin

from mudserv.engine.text import Value
from mudserv.engine.world import Refused


class LoginRefused(Refused, UnauthorizedLogin):
    """`field` names the part of a form that was wrong, if any."""

    def __init__(self, field: str, reason: str, /, **values: Value) -> None:
        super().__init__(reason, **values)
        self.field = field
