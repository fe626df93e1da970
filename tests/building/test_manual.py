"""`docs/building.md`, typed into a real server; and edits through `kill -9`."""

import re
from pathlib import Path

from harness.server import Server, wait_until
from mudserv.importers import read_world
from tests.support.site import write_world

PAGE = Path(__file__).parents[2] / "docs" / "building.md"


def owner(server):
    ann = server.create("Ann")
    server.mudserv("staff", "Ann", "owner")
    return ann


def test_the_first_zone_is_built_as_written(tmp_path):
    page = PAGE.read_text(encoding="utf-8")
    lines = "".join(re.findall(r"```text\n(.*?)```", page, re.DOTALL)).splitlines()
    assert len(lines) > 50
    with Server(tmp_path / "home") as server:
        ann, visitor = owner(server), server.create("Bob")
        for line in lines:
            if line.startswith("> "):
                ann.send(line[2:])
            else:
                ann.expect(line)
        assert ann.text.count("That will not do") == 1
        ann.command("at 201 transfer bob", "You transfer")
        visitor.command("down", "A Plank Causeway")
        visitor.command("north", "Mind the eels, Bob.")
        visitor.command("list", "a smoked eel")
    file = server.home / re.search(r"`(world/zones/\S+)`", page)[1]
    assert "closed" not in file.read_text()
    assert not read_world(server.home / "world").problems


def test_an_acknowledged_edit_survives_a_kill_whenever_it_comes(tmp_path):
    root = write_world(tmp_path / "world")
    mill = root / "zones/mill.toml"
    with Server(tmp_path / "home", "--world", root) as server:
        ann = owner(server)
        ann.command("goto 202", "Loft")
        for number in (203, 204, 205):
            ann.command(f"dig east Store {number}", f"dug room {number}")
            ann.command("east", "Exits")
            ann.send(f"oedit new a peg {number}", f"load obj {number - 1}", "drop peg")
            ann.expect("You drop")
            if number == 204:
                wait_until(lambda: "Store 204" in mill.read_text(), "the file")
            ann.command(f"redit name Bay {number}", "changed name")
            server.kill()
            ann = server.start().connect("Ann")
            assert "peg" in ann.command("look", re.compile(rf"Bay {number}.*?[Pp]eg", re.S)).lower()
        wait_until(lambda: "Bay 205" in mill.read_text(), "the file")
        ann.command("undo", "undid edit 9")
    text = mill.read_text()
    assert "Store 205" in text and "Bay 204" in text and "# the only way in" in text
    assert "cannot reach its file" not in server.log


def test_a_half_written_text_and_the_history_outlast_a_hot_restart(tmp_path):
    with Server(tmp_path / "home", "--world", write_world(tmp_path / "world")) as server:
        ann = owner(server)
        ann.send("dig north Lane", "redit 101 description", "Before.", "/l")
        ann.expect("1] Before.")
        server.mudserv("restart")
        ann.send("After.", "/s", "north")
        ann.expect("Edit 2:")
        ann.expect("Before. After.")
    assert "Before.\nAfter.\n" in (tmp_path / "world/zones/green.toml").read_text()
