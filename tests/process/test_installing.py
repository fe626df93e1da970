"""The package as a user gets it, run from a folder that is not the checkout."""

import shutil
import subprocess
import sys
import sysconfig
import urllib.request
import venv
from pathlib import Path

import pytest

from harness.server import TIMEOUT, Server
from tests.process.test_starting import ON_FREE_PORTS

pytestmark = pytest.mark.soak

PROJECT = Path(__file__).parents[2]
SHIPPED = ("mudserv", "twisted", "data", "mudserv.tac", "pyproject.toml", "README.md", ".gitignore")


def run(*words, cwd=None):
    ended = subprocess.run(words, cwd=cwd, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stdout + ended.stderr
    return ended.stdout.strip()


def pip(*words):
    run(sys.executable, "-m", "pip", *words, "--quiet", "--no-deps", "--no-build-isolation")


@pytest.fixture
def source(tmp_path):
    copy = tmp_path / "source"
    copy.mkdir()
    for name in SHIPPED:
        (shutil.copytree if (PROJECT / name).is_dir() else shutil.copy)(PROJECT / name, copy / name)
    return copy


def as_wheel(source):
    pip("wheel", source, "--wheel-dir", source.parent)
    return next(source.parent.glob("*.whl"))


def as_git_url(source):
    author = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for words in (("init", "-q"), ("add", "."), (*author, "commit", "-qm", "Everything")):
        run("git", *words, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("packaged", [as_wheel, as_git_url])
def test_it_runs_once_installed(tmp_path, source, packaged):
    prefix = tmp_path / "environment"
    venv.create(prefix)
    site = Path(sysconfig.get_path("purelib", vars={"base": prefix}))
    pip("install", packaged(source), "--target", site)
    shutil.rmtree(source)
    # Dependencies are borrowed, to need no network. A plain path brings no editable install.
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    twistd = [prefix / "bin/python", "-c", "from twisted.scripts.twistd import run; run()"]

    server = Server(tmp_path / "home", settings=ON_FREE_PORTS)
    server.command_line = lambda: [*twistd, "-n", "--pidfile=", "mudserv", "--home", "home"]
    with server:
        server.create("Ann")
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(server.url, timeout=TIMEOUT) as page:
            assert b"<html" in page.read()

    server.command_line = lambda: [*twistd, "--pidfile=", "-ny", site / "mudserv/mudserv.tac"]
    server.environment["MUDSERV_HOME"] = "home"
    with server:
        server.connect("Ann")
    command = [twistd[0], "-m", "mudserv.app.cli"]
    for game in ("tarry", "station", "blank"):
        run(*command, "new", game, "--from", game, cwd=tmp_path)
    assert "1 passed" in run(*command, "test", "--home", "blank", cwd=tmp_path)
    where = run(twistd[0], "-c", "import mudserv; print(mudserv.__file__)", cwd=tmp_path)
    assert Path(where).is_relative_to(site)
