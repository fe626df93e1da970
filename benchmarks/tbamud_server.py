"""Runs a built tbaMUD on a copy of its data, and plays it."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.bots import TelnetBot
from benchmarks.servers import Server
from harness.processes import LOOPBACK, free_port, running

_SETTINGS = f"""\
dflt_ip = {LOOPBACK}
nameserver_is_slow = 1
protocol_negotiation = 0
max_playing = 1000
"""
_MENU = "Make your choice"


class TbaBot(TelnetBot):
    def __init__(self, server: Server) -> None:
        super().__init__(server)
        # tbaMUD accepts one connection in each pulse, and lets only five wait.
        self.read_until("what name")

    def create(self, name: str, password: str) -> None:
        for answer in (name, "yes", password, password, "male", "warrior", "go"):
            self.type(answer)

    def read(self) -> bytes:
        """The new and the dead are shown a menu, from which they enter the game."""
        data = super().read()
        if _MENU.encode() in data:
            self.type("1")
        return data


@contextmanager
def tbamud(checkout: Path) -> Iterator[Server]:
    port = free_port()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copytree(checkout / "lib", folder / "lib")
        (folder / "log").mkdir()
        (folder / "settings").write_text(_SETTINGS)
        command = [checkout.resolve() / "bin/circle", "-f", folder / "settings", str(port)]
        with running(command, port, folder) as process:
            server = Server(process, port)
            # The first character owns the game, and does not start in the temple.
            owner = TbaBot(server)
            with owner.socket:
                owner.create("Founder", "Open-sesame")
                owner.read_until(_MENU)
            yield server
