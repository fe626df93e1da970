"""The options of `twistd mudserv`, which override `mudserv.toml`."""

from pathlib import Path
from typing import Any

import msgspec
from twisted.python import usage

from mudserv.app.home import default_home
from mudserv.app.problem import OperatorError
from mudserv.app.settings import Settings


class Options(usage.Options):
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
        ["dialect", None, None, "The world's format, if it cannot be told from the files."],
        ["intermud", None, None, "HOST:PORT to take intermud datagrams on. [default: port 8989]"],
        ["bootmaster", None, None, "HOST:PORT of the intermud network to join."],
        ["advertise", None, None, "Our public IP address, for other MUDs."],
        ["driver", None, None, "The intermud driver's UNIX socket. [default: in the home]"],
    ]
    optFlags = [
        ["public", None, "Let the default listeners take every interface, not just loopback."],
        ["as-bootmaster", None, "Introduce other MUDs to each other."],
        ["no-game", None, "Run only the intermud daemon."],
        ["benchmark", None, "Lift limits and hash cheaply: on loopback, in a home of its own."],
    ]

    def __init__(self) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.update(home=default_home(), telnet=[], web=[], metrics=[])

    def opt_telnet(self, endpoint: str) -> None:
        """A Twisted endpoint for telnet. May be repeated. [default: port 4000]"""
        self["telnet"].append(endpoint)

    def opt_web(self, endpoint: str) -> None:
        """A Twisted endpoint for browsers. May be repeated. [default: port 4080]"""
        self["web"].append(endpoint)

    def opt_metrics(self, endpoint: str) -> None:
        """A private Twisted endpoint for /health and /metrics. May be repeated."""
        self["metrics"].append(endpoint)

    def over(self, settings: Settings) -> Settings:
        given: dict[str, Any] = {
            "name": self["name"],
            "world": _absolute(self["world"]),
            "dialect": self["dialect"],
            "public": bool(self["public"]),
            "telnet.listen": self["telnet"],
            "web.listen": self["web"],
            "metrics.listen": self["metrics"],
            "intermud.listen": self["intermud"],
            "intermud.bootmaster": self["bootmaster"],
            "intermud.advertise": self["advertise"],
            "intermud.as_bootmaster": bool(self["as-bootmaster"]),
            "intermud.driver": _absolute(self["driver"]),
        }
        document = msgspec.to_builtins(settings)
        document["game"] &= not self["no-game"]
        for path, value in given.items():
            if value:
                table, _, key = path.rpartition(".")
                (document[table] if table else document)[key] = value
        try:
            return msgspec.convert(document, Settings)
        except msgspec.ValidationError as error:
            cause, _, place = str(error).partition(" - at `$.")
            option = "" if cause.startswith("--") else f"--{place.rstrip('`')}: "
            raise OperatorError(option + cause) from None


def _absolute(path: str | None) -> str | None:
    """An option's path is relative to the current folder, and a setting's to the home."""
    return path and str(Path(path).expanduser().absolute())
