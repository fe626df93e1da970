"""What an operator may say about intermud. A bad value raises `ValueError`, naming itself."""

import re
from ipaddress import IPv4Address
from typing import Annotated, Final

from msgspec import Meta, Struct, field

Address = tuple[str, int]
Count = Annotated[int, Meta(ge=0)]
Seconds = Annotated[float, Meta(gt=0)]

DEFAULT_PORT: Final = 8989
EVERY_INTERFACE: Final = "0.0.0.0"
MIN_KEY: Final = 16

MUD_NAME: Final = r"\A(?!(?i:first)\Z)[!-?A-{}~\xc0-\xfe]{1,49}\Z"
"""One word of Latin-1, without `@`, `|` or `ÿ`. `FIRST` means an empty mudlist."""


class IntermudLimits(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    peers: Count = 300
    """The most muds in the peer table."""
    peers_per_host: Count = 64
    """The most muds at one IP address."""
    drivers: Count = 32
    """The most drivers attached at once."""
    rates: bool = True
    """Whether peers' messages, and replies to unproven addresses, are held to a rate."""
    answer_seconds: Seconds = 10
    """How long a player waits for another mud."""
    keep_alive_seconds: Seconds = 300
    """How often each peer is pinged. One that misses three in a row is dropped."""


class ListedPeer(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    address: str
    key: str = ""

    def __post_init__(self) -> None:
        parse_address(self.address, "a peer's address")
        if 0 < len(self.key) < MIN_KEY:
            raise ValueError(f"a peer's key needs at least {MIN_KEY} characters")

    def __repr__(self) -> str:
        return f"ListedPeer(address={self.address!r})"  # The key stays out of logs.


class IntermudSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str = ""
    """One word, by which other muds know this one. Empty for its name, with _ for each space."""
    listen: str = ""
    """HOST:PORT. Empty for port 8989 on the default interface."""
    bootmaster: str = ""
    """HOST:PORT of the network to join. With none, and no peers, nothing is sent out."""
    as_bootmaster: bool = False
    """Whether other muds may join a network here."""
    advertise: str = ""
    """Our public IP address, and the port too if it differs from the socket's."""
    driver: str = "intermud.sock"
    """The UNIX socket for drivers, relative to the home folder."""
    login_port: int = 0
    """What other muds are told. 0 for the telnet port."""
    listed_only: bool = False
    """Whether to ignore every mud but the bootmaster and the peers listed here."""
    peers: dict[str, ListedPeer] = {}
    """Muds to link with directly: { Cedar = { address = "HOST:PORT", key = "a shared secret" } }"""
    limits: IntermudLimits = field(default_factory=IntermudLimits)

    def __post_init__(self) -> None:
        if self.listen:
            _require_ip(parse_address(self.listen, "--intermud", min_port=0)[0], "--intermud")
        if self.advertise:
            _require_ip(parse_address(self.advertise, "--advertise")[0], "--advertise")
        if self.bootmaster:
            parse_address(self.bootmaster, "--bootmaster")
        if not 0 <= self.login_port <= 65535:
            raise ValueError(f"login_port {self.login_port} is not a port number")
        for name in self.peers:
            _check_mud_name(name)
        if len({name.lower() for name in self.peers}) < len(self.peers):
            raise ValueError("two intermud peers have the same name, apart from letter case")

    @property
    def networked(self) -> bool:
        return bool(self.bootmaster or self.peers or self.as_bootmaster)

    def mud_name(self, game_name: str) -> str:
        """A game that joins no network may have any name, so there it is no error."""
        name = self.name or "_".join(game_name.split())
        if not (self.name or self.networked or re.match(MUD_NAME, name)):
            return "mudserv"
        _check_mud_name(name, ": set name in [intermud]")
        return name

    def socket_address(self, *, public: bool) -> Address:
        """Where to listen. Raises `ValueError` if a mud that we must reach is out of its reach."""
        others = {f"the peer {name}": peer.address for name, peer in self.peers.items()}
        if self.bootmaster:
            others = {"the bootmaster": self.bootmaster} | others
        if self.listen:
            host, port = parse_address(self.listen, "--intermud", min_port=0)
        else:
            host = EVERY_INTERFACE if public and self.networked else "127.0.0.1"
            port = DEFAULT_PORT
        for who, address in others.items():
            if is_loopback(host) and not is_loopback(parse_address(address, who)[0]):
                raise ValueError(
                    f"{who} at {address} cannot be reached from the loopback address {host}: "
                    f"pass --public, or --intermud {EVERY_INTERFACE}:{port}"
                )
        return host, port


def parse_address(
    text: str, what: str, *, default_port: int = DEFAULT_PORT, min_port: int = 1
) -> Address:
    found = re.fullmatch(r"([A-Za-z0-9.-]*[A-Za-z.-][A-Za-z0-9.-]*)(?::([0-9]{1,5}))?", text)
    if found is None or (found[2] and not min_port <= int(found[2]) <= 65535):
        raise ValueError(f"{what} must be HOST:PORT, with an IPv4 host, not {text!r}")
    host = found[1].lower()
    return "127.0.0.1" if host == "localhost" else host, int(found[2] or default_port)


def _check_mud_name(name: str, advice: str = "") -> None:
    if not re.match(MUD_NAME, name):
        raise ValueError(
            f"{name!r} cannot name a mud on intermud, where a name is one word of up to 49 "
            f"Latin-1 characters, without @, | or ÿ, and is not FIRST{advice}"
        )


def ip_address(host: str) -> IPv4Address | None:
    try:
        return IPv4Address(host)
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    address = ip_address(host)
    return address is not None and address.is_loopback


def _require_ip(host: str, what: str) -> None:
    if ip_address(host) is None:
        raise ValueError(f"{what} needs an IPv4 address, not {host!r}")
