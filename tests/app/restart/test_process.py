"""The codecs in which a server is started, and in which a restart can go wrong."""

import re
import signal
import sqlite3
import subprocess
import threading
from contextlib import closing

import psutil
import pytest

from harness.server import BIN, PASSWORD, TIMEOUT, Telnet, mudserv, wait_until
from tests.process.test_starting import ON_FREE_PORTS, TAC
from tests.support.isle import Isle, edit, write

pytestmark = pytest.mark.soak

# Runs in the new process, ahead of all else.
MEDDLER = """
import json, os, pathlib
handed = json.loads(os.environ.get("MUDSERV_RESTART", "{}"))
snapshot = handed.get("snapshot")
if snapshot is not None and not handed["rehearsal"]:
    found = os.fstat(snapshot)
    pathlib.Path(__file__).with_name("seen").write_text(f"{found.st_mode:o} {found.st_nlink}")
    os.dup2(os.open(os.devnull, os.O_RDONLY), snapshot)
"""
MIGRATOR = """
import os, sys
if "MUDSERV_RESTART" in os.environ:
    from mudserv.server.store import schema
    old, new = schema.MIGRATIONS, (*schema.MIGRATIONS, ("CREATE TABLE novelties (id)",))
    for module in list(sys.modules.values()):
        if getattr(module, "__dict__", {}).get("MIGRATIONS") is old:
            module.MIGRATIONS = new
"""
RENAMER = """
import os
if "MUDSERV_RESTART" in os.environ:
    from mudserv.app.restart.entities import EntitySnapshot
    EntitySnapshot.__restart_tag__ = "Census"
"""
OTHER_FORMAT = """
import os
if "MUDSERV_RESTART" in os.environ:
    from mudserv.app.restart import environment
    environment.FORMAT += 1
"""


def test_as_a_daemon_in_another_directory(tmp_path):
    isle = Isle(tmp_path)
    (tmp_path / "run").mkdir()
    words = [str(word).removeprefix(f"{tmp_path}/") for word in isle.command_line()[3:]]
    subprocess.run([isle.twistd, "-d", "run", *words], cwd=tmp_path, check=True, timeout=TIMEOUT)
    pidfile = tmp_path / "twistd.pid"
    isle.process = daemon = psutil.Process(int(pidfile.read_text()))
    try:
        with closing(Telnet(int(isle.addresses("telnet")[0].split(":")[1]))) as ann:
            ann.command(f"create Ann {PASSWORD}", "The Strand")
            isle.restart(ann, times=2)
            ann.command("down", "The Cave")
        assert int(pidfile.read_text()) == daemon.pid
        [log] = tmp_path.rglob("twistd.log")
        assert log.read_text().count("Serving Isle") == 3
    finally:
        daemon.terminate()
        wait_until(lambda: not pidfile.exists(), "the daemon to stop")


@pytest.mark.parametrize("launch", [("twistd", "-ny", TAC), ("twist", "mudserv")])
def test_from_the_tac_file_with_a_pid_file_and_under_twist(tmp_path, launch):
    isle = Isle(tmp_path, settings=f'world = "../isle"\n{ON_FREE_PORTS}')
    isle.command_line = lambda: [BIN / launch[0], *launch[1:]]
    isle.environment["MUDSERV_HOME"] = str(isle.home)
    with isle:
        ann = isle.create("Ann")
        isle.restart(ann, times=2)
        ann.command("down", "The Cave")


@pytest.mark.timeout(360)  # It starts eight servers.
def test_what_does_not_load_leaves_the_old_server_running(isle):
    ann, settings = isle.owner("Ann"), isle.home / "mudserv.toml"
    shadow = isle.code / "argon2.py"
    shadow_of = "import sys\nif 'twistd' in sys.argv[0]:\n    1 / 0\n"
    for path, text, complaint in (
        (isle.zone, "name = ", "isle.toml"),
        (settings, "[limits]\nconections = 1", "conections"),
        (
            settings,
            f'[metrics]\nlisten = ["tcp:{isle.ports["web"]}:interface=127.0.0.1"]',
            "in use",
        ),
        (isle.plugin, "def broken(:", "plugin riddles"),
        (shadow, shadow_of, f"ZeroDivisionError: division by zero ({shadow}:3)"),
    ):
        sound = path.read_text() if path.exists() else None
        path.write_text(text)
        assert complaint in isle.failed_restart()
        path.unlink() if sound is None else path.write_text(sound)

    edit(isle.zone, {"id = 3": "id = "})
    ann.command("copyover", "No restart:")
    ann.expect(re.compile(r"not\s+valid\s+TOML"))
    ann.command("down", "The Cave")
    assert "has restarted" not in ann.text
    edit(isle.zone, {"id = \n": "id = 3\n"})
    isle.restart(ann)


def test_a_plugin_that_was_broken_already_is_no_obstacle(tmp_path):
    isle = Isle(tmp_path)
    isle.plugin.write_text("def broken(:")
    write(isle.code / "twisted/plugins/unloadable.py", "import no_such_module")
    isle.start()
    try:
        with closing(isle.create("Ann")) as ann:
            isle.restart(ann)
        isle.plugin.write_text("1 / 0")
        assert "ZeroDivisionError" in isle.failed_restart()
    finally:
        assert isle.stop() == 0


def test_code_that_would_migrate_the_database_is_refused(isle):
    ann = isle.create("Ann")
    write(isle.code / "sitecustomize.py", MIGRATOR)
    assert "must upgrade the database" in isle.failed_restart()
    ann.command("drop spoon", "You drop")
    with closing(sqlite3.connect(isle.home / "mudserv.db")) as sql:
        assert not sql.execute("SELECT * FROM sqlite_master WHERE name = 'novelties'").fetchall()


def test_code_that_cannot_carry_the_players_is_refused_beforehand(isle):
    ann = isle.create("Ann")
    for code, cause in ((RENAMER, "EntitySnapshot"), (OTHER_FORMAT, "format")):
        write(isle.code / "sitecustomize.py", code)
        complaint = isle.failed_restart()
        assert cause in complaint and "stop the server and start it again" in complaint
    ann.command("drop spoon", "You drop")
    assert "has restarted" not in ann.text


def test_a_snapshot_that_cannot_be_read_gives_an_ordinary_start(isle):
    ann = isle.owner("Ann")
    ann.command("drop spoon", "You drop")
    write(isle.code / "sitecustomize.py", MEDDLER)
    assert "started afresh" in isle.failed_restart()
    assert (isle.code / "seen").read_text() == "100600 0"  # Private, and with no name.
    ann.until_closed()

    ann = isle.connect("Ann")
    assert "could not carry the game over" in ann.text
    assert ann.text.count("spoon lies here") == ann.text.count("dummy stands") == 1
    (isle.code / "sitecustomize.py").unlink()
    isle.restart(ann)


def test_a_signal_during_the_pause_is_a_clean_stop(isle):
    ann = isle.create("Ann")
    asking = threading.Thread(target=mudserv, args=("restart", "--home", isle.home))
    asking.start()
    environment = psutil.Process(isle.process.pid).environ
    wait_until(lambda: "MUDSERV_RESTART" in environment(), "the exec")
    isle.process.send_signal(signal.SIGTERM)
    assert "shutting down" in ann.until_closed()
    assert isle.process.wait(TIMEOUT) == 0
    asking.join()


def test_only_staff_and_only_a_running_server(isle):
    ann = isle.create("Ann")
    ann.send("copyover", "inventory")
    assert "Checking" not in ann.expect("You are carrying")
    isle.stop()
    assert "no server is running" in isle.failed_restart()
