"""What may happen while a stand-in plays on and the new code loads."""

import signal
import subprocess
from contextlib import contextmanager
from subprocess import PIPE, STDOUT

import psutil
import pytest

from harness.server import TIMEOUT, wait_until
from tests.support.isle import Isle, edit, write

pytestmark = pytest.mark.soak

# Holds the new process while the gate exists, once it has read the home and the world.
SLOW_LOADER = """
import json, os, pathlib, time
handed, gate = json.loads(os.environ.get("MUDSERV_RESTART", "{}")), pathlib.Path(%r)
if handed.get("snapshot") and not handed["rehearsal"]:
    from mudserv.app.restart import stand_in

    def slowly(environment, relieve=stand_in.relieve_stand_in):
        gate.write_text(f"{handed['stand_in']}.")
        while gate.exists():
            time.sleep(0.01)
        return relieve(environment)

    stand_in.relieve_stand_in = slowly
"""
CANNOT_REOPEN = """
from mudserv.server.store import Database
Database.open = lambda _: 1 / 0
"""
THREADED = """
import threading
threading.Thread(target=threading.Event().wait, daemon=True).start()
"""


@contextmanager
def loading(isle, outcome, *, forks=True):
    """Gives the stand-in's id. `outcome` is part of what `mudserv restart` says."""
    gate = isle.code / "gate"
    write(isle.code / "sitecustomize.py", SLOW_LOADER % str(gate))
    command = [isle.twistd.with_name("mudserv"), "restart", "--home", isle.home]
    with subprocess.Popen(command, stdout=PIPE, stderr=STDOUT, text=True) as asking:
        try:
            wait_until(lambda: gate.exists() and gate.read_text().endswith("."), "the exec")
            stand_in = gate.read_text().removesuffix(".")
            assert stand_in.isdigit() == forks
            yield stand_in
        finally:
            gate.unlink(missing_ok=True)
        assert outcome in asking.communicate(timeout=TIMEOUT)[0]
    (isle.code / "sitecustomize.py").unlink()


def is_gone(pid):
    try:
        return psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_players_play_and_log_in_meanwhile(isle):
    ann = isle.create("Ann")
    with loading(isle, f"as process {isle.process.pid}. Connections kept: 2.") as stand_in:
        ann.command("drop spoon", "You drop")
        bob = isle.create("Bob")
        bob.command("get spoon", "You get")
        assert isle.status()["pid"] == isle.process.pid
        assert "under way" in isle.failed_restart()
    ann.expect("The game has restarted.")
    bob.command("give spoon ann", "You give")
    ann.expect("Bob gives you")
    assert isle.stored_items() == [("a tin spoon", "player")] * 2
    wait_until(lambda: not psutil.pid_exists(int(stand_in)), "the stand-in to be reaped")


def test_what_builders_do_meanwhile_is_kept_and_reaches_the_files(isle):
    ann = isle.owner("Ann")
    with loading(isle, "Connections kept: 1."):
        ann.command("redit name The Shingle", "Edit 1:")
        ann.command("zedit new 9 The Marsh", "Edit 2:")
        ann.command("goto 900", "Exits")
        ann.command("drop spoon", "You drop")
        edit(isle.zone, {"The Hut": "The Hovel"})
        ann.command("reload", "A restart is under way")
    ann.expect("The game has restarted.")
    ann.command("get spoon", "You get")
    ann.command("goto 1", "The Shingle")
    wait_until(lambda: "The Shingle" in isle.zone.read_text(), "the edit to be written")
    ann.command("reload", "Reloaded: 1 change.")
    ann.command("goto 2", "The Hovel")
    assert any("The Marsh" in file.read_text() for file in isle.zone.parent.glob("*.toml"))


def test_what_the_operator_does_meanwhile_is_kept(isle):
    ann = isle.create("Ann")
    with loading(isle, "Connections kept: 1."):
        isle.mudserv("staff", "Ann", "admin")
        isle.mudserv("ban", "192.0.2.7")
        isle.mudserv("backup")
    ann.expect("The game has restarted.")
    ann.command("ban", "192.0.2.7")


def test_a_kill_of_the_server_ends_the_stand_in_and_loses_nothing(isle):
    ann = isle.create("Ann")
    with loading(isle, "did not come back") as stand_in:
        ann.command("drop spoon", "You drop")
        isle.kill()
        wait_until(lambda: is_gone(stand_in), "the stand-in to end")
    assert "could not be handed over" not in isle.log
    isle.start()
    assert isle.connect("Ann").text.count("spoon lies here") == 1


def test_a_kill_of_the_stand_in_gives_a_start_from_the_database(isle):
    ann = isle.create("Ann")
    with loading(isle, "started afresh") as stand_in:
        ann.command("drop spoon", "You drop")
        psutil.Process(int(stand_in)).kill()
    assert isle.connect("Ann").text.count("spoon lies here") == 1


def test_a_stand_in_that_fails_at_once_does_not_go_on_as_the_server(tmp_path):
    isle = Isle(tmp_path)
    isle.plugin.write_text(isle.plugin.read_text() + CANNOT_REOPEN)
    isle.start()
    try:
        assert "started afresh" in isle.failed_restart()
    finally:
        assert isle.stop() == 0


def test_a_stop_that_reaches_the_stand_in_is_made_by_the_new_server(isle):
    ann = isle.create("Ann")
    with loading(isle, "") as stand_in:
        psutil.Process(int(stand_in)).send_signal(signal.SIGTERM)
        ann.command("drop spoon", "You drop")
        ann.command("get spoon", "You get")
    assert "shutting down" in ann.until_closed()
    assert isle.process.wait(TIMEOUT) == 0


def test_a_server_with_a_thread_at_work_does_without_one(isle):
    isle.plugin.write_text(isle.plugin.read_text() + THREADED)
    ann = isle.create("Ann")
    isle.restart(ann)
    with loading(isle, "Connections kept: 1.", forks=False):
        ann.send("drop spoon")
    ann.expect("You drop")
