"""All that `mudserv.toml` can say. The docstrings here become the comments in that file."""

from typing import Annotated

from msgspec import Meta, Struct, field

from mudserv.frontends.telnet import TelnetSettings
from mudserv.frontends.web import WebSettings
from mudserv.game.characters.pvp import PlaySettings
from mudserv.networks.intermud.settings import IntermudSettings
from mudserv.server.net.tls import TlsSettings
from mudserv.server.sessions.limits import Limits


class _Table(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class TelnetTable(TelnetSettings, frozen=True, kw_only=True):
    listen: tuple[str, ...] | None = None
    """Twisted endpoints, such as ["tcp:4000", "haproxy:tcp:4002:interface=127.0.0.1"].
    Unless set, port 4000."""
    listen_tls: tuple[str, ...] | None = None
    """The same, with the certificate in [tls]. Unless set, port 4001 once there is one."""


class WebTable(WebSettings, frozen=True, kw_only=True):
    listen: tuple[str, ...] | None = None
    """Twisted endpoints. Unless set, port 4080."""
    listen_tls: tuple[str, ...] | None = None
    """The same, with the certificate in [tls]. Unless set, port 4443 once there is one."""


class MetricsSettings(_Table, frozen=True, kw_only=True):
    listen: tuple[str, ...] = ()
    """Where to serve /health and /metrics, such as ["tcp:4090:interface=127.0.0.1"].
    They ask for no password, so keep them off the internet."""


class BackupSettings(_Table, frozen=True, kw_only=True):
    hours: Annotated[float, Meta(ge=0, le=24 * 366)] = 24
    """Between one and the next. 0 for none."""
    keep: Annotated[int, Meta(ge=1)] = 14


class LogSettings(_Table, frozen=True, kw_only=True):
    megabytes: Annotated[float, Meta(gt=0, le=1e6)] = 10
    """The size at which a new file is begun."""
    keep: Annotated[int, Meta(ge=1)] = 10
    """Older files."""


class Settings(_Table, frozen=True, kw_only=True):
    name: Annotated[str, Meta(max_length=49)] = ""
    """The MUD's name. Unless set, its world's."""
    public: bool = False
    """Whether the default listeners take every interface, and not just loopback."""
    world: str = ""
    """Our zone files, or another game's folder, which is read in place. Unless set, a copy of
    the starter world in the folder `world` here."""
    dialect: str = ""
    """The world's format, if it cannot be told from the files."""
    start_room: int | None = None
    """Where new characters begin, in place of the world's own choice."""
    reserved_names: tuple[str, ...] = ()
    """Names that no character may take."""
    game: bool = True
    """With false, only the intermud daemon runs."""

    telnet: TelnetTable = field(default_factory=TelnetTable)
    web: WebTable = field(default_factory=WebTable)
    tls: TlsSettings | None = None
    """One certificate for telnet and the web. A renewed one is picked up without a restart."""
    intermud: IntermudSettings = field(default_factory=IntermudSettings)
    play: PlaySettings = field(default_factory=PlaySettings)
    limits: Limits = field(default_factory=Limits)
    backups: BackupSettings = field(default_factory=BackupSettings)
    """Made while the game runs, in the folder `backups` here."""
    logs: LogSettings = field(default_factory=LogSettings)
    """One JSON object a line, in the folder `logs` here."""
    metrics: MetricsSettings = field(default_factory=MetricsSettings)
