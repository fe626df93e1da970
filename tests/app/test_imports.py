"""What is not used is not loaded, since loading is half of a start and most of a command."""

import re
import subprocess
import sys

from harness.server import BIN, Server

PROFILE = {"PYTHONPROFILEIMPORTTIME": "1"}
UNUSED_AT_A_WARM_START = {
    "mudserv.importers.dialect",
    "mudserv.networks.discord.bridge",
    "mudserv.networks.i3.router",
    "mudserv.rules.circle.fights",
    "mudserv.rules.rom.fights",
    "passlib",
    "prometheus_client",
    "tomlkit",
    "tomllib",
    "tqdm",
    "tree_sitter",
    "treq",
    "twisted.application.internet",
    "wcwidth",
}
UNUSED_BY_A_REQUEST = {"mudserv.engine.world", "mudserv.game", "sqlite3", "twisted"}


def imported(output):
    return set(re.findall(r"^import time:.*\| +(\S+)$", output, re.MULTILINE))


def test_a_warm_start_and_requests_to_it_load_only_what_they_use(tmp_path):
    with Server(tmp_path / "home") as server:
        server.stop()
        server.environment = PROFILE
        server.start()
        assert imported(server.log) & {"msgspec", *UNUSED_AT_A_WARM_START} == {"msgspec"}

        for request in ("status", "ban"):
            command = [BIN / "mudserv", request, "--home", server.home]
            ended = subprocess.run(command, env=PROFILE, capture_output=True, text=True, check=True)
            assert imported(ended.stderr) & {"msgspec", *UNUSED_BY_A_REQUEST} == {"msgspec"}


def test_showing_progress_needs_no_lock_between_processes():
    code = "from mudserv.app.startup.worlds import show_progress; list(show_progress([1], 'job'))"
    command = [sys.executable, "-c", code]
    ended = subprocess.run(command, env=PROFILE, capture_output=True, text=True, check=True)
    assert imported(ended.stderr) & {"tqdm", "multiprocessing.synchronize"} == {"tqdm"}
