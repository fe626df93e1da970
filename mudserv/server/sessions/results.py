"""What a client is told about its session, as `Data`, beside any words for the player."""

from msgspec import Struct

from mudserv.engine.text import Data


class SessionUpdate(Data):
    """A view's new value, with the one that this client was last sent, if any."""

    __slots__ = ("before",)

    def __init__(self, value: object, before: object) -> None:
        self.encodings = {}
        self.value = value
        self.before = before


class LoginResult(Struct, frozen=True):
    """The answer to a login that came from a form rather than the keyboard."""

    ok: bool
    field: str = ""
    """Which part was wrong: "name", "password", "token", a question's key, or none."""
    message: str = ""


class ResumeToken(Struct, frozen=True):
    """Stands for the password, once, for as long as the character stays in the game."""

    token: str


class Goodbye(Struct, frozen=True):
    """The server is about to close the connection on purpose."""

    reason: str
