"""A Twisted server with no game in it, which makes as many reads and writes as an evening does.

Each command is answered at once. Ten times a second, bystanders are written to: so many for each
command since the last time that the total comes to the number of writes asked for.
"""

import sys
from collections import deque

from twisted.internet import reactor
from twisted.internet.protocol import Factory, Protocol
from twisted.internet.task import LoopingCall

REPLY = b"You are carrying nothing.\r\n".rjust(400)
SEEN = b"Somebody leaves north.\r\n".rjust(80)


class Player(Protocol):
    def connectionMade(self) -> None:
        self.transport.setTcpNoDelay(True)
        self.send = self.transport.socket.send
        street.players.append(self)

    def connectionLost(self, reason: object = None) -> None:
        street.players.remove(self)

    def dataReceived(self, data: bytes) -> None:
        self.send(REPLY)
        street.owed += street.writes - 1


class Street:
    def __init__(self, writes: float) -> None:
        self.writes = writes
        self.players: deque[Player] = deque()
        self.owed = 0.0

    def tell_bystanders(self) -> None:
        due, self.owed = divmod(self.owed, 1)
        for _ in range(min(int(due), len(self.players))):
            self.players.rotate()
            self.players[0].send(SEEN)


if __name__ == "__main__":
    street = Street(float(sys.argv[2]))
    LoopingCall(street.tell_bystanders).start(0.1)
    reactor.listenTCP(int(sys.argv[1]), Factory.forProtocol(Player), 1024, "127.0.0.1")
    reactor.run()
