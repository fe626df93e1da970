"""The options of `twistd mudserv`, which override `mudserv.toml`."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, get_type_hints

import msgspec
from twisted.python import usage

from mudserv.app.problem import OperatorError
from mudserv.app.settings import Settings
from mudserv.app.startup.protocols import own_protocols
from mudserv.server.protocols import Option, ProtocolDeclaration

_types_of = cache(get_type_hints)


def _dialect(name: str | None) -> str | None:
    return _absolute(name) if name and Path(name).expanduser().is_file() else name


def _absolute(path: str | None) -> str | None:
    """An option's path is relative to the current folder, and a setting's to the home."""
    return path and str(Path(path).expanduser().absolute())


def _handler(protocol: ProtocolDeclaration, option: Option) -> Callable[..., None]:
    """A method for `usage.Options`. The setting's type tells a flag, a list and a value apart."""
    kind, path = _types_of(protocol.settings)[option.setting], f"{protocol.name}.{option.setting}"

    def flag(self: Any) -> None:
        self["tables"][path] = True

    def repeated(self: Any, value: str) -> None:
        self["tables"].setdefault(path, []).append(value)

    def single(self: Any, value: str) -> None:
        self["tables"][path] = _absolute(value) if option.is_path else value

    handler: Callable[..., None] = flag if kind is bool else single if kind is str else repeated
    handler.__doc__ = option.help
    return handler


_ProtocolOptions: Any = type(
    "_ProtocolOptions",
    (usage.Options,),
    {
        f"opt_{option.flag.replace('-', '_')}": _handler(protocol, option)
        for protocol in own_protocols()
        for option in protocol.options
    },
)


class Options(_ProtocolOptions):  # type: ignore[misc]
    synopsis = "[options]"
    longdesc = "Serve a MUD to telnet clients, browsers and other MUDs."

    optParameters = [
        [
            "home",
            None,
            None,
            "The folder for all that the MUD keeps. [default: $MUDSERV_HOME or var]",
        ],
        ["name", None, None, "The MUD's name."],
        ["world", None, None, "Our zone files, or another game's folder, which is read in place."],
        ["dialect", None, None, "The name of the world's dialect, or a dialect file."],
    ]
    optFlags = [
        ["public", None, "Let the default listeners take every interface, not just loopback."],
        ["no-game", None, "Let no player connect, and run only the networks."],
        ["benchmark", None, "Lift limits and hash cheaply: on loopback, in a home of its own."],
    ]

    def __init__(self) -> None:
        super().__init__()
        self.update(home="", metrics=[], tables={})

    def opt_metrics(self, endpoint: str) -> None:
        """A private Twisted endpoint for /health and /metrics. May be repeated."""
        self["metrics"].append(endpoint)

    def over(self, settings: Settings) -> Settings:
        given: dict[str, Any] = {
            "name": self["name"],
            "world": _absolute(self["world"]),
            "dialect": _dialect(self["dialect"]),
            "public": bool(self["public"]),
            "metrics.listen": self["metrics"],
            **self["tables"],
        }
        document = msgspec.to_builtins(settings)
        document["game"] &= not self["no-game"]
        for path, value in given.items():
            if value:
                table, _, key = path.rpartition(".")
                if table:
                    key, value = table, (document[table] or {}) | {key: value}
                document[key] = value
        try:
            return msgspec.convert(document, type(settings))
        except msgspec.ValidationError as error:
            cause, _, place = str(error).partition(" - at `$.")
            option = "" if cause.startswith("--") else f"--{place.rstrip('`')}: "
            raise OperatorError(option + cause) from None
