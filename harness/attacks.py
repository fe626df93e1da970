"""What hostile clients do to a test's own server, on loopback. Each attack ends by itself.

Every address in 127.0.0.0/8 is this machine's on Linux, so a crowd can call from many of them and
get past the limit on one address. An attack fails if the server does not defend itself.
"""

import asyncio
import resource
import socket
import struct
from contextlib import suppress
from random import Random
from typing import NamedTuple

from harness.server import PASSWORD, TIMEOUT, Server
from mudserv.server.limits import Limits

MEMORY_CAP = 400 * 2**20
PER_ADDRESS = Limits().connections_per_address
IDLERS = 5000

_UPGRADE = (
    b"GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n"
    b"Sec-WebSocket-Protocol: comm\r\n\r\n"
)


class Target(NamedTuple):
    telnet: int
    web: int
    intermud: int
    driver: str

    @classmethod
    def of(cls, server):
        ports = server.ports
        return cls(ports["telnet"], ports["web"], ports["intermud"], str(server.driver_socket))


def capped_server(home):
    """With the default limits and real password hashing."""
    server = Server(home, benchmark=False)
    server.before_exec = lambda: resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    return server


def launch(attack, target):
    """Call it in a process of its own."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 2 * IDLERS), most))
    asyncio.run(asyncio.wait_for(attack(target), 5 * TIMEOUT))


class Caller:
    """One connection. Callers share an address for as long as the server allows."""

    @classmethod
    async def to(cls, port, number=0, *, window=None):
        host = number // PER_ADDRESS
        link = socket.socket()
        if window:
            link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, window)
        link.bind((f"127.1.{host // 250}.{1 + host % 250}", 0))
        return await cls().connect(link, ("127.0.0.1", port))

    @classmethod
    async def playing(cls, target, name, number=0, **options):
        caller = await cls.to(target.telnet, number, **options)
        await caller.send(f"create {name} {PASSWORD}\ninventory\n".encode())
        await caller.expect(b"You are carrying")
        return caller

    async def connect(self, link, address):
        self.link, self.loop = link, asyncio.get_running_loop()
        link.setblocking(False)
        await self.loop.sock_connect(link, address)
        return self

    async def send(self, data):
        """Returns whether the server is still listening."""
        await asyncio.sleep(0)
        try:
            await self.loop.sock_sendall(self.link, data)
        except OSError:
            return False
        return True

    async def read(self):
        with suppress(OSError):
            return await self.loop.sock_recv(self.link, 2**16)
        return b""

    async def expect(self, *wanted):
        seen = b""
        while not any(words in seen for words in wanted):
            more = await self.read()
            assert more, f"closed before {wanted}, after {seen[-200:]}"
            seen = seen[-200:] + more

    async def pour(self, data):
        """Send it all or be cut off, and wait until the server has had it."""
        await self.send(data)
        with suppress(OSError):
            self.link.shutdown(socket.SHUT_WR)
        while await self.read():
            pass
        self.link.close()


async def _each(count, act):
    return await asyncio.gather(*map(act, range(count)))


async def idle_connections(target):
    """5,000 connections that say nothing, and then all hang up at once."""

    async def idle(number):
        caller = await Caller.to(target.telnet, number)
        await caller.expect(b"Name: ")
        return caller

    callers = []
    for first in range(0, IDLERS, 500):
        callers += await asyncio.gather(*map(idle, range(first, first + 500)))
    await (await Caller.to(target.telnet)).expect(b"too many connections")
    await asyncio.sleep(1)
    for caller in callers:
        caller.link.close()


async def slow_trickle(target):
    """500 connections that send a line, a subnegotiation or a request, a byte at a time."""
    starts = [(target.telnet, b"conn"), (target.telnet, b"\xff\xfa\xc9"), (target.web, b"GET /")]

    async def trickle(number):
        port, start = starts[number % len(starts)]
        caller = await Caller.to(port, number)
        for byte in start + b"e" * 30:
            await caller.send(bytes([byte]))
            await asyncio.sleep(0.1)
        caller.link.close()

    await _each(500, trickle)


async def endless_line(target):
    """32 lines, subnegotiations and requests that never end."""
    starts = [(target.telnet, b""), (target.telnet, b"\xff\xfa\xc9"), (target.web, b"GET /")]

    async def ramble(number):
        port, start = starts[number % len(starts)]
        caller = await Caller.to(port, number)
        await caller.send(start)
        for _ in range(1000):
            if not await caller.send(b"e" * 2**16):
                return caller.link.close()
        raise AssertionError("64 MB of one line was taken")

    await _each(PER_ADDRESS, ramble)


async def deaf_readers(target):
    """8 players who ask for long answers and never read them, until they are cut off."""

    async def ignore(number):
        caller = await Caller.playing(target, f"Deaf{number}", number, window=1024)
        aliases = [b"alias a%d %b\n" % (each, b"word " * 78) for each in range(50)]
        await caller.send(b"".join([b"toggle pagelength off\n", *aliases]))
        while await caller.send(b"alias\n"):
            await asyncio.sleep(0.05)
        caller.link.close()

    await _each(8, ignore)


async def login_storm(target):
    """320 callers at once, who make characters, guess a password, or hang up on the hashing."""
    owner = await Caller.playing(target, "Envied")

    async def storm(number):
        caller = await Caller.to(target.telnet, PER_ADDRESS + number)
        if number % 3 == 0:
            await caller.send(f"create Storm{number} {PASSWORD}\ninventory\n".encode())
            await caller.expect(b"You are carrying")
        elif number % 3 == 1:
            await caller.send(b"connect Envied a-guess\n" * 20)
            await caller.expect(b"too many wrong passwords")
        else:
            await caller.expect(b"Name: ")  # First: a question that is answered early goes unasked.
            await caller.send(f"create Storm{number} {PASSWORD}\n".encode())
        caller.link.close()

    await _each(10 * PER_ADDRESS, storm)
    owner.link.close()
    owner = await Caller.to(target.telnet)
    await owner.send(f"connect Envied {PASSWORD}\ninventory\n".encode())
    await owner.expect(b"You are carrying")
    owner.link.close()


async def recursive_aliases(target):
    """32 players with aliases that name themselves and each other, and multiply their words."""
    aliases = (
        b"alias ping " + b"pong $*;" * 45,
        b"alias pong " + b"ping $*;!;" * 35,
        b"alias look look;look",
        b"alias grow grow " + b"$*" * 190,
    )

    async def recurse(number):
        caller = await Caller.playing(target, f"Echo{number}", number)
        uses = (b"look", b"grow " + b"x " * 2000, b"ping " + b"y" * 100, b"!", b"pong")
        await caller.send(b"\n".join((*aliases, *uses, b"inventory\n")))
        await caller.expect(b"You are carrying")
        caller.link.close()

    await _each(PER_ADDRESS, recurse)


async def long_speeches(target):
    """32 players in the start room who say the longest lines as fast as they may."""

    async def orate(number):
        caller = await Caller.playing(target, f"Bore{number}", number)
        await caller.send((b"say " + b"word " * 800 + b"\n") * 6 + b"inventory\n")
        await caller.expect(b"You are carrying")
        caller.link.close()

    await _each(PER_ADDRESS, orate)


async def tiny_requests(target):
    """32 connections that pack each read with empty lines, option changes or page requests."""
    floods = [
        (target.telnet, b"\n" * 2**18),
        (target.telnet, b"\xff\xfd\xc9\xff\xfe\xc9" * 2**14),
        (target.telnet, b"\xff\xfd\x45" + b"\xff\xfa\x45\x01LIST\x02COMMANDS\xff\xf0" * 2**12),
        (target.web, b"HEAD / HTTP/1.1\r\n\r\n" * 2**10),
    ]

    async def flood(number):
        port, data = floods[number % len(floods)]
        for _ in range(3):
            await (await Caller.to(port, number)).pour(data)

    await _each(PER_ADDRESS, flood)


async def noise_on_telnet(target):
    """Random bytes from 32 connections, half of them logged in."""

    async def babble(number):
        if number % 2:
            caller = await Caller.playing(target, f"Noise{number}", number)
        else:
            caller = await Caller.to(target.telnet, number)
        await caller.pour(Random(number).randbytes(2**20))

    await _each(PER_ADDRESS, babble)


async def noise_on_web(target):
    """Random bytes on 960 connections: as requests, as frames, and as Comm messages."""

    async def babble(number):
        rng = Random(number)
        for _ in range(10):
            message = bytes([rng.randrange(16)]) + rng.randbytes(99)
            framed = b"\x82\xe4\0\0\0\0" + message
            for start in (rng.randbytes(200) + b"\r\n\r\n", _UPGRADE, _UPGRADE + framed):
                await (await Caller.to(target.web, number)).pour(start + rng.randbytes(2**14))

    await _each(PER_ADDRESS, babble)


async def noise_on_intermud(target):
    """100,000 random datagrams, half of them with a command's number in front."""
    rng = Random(1)
    with socket.socket(type=socket.SOCK_DGRAM) as link:
        link.bind(("127.1.0.1", 0))
        for count in range(100_000):
            link.sendto(_garbled(rng), ("127.0.0.1", target.intermud))
            if count % 50 == 0:
                await asyncio.sleep(0.001)


async def noise_on_driver(target):
    """Random bytes from 16 drivers, bare and in frames."""

    async def babble(number):
        rng = Random(number)
        bodies = [_garbled(rng) for _ in range(1000)]
        frames = b"".join(struct.pack("=I", len(body)) + body for body in bodies)
        for data in (rng.randbytes(2**16), frames):
            await (await Caller().connect(socket.socket(socket.AF_UNIX), target.driver)).pour(data)

    await _each(16, babble)


def _garbled(rng):
    """Its fields hold no digit, so the server is told of no address or port to call."""
    if rng.random() < 0.5:
        return rng.randbytes(rng.randrange(1200))
    fields = b"|".join([rng.randbytes(rng.randrange(40)) for _ in range(rng.randrange(12))])
    return b"%d|%b|" % (rng.randrange(1000, 2000, 10), fields.translate(None, b"0123456789"))


ATTACKS = (
    idle_connections,
    slow_trickle,
    endless_line,
    deaf_readers,
    login_storm,
    recursive_aliases,
    long_speeches,
    tiny_requests,
    noise_on_telnet,
    noise_on_web,
    noise_on_intermud,
    noise_on_driver,
)
