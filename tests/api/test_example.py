"""`docs/plugins.md`, run as it is written."""

import ast
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from harness.browser import Tab, chromium
from harness.server import Server
from mudserv import api
from mudserv.testing import TestGame, game_in
from tests.process.test_installing import pip

PROJECT = Path(__file__).parents[2]
EXAMPLE = PROJECT / "examples" / "cairns"
MANUAL = (PROJECT / "docs" / "plugins.md").read_text()
FILES = dict(re.findall(r"^`(\S+)`:\n\n```\w+\n(.*?)```", MANUAL, re.MULTILINE | re.DOTALL))

MOOR = """
format = 1
id = 1
name = "Moor"
rooms = [
  { id = 1, name = "Summit", terrain = "hills", flags = ["lit"], exits.down.to = 2 },
  { id = 2, name = "Hut", terrain = "inside", exits.up.to = 1 },
]
"""


def block(language, after=""):
    return re.search(rf"{after}.*?```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A folder that holds the example as pip installs it, and no trace of its source."""
    checkout, site = tmp_path_factory.mktemp("checkout"), tmp_path_factory.mktemp("site")
    shutil.copytree(EXAMPLE, checkout / "examples" / "cairns")
    program, action, package = block("sh").split()
    assert program == "pip"
    pip(action, checkout / package, "--target", site)
    shutil.rmtree(checkout)
    return site


@pytest.fixture
def server(tmp_path, site):
    (tmp_path / "moor" / "zones").mkdir(parents=True)
    (tmp_path / "moor" / "world.toml").write_text("format = 1\nstart_room = 1\n")
    (tmp_path / "moor" / "zones" / "moor.toml").write_text(MOOR)
    server = Server(tmp_path / "home", "--world", tmp_path / "moor")
    server.environment["PYTHONPATH"] = str(site)
    return server


def test_the_manual_shows_the_example_as_it_is():
    assert len(FILES) == 6
    for name, text in FILES.items():
        assert (EXAMPLE / name).read_text() == text, name


def test_the_manual_lists_the_whole_api():
    table = MANUAL.partition("## The API")[2].strip().partition("\n\n")[0]
    assert sorted(re.findall(r"`(\w+)`", table)) == sorted(api.__all__)


def test_the_example_imports_only_the_api():
    imported = {
        f"{getattr(node, 'module', '')}.{alias.name}".lstrip(".")
        for name, text in FILES.items()
        if name.endswith(".py") and not name.startswith("tests")
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    }
    assert {name.split(".")[1] for name in imported if name.startswith("mudserv.")} == {"api"}


def test_its_own_tests_pass_once_it_is_installed(site, tmp_path):
    (tmp_path / "test_cairns.py").write_text(FILES["tests/test_cairns.py"])
    ended = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(site)},
        capture_output=True,
        text=True,
    )
    assert "2 passed" in ended.stdout, ended.stdout


def test_the_transcript_and_data_that_outlasts_an_uninstall(server):
    with server:
        ann = server.create("Ann")
        for typed, answer in re.findall(r"> (.*)\n(.*)", block("text")):
            ann.command(typed, answer)
        server.kill()

        installed = server.environment.pop("PYTHONPATH")
        server.start().connect("Ann").command("stone", "no command 'stone'")
        assert server.stop() == 0

        server.environment["PYTHONPATH"] = installed
        ann = server.start().connect("Ann")
        ann.command("stone", "still ache")
        ann.send("down")
        ann.command("up", "Ann laid its top stone, number 1.")


def test_the_panel_in_chromium(server):
    with chromium() as browser, server:
        tab = Tab(browser, server.url).create("Ann")
        panel = tab.page.locator("details", has_text="Cairn")
        expect(panel).to_contain_text("No cairn stands here.")
        server.create("Bob").send("stone")
        expect(panel).to_contain_text("Stone 1 is Bob's.")
        panel.get_by_role("button", name="Lay a stone").click()
        expect(panel.locator("ellipse")).to_have_text(["Bob", "Ann"])
        tab.send("down")
        expect(panel.locator("ellipse")).to_have_count(0)
        panel.get_by_role("button", name="Lay a stone").click()
        tab.expect("A cairn belongs under the sky.")
        assert not tab.faults
        tab.page.context.close()


def test_the_further_declarations(tmp_path, monkeypatch):
    (tmp_path / "further.py").write_text(block("python", after="## More that"))
    monkeypatch.syspath_prepend(tmp_path)
    hummer = """
    mobs = [{ id = 1, name = "a monk", keywords = "monk", behaviors = ["hummer"] }]
    """
    shut_in = MOOR.replace("format = 1", "").replace(", exits.down.to = 2", "")
    game = TestGame(
        shut_in + hummer,
        plugins=[api.Plugin("further", "further")],
    )
    ann, bob = game.join("Ann", "mage"), game.join("Bob", room=2)
    monk = game.mob(1, 1)
    game.wait(30)
    assert "A monk hums." in ann.read()
    assert "downpour" in ann.do("help cloudburst") and "cloudburst" in ann.do("spells")
    assert "no training" in bob.do("cast cloudburst")
    monk.position = api.Position.SLEEPING
    game.world.refresh(monk)
    assert ann.do("kill monk") == "It would be unsporting."
    game.turn(api.set_proficiency, game.world, ann.player, "cloudburst", 100)
    moves = ann.do("wake monk") and monk.moves
    assert "A monk is soaked." in ann.do("cast cloudburst monk")
    assert monk.moves == moves - 30


def test_code_in_the_home_and_changes_to_the_game(tmp_path):
    (tmp_path / "plugins").mkdir()
    (tmp_path / "mudserv.toml").touch()
    for name, heading in (("knock", "## Code in the home"), ("changes", "## Changing what")):
        (tmp_path / "plugins" / f"{name}.py").write_text(block("python", after=heading))
    ann = game_in(tmp_path, world=MOOR.replace("format = 1", "")).join("Ann")
    assert ann.do("knock") == "Nobody answers." and "no command" in ann.do("zap")
    assert ann.do("weather").endswith("\nYour knee says that it will rain.")
    assert "The ground is wet." in ann.do("look") and "welding" in ann.do("skills")
    assert "40 mana" in ann.do("help magic missile")
