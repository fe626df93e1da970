"""What the `mudserv` command can ask of a game, whether it is running or not."""

from msgspec import Struct


class _Request(Struct, frozen=True, tag=str.lower, tag_field="request"):
    pass


class StatusRequest(_Request, frozen=True, tag="report"):
    """Its tag must not change: `mudserv restart` sends it to the server that is to be replaced."""


class Appoint(_Request, frozen=True):
    name: str
    role: str


class SetPassword(_Request, frozen=True):
    name: str
    password_hash: str


class Remove(_Request, frozen=True):
    name: str


class Rename(_Request, frozen=True):
    name: str
    new_name: str


class AddBan(_Request, frozen=True):
    target: str
    reason: str = ""
    days: float | None = None


class LiftBan(_Request, frozen=True):
    target: str


class ListBans(_Request, frozen=True):
    pass


class Restart(_Request, frozen=True):
    """Only for a running server, which answers only if it fails."""


Request = (
    Restart | StatusRequest | Appoint | SetPassword | Remove | Rename | AddBan | LiftBan | ListBans
)


class ServerReport(Struct, kw_only=True):
    characters: int
    running: bool = False
    name: str = ""
    pid: int = 0
    uptime_seconds: float = 0
    restarts: int = 0
    players: list[str] = []
    connections: int = 0
    peers: list[str] = []
    lag_seconds: float = 0
    """The latest that the reactor has been in the last minute."""
    memory_bytes: int = 0
    saving_failure: str | None = None
    backup_failure: str | None = None
    """Also set if the database is damaged."""
    world: dict[str, int] = {}
    """How many zones, rooms, mobs and objects it defines."""
    addresses: list[tuple[str, str]] = []


class Reply(Struct, omit_defaults=True):
    text: str = ""
    failed: bool = False
    status: ServerReport | None = None
