"""The child that parses a world, and the cache that it leaves."""

import os
import subprocess
import sys

import pytest

from harness.server import TIMEOUT
from mudserv.importers import cache, parsing, read_world
from tests.importers.samples import CIRCLE, write_circle

forks = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")

PROGRAM = """
import os, pathlib, sys, time
from mudserv.importers import read_world

def progress(steps, job):
    {progress}
    return steps

print("Reading.")
read_world(sys.argv[1], cache=pathlib.Path(sys.argv[2]), progress=progress)
"""


def reader(folder, progress):
    """A process that reads a world, and runs the statement `progress` as it parses."""
    program, old = PROGRAM.format(progress=progress), write_circle(folder / "old", CIRCLE)
    return subprocess.Popen(
        [sys.executable, "-c", program, old, folder / "cache"],
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONUNBUFFERED": ""},
        text=True,
    )


@forks
def test_the_child_lets_go_of_what_it_inherited_when_its_parent_is_killed(tmp_path):
    stall = f"print('Parsing.', flush=True); time.sleep({TIMEOUT}); print('Late.', flush=True)"
    with reader(tmp_path, f"{stall}; os._exit(0)") as parent:
        assert "Parsing.\n" in iter(parent.stdout.readline, "")
        parent.kill()
        assert parent.stdout.read() == ""


@forks
def test_the_child_does_not_repeat_what_its_parent_has_printed(tmp_path):
    with reader(tmp_path, "sys.stdout.flush()") as parent:  # As a progress bar does.
        assert parent.stdout.read() == "Reading.\n"


def test_a_cache_does_not_serve_another_installation(tmp_path, monkeypatch):
    old = write_circle(tmp_path / "old", CIRCLE)
    read_world(old, cache=tmp_path / "cache")

    monkeypatch.setattr(cache, "_PACKAGE", tmp_path / "upgraded")
    monkeypatch.setattr(parsing, "parse_world", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        read_world(old, cache=tmp_path / "cache")
