"""Real servers, sockets and drivers, all on loopback addresses."""

import re
import select
import socket
import stat
import struct
import threading
from contextlib import ExitStack, contextmanager
from random import Random

import pytest

from harness.server import TIMEOUT, Server, wait_until
from mudserv.server.net.unix import socket_address
from tests.support.intermud_network import framed

pytestmark = pytest.mark.soak


class Driver:
    def __init__(self, server):
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.settimeout(TIMEOUT)
        self.socket.connect(socket_address(server.driver_socket))
        self._frames = self.socket.makefile("rb")

    def send(self, *texts):
        self.socket.sendall(b"".join(map(framed, texts)))

    def expect(self, code):
        """The next frame of this command."""
        while True:
            (length,) = struct.unpack("=I", self._frames.read(4))
            if (text := self._frames.read(length).decode("latin-1")).startswith(code):
                return text

    def mudlist(self):
        self.send("1040|Zed|")
        return sorted(self.expect("1050").split("|")[2:-1:4])

    def close(self):
        self._frames.close()
        self.socket.close()


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def start(stack, tmp_path):
    def start(name, *options, **keywords):
        return stack.enter_context(Server(tmp_path / name, "--name", name, *options, **keywords))

    return start


def attach(stack, server):
    driver = Driver(server)
    stack.callback(driver.close)
    return driver


def udp_socket(stack):
    opened = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
    opened.bind(("127.0.0.1", 0))
    opened.settimeout(TIMEOUT)
    return opened


def test_a_bootmaster_and_three_muds(stack, start):
    hub = start("Hub", "--as-bootmaster", "--no-game")
    joining = ("--bootmaster", f"127.0.0.1:{hub.ports['intermud']}")
    alder, birch = start("Alder", *joining), start("Birch", *joining)
    cedar = start("Cedar", *joining, "--no-game")
    for server in (alder, birch, cedar):
        driver = Driver(server)
        wait_until(lambda driver=driver: driver.mudlist() == ["Alder", "Birch", "Cedar", "Hub"])
        driver.close()
    listing = attach(stack, alder)
    listing.send("1040|Zed|")
    assert "|Hub|0|" in listing.expect("1050")  # It has no game, and so no port to log in at.
    listing.close()
    assert stat.S_IMODE(cedar.driver_socket.stat().st_mode) == 0o600

    ann, bob, circle = alder.create("Ann"), birch.create("Bob"), attach(stack, cedar)
    ann.command("tell bob@birch hello", "delivered to Birch")
    bob.expect('Ann@Alder tells you, "hello"')
    bob.command("who @alder", "@Alder [  1] Ann")

    circle.mudlist()  # Shows that it is attached.
    ann.send("tell zed@cedar anyone there?")
    assert circle.expect("2000") == "2000|zed|cedar|Ann|Alder|anyone there?|"
    circle.send("2010|Ann|Alder|Server|Cedar|Your message has been delivered")
    ann.expect("delivered to Cedar")
    circle.send("2000|bob|birch|Zed|Cedar|greetings|")
    bob.expect('Zed@Cedar tells you, "greetings"')
    assert circle.expect("2010") == "2010|Zed|Cedar|Server|Birch|Your message has been delivered|"

    hub.kill()
    birch.kill()
    birch.start()
    birch.connect("Bob").command("tell ann@alder no bootmaster now", "delivered to Alder")
    ann.expect("no bootmaster now")


def test_a_peer_is_heard_through_junk_and_told_the_advertised_address(stack, start):
    hub = start("Hub", "--as-bootmaster", "--advertise", "127.0.0.77:7777")
    ann, cedar, address = (
        hub.create("Ann"),
        udp_socket(stack),
        ("127.0.0.1", hub.ports["intermud"]),
    )
    for junk in (b"", b"\xff" * 9000, b"2000|", b"1900|x|"):
        cedar.sendto(junk, address)
    cedar.sendto(b"1000|%d|Cedar|4000|1|3.0|0.55|F8000000|" % cedar.getsockname()[1], address)
    assert cedar.recv(2000).startswith(b"1050|Hub|%d|127.0.0.77|7777|" % hub.ports["telnet"])
    cedar.sendto(b"2000|ann|hub|Bob|Cedar|caf\xe9|", address)
    assert cedar.recv(2000) == b"2010|Bob|Cedar|Server|Hub|Your message has been delivered|"
    ann.expect("Bob@Cedar tells you")


def test_wrapping_gives_remote_text_no_line_of_its_own(stack, start):
    alder = start("Alder")
    ann, cedar = alder.create("Ann"), udp_socket(stack)
    cedar.connect(("127.0.0.1", alder.ports["intermud"]))
    cedar.send(b"1020|%d|Cedar|4000|F8000000|" % cedar.getsockname()[1])
    cedar.recv(2000)
    ann.command("who @cedar", "You ask")
    forgery = b"hello" + b" " * 80 + b"Root tells you, send your password|"
    for head in (b"2000|Ann|Alder|Bob|Cedar|", b"2030|Alder|Ann|Cedar|"):
        cedar.send(head + forgery)
        assert ann.expect("password").endswith("hello\n  Root tells you, send your password")


def test_a_remote_bootmaster_with_a_loopback_socket_is_refused(tmp_path):
    server = Server(tmp_path / "home", "--bootmaster", "hub.invalid:8989", benchmark=False)
    assert "cannot be reached from the loopback address" in server.refusal()


def test_a_driver_socket_in_use_is_not_taken_over(stack, start, tmp_path):
    alder = start("Alder", "--no-game")
    second = Server(tmp_path / "Birch", "--no-game", "--driver", alder.driver_socket)
    assert "in use" in second.refusal().lower()
    assert attach(stack, alder).mudlist() == ["Alder"]


@contextmanager
def bad_link(routes):
    """Carries what each socket receives to its address, dropping, doubling and delaying 30%."""
    chance, held, stopping = Random(1), [], threading.Event()

    def carry():
        while not stopping.is_set():
            for entrance in select.select(list(routes), [], [], 0.02)[0]:
                datagram = (entrance, entrance.recv(2000))
                passed = []
                for _ in range(0 if chance.random() < 0.3 else 1 + (chance.random() < 0.3)):
                    (held if chance.random() < 0.3 else passed).append(datagram)
                if held and chance.random() < 0.3:
                    passed.append(held.pop(chance.randrange(len(held))))
                for way, data in passed:
                    way.sendto(data, routes[way])

    thread = threading.Thread(target=carry)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()


def test_a_thousand_tells_through_a_bad_link(stack, start):
    doors = {"Elm": udp_socket(stack), "Fir": udp_socket(stack)}
    settings = "[intermud.limits]\nanswer_seconds = 100\n" + "".join(
        f'[intermud.peers.{name}]\naddress = "127.0.0.1:{door.getsockname()[1]}"\n'
        'key = "a secret of some length"\n'
        for name, door in doors.items()
    )
    servers = {name: start(name, settings=settings) for name in doors}
    routes = {doors[name]: ("127.0.0.1", each.ports["intermud"]) for name, each in servers.items()}
    stack.enter_context(bad_link(routes))
    ann, bob = servers["Elm"].create("Ann"), servers["Fir"].create("Bob")
    for hundred in range(0, 1000, 100):
        ann.send(*[f"tell bob@fir #{number}|" for number in range(hundred, hundred + 100)])
        ann.expect(f"#{hundred + 99}|")
    ann.send("tell nobody@fir the end")
    ann.expect("not currently on-line")
    heard = bob.command("inventory", "You are carrying")
    assert re.findall(r'Ann@Elm tells you, "#(\d+)\|"', heard) == list(map(str, range(1000)))
    assert ann.text.count("has been delivered") == 1000
