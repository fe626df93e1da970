"""The game runs on evenly when the machine's date is set. Only the server's process is deceived."""

import pytest

from harness.server import Server

HOUR = 3600
FALSE_DATE = """
import os, pathlib, time
true_time, step = time.time, pathlib.Path(os.environ["CLOCK_STEP"])
time.time = lambda: true_time() + float(step.read_text())
"""
YARD = """
format = 1
id = 1
name = "Yard"
rooms = [{ id = 1, name = "Yard" }]
mobs = [{ id = 1, name = "a dummy", keywords = "dummy", health = "1d1+9000", damage = "0d0+0" }]
resets = [{ do = "mob", mob = 1, room = 1 }]
"""


@pytest.fixture
def step(tmp_path):
    def step(seconds):
        (tmp_path / "draft").write_text(str(seconds))
        (tmp_path / "draft").replace(tmp_path / "step")

    step(0)
    return step


@pytest.fixture
def server(home, tmp_path, step):
    (tmp_path / "sitecustomize.py").write_text(FALSE_DATE)
    (tmp_path / "yard.toml").write_text(YARD)
    server = Server(home, "--world", tmp_path / "yard.toml", benchmark=False)
    server.environment = {"PYTHONPATH": str(tmp_path), "CLOCK_STEP": str(tmp_path / "step")}
    with server:
        yield server


def test_a_fight_goes_on_and_nobody_is_idle_whichever_way_the_date_steps(server, step):
    ann, bob = server.create("Ann"), server.create("Bob")
    ann.send("kill dummy")

    def another_round():
        ann.command("say now", 'You say, "now"')
        ann.expect("dummy")

    step(-HOUR)
    another_round()
    server.mudserv("restart")
    another_round()
    server.mudserv("ban", "192.0.2.1", "--days", "0.5")
    assert "192.0.2.1" in server.mudserv("ban")
    step(24 * HOUR)
    another_round()
    bob.command("say still here", 'You say, "still here"')
    assert "192.0.2.1" not in server.mudserv("ban")  # A ban ends at a date.
