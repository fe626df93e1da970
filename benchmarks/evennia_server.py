"""Starts Evennia, from a virtual environment of its own, and logs bots in to it."""

import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from benchmarks.bots import TelnetBot
from benchmarks.servers import Server
from harness.processes import LOOPBACK, free_port, running

_SETTINGS = """
TELNET_PORTS = [{port}]
TELNET_INTERFACES = ["{host}"]
AMP_PORT = {amp_port}
AMP_HOST = AMP_INTERFACE = "{host}"
WEBSERVER_ENABLED = WEBCLIENT_ENABLED = WEBSOCKET_CLIENT_ENABLED = False
MAX_CONNECTION_RATE = MAX_COMMAND_RATE = 10**9
CREATION_THROTTLE_LIMIT = LOGIN_THROTTLE_LIMIT = 10**6
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
"""
_SUPERUSER = {
    "EVENNIA_SUPERUSER_USERNAME": "Owner",
    "EVENNIA_SUPERUSER_EMAIL": "owner@example.org",
    "EVENNIA_SUPERUSER_PASSWORD": "Open-sesame",
}


class EvenniaBot(TelnetBot):
    def create(self, name: str, password: str) -> None:
        for awaited, line in (
            ("existing account", f"create {name} {password}"),
            ("[Y]/N", "y"),
            ("can now log", f"connect {name} {password}"),
        ):
            self.read_until(awaited)
            self.type(line)
        self.read_until("You become")


@contextmanager
def evennia(environment: Path) -> Iterator[Server]:
    """It is two processes, and both are charged for: a portal, and the game that it starts."""
    programs, port = environment.absolute() / "bin", free_port()
    [portal_file] = environment.absolute().glob(
        "lib/*/site-packages/evennia/server/portal/portal.py"
    )
    variables = {**_SUPERUSER, "PATH": f"{programs}:{os.environ['PATH']}"}
    env = ["env", *(f"{name}={value}" for name, value in variables.items())]

    def launch(folder: Path, *arguments: str) -> None:
        command = [*env, "evennia", *arguments]
        subprocess.run(command, cwd=folder, input=b"", capture_output=True, check=True, timeout=300)

    with tempfile.TemporaryDirectory() as folder:
        game = Path(folder, "game")
        launch(game.parent, "--init", game.name)
        with (game / "server" / "conf" / "settings.py").open("a") as settings:
            settings.write(_SETTINGS.format(port=port, amp_port=free_port(), host=LOOPBACK))
        launch(game, "migrate")
        command = [*env, f"PYTHONPATH={game}", "DJANGO_SETTINGS_MODULE=server.conf.settings"]
        command += ["twistd", "--nodaemon", "--pidfile=", f"--python={portal_file}"]
        try:
            with running(command, port, game) as portal:
                launch(game, "start")
                _await_game(game)
                yield Server(portal, port, partners=(_game_process(game),))
        finally:
            with suppress(FileNotFoundError, psutil.NoSuchProcess):
                _game_process(game).kill()


def _await_game(game: Path) -> None:
    """A new game sets itself up and starts again."""
    deadline = time.monotonic() + 300
    log = game / "server" / "logs" / "server.log"
    while not log.exists() or "successfully restarted" not in log.read_text():
        if time.monotonic() > deadline:
            raise RuntimeError("Evennia did not start")
        time.sleep(0.1)


def _game_process(game: Path) -> psutil.Process:
    return psutil.Process(int((game / "server" / "server.pid").read_text()))
