"""The `[i3]` table of the settings."""

import codecs

from msgspec import Struct


class I3Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    router: str
    """HOST:PORT of an Intermud-3 router. Without this table, none is called."""
    router_name: str
    """The router's own name, which begins with a *."""
    name: str = ""
    """How other muds know this one. Empty for the game's name."""
    channels: dict[str, str] = {}
    """The channel of the network that each of ours is joined to: { gossip = "intergossip" }"""
    admin_email: str = ""
    """Every mud on the network can read it."""
    status: str = "open for public"
    encoding: str = "utf-8"

    def __post_init__(self) -> None:
        host, port = self.router.rpartition(":")[::2]
        if not (host and port.isascii() and port.isdecimal() and 0 < int(port) < 65536):
            raise ValueError(f"router must be HOST:PORT, not {self.router!r}")
        if not self.router_name.startswith("*"):
            raise ValueError(f"router_name must begin with a *, as in '*{self.router_name}'")
        try:
            codecs.lookup(self.encoding)
        except LookupError:
            raise ValueError(f"there is no encoding called {self.encoding!r}") from None
