"""Clients that are cheap enough to keep a server busy from one core."""

import base64
import os
import select
import socket
import string
import struct
import time
from collections.abc import Iterable, Sequence

from websockets.frames import Frame, Opcode

from benchmarks.servers import LOOPBACK, Server

PATIENCE = 60
"""Seconds without a reply, after which a run fails."""


class TelnetBot:
    encoding = "utf-8"

    def __init__(self, server: Server) -> None:
        self.socket = _connect(server.telnet_port)
        self._tail = b""

    def packed(self, line: str) -> bytes:
        return line.encode() + b"\r\n"

    def count(self, token: bytes) -> int:
        """Read once, and count the tokens in what came."""
        data = self.socket.recv(1 << 18)
        if not data:
            raise ConnectionError(f"the server hung up after {self._tail!r}")
        data = self._tail + data
        self._tail = data[1 - len(token) :]
        return data.count(token)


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
        # In the server's table, each name follows its code and its length.
        entry, received = b"\x07" + "command".encode(self.encoding), b""
        while entry not in received:
            received += self.socket.recv(1 << 16)
        self._command = received[received.index(entry) - 1]

    def packed(self, line: str) -> bytes:
        units = line.encode(self.encoding)
        command = struct.pack("<BH", self._command, len(units) // 2) + units
        return Frame(Opcode.BINARY, command).serialize(mask=True)


def _connect(port: int) -> socket.socket:
    connection = socket.create_connection((LOOPBACK, port), timeout=PATIENCE)
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return connection


def bot_name(number: int) -> str:
    """Letters only, as names must be."""
    return "Bot" + "".join(string.ascii_lowercase[int(digit)] for digit in f"{number:05}")


class Crowd:
    """Bots of one kind, logged in to one server."""

    def __init__(self, bots: Sequence[TelnetBot]) -> None:
        self.bots = bots
        self._by_descriptor = {bot.socket.fileno(): bot for bot in bots}
        self._poller = select.epoll()
        for bot in bots:
            bot.socket.setblocking(True)
            self._poller.register(bot.socket, select.EPOLLIN)

    def token(self, text: str) -> bytes:
        return text.encode(self.bots[0].encoding)

    def packed(self, line: str) -> bytes:
        return self.bots[0].packed(line)

    def readable(self, patience: float = PATIENCE) -> Iterable[TelnetBot]:
        events = self._poller.poll(patience)
        if not events and patience == PATIENCE:
            raise TimeoutError("the server stopped answering")
        return [self._by_descriptor[descriptor] for descriptor, _ in events]

    def hear(self, token: bytes, times: int) -> None:
        """Read until the crowd, all told, has had the token so many times."""
        while times > 0:
            times -= sum([bot.count(token) for bot in self.readable()])

    def drain(self, quiet: float = 0.3) -> None:
        deadline = time.monotonic() + PATIENCE
        while (bots := self.readable(quiet)) and time.monotonic() < deadline:
            for bot in bots:
                bot.count(b"\0\0")

    def close(self) -> None:
        self._poller.close()
        for bot in self.bots:
            bot.socket.close()
