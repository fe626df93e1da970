"""Clients that are cheap enough to keep a server busy from one core."""

import base64
import os
import select
import socket
import ssl
import string
import struct
import time
import zlib
from collections.abc import Iterable

from websockets.frames import Frame, Opcode

from benchmarks.gauge import BYSTANDERS
from benchmarks.servers import Server
from harness.processes import LOOPBACK
from mudserv.frontends.telnet import codes

TIMEOUT = 60
"""Seconds without a reply, after which a run fails."""


class TelnetBot:
    encoding = "utf-8"

    def __init__(self, server: Server) -> None:
        self.socket = _connect(server.telnet_port)
        self._tail = b""

    def packed(self, line: str) -> bytes:
        return line.encode() + b"\r\n"

    def type(self, line: str) -> None:
        self.socket.sendall(self.packed(line))

    def create(self, name: str, password: str) -> None:
        self.type(f"create {name} {password}")

    def read(self) -> bytes:
        data = self.socket.recv(1 << 16)
        if not data:
            raise ConnectionError(f"the server hung up after {self._tail!r}")
        return data

    def count(self, token: bytes) -> int:
        """Read once, and count the tokens in what came."""
        data = self._tail + self.read()
        self._tail = data[1 - len(token) :]
        return data.count(token)

    def read_until(self, text: str, begun: bytes = b"") -> bytes:
        token, data = text.encode(self.encoding), bytearray(begun)
        while token not in data:
            data += self.read()
        return bytes(data)


class GmcpBot(TelnetBot):
    """Is sent every package."""

    def __init__(self, server: Server) -> None:
        super().__init__(server)
        self.socket.sendall(bytes((codes.IAC, codes.DO, codes.GMCP)))


class MccpBot(TelnetBot):
    def __init__(self, server: Server) -> None:
        super().__init__(server)
        self.socket.sendall(bytes((codes.IAC, codes.DO, codes.MCCP2)))
        start, received = codes.subnegotiation(codes.MCCP2), b""
        while start not in received:
            received += super().read()
        self._inflater = zlib.decompressobj()
        self._inflater.decompress(received.partition(start)[2])

    def read(self) -> bytes:
        return self._inflater.decompress(super().read())


class TlsBot(TelnetBot):
    """Trusts the certificate in the server's home."""

    def __init__(self, server: Server) -> None:
        assert server.home is not None
        context = ssl.create_default_context(cafile=server.home / "cert.pem")
        self.socket = context.wrap_socket(_connect(server.tls_port), server_hostname=LOOPBACK)
        self._tail = b""


class WebBot(TelnetBot):
    encoding = "utf-16-le"

    def __init__(self, server: Server) -> None:
        self.socket = _connect(server.web_port)
        self._tail = b""
        self.socket.sendall(
            f"GET /ws HTTP/1.1\r\nHost: {LOOPBACK}:{server.web_port}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {base64.b64encode(os.urandom(16)).decode()}\r\n"
            "Sec-WebSocket-Protocol: comm\r\n\r\n".encode()
        )
        self._table = self.read_until("survey")
        self._command = self._opcode("command")

    def _opcode(self, name: str) -> int:
        """In the server's table, each name follows its code and its length."""
        return self._table[self._table.index(bytes([len(name)]) + name.encode(self.encoding)) - 1]

    def packed(self, line: str) -> bytes:
        units = line.encode(self.encoding)
        return _framed(struct.pack("<BH", self._command, len(units) // 2) + units)


class PageBot(WebBot):
    """Watches state, confirms what it has had, and asks for the map, as the page does."""

    def __init__(self, server: Server) -> None:
        super().__init__(server)
        self.socket.sendall(_framed(bytes([self._opcode("watch")])))
        self._survey = _framed(bytes([self._opcode("survey")]))
        self._seen_all = _framed(struct.pack("<BI", self._opcode("seen"), 2**32 - 1))

    def confirm(self) -> None:
        self.socket.sendall(self._seen_all)

    def survey(self) -> None:
        self.socket.sendall(self._survey)


def _framed(message: bytes) -> bytes:
    return Frame(Opcode.BINARY, message).serialize(mask=True)


def _connect(port: int) -> socket.socket:
    connection = socket.create_connection((LOOPBACK, port), timeout=TIMEOUT)
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return connection


def bot_name(number: int) -> str:
    """Letters only, as names must be."""
    return BYSTANDERS + "".join(string.ascii_lowercase[int(digit)] for digit in f"{number:05}")


class Crowd:
    """Bots on one server. `token` and `packed` suit those of the first one's kind."""

    def __init__(self, bots: Iterable[TelnetBot] = ()) -> None:
        self.bots: list[TelnetBot] = []
        self._by_descriptor: dict[int, TelnetBot] = {}
        self._poller = select.epoll()
        for bot in bots:
            self.add(bot)

    def add(self, bot: TelnetBot) -> None:
        self.bots.append(bot)
        self._by_descriptor[bot.socket.fileno()] = bot
        bot.socket.setblocking(True)
        self._poller.register(bot.socket, select.EPOLLIN)

    def token(self, text: str) -> bytes:
        return text.encode(self.bots[0].encoding)

    def packed(self, line: str) -> bytes:
        return self.bots[0].packed(line)

    def readable(self, patience: float = TIMEOUT) -> Iterable[TelnetBot]:
        events = self._poller.poll(patience)
        if not events and patience == TIMEOUT:
            raise TimeoutError("the server stopped answering")
        return [self._by_descriptor[descriptor] for descriptor, _ in events]

    def hear(self, token: bytes, times: int) -> None:
        """Read until the crowd, all told, has had the token so many times."""
        while times > 0:
            times -= sum([bot.count(token) for bot in self.readable()])

    def drain(self, quiet: float = 0.3) -> None:
        deadline = time.monotonic() + TIMEOUT
        while (bots := self.readable(quiet)) and time.monotonic() < deadline:
            for bot in bots:
                bot.count(b"\0\0")

    def close(self) -> None:
        self._poller.close()
        for bot in self.bots:
            bot.socket.close()
