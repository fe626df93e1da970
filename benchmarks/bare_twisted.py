"""A Twisted server with no game in it: the least that the workloads can cost in Python."""

import sys

from twisted.internet import reactor
from twisted.internet.protocol import Factory, Protocol

players: list["Player"] = []
speech: list[bytes] = []


def flush() -> None:
    heard = b"".join(speech)
    speech.clear()
    for player in players:
        player.transport.writeSomeData(heard)


class Player(Protocol):
    def connectionMade(self) -> None:
        self.transport.setTcpNoDelay(True)
        players.append(self)

    def connectionLost(self, reason: object = None) -> None:
        players.remove(self)

    def dataReceived(self, data: bytes) -> None:
        for line in data.splitlines():
            if not line.startswith(b"say "):
                self.transport.writeSomeData(b"You are carrying nothing.\r\n")
                continue
            if not speech:
                reactor.callLater(0, flush)
            speech.append(b'Someone says, "%s"\r\n' % line[4:])


if __name__ == "__main__":
    reactor.listenTCP(int(sys.argv[1]), Factory.forProtocol(Player), 1024, "127.0.0.1")
    reactor.run()
