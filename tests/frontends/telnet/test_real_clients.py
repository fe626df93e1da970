"""TinTin++, TinyFugue, telnet, telnetlib3 and `mudserv probe` against a real server."""

import asyncio
import fcntl
import os
import pty
import re
import select
import shutil
import socket
import ssl
import struct
import subprocess
import termios
from contextlib import contextmanager

import pytest
import telnetlib3

from harness.certificates import write_certificate
from harness.server import PASSWORD, TIMEOUT, Server, mudserv

SETTINGS = """
[tls]
certificate = "cert.pem"
key = "key.pem"
hostname = "localhost"

[telnet]
listen_tls = ["tcp:0:interface=127.0.0.1"]

[web]
listen_tls = []
"""
ESCAPE = re.compile(rb"\x1b(?:\[[0-?]*[ -/]*[@-~]|[^\[])")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("real") / "home"
    write_certificate(home)
    with Server(home, "--name", "Testing Ground", settings=SETTINGS, benchmark=False) as running:
        running.ports["tls"] = int(re.search(r"telnet\+tls +\S+:(\d+)", running.log)[1])
        yield running


class Terminal:
    """A program on a pseudo-terminal, as a player sees it."""

    def __init__(self, master):
        self._master = master
        self.raw = b""
        self._taken = 0

    def type(self, line):
        os.write(self._master, f"{line}\r".encode())

    def expect(self, pattern):
        while not (found := re.compile(pattern).search(self.text, self._taken)):
            assert select.select([self._master], [], [], TIMEOUT)[0], self.text[self._taken :]
            self.raw += os.read(self._master, 65536)
        self._taken = found.end()
        return found

    @property
    def text(self):
        return ESCAPE.sub(b"", self.raw).decode(errors="replace")

    @property
    def echoes(self):
        return bool(termios.tcgetattr(self._master)[3] & termios.ECHO)


@contextmanager
def running(program, *arguments, home, columns=80):
    path = shutil.which(program, path=f"{os.environ['PATH']}:/usr/games")
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")
    master, slave = pty.openpty()
    fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", 50, columns, 0, 0))
    process = subprocess.Popen(
        [path, *map(str, arguments)],
        stdin=slave,
        stdout=slave,
        stderr=slave,
        env={"TERM": "xterm-256color", "HOME": str(home), "LANG": "C.UTF-8"},
        start_new_session=True,
    )
    try:
        yield Terminal(master)
    finally:
        process.kill()
        process.wait()
        os.close(master)
        os.close(slave)


def test_telnet_hides_the_password_and_gets_color_and_its_width(server, tmp_path):
    server.create("Tess").close()
    with running("telnet", "127.0.0.1", server.ports["telnet"], home=tmp_path, columns=40) as tty:
        tty.expect("Name: ")
        tty.type("tess")
        tty.expect("Password: ")
        assert not tty.echoes
        tty.type(PASSWORD)
        tty.expect(r"(?s)reconnected.*> ")
        assert tty.echoes and PASSWORD not in tty.text
        tty.type("say " + "naïve " * 12 + "end")
        rows = tty.expect(r'(?s)You say.*end"')[0].split("\r\n")
        assert len(rows) == 3 and max(map(len, rows)) < 40
        assert b"\x1b[97m" in tty.raw
        tty.type("quit")
        tty.expect("Connection closed")


@pytest.mark.parametrize(
    ("verb", "port", "name"), [("session", "telnet", "Tin"), ("ssl", "tls", "Tan")]
)
def test_tintin_plays_with_compression_and_gmcp(server, tmp_path, verb, port, name):
    script = tmp_path / "play.tin"
    script.write_text(
        r"""#nop
        #config {charset} {UTF-8}
        #config {debug telnet} {on}
        #event {IAC WILL GMCP} {#send {\xFF\xFD\xC9\}}
        #event {IAC SB GMCP Char.Vitals IAC SE} {#var v {%0}; #showme {health=$v[hp]}}
        #event {IAC SB GMCP Room.Info IAC SE} {#var r {%0}; #showme {room=$r[num]}}
        """
        f"#{verb} mud 127.0.0.1 {server.ports[port]}\n"
    )
    with running("tt++", "-G", script, home=tmp_path) as tty:
        tty.expect("(?i)MCCP2? INITIALIZED")
        tty.type(f"create {name} {PASSWORD}")
        tty.expect(r"(?s)(?=.*health=\d+)(?=.*room=\d+)")
        tty.type("say 日本語")
        tty.expect('You say, "日本語"')
        tty.type("quit")
        tty.expect("Farewell")


def test_tinyfugue_is_sent_nothing_that_it_would_garble(server, tmp_path):
    with running("tf5", "-v", "127.0.0.1", server.ports["telnet"], home=tmp_path) as tty:
        tty.expect("Name:")
        tty.type(f"create Fugue {PASSWORD}")
        tty.expect("Exits")
        server.create("Tutor").command("tell fugue café Û[31m", "You tell")
        assert tty.expect('tells you, "(.*)"')[1] in ("cafe U[31m", "café Û[31m")


def test_telnetlib3_agrees_on_a_charset_and_a_width(server):
    async def play():
        reader, writer = await telnetlib3.open_connection(
            "127.0.0.1", server.ports["telnet"], encoding="utf8", cols=50, term="xterm"
        )
        writer.write(f"create Libby {PASSWORD}\r\n")
        await reader.readuntil(b"Exits")  # By now the negotiation has had its round trips.
        writer.write(f"say {'smörgås ' * 10}end\r\nquit\r\n")
        text = ""
        while more := await reader.read(4096):
            text += more
        writer.close()
        return ESCAPE.sub(b"", text.encode()).decode()

    text = asyncio.run(asyncio.wait_for(play(), TIMEOUT))
    rows = re.search(r'(?s)You say.*end"', text)[0].split("\r\n")
    assert "".join(rows).count("smörgås") == 10 and max(map(len, rows)) < 50


def test_probe_prints_mssp_and_verifies_the_server(server):
    plain, secure = (f"localhost:{server.ports[kind]}" for kind in ("telnet", "tls"))
    trusted = ("--tls", "--ca", server.home / "cert.pem")
    printed = mudserv("probe", plain).stdout
    assert "NAME: Testing Ground\n" in printed and f"SSL: {server.ports['tls']}\n" in printed
    assert re.match(
        "(?s)TLSv1.3, verified as localhost.*PLAYERS", mudserv("probe", secure, *trusted).stdout
    )

    refusals = {
        "self-signed": (secure, "--tls"),
        "mismatch": (f"127.0.0.1:{server.ports['tls']}", *trusted),
        "does not speak TLS": (plain, "--tls"),
        "no MSSP": (secure, "--timeout", "0.3"),
        "not HOST:PORT": ("localhost",),
    }
    for words, arguments in refusals.items():
        ended = mudserv("probe", *arguments)
        assert ended.returncode == 1 and words in ended.stderr and ended.stderr.count("\n") == 1


def test_a_renewed_certificate_is_served_and_old_connections_carry_on(server):
    def connect():
        context = ssl.create_default_context(cafile=server.home / "cert.pem")
        plain = socket.create_connection(("127.0.0.1", server.ports["tls"]), TIMEOUT)
        return context.wrap_socket(plain, server_hostname="localhost")

    with connect() as old:
        write_certificate(server.home)
        with connect() as new:
            assert new.getpeercert(True) != old.getpeercert(True)
        old.sendall(b"quit\r\n")
        assert b"Goodbye" in old.makefile("rb").read()
