"""All that `mudserv.toml` can say. The docstrings here become the comments in that file."""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import Meta, Struct, defstruct, field, structs

from mudserv.game.characters.pvp import PlaySettings
from mudserv.server.limits import Limits
from mudserv.server.net.tls import TlsSettings
from mudserv.server.protocols import ProtocolDeclaration


class _Table(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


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
    """The name of the world's dialect, or a dialect file, if what is inferred is wrong."""
    rules: str = ""
    """The rule set, such as "standard", "circle", "tbamud" or "rom". Unless set, the one with
    which the game began, and for a new game that of its world's family.
    The files in the folder `rules` here are laid over its tables."""
    start_room: int | None = None
    """Where new characters begin, in place of the world's own choice."""
    reserved_names: tuple[str, ...] = ()
    """Names that no character may take."""
    game: bool = True
    """With false, no player can connect, and only the networks run."""

    tls: TlsSettings | None = None
    """One certificate for every front end. A renewed one is picked up without a restart."""
    play: PlaySettings = field(default_factory=PlaySettings)
    limits: Limits = field(default_factory=Limits)
    backups: BackupSettings = field(default_factory=BackupSettings)
    """Made while the game runs, in the folder `backups` here."""
    logs: LogSettings = field(default_factory=LogSettings)
    """One JSON object a line, in the folder `logs` here."""
    metrics: MetricsSettings = field(default_factory=MetricsSettings)


def settings_for(protocols: Iterable[ProtocolDeclaration]) -> type[Settings]:
    """`Settings`, with a table for each front end and network."""
    tables: list[Any] = [
        (each.name, each.settings | None, None)
        if any(setting.required for setting in structs.fields(each.settings))
        else (each.name, each.settings, field(default_factory=each.settings))
        for each in protocols
    ]
    shape: Any = defstruct("Settings", tables, bases=(Settings,), kw_only=True, module=__name__)
    return shape  # type: ignore[no-any-return]
