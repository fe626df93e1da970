"""The UNIX socket through which other games use this daemon."""

from collections.abc import Callable
from time import perf_counter
from typing import Final

from twisted.internet.interfaces import IAddress, IDelayedCall
from twisted.internet.protocol import Factory, Protocol, connectionDone
from twisted.internet.unix import Server
from twisted.python.failure import Failure

from mudserv.networks.intermud import grammar
from mudserv.networks.intermud.event_log import EventLog
from mudserv.networks.intermud.grammar import Malformed, Packet
from mudserv.server.net.sender import Sender
from mudserv.server.sessions.scheduler import Scheduler

_SECONDS_PER_PASS: Final = 0.002


class Driver(Protocol):
    """One connection. `number` and `buffer` are all that it knows."""

    transport: Server

    def __init__(self, drivers: "Drivers", number: int) -> None:
        self.number = number
        self.buffer = bytearray()
        self._drivers = drivers
        self._continuation: IDelayedCall | None = None

    def __str__(self) -> str:
        return f"driver {self.number}"

    def connectionMade(self) -> None:
        self._drivers.attached[self.number] = self
        scheduler = self._drivers.scheduler
        self.sender = Sender(self.transport, scheduler.reactor, scheduler.limits, scheduler.writes)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self.sender.lost()
        self._drivers.attached.pop(self.number, None)
        if self._continuation is not None:
            self._continuation.cancel()
            self._continuation = None
        self._drivers.on_gone(self.number)

    def dataReceived(self, data: bytes) -> None:
        self.buffer += data
        if self._continuation is None and not self._take_frames():
            self.transport.pauseProducing()

    def send(self, packet: Packet) -> None:
        data = grammar.frame(packet)
        self._drivers.journal.traffic("To", self, data[4:])
        self.sender.write(data)

    def _take_frames(self) -> bool:
        """Returns False if time ran out, and the rest waits for the reactor's next pass."""
        deadline = perf_counter() + _SECONDS_PER_PASS
        try:
            while (body := grammar.take_frame(self.buffer)) is not None:
                self._drivers.on_frame(self.number, body)
                if perf_counter() > deadline:
                    self._continuation = self._drivers.scheduler.reactor.callLater(
                        0, self._continue
                    )
                    return False
        except Malformed as error:
            self._cut_off(str(error))
        return True

    def _continue(self) -> None:
        self._continuation = None
        if self._take_frames():
            self.transport.resumeProducing()

    def _cut_off(self, reason: str) -> None:
        if self._drivers.attached.pop(self.number, None) is not None:
            self._drivers.journal.news(f"Cut off {self}: {reason}.")
        self.buffer.clear()
        self.sender.abort()


class Drivers(Factory):
    noisy = False

    def __init__(
        self,
        scheduler: Scheduler,
        journal: EventLog,
        most: int,
        on_frame: Callable[[int, bytes], None],
        on_gone: Callable[[int], None],
    ) -> None:
        self.scheduler = scheduler
        self.journal = journal
        self.on_frame = on_frame
        self.on_gone = on_gone
        self.attached: dict[int, Driver] = {}
        self.last_number = 0
        self._most = most

    def buildProtocol(self, addr: IAddress | None) -> Driver | None:
        if len(self.attached) >= self._most:
            self.journal.news(f"Refused a driver: {self._most} are attached already.")
            return None
        self.last_number += 1
        return Driver(self, self.last_number)

    def send(self, number: int, packet: Packet) -> None:
        """A driver that has gone is sent nothing."""
        if number in self.attached:
            self.attached[number].send(packet)

    def send_all(self, packet: Packet, *, but: int | None = None) -> None:
        for number in self.attached.keys() - {but}:
            self.send(number, packet)
