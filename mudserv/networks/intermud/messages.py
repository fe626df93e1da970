"""The protocol's commands as typed values, each with its fields in the order of the wire."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, Final

from msgspec import Meta, Struct, ValidationError, convert
from msgspec.structs import astuple

from mudserv.networks.intermud.grammar import Malformed, Packet
from mudserv.networks.intermud.settings import MUD_NAME, ip_address
from mudserv.networks.intermud.signing import PART, RECEIPT

PLAYER_NAME: Final = r"\A[^\s@|]{1,49}\Z"

MudName = Annotated[str, Meta(pattern=MUD_NAME)]
PlayerName = Annotated[str, Meta(pattern=PLAYER_NAME)]
Text = Annotated[str, Meta(min_length=1)]

OTHER_KIND: Final = 4
UNKNOWN: Final = "unknown"
MAX_VERSION: Final = 19

SERVER: Final = "Server"
DELIVERED: Final = "Your message has been delivered"

# What only a driver is sent.
DRIVER_MUDLIST: Final = 1050
INFO: Final = 1100
MUDINFO_REPLY: Final = 2055
STATS_REPLY: Final = 4050


class Mud(Struct, frozen=True, kw_only=True):
    """How a mud describes itself. The defaults stand for what a short form leaves out."""

    name: MudName
    udp_port: Annotated[int, Meta(ge=1, le=65535)]
    login_port: Annotated[str, Meta(pattern=r"\A[0-9]{1,7}\Z")] = "0"
    kind: Annotated[int, Meta(ge=0, le=99)] = OTHER_KIND
    driver_version: str = UNKNOWN
    intermud_version: str = UNKNOWN
    services: Annotated[str, Meta(pattern=r"\A[0-9A-F]{8}\Z")] = "00000000"


def _read_mud(said: dict[str, str]) -> Mud:
    said["services"] = said["services"].upper().zfill(8)
    for version in ("driver_version", "intermud_version"):
        said[version] = said.get(version, "")[:MAX_VERSION] or UNKNOWN
    return convert(said, Mud, strict=False)


class IntermudMessage(Struct, frozen=True, array_like=True):
    code: ClassVar[int]

    @classmethod
    def read(cls, packet: Packet) -> "IntermudMessage":
        fields, last = packet.fields, len(cls.__struct_fields__) - 1
        if cls.__struct_fields__[last] == "text" and len(fields) > last + 1:
            fields = [*fields[:last], "|".join(fields[last:])]  # A player typed a `|`.
        return convert(fields, cls)

    def packet(self) -> Packet:
        return Packet(self.code, astuple(self))


# Between daemons, about the network

_VERSIONS: Final = ("driver_version", "intermud_version")


class Introduction(IntermudMessage, frozen=True):
    layout: ClassVar[tuple[str, ...]]
    short_layout: ClassVar[tuple[str, ...]] = ()

    mud: Mud

    @classmethod
    def read(cls, packet: Packet) -> IntermudMessage:
        for layout in (cls.layout, cls.short_layout):
            if layout and len(packet.fields) == len(layout):
                return cls(_read_mud(dict(zip(layout, packet.fields, strict=True))))
        raise Malformed(f"it has {len(packet.fields)} fields, not {len(cls.layout)}")

    def packet(self) -> Packet:
        return Packet(self.code, [str(getattr(self.mud, name)) for name in self.layout])


class Startup(Introduction, frozen=True):
    code = 1000
    layout = ("udp_port", "name", "login_port", "kind", *_VERSIONS, "services")


class Ping(Introduction, frozen=True):
    code = 1020
    layout = Startup.layout
    short_layout = ("udp_port", "name", "login_port", "services")


class PingReply(Introduction, frozen=True):
    code = 1030
    layout = ("name", "login_port", "udp_port", "kind", *_VERSIONS, "services")


class Update(Introduction, frozen=True):
    code = 1070
    layout = ("name", "login_port", "udp_port", *_VERSIONS, "kind", "services")
    short_layout = ("name", "login_port", "udp_port", "services")


class ListRequest(IntermudMessage, frozen=True):
    code = 1045
    mud: MudName


class MudList(IntermudMessage, frozen=True):
    code = 1050
    layout: ClassVar = ("name", "login_port", "host", "udp_port", "kind", *_VERSIONS, "services")

    entries: list[tuple[str, Mud]]
    """Each with its IP address."""

    @classmethod
    def read(cls, packet: Packet) -> IntermudMessage:
        """One bad entry, which any stranger can put in an original's list, costs only itself."""
        entries, width = [], len(cls.layout)
        for start in range(0, len(packet.fields) - width + 1, width):
            said = dict(zip(cls.layout, packet.fields[start : start + width], strict=True))
            address = ip_address(said["host"])
            try:
                if address and not (address.is_multicast or address.is_reserved):
                    entries.append((said["host"], _read_mud(said)))
            except ValidationError:
                continue
        return cls(entries)

    def rows(self) -> list[list[str]]:
        return [
            [host if name == "host" else str(getattr(mud, name)) for name in self.layout]
            for host, mud in self.entries
        ]

    def packet(self) -> Packet:
        return Packet(self.code, [field for row in self.rows() for field in row] or ["FIRST"])


# Between players


class Tell(IntermudMessage, frozen=True):
    code = 2000
    to_player: PlayerName
    to_mud: MudName
    from_player: PlayerName
    from_mud: MudName
    text: Text


class Page(IntermudMessage, frozen=True):
    code = 2040
    to_player: PlayerName
    to_mud: MudName
    from_player: PlayerName
    from_mud: MudName
    text: str = ""

    @property
    def words(self) -> str:
        return "" if self.text in (" ", "NONE") else self.text


class TellReply(IntermudMessage, frozen=True):
    code = 2010
    to_player: PlayerName
    to_mud: MudName
    from_player: PlayerName
    from_mud: MudName
    text: Text

    @property
    def delivered(self) -> bool:
        return self.text.startswith(DELIVERED)


class Who(IntermudMessage, frozen=True):
    code = 2020
    to_mud: MudName
    from_player: PlayerName
    from_mud: MudName


class WhoReply(IntermudMessage, frozen=True):
    code = 2030
    to_mud: MudName
    to_player: PlayerName
    from_mud: MudName
    rows: Sequence[str] = ()

    @classmethod
    def read(cls, packet: Packet) -> IntermudMessage:
        rows = [row for row in packet.fields[3:] if row]
        return convert([*packet.fields[:3], rows], cls)

    def packet(self) -> Packet:
        return Packet(self.code, [self.to_mud, self.to_player, self.from_mud, *self.rows])


class Wiz(IntermudMessage, frozen=True):
    code = 3000
    from_player: PlayerName
    from_mud: MudName
    text: Text


Talk = Tell | Page | TellReply | Who | WhoReply | Wiz

# From a driver to its own daemon


class PlayerRequest(IntermudMessage, frozen=True):
    player: PlayerName


class DriverListRequest(PlayerRequest, frozen=True):
    code = 1040


class Purge(PlayerRequest, frozen=True):
    code = 4000


class Reget(PlayerRequest, frozen=True):
    code = 4020


class StatsRequest(PlayerRequest, frozen=True):
    code = 4040


class Debug(PlayerRequest, frozen=True):
    code = 4070


class InfoRequest(IntermudMessage, frozen=True):
    code = 2050
    mud: MudName
    player: PlayerName


class Mute(IntermudMessage, frozen=True):
    code = 4060
    mud: MudName


Vocabulary = Mapping[int, type[IntermudMessage]]


def _by_code(*kinds: type[IntermudMessage]) -> Vocabulary:
    return {kind.code: kind for kind in kinds}


_TALK: Final = (Tell, Page, TellReply, Who, WhoReply, Wiz)
FROM_PEERS: Final = _by_code(Startup, Ping, PingReply, Update, ListRequest, MudList, *_TALK)
FROM_DRIVERS: Final = _by_code(
    DriverListRequest, InfoRequest, Purge, Reget, StatsRequest, Mute, Debug, *_TALK
)
TAKEN: Final = frozenset({*FROM_PEERS, *FROM_DRIVERS, INFO, MUDINFO_REPLY, PART, RECEIPT})
"""Numbers that a plugin can neither declare nor send."""


def parse(packet: Packet, vocabulary: Vocabulary) -> IntermudMessage | None:
    """None for a command that is not known."""
    kind = vocabulary.get(packet.code)
    if kind is None:
        return None
    try:
        return kind.read(packet)
    except ValidationError as error:
        place = re.search(r"`\$(?:\[([0-9])\]|\.(\w+))`\Z", str(error))
        if place is None:
            raise Malformed(f"its command, {packet.code}, needs more fields") from None
        name = (place[2] or kind.__struct_fields__[int(place[1])]).replace("_", " ")
        raise Malformed(f'the "{name}" of its {packet.code} is empty or not allowed') from None
