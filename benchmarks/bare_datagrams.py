"""A Twisted UDP server that reads nothing and answers everything: the least a datagram can cost."""

import sys

from twisted.internet import reactor
from twisted.internet.protocol import DatagramProtocol, Factory, Protocol


class Answering(DatagramProtocol):
    def datagramReceived(self, datagram: bytes, addr: tuple[str, int]) -> None:
        self.transport.write(b"2010|Bob|Cedar|Server|Alder|Your message has been delivered|", addr)


if __name__ == "__main__":
    reactor.listenUDP(int(sys.argv[1]), Answering(), "127.0.0.1")
    # Shows the benchmark that it is ready.
    reactor.listenTCP(int(sys.argv[2]), Factory.forProtocol(Protocol), interface="127.0.0.1")
    reactor.run()
