"""`docs/tutorial.md`, followed as it is written."""

import re
import shlex
import subprocess
from pathlib import Path

from harness.server import Server, mudserv

TUTORIAL = (Path(__file__).parents[3] / "docs" / "tutorial.md").read_text()
BLOCKS = re.findall(r"(?:^`(\S+)`:\n\n)?^```(\w+)\n(.*?)^```", TUTORIAL, re.MULTILINE | re.DOTALL)


class Reader:
    def __init__(self, monkeypatch):
        self.monkeypatch, self.server, self.ann = monkeypatch, None, None

    def shell(self, line):
        match shlex.split(line):
            case ["mudserv", *words]:
                ended = mudserv(*words)
                assert ended.returncode == 0, ended.stdout + ended.stderr
                assert "warning" not in ended.stdout
            case ["cd", folder]:
                self.monkeypatch.chdir(folder)
            case ["export", setting]:
                self.monkeypatch.setenv(*setting.split("="))
            case ["twistd", "-n", "--pidfile=", "mudserv"]:
                self.server = Server(Path.cwd())
                self.ann = self.server.start().create("Ann")
            case words:
                assert words[0] == "git"
                subprocess.run(words, check=True, capture_output=True)

    def follow(self, name, language, text):
        if name:
            Path(name).write_text(text)
        elif language == "sh":
            for line in text.splitlines():
                self.shell(line)
        else:
            for typed, answer in re.findall(r"> (.*)\n(.*)", text):
                self.ann.command(typed, answer)


def test_the_tutorial_builds_a_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    reader = Reader(monkeypatch)
    try:
        for block in BLOCKS:
            reader.follow(*block)
        assert reader.server.stop() == 0
    finally:
        if reader.server:
            reader.server.kill()
    assert subprocess.check_output(["git", "ls-files"], text=True).split() == [
        *[".gitignore", "plugins/air.py", "rules/classes.toml", "rules/features.toml"],
        *["rules/terms.toml", "tests/test_air.py", "tests/test_game.py", "world/world.toml"],
        "world/zones/start.toml",
    ]
    assert "[[recipes]]" in Path("world/zones/start.toml").read_text()
