"""Code in the home."""

import pytest

from harness.server import Server, mudserv
from mudserv.app.cli import main
from mudserv.app.service import Options, make_service
from mudserv.game.staff.plugins import PluginProblem
from mudserv.testing import game_in
from tests.support.mill import write_mill

HELLO = '''
from mudserv import api
from ._words import WORDS

@api.command("hello")
def hello(turn):
    """Greets."""
    turn.reply(WORDS)
'''
BEACON = """
import msgspec
from twisted.application.service import Service
from mudserv import api

class Settings(msgspec.Struct):
    file: str = "lit"

class Beacon(Service):
    def startService(self):
        self.path.write_text("on")

    def stopService(self):
        self.path.write_text("off")

@api.service("beacon", Settings)
def beacon(context, settings):
    made = Beacon()
    made.path = context.home / settings.file
    return made
"""


def furnished(home, **modules):
    (home / "plugins").mkdir(parents=True, exist_ok=True)
    if not (home / "world").exists():
        write_mill(home / "world")
    for name, source in modules.items():
        (home / "plugins" / f"{name}.py").write_text(source)
    return home


def test_each_home_has_its_own_modules_which_may_import_each_other(tmp_path):
    for words in ("One.", "Two."):
        modules = {"hello": HELLO, "_words": f"WORDS = {words!r}", "z": "from .hello import *"}
        assert game_in(furnished(tmp_path / words, **modules)).join("Ann").do("hello") == words


def test_a_mistake_names_its_file_and_line(tmp_path):
    with pytest.raises(PluginProblem, match=r"'oops' is not defined \(bad.py, line 2\)"):
        game_in(furnished(tmp_path, bad="\noops"))


@pytest.mark.parametrize("decorator", ["reaction", "timer", "look"])
def test_a_decorator_without_its_arguments_is_a_mistake(tmp_path, decorator):
    source = f"from mudserv import api\n@api.{decorator}\ndef greet(world, event): pass"
    with pytest.raises(PluginProblem, match="greet, line 2, lacks its arguments"):
        game_in(furnished(tmp_path, bare=source))


def test_code_that_lies_in_or_around_a_world_is_never_run(tmp_path, capsys):
    marking = f"open({str(tmp_path / 'ran')!r}, 'w').close()"
    download = furnished(tmp_path / "download", mark=marking)
    furnished(download / "world" / "inner", mark=marking)
    (download / "world" / "inner" / "plugins").rename(download / "world" / "plugins")
    main(["world", "check", str(download / "world")])
    assert not (tmp_path / "ran").exists() and "--home" in capsys.readouterr().err
    main(["world", "check", str(download / "world"), "--home", str(download)])
    assert (tmp_path / "ran").exists()


def test_inside_a_games_folder_no_other_home_is_taken_for_granted(tmp_path, monkeypatch):
    mudserv("new", tmp_path / "game", "--from", "blank")
    monkeypatch.chdir(tmp_path / "game")
    monkeypatch.delenv("MUDSERV_HOME", raising=False)
    assert "add `--home .`" in mudserv("rules", "show").stderr
    with pytest.raises(SystemExit, match=r"add `--home \.`"):
        make_service(Options())
    assert not (tmp_path / "game" / "var").exists()
    assert "holds 1 zone, 1 room." in mudserv("world", "check", "world", "--home", ".").stdout


def test_a_restart_takes_in_new_code_and_is_called_off_by_a_mistake(tmp_path):
    home = furnished(tmp_path / "home", hello=HELLO, _words="WORDS = 'One.'", beacon=BEACON)
    with Server(home) as server:
        ann = server.create("Ann")
        ann.command("hello", "One.")
        assert (home / "lit").read_text() == "on"
        furnished(home, _words="WORDS = ")
        assert "_words.py, line 1" in mudserv("restart", "--home", home).stderr
        furnished(home, _words="WORDS = 1", hello=HELLO.replace('"""Greets."""', ""))
        assert mudserv("restart", "--home", home).stderr.endswith("help (hello.py, line 5)\n")
        furnished(home, hello=HELLO + "GONE = api.remove_verbs('wimpi')")
        assert "runs on: Left out of a plugin" in mudserv("restart", "--home", home).stderr
        furnished(home, hello=HELLO, _words="WORDS = 'The second.'")
        server.mudserv("restart")
        ann.command("hello", "The second.")
        assert server.stop() == 0
    assert (home / "lit").read_text() == "off"
