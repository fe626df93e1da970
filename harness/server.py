"""A real `twistd` process on free loopback ports, and a small telnet client for it.

    with Server(tmp_path / "home", "--world", folder) as server:
        ann = server.create("Ann")
        ann.command("look", "Exits")
        server.kill()
        server.start()

Leaving the block stops the process, and fails if it ever logged a traceback.
"""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from io import StringIO
from pathlib import Path
from unittest.mock import patch

from mudserv.app.cli import main

BIN = Path(sys.executable).parent
TIMEOUT = 60
"""Seconds to wait for anything, on however busy a machine."""
PASSWORD = "correct-horse"

_LISTENER = re.compile(r"^ +(telnet|web|intermud|metrics) +\S+:(\d+)", re.MULTILINE)
_READY = re.compile(r"^(To become the owner|There is no game)", re.MULTILINE)
_CONTROL = re.compile(
    rb"\xff\xfa.*?\xff\xf0|\xff[\xfb-\xfe].|\xff[\xef-\xf9]|\x1b\[[\d;]*m|\r", re.DOTALL
)


def wait_until(condition, what="a condition"):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + TIMEOUT
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


def mudserv(*words, stdin=""):
    """Run the `mudserv` command in this process, which spares starting one."""
    words, out, errors = [*map(str, words)], StringIO(), StringIO()
    with patch.multiple(sys, stdin=StringIO(stdin), stdout=out, stderr=errors):
        try:
            status = main(words)
        except SystemExit as usage:
            status = usage.code
    return subprocess.CompletedProcess(words, status, out.getvalue(), errors.getvalue())


class Telnet:
    """Answers no negotiation, and reads text without its colour."""

    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=TIMEOUT)
        self.raw = b""
        """Every byte so far."""
        self._taken = 0

    @property
    def text(self):
        return _CONTROL.sub(b"", self.raw).decode(errors="replace")

    def send(self, *lines):
        self.socket.sendall("".join(f"{line}\r\n" for line in lines).encode())

    def expect(self, wanted):
        """Read on to this text or compiled pattern, and return all up to its end."""
        pattern = wanted if isinstance(wanted, re.Pattern) else re.compile(re.escape(wanted))
        while not (found := pattern.search(self.text, self._taken)):
            if not self._read():
                raise EOFError(f"closed before {wanted!r}, after {self.text[self._taken :]!r}")
        start, self._taken = self._taken, found.end()
        return found.string[start : found.end()]

    def command(self, line, wanted):
        self.send(line)
        return self.expect(wanted)

    def until_closed(self):
        """The rest of the text."""
        while self._read():
            pass
        return self.text[self._taken :]

    def close(self):
        self.socket.close()

    def _read(self):
        try:
            data = self.socket.recv(65536)
        except ConnectionResetError:
            return False
        except TimeoutError:
            raise AssertionError(f"nothing more came after {self.text[self._taken :]!r}") from None
        self.raw += data
        return bool(data)


class Server:
    """`options` go to `twistd mudserv`, and `settings` is the text of `mudserv.toml`.

    It runs with `--benchmark` unless told not to, so passwords are cheap and limits are lifted.
    A later start takes the same ports as the first.
    """

    def __init__(self, home, *options, settings=None, benchmark=True, twistd=BIN / "twistd"):
        self.home = Path(home)
        self.options = [*map(str, options), *(["--benchmark"] if benchmark else [])]
        self.twistd = twistd
        self.ports = {"telnet": 0, "web": 0, "intermud": 0}
        """After a start, the first port of each kind."""
        self.environment = {}
        self.before_exec = None
        """A function for the new process to call, such as one that sets its limits."""
        self.process = None
        self._log = self.home.with_name(f"{self.home.name}.out")
        self._clients = []
        self.home.mkdir(parents=True, exist_ok=True)
        self._log.touch()
        if settings is not None:
            (self.home / "mudserv.toml").write_text(settings)

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.kill()
            raise

    def __exit__(self, kind, *_):
        for client in self._clients:
            client.close()
        if kind is not None:
            self.kill()
            print(self.log)
        elif self.running:
            assert self.stop() == 0, self.log
        assert "Traceback" not in self.log, self.log

    @property
    def log(self):
        """All that its processes have printed."""
        return self._log.read_text(errors="replace")

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.ports['web']}/"

    @property
    def driver_socket(self):
        return self.home / "intermud.sock"

    def command_line(self):
        words = [self.twistd, "-n", "--pidfile=", "mudserv", "--home", self.home, *self.options]
        for kind in ("telnet", "web"):
            if f"--{kind}" not in self.options:
                words += [f"--{kind}", f"tcp:{self.ports[kind]}:interface=127.0.0.1"]
        if "--intermud" not in self.options:
            words += ["--intermud", f"127.0.0.1:{self.ports['intermud']}"]
        return words

    def start(self):
        """Returns once it is ready."""
        before = len(self.log)
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command_line(),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=self.home.parent,
                env=os.environ | self.environment,
                preexec_fn=self.before_exec,
            )
        wait_until(
            lambda: not self.running or _READY.search(self.log, before), "the server to start"
        )
        assert self.running, self.log[before:]
        found = _LISTENER.findall(self.log[before:])
        self.ports |= {kind: int(port) for kind, port in reversed(found)}
        return self

    def stop(self):
        """Send SIGTERM, and return the exit status."""
        self.process.send_signal(signal.SIGTERM)
        try:
            return self.process.wait(TIMEOUT)
        finally:
            self.kill()

    def kill(self):
        if self.running:
            self.process.kill()
            self.process.wait()

    def refusal(self):
        """Try to start it, expecting one line and a failure. Returns the line."""
        ended = subprocess.run(
            self.command_line(), input="", capture_output=True, text=True, timeout=TIMEOUT
        )
        lines = (ended.stdout + ended.stderr).splitlines()
        assert ended.returncode != 0 and len(lines) == 1, lines
        return lines[0]

    def mudserv(self, *words, stdin=""):
        """Run a `mudserv` command on this home, expecting success. Returns its output."""
        ended = mudserv(*words, "--home", self.home, stdin=stdin)
        assert ended.returncode == 0, ended.stderr
        return ended.stdout

    def telnet(self):
        self._clients.append(Telnet(self.ports["telnet"]))
        return self._clients[-1]

    def create(self, name, class_name="", password=PASSWORD):
        """A new character, in the game."""
        return self._enter(f"create {name} {password} {class_name}".strip())

    def connect(self, name, password=PASSWORD):
        return self._enter(f"connect {name} {password}")

    def _enter(self, line):
        client = self.telnet()
        client.send(line, "inventory")
        client.expect("You are carrying")
        return client
