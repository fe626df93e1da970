"""Turns a driver's frames into requests to the dispatcher, and their results into frames."""

from collections.abc import Iterable, Sequence
from typing import Any, Final, cast

from mudserv.engine.dispatch import Dispatcher
from mudserv.engine.world import Refused, Rights, World
from mudserv.game.networks import Addressee, MudStatus, Visitor
from mudserv.networks.intermud import grammar, messages
from mudserv.networks.intermud.drivers import Drivers
from mudserv.networks.intermud.grammar import Malformed, Packet
from mudserv.networks.intermud.inbound import Inbound
from mudserv.networks.intermud.messages import FROM_DRIVERS, SERVER, IntermudMessage
from mudserv.networks.intermud.outbound import Outbound
from mudserv.networks.intermud.peers import PeerTable

_UPKEEP: Final[dict[type[IntermudMessage], str]] = {
    messages.Purge: "purge",
    messages.Reget: "reget",
    messages.Debug: "debug",
}


class DriverRequests:
    def __init__(
        self, world: World, table: PeerTable, outbound: Outbound, inbound: Inbound, drivers: Drivers
    ) -> None:
        self._world = world
        self._dispatcher = world.part(Dispatcher)
        self._table = table
        self._outbound = outbound
        self._inbound = inbound
        self._drivers = drivers

    def receive(self, driver: int, body: bytes) -> None:
        journal = self._drivers.journal
        journal.traffic("From", f"driver {driver}", body)
        try:
            message = messages.parse(self._in_our_name(grammar.split(body)), FROM_DRIVERS)
        except Malformed as error:
            journal.refusal(f"driver {driver}", error)
            self._drivers.send(driver, info(f"A message was refused: {error}"))
            return
        if isinstance(message, messages.TellReply):
            self._inbound.driver_answered(driver, message)
        elif isinstance(message, messages.WhoReply):
            if (peer := self._table.named(message.to_mud)) is not None:
                self._inbound.send_who(peer, message)
        elif message is not None:
            player = str(getattr(message, "from_player", getattr(message, "player", SERVER)))
            asker = Visitor(name=player, rights=Rights.DRIVER, room=self._world.void, driver=driver)
            try:
                replies = self._serve(asker, message)
            except Refused as refusal:
                self._outbound.refuse_driver(driver, player, str(refusal))
                return
            for packet in replies:
                self._drivers.send(driver, packet)

    def _in_our_name(self, packet: Packet) -> Packet:
        """A driver has its own idea of the mud's name, which need not even be one word."""
        names = FROM_DRIVERS.get(packet.code, IntermudMessage).__struct_fields__
        if "from_mud" not in names[: len(packet.fields)]:
            return packet
        fields = list(packet.fields)
        fields[names.index("from_mud")] = self._outbound.name
        return packet._replace(fields=fields)

    def _serve(self, asker: Visitor, message: IntermudMessage) -> Iterable[Packet]:
        def request(verb: str, **arguments: object) -> Any:
            self._dispatcher.request(asker, verb, **arguments)
            return asker.data

        match message:
            case messages.Tell(player, mud, _, _, text):
                request("tell", whom=Addressee(player, mud), text=text)
            case messages.Page(player, mud):
                request("page", whom=Addressee(player, mud), text=message.words)
            case messages.Who(mud):
                request("who", mud=mud)
            case messages.Wiz(_, _, text):
                request("interwiz", text=text)
            case messages.DriverListRequest():
                rows = map(_list_row, request("mudlist"))
                return _table(messages.DRIVER_MUDLIST, asker.name, rows)
            case messages.StatsRequest():
                rows = map(_statistics_row, request("intermud", action="stats"))
                return _table(messages.STATS_REPLY, asker.name, rows)
            case messages.InfoRequest(mud):
                return [_mudinfo(asker.name, mud, cast("MudStatus", request("mudinfo", mud=mud)))]
            case messages.Mute(mud):
                request("intermud", action="mute", mud=mud)
            case _:
                request("intermud", action=_UPKEEP[type(message)])
        return ()


def info(text: str) -> Packet:
    """For a driver's log. The original sends the empty field too."""
    return Packet(messages.INFO, (text, ""))


def _table(code: int, player: str, rows: Iterable[Sequence[str]]) -> Iterable[Packet]:
    return grammar.portions(Packet(code, (player,)), rows, grammar.MAX_FRAME)


def _list_row(mud: MudStatus) -> Sequence[str]:
    return (mud.name, mud.login_port, mud.host, "*" if mud.muted else " ")


def _statistics_row(mud: MudStatus) -> Sequence[str]:
    counts = (mud.bytes_in, mud.bytes_out, mud.messages_in, mud.messages_out, mud.time_to_live)
    return (mud.name, *map(str, counts), "*" if mud.muted else " ")


def _mudinfo(player: str, name: str, mud: MudStatus) -> Packet:
    versions, services = (mud.driver_version, mud.intermud_version), f"{mud.services:032b}"[:5]
    return Packet(messages.MUDINFO_REPLY, (player, name, str(mud.kind), *versions, services))
