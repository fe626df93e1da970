"""Every kind of connection outlives two restarts of a real server."""

import re
import socket
import ssl
import stat
import struct
import threading
import zlib
from contextlib import ExitStack, closing
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest
from websockets.frames import Frame, Opcode

from harness.browser import Socket, Tab, chromium
from harness.certificates import write_certificate
from harness.server import PASSWORD, TIMEOUT, Telnet, wait_until
from tests.networks.intermud.test_processes import Driver, udp_socket
from tests.support.isle import Isle, edit

pytestmark = pytest.mark.soak

COMPRESSION_STARTS = b"\xff\xfa\x56\xff\xf0"
LOOPBACK = "tcp:0:interface=127.0.0.1"
WITH_TLS = f"""
[tls]
certificate = "cert.pem"
key = "key.pem"
hostname = "localhost"
[telnet]
listen_tls = ["{LOOPBACK}", "haproxy:{LOOPBACK}"]
[web]
listen_tls = []
[limits]
output_backlog = 50_000_000
"""


class Inflating:
    """A socket that agrees to MCCP2, and undoes it."""

    def __init__(self, raw):
        self.sendall, self.close, self._recv = raw.sendall, raw.close, raw.recv
        self.inflater = zlib.decompressobj()
        raw.sendall(b"\xff\xfd\x56")
        heard = b""
        while not heard.endswith(COMPRESSION_STARTS):
            heard += raw.recv(1) or pytest.fail("compression never started")

    def recv(self, most):
        plain = b""
        while not plain and (data := self._recv(most)):
            plain = self.inflater.decompress(data)
        return plain


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def secure(tmp_path):
    write_certificate(tmp_path / "home")
    with Isle(tmp_path, "--telnet", f"haproxy:{LOOPBACK}", settings=WITH_TLS) as running:
        ports = [int(re.search(r":(\d+)", each)[1]) for each in running.addresses("telnet")]
        running.ports |= dict(zip(("proxied", "tls", "proxied tls"), ports, strict=True))
        yield running


def call(stack, server, kind, *, shake_hands=True):
    client = stack.enter_context(closing(Telnet(server.ports[kind])))
    if "proxied" in kind:
        client.socket.sendall(b"PROXY TCP4 192.0.2.7 127.0.0.1 5555 4000\r\n")
    if "tls" in kind:
        context = ssl.create_default_context(cafile=server.home / "cert.pem")
        client.socket = context.wrap_socket(
            client.socket, server_hostname="localhost", do_handshake_on_connect=shake_hands
        )
    return client


def enter(client, name):
    client.command(f"create {name} {PASSWORD}", "Exits")
    return client


def relays_of(server):
    others = (each for each in psutil.process_iter(["cmdline"]) if each.pid != server.process.pid)
    return [each for each in others if str(server.home) in (each.info["cmdline"] or ())]


def test_tls_and_proxied_players_and_a_handshake_not_yet_begun(stack, secure):
    ann = enter(call(stack, secure, "tls"), "Ann")
    bob = enter(call(stack, secure, "proxied"), "Bob")
    shy = call(stack, secure, "tls", shake_hands=False)
    secure.mudserv("staff", "Ann", "owner")
    secure.restart(ann, bob)
    cal = call(stack, secure, "proxied tls")
    cal.socket = Inflating(cal.socket)
    enter(cal, "Cal")
    secure.restart(ann, bob, cal)

    cal.send("say hello all")
    for client in (ann, bob):
        client.expect("hello all")
    ann.send("users", "inventory")
    assert ann.expect("You are carrying").count("192.0.2.7") == 2
    shy.expect("Name:")
    assert len(relays_of(secure)) == 2

    cal.close()
    ann.expect("Cal stares into the distance")
    wait_until(lambda: len(relays_of(secure)) == 1, "the second relay to end")
    assert secure.stop() == 0
    assert "shutting down" in ann.until_closed()
    wait_until(lambda: not relays_of(secure), "the first relay to end")


def test_a_restart_can_be_called_off_at_the_exec_itself(stack, secure):
    ann = call(stack, secure, "tls")
    ann.socket = Inflating(ann.socket)
    enter(ann, "Ann").command("jam", "Jammed")
    assert "the exec is jammed" in secure.failed_restart()

    wait_until(lambda: not relays_of(secure), "the relay to stand down")
    ann.command("say waves", "Wave 2 breaks")
    bob = enter(call(stack, secure, "proxied"), "Bob")
    secure.restart(ann, bob)


@pytest.mark.parametrize("kind", ["proxied", "tls"])
def test_output_that_a_compressed_client_had_not_read(stack, secure, kind):
    lines = 150_000  # More than the kernel will hold.
    ann, bob = call(stack, secure, kind), enter(call(stack, secure, "proxied"), "Bob")
    ann.socket = Inflating(ann.socket)
    enter(ann, "Ann").send(*[f"spout {lines // 100}"] * 100, "say done")
    bob.expect("done")
    secure.restart(times=2)

    ann.send("quit")
    heard = b"".join(iter(lambda: ann.socket.recv(1 << 16), b""))
    numbers = re.findall(rb"(\d+):[0-9a-fA-F]{60};", heard)
    assert list(map(int, numbers)) == list(range(lines // 100)) * 100
    assert heard.count(b"has restarted") == 2
    assert ann.socket.inflater.eof  # So its checksum was right.


def test_what_a_telnet_client_has_negotiated_or_half_typed(isle):
    ann = isle.create("Ann")
    ann.socket.sendall(b"\xff\xfb\x1f\xff\xfa\x1f\x00\x1f\x00\x30\xff\xf0\xff\xfd\xc9say half")
    isle.restart(ann, times=2)
    before = len(ann.raw)
    ann.command(" and whole, in words enough to wrap", "wrap")
    assert re.search(r"half and whole,.*\n.*wrap", ann.text)
    ann.command("down", "Exits")
    ann.command("inventory", "You are carrying")
    assert b"Room.Info" in ann.raw[before:]


def test_logins_stay_at_their_question(tmp_path):
    with Isle(tmp_path, benchmark=False) as isle:
        isle.create("Ann").command("quit", "Farewell")
        returning, new, silent = isle.telnet(), isle.telnet(), isle.telnet()
        returning.command("Ann", "Password:")
        new.send("Bob", "yes", PASSWORD)
        new.expect("Repeat the password:")
        isle.restart(times=2)

        assert isle.status()["players"] == []
        returning.command("look", "That is not the password")
        returning.command(PASSWORD, "The Strand")
        assert b"\xff\xfc\x01" in returning.raw  # Its echo is given back.
        new.send(PASSWORD, "thief", "elf", "she")
        new.expect("The Strand")
        silent.command("Cal", "Make a new character called Cal?")


def test_those_who_log_in_and_talk_throughout_miss_nothing(tmp_path):
    with Isle(tmp_path, benchmark=False, settings="[limits]\ncommands_per_second = 1000") as isle:
        ann = isle.create("Ann")
        isle.create("Bob").command("quit", "Farewell")
        restarts = threading.Thread(target=isle.restart, kwargs={"times": 2})
        restarts.start()
        count = 0
        while restarts.is_alive():
            bob = isle.connect("Bob")
            ann.send(f"say #{count}#", "drop spoon", "get spoon")
            bob.expect(f"#{count}#")
            bob.command("quit", "Farewell")
            bob.close()
            count += 1
        ann.command("inventory", "You are carrying")
        assert re.findall(r"#(\d+)#", ann.text) == list(map(str, range(count)))
        assert ann.text.count("has restarted") == 2 and ann.text.count("You get") == count


def test_queued_commands_pagers_editors_and_dead_links(isle):
    ann, bob, cal, dee = map(isle.create, ("Ann", "Bob", "Cal", "Dee"))
    ann.send("dawdle", "say alpha", "say omega")
    ann.expect("You dawdle")
    bob.socket.sendall(b"\xff\xfb\x1f\xff\xfa\x1f\x00\x50\x00\x08\xff\xf0")
    bob.command("commands", "Page 1 of")
    cal.send("description", "A tall sort")
    cal.expect("2]")
    dee.close()
    cal.expect("Dee stares into the distance")
    eve = isle.create("Eve")
    eve.command("say are you there", "are you there")
    isle.restart(ann, bob, cal, times=2)

    bob.command("", "Page 2 of")
    cal.send("with a limp.", "/s", "look cal")
    cal.expect(re.compile(r"A tall sort\s+with a limp"))
    assert "alpha" not in ann.text
    eve.send("hurry")
    ann.expect("alpha")
    ann.expect("omega")
    assert re.search("While you were away.*are you there", isle.connect("Dee").text, re.S)


def test_a_client_that_hangs_up_during_the_pause_loses_its_link(isle):
    ann, bob = isle.create("Ann"), isle.create("Bob")
    restart = threading.Thread(target=isle.restart)
    restart.start()
    wait_until(lambda: "Restarting, with" in isle.log)
    bob.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    bob.close()
    restart.join()
    ann.expect("Bob stares into the distance")
    assert isle.status()["connections"] == 1


def test_a_websocket_over_tls(tmp_path):
    write_certificate(tmp_path / "home")
    settings = WITH_TLS.replace("listen_tls = []", f'listen_tls = ["{LOOPBACK}"]')
    with Isle(tmp_path, settings=settings) as isle:
        [address] = [each for each in isle.addresses("web") if "https" in each]
        port = int(re.search(r":(\d+)", address)[1])
        context = ssl.create_default_context(cafile=isle.home / "cert.pem")
        raw = socket.create_connection(("127.0.0.1", port))
        sealed = context.wrap_socket(raw, server_hostname="localhost")
        with Socket(port, sock=sealed, ping_interval=None).create("Ann") as ann:
            isle.restart(times=2)
            ann.type("say still sealed")
            ann.expect("still sealed")
            assert len(relays_of(isle)) == 1
        wait_until(lambda: not relays_of(isle), "the relay to end")


def test_a_websocket_in_the_middle_of_a_message(isle):
    with Socket(isle.ports["web"], ping_interval=None).create("Ann") as ann:
        message = bytes(ann.out("command").pack_long_string("say in three pieces"))
        first = Frame(Opcode.BINARY, message[:9], fin=False).serialize(mask=True)
        last = Frame(Opcode.CONT, message[9:]).serialize(mask=True)
        ann.raw.socket.sendall(first + last[:11])
        isle.restart(times=2)
        ann.raw.socket.sendall(last[11:])
        ann.expect("in three pieces")


def test_a_page_plays_on_and_comes_back_when_the_opcodes_change(isle):
    with chromium() as browser:
        tab = Tab(browser, isle.url).create("Ann")
        bob = isle.create("Bob")
        isle.restart(bob, times=2)
        tab.send("down")
        tab.expect_room("The Cave")
        tab.send("up")
        assert "link lost" not in bob.expect("Ann arrives") and not tab.faults

        opcode = """
from mudserv.api import client_opcode

@client_opcode("wink")
def wink(fields):
    return "wink"
"""
        isle.plugin.write_text(isle.plugin.read_text() + opcode)
        isle.restart(bob)
        bob.expect("Ann has reconnected")
        bob.send("say welcome back")
        tab.expect("welcome back")


def test_listeners_of_every_kind_are_kept_added_and_dropped(stack, tmp_path):
    path = tmp_path / "t.sock"
    certificate, key = write_certificate(tmp_path)
    options = ("--telnet", LOOPBACK, "--telnet", f"unix:{path}:mode=640", "--telnet")
    options += (f"ssl:0:interface=127.0.0.1:privateKey={key}:certKey={certificate}",)
    metrics = f'[metrics]\nlisten = ["{LOOPBACK}"]'
    with Isle(tmp_path, *options, settings=metrics) as isle:
        before = isle.status()["addresses"]
        descriptors = psutil.Process(isle.process.pid).num_fds
        isle.restart()
        held = descriptors()
        isle.restart()
        assert isle.status()["addresses"] == before
        wait_until(lambda: descriptors() <= held, "no descriptor to have leaked")
        sockets = (path, isle.driver_socket, isle.home / "control.sock")
        assert [stat.S_IMODE(each.stat().st_mode) for each in sockets] == [0o640, 0o600, 0o600]
        local = stack.enter_context(socket.socket(socket.AF_UNIX))
        local.settimeout(TIMEOUT)
        local.connect(str(path))
        assert local.recv(1) == b"\xff"
        health = f"http://127.0.0.1:{isle.ports['metrics']}/health"
        assert build_opener(ProxyHandler({})).open(health).read() == b"ok\n"
        assert "is in use" in isle.refusal()

        edit(isle.home / "mudserv.toml", {LOOPBACK: f"unix:{tmp_path}/m.sock"})
        isle.restart()
        assert (tmp_path / "m.sock").is_socket()
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", isle.ports["metrics"]))
    assert not list(tmp_path.glob("*.sock*"))


def test_a_driver_and_a_tell_that_a_keyed_peer_has_yet_to_hear(stack, tmp_path):
    doors = {"Elm": udp_socket(stack), "Fir": udp_socket(stack)}
    ports = {name: door.getsockname()[1] for name, door in doors.items()}
    settings = "[intermud.limits]\nanswer_seconds = 100\n" + "".join(
        f'[intermud.peers.{name}]\naddress = "127.0.0.1:{port}"\nkey = "a secret of some length"\n'
        for name, port in ports.items()
    )

    def start(name, *options):
        doors[name].close()
        options += ("--name", name, "--intermud", f"127.0.0.1:{ports[name]}")
        return stack.enter_context(Isle(tmp_path / name, *options, settings=settings))

    fir = start("Fir")
    bob, elm = fir.create("Bob"), start("Elm")
    ann, driver = elm.create("Ann"), stack.enter_context(closing(Driver(elm)))
    driver.mudlist()
    driver.socket.sendall(struct.pack("=I", 9) + b"1040")
    process = psutil.Process(fir.process.pid)
    process.suspend()
    try:
        # More than a window of them, so that some have never been sent.
        ann.send(*[f"tell bob@fir #{number}#" for number in range(100)])
        ann.expect("#99#")
        elm.restart(ann, times=2)
    finally:
        process.resume()

    bob.expect("#99#")
    assert re.findall(r"#(\d+)#", bob.text) == list(map(str, range(100)))
    for _ in range(100):
        ann.expect("has been delivered")
    driver.socket.sendall(b"|Zed|")
    assert "Fir" in driver.expect("1050")
