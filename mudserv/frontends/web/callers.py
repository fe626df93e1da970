"""Who is behind a request: their address, and the site whose page they are on."""

from ipaddress import ip_network
from typing import Any

from websockets.datastructures import Headers

from mudserv.frontends.web.settings import UNIX_PROXY, WebSettings
from mudserv.game.staff.bans import parse_address


def headers_of(request: Any) -> Headers:
    return Headers(
        (name.decode(), value.decode("ascii", "backslashreplace"))
        for name, values in request.requestHeaders.getAllRawHeaders()
        for value in values
    )


class Callers:
    def __init__(self, settings: WebSettings) -> None:
        self._origins = {origin.lower() for origin in settings.origins}
        self._unix_proxy = UNIX_PROXY in settings.proxies
        self._proxies = [ip_network(proxy) for proxy in settings.proxies if proxy != UNIX_PROXY]

    def is_proxy(self, peer: str) -> bool:
        address = parse_address(peer)
        if address is None:
            return self._unix_proxy
        return any(address in network for network in self._proxies)

    def address(self, peer: str, headers: Headers) -> str:
        """Each proxy appends the address that called it, so only the last ones can be believed."""
        hops = ",".join(headers.get_all("X-Forwarded-For")).split(",")
        while hops and self.is_proxy(peer):
            caller = parse_address(hops.pop().strip())
            if caller is None:
                break
            peer = str(caller)
        return peer

    def welcome(self, headers: Headers) -> bool:
        """Browsers always name an origin. A client that names none is no other site's page."""
        hosts = [host.lower() for host in headers.get_all("Host")]
        ours = {f"{scheme}://{host}" for scheme in ("http", "https") for host in hosts}
        return {origin.lower() for origin in headers.get_all("Origin")} <= ours | self._origins
