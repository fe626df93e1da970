"""Starts each server that is measured, on its own core, and makes sure that it stops."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import psutil

from benchmarks import gauge
from benchmarks.gauge import Gauge
from harness.processes import LOOPBACK, free_port, running
from mudserv.app.operations.logs import FILE_NAME

# A start that compiled our modules anew would not be the one that an operator sees.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

_TINYMUX_INSTALLER = shutil.which("tinymux-install", path=f"{os.environ['PATH']}:/usr/games")
_TINYMUX_SETTINGS = """
port {port}
ip_address 127.0.0.1
hostnames no
command_quota_increment 100000000
command_quota_max 100000000
pcreate_per_hour 100000
"""


@dataclass
class Server:
    process: psutil.Process
    telnet_port: int
    web_port: int = 0
    home: Path | None = None
    folder: Path = Path()
    tls_port: int = 0
    partners: tuple[psutil.Process, ...] = ()
    """Any other processes that it is made of."""

    @cached_property
    def gauge(self) -> Gauge:
        return Gauge(self.folder)

    def check_log(self) -> None:
        """A figure means nothing if the game was failing meanwhile."""
        assert self.home is not None
        for line in (self.home / "logs" / FILE_NAME).read_text().splitlines():
            if traceback := json.loads(line).get("traceback"):
                raise RuntimeError(f"the server logged a fault:\n{traceback}")

    def cpu_seconds(self) -> float:
        """Of all its threads, to the nanosecond: the clock that Linux keeps for a process."""
        processes = (self.process, *self.partners)
        return sum(time.clock_gettime((~each.pid << 3) | 2) for each in processes)

    def memory(self) -> int:
        return int(self.process.memory_info().rss)


@contextmanager
def mudserv(*options: str, home: Path | None = None, gauged: bool = False) -> Iterator[Server]:
    telnet, web = free_port(), free_port()
    with tempfile.TemporaryDirectory() as folder:
        home = home or Path(folder, "home")
        twistd = gauge.__file__ if gauged else Path(sys.executable).with_name("twistd")
        command: list[str | Path] = [
            *(sys.executable, twistd, "-n", "--pidfile=", "mudserv"),
            *("--benchmark", "--home", home),
            *("--telnet", f"tcp:{telnet}:interface={LOOPBACK}"),
            *("--web", f"tcp:{web}:interface={LOOPBACK}"),
            *("--intermud", f"{LOOPBACK}:{free_port(socket.SOCK_DGRAM)}"),
            *options,
        ]
        with running(command, web, Path(folder)) as process:
            yield Server(process, telnet, web, home, Path(folder))


@contextmanager
def bare_twisted(script: str = "bare_twisted.py", *arguments: str) -> Iterator[Server]:
    port = free_port()
    command = [sys.executable, Path(__file__).with_name(script), str(port), *arguments]
    with tempfile.TemporaryDirectory() as folder, running(command, port, Path(folder)) as process:
        yield Server(process, port)


def has_tinymux() -> bool:
    return _TINYMUX_INSTALLER is not None


@contextmanager
def tinymux() -> Iterator[Server]:
    assert _TINYMUX_INSTALLER is not None
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([_TINYMUX_INSTALLER], cwd=folder, check=True, capture_output=True)
        game = Path(folder, "tinymux", "game")
        with (game / "netmux.conf").open("a") as settings:
            settings.write(_TINYMUX_SETTINGS.format(port=port))
        command = ["env", "LD_LIBRARY_PATH=bin", "bin/netmux", "-c", "netmux.conf", "-e", "."]
        with running(command, port, game) as process:
            yield Server(process, port)
