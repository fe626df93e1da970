"""What is fuzzed. Each target takes any bytes, and raises only for a fault of the server's.

A target goes on past its parser, into whatever acts on the result. Those with a game keep it from
one input to the next, since making one takes far longer than an input does.
"""

import json
from contextlib import suppress
from pathlib import Path

import msgspec

from harness.browser import WORLD
from mudserv.comm import Out
from mudserv.engine.content import toml_writing
from mudserv.engine.content.bundled import STARTER_WORLD
from mudserv.engine.content.terms import Language
from mudserv.engine.content.zone import Trigger
from mudserv.engine.text import printable
from mudserv.frontends.telnet.codes import GMCP, MSDP, subnegotiation
from mudserv.frontends.telnet.parser import Parser
from mudserv.frontends.web import WebFactory, WebSettings
from mudserv.game.arrival import leave_game
from mudserv.importers import read_world
from mudserv.networks.i3 import mudmode
from mudserv.networks.i3.packets import Packet
from mudserv.networks.intermud import signing
from mudserv.networks.intermud.grammar import MAX_DATAGRAM, Malformed
from mudserv.scripting.checking import check_script
from mudserv.server.net.limiter import ConnectionLimiter
from mudserv.server.net.proxy_header import read_header
from mudserv.testing import TestGame
from tests.frontends.web.test_in_process import Wire as WebWire
from tests.importers import samples
from tests.importers.test_properties import assert_sound
from tests.server.net.test_layers import V1, V2
from tests.support.intermud_network import Mud, Network, Socket, framed
from tests.support.stage import BUTLER, HALL, HAT, house, play, trigger
from tests.support.wire import YARD, Wire, factory_for, gmcp

_TRANSCRIPT = json.loads(
    (Path(__file__).parents[1] / "networks/intermud/transcript.json").read_text()
)


class Target:
    seeds = ()

    def __init__(self, folder):
        self.folder = folder


class _Visited(Target):
    """The first byte of an input chooses between the first prompt and the game."""

    def __init__(self, folder):
        self.game = TestGame(YARD)
        self.visits = 0

    def visitor(self):
        self.visits += 1
        return f"Visitor{self.visits}"

    def clear(self):
        world = self.game.world
        for player in list(world.players.values()):
            self.game.turn(leave_game, world, player)
        for session in list(self.game.lobby.sessions):
            self.game.lobby.sessions.pop(session).cancel()


class Telnet(_Visited):
    seeds = (
        b"0\xff\xfb\x18\xff\xfa\x18\0MTTS 2831\xff\xf0\xff\xfa\x1f\0P\0\x18\xff\xf0Ann\r\n",
        b"1\xff\xfd\x2a\xff\xfa\x2a\x01;UTF-8;latin1\xff\xf0\xff\xfd\x56say caf\xe9\x08\r\0help\n",
        b"1\xff\xfb\x27\xff\xfa\x27\0\0CHARSET\x01cp437\0MTTS\x0164\xff\xf0\xff\xfd\x46look\r",
        b"1\xff\xfd\x45" + subnegotiation(MSDP, b"\x01REPORT\x02\x05\x02ROOM\x06\x01LIST\x02LISTS"),
        b"1\xff\xfd\xc9" + gmcp("Core.Supports.Add", ["Char 1"]) + gmcp("Char.Items.Inv"),
        b"0\xff\xfd\xc9"
        + gmcp("Char.Login.Credentials", {"account": "Visitor1", "password": "sesame"})
        + subnegotiation(GMCP, b"Core.Ping"),
    )

    def __init__(self, folder):
        super().__init__(folder)
        self.factory = factory_for(self.game)

    def check(self, data):
        middle, whole, halves = len(data) // 2, Parser(100), Parser(100)
        assert whole.feed(data) == halves.feed(data[:middle]) + halves.feed(data[middle:])
        wire = Wire(self.game, self.factory)
        if data[:1] == b"1":
            wire.enter(self.visitor())
        wire.send(data[1:middle], data[max(middle, 1) :])
        wire.drop()
        self.clear()


class Comm(_Visited):
    """One message on an open WebSocket."""

    def __init__(self, folder):
        super().__init__(folder)
        self.factory = WebFactory(ConnectionLimiter(self.game.lobby), WebSettings())
        fields = (
            Out(),
            Out().pack_long_string("say \ud800 hello"),
            Out().pack_string("Ann").pack_long_string("sesame-seed").pack_string("mage"),
        )
        codes = self.factory.vocabulary.received
        self.seeds = [b"%d%c%b" % (c % 2, c, bytes(each)) for c in codes for each in fields]

    def check(self, data):
        wire = WebWire(self.game, self.factory)
        if data[:1] == b"1":
            wire.enter(self.visitor())
        wire.client.send_binary(data[1:])
        wire.exchange()
        wire.protocol.connectionLost()
        self.clear()


class Web(Comm):
    """Requests, and the frames that follow one."""

    def __init__(self, folder):
        super().__init__(folder)
        self.seeds = (
            b"GET /?x HTTP/1.1\r\nHost: a\r\nAccept-Encoding: gzip\r\nIf-None-Match: *\r\n\r\n",
            b"GET /ws HTTP/1.1\r\nHost: localhost:1\r\nOrigin: http://localhost:1\r\n"
            b"X-Forwarded-For: 192.0.2.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n"
            b"Sec-WebSocket-Protocol: comm\r\n\r\n"
            b"\x02\x81\0\0\0\0\x03\x89\x80\0\0\0\0\x80\x80\0\0\0\0\x88\x82\0\0\0\0\x03\xe8",
        )

    def check(self, data):
        wire = WebWire(self.game, self.factory, upgrade=False)
        wire.protocol.dataReceived(data)
        self.game.settle()
        wire.protocol.connectionLost()
        self.clear()


class Proxy(Target):
    seeds = (V1, V2)

    def check(self, data):
        with suppress(ValueError):
            header = read_header(data)
            assert header is None or read_header(data[: header.length]) == header


class Intermud(Target):
    """Each line is tried as a peer's datagram, a keyed peer's payload and a driver's frame."""

    seeds = (
        *[step["message"].encode("latin-1") for step in _TRANSCRIPT["steps"] if "message" in step],
        json.dumps([2000, ["Bob", "Cedar", "Ann", "Alder", "hello"]]).encode(),
    )

    def __init__(self, folder):
        self.network = Network()
        self.mud = Mud(self.network, "Alder", "127.0.0.11", limits={"rates": False})
        self.ann = self.mud.join("Ann")
        self.peer = Socket(self.network, "127.0.0.13")
        self.driver = self.mud.attach()

    def check(self, data):
        self.peer.introduce(self.mud, "Cedar")
        for line in data.split(b"\n"):
            self.peer.send(self.mud, line)
            self.driver.feed(framed(line.decode("latin-1")))
            with suppress(Malformed):
                signing.read_payload(line)
        self.network.wait(1, step=1)
        assert all(len(sent) <= MAX_DATAGRAM for sent in self.peer.read())
        assert all(printable(line) == line for line in self.ann.read().split("\n"))
        self.driver.read()
        self.driver.protocol.sender.resumeProducing()
        self.network.carried.clear()


class ZoneFile(Target):
    seeds = (
        (WORLD / "zones" / "farm.toml").read_bytes(),
        min((path.read_bytes() for path in STARTER_WORLD.glob("zones/*.toml")), key=len),
        *(b"format = 1\n" + toml_writing.encode(zone).encode() for zone in house().zones),
    )

    def check(self, data):
        (self.folder / "zones").mkdir(exist_ok=True)
        (self.folder / "world.toml").write_text("format = 1")
        (self.folder / "zones" / "zone.toml").write_bytes(data)
        _check_world(self.folder)


class AreaFile(Target):
    seeds = tuple(map(str.encode, (samples.MERC, samples.ENVY, samples.ROM, samples.ROM_OLC)))

    def check(self, data):
        (self.folder / "yard.are").write_bytes(data)
        _check_world(self.folder / "yard.are")


class CircleFile(Target):
    """The first byte chooses which file of a sample world the rest replaces."""

    files = tuple((world, name) for world in (samples.CIRCLE, samples.TBAMUD) for name in world)
    seeds = tuple(bytes([n]) + world[name].encode() for n, (world, name) in enumerate(files))

    def check(self, data):
        number = int.from_bytes(data[:1]) % len(self.files)
        world, name = self.files[number]
        root = self.folder / str(number)
        if not root.exists():
            samples.write_circle(root, world)
        (root / "lib" / "world" / name).write_bytes(data[1:])
        _check_world(root)


def _check_world(path):
    reading = read_world(path)
    if not reading.errors:
        assert_sound(reading)


class Script(Target):
    """The first byte chooses the language and the script's owner. The script is run."""

    seeds = (
        b"\0set n 3\nwhile %n% > 0 && !(%actor.name% /= a)\neval n %n% - 1\n%echo% %n%\ndone",
        b"\2switch %random.3%\ncase 1\nsay %actor.gold(5)%\nbreak\ndefault\nwait 1 s\ndone\n"
        b"%load% obj 20\n%purge% %self.inventory%\nglobal n\n%damage% %actor% 1",
        b"\4if %self.carried_by%\n%send% %actor% %arg.car%\nelse\nreturn 0\nend\n%teleport% all 2",
        b"\3if rand(50)\nor level($n) >= 2\nsay Hello, $n.\nelse\nmob echo $I\nendif\nmpat 2 look",
    )

    def check(self, data):
        choice = int.from_bytes(data[:1])
        language = list(Language)[choice % len(Language)]
        owner = (HALL, BUTLER, HAT)[choice // len(Language) % 3]
        source = data[1:].decode(errors="replace")
        game, _ = play(source, on=owner, typed="<b> %x%", language=language)
        game.wait(2)


class ScriptText(Script):
    """Only compiled and checked, which is a hundred times quicker."""

    def check(self, data):
        language = list(Language)[int.from_bytes(data[:1]) % len(Language)]
        source = data[1:].decode(errors="replace")
        _, fields = trigger(BUTLER, "greet", source, language=language)
        check_script(msgspec.convert({"id": 1, **fields}, Trigger))


class I3(Target):
    seeds = (b'({"tell",5,"Far","bob","Us","ann","Bob","a \\"b\\"",(["k":({-1,2.5,}),]),})',)

    def check(self, data):
        with suppress(mudmode.Malformed):
            Packet.of(mudmode.decode(data.decode(errors="replace"))).text(1)


TARGETS = {
    "telnet": Telnet,
    "comm": Comm,
    "web": Web,
    "proxy": Proxy,
    "intermud": Intermud,
    "i3": I3,
    "zone": ZoneFile,
    "area": AreaFile,
    "circle": CircleFile,
    "script": Script,
    "compiler": ScriptText,
}
