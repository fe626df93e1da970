"""The `[web]` table of the settings, apart from where to listen."""

from ipaddress import ip_network
from typing import Annotated, Final

from msgspec import Meta, Struct

UNIX_PROXY: Final = "unix"


class WebSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    origins: tuple[Annotated[str, Meta(pattern=r"^https?://[^/\s]+$")], ...] = ()
    """Sites besides this one whose pages may connect, such as "https://mud.example.org"."""
    proxies: tuple[str, ...] = ()
    """Addresses or networks whose X-Forwarded-For is believed. "unix" is any on a UNIX socket."""
    message_size: Annotated[int, Meta(ge=1024)] = 64 * 1024
    """The most bytes that a browser may send in one message."""
    ping_seconds: Annotated[float, Meta(gt=0)] = 25
    """A socket that is silent for this long is pinged, and has as long again to answer."""
    website: bool = True
    """Whether anyone may read the pages of who, help, news, zones and clans."""
    trigger_commands: bool = True
    """Whether the triggers of the page may send commands."""

    def __post_init__(self) -> None:
        for proxy in self.proxies:
            if proxy != UNIX_PROXY:
                ip_network(proxy)
