import json
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from mudserv.app.cli import main
from mudserv.engine.content.catalog import Catalog
from mudserv.importers import load_world, parsing, read_world
from tests.importers.samples import CIRCLE, MERC, ROM, TBAMUD, edited, write_circle


@pytest.fixture
def world(capsys):
    def run(*words):
        status = main(["world", *map(str, words)])
        return status, *capsys.readouterr()

    return run


def test_check_reports_counts_and_problems(tmp_path, world):
    write_circle(tmp_path, edited(CIRCLE, "wld/1.wld", "2 103 101", "2 103 555"))
    status, out, _ = world("check", tmp_path, "--json")
    report = json.loads(out)
    (warning,) = [each for each in report["problems"] if each["severity"] == "warning"]

    assert (status, report["format"], report["counts"]["exits"]) == (0, "CircleMUD 3.1", 3)
    assert (warning["file"].endswith("1.wld"), warning["line"]) == (True, 7)
    assert "It can run: 1 note, 1 warning." in world("check", tmp_path)[1]


def test_check_fails_where_there_is_no_world(tmp_path, world):
    status, out, _ = world("check", tmp_path)

    assert status == 1 and "holds no world" in out


def test_check_knows_spells_and_behaviors(tmp_path, world):
    (tmp_path / "z.toml").write_text(
        'format = 1\nid = 1\nname = "Z"\n[[rooms]]\nid = 1\nname = "R"\nbehaviors = ["dunp"]\n'
        '[[items]]\nid = 1\nname = "i"\nkeywords = "i"\nmagic.spells = ["heal", "hael"]\n'
    )
    out = world("check", tmp_path / "z.toml")[1]

    assert "z.toml:7: warning: room 1: no room behavior is called 'dunp'" in out
    assert "z.toml:12: warning: item 1: no spell or skill is called 'hael'" in out


def test_show(tmp_path, world):
    write_circle(tmp_path, edited(CIRCLE, "wld/1.wld", "1 -1 100", "1 -1 555"))

    def show(kind, number):
        return json.loads(world("show", tmp_path, kind, number, "--json")[1])

    assert show("room", 100)["exits"] == {"north": 101, "east": None}
    assert show("room", 101)["exits"] == {"south": None}
    assert (show("mob", 100)["name"], show("object", 103)["type"]) == ("the tanner", "potion")
    assert 'name = "Lime Pits"' in world("show", tmp_path, "room", 101)[1]
    assert world("show", tmp_path, "room", 7)[::2] == (1, f"mudserv: {tmp_path} has no room 7\n")


def test_import_writes_the_same_world(tmp_path, world):
    old = write_circle(tmp_path / "old", TBAMUD)

    assert world("import", old, tmp_path / "new")[0] == 0
    assert load_world(tmp_path / "new") == load_world(old)


def test_an_import_that_is_run_twice_does_not_double_the_world(tmp_path, world):
    old, new = write_circle(tmp_path / "old", TBAMUD), tmp_path / "new"
    world("import", old, new)
    status, _, complaint = world("import", old, new)

    assert status == 1 and "already has these zones" in complaint
    assert load_world(new) == load_world(old)


def test_import_never_writes_into_another_games_folder(tmp_path, world):
    old = write_circle(tmp_path, TBAMUD)
    before = sorted(old.rglob("*"))

    assert world("import", old, old)[0] == 1
    assert sorted(old.rglob("*")) == before


def test_an_area_whose_numbers_are_taken_is_renumbered(tmp_path, world):
    area, home = tmp_path / "yard.are", tmp_path / "home"
    script = "mob oload 201\nsay 200 nails."
    area.write_text(ROM.replace("say Mind the tar.", script).replace("0 0 200\n", "0 0 100\n"))
    world("import", write_circle(tmp_path / "old", CIRCLE), home)
    world("import", area, home)
    status, out, _ = world("import", area, home, "--again")
    catalog = Catalog(load_world(home))

    assert status == 0 and "raised by 100" in out and "say 200 nails." in out
    assert sorted(catalog.rooms) == [100, 101, 200, 201, 300, 301]
    assert (catalog.rooms[300].exits["east"].to, catalog.rooms[301].exits["west"].to) == (301, 100)
    assert (catalog.zones[3].resets[0].mob, catalog.shops[300].products) == (300, (301,))
    assert catalog.triggers[300].script.startswith("mob oload 301")
    assert catalog.manifest.credits.count("Russ Taylor") == 1


def test_programs_without_numbers_are_no_reason_to_renumber(tmp_path, world):
    first, second, home = tmp_path / "a.are", tmp_path / "b.are", tmp_path / "home"
    first.write_text(MERC)
    second.write_text(re.sub(r"\b20([01])\b", r"90\1", MERC).replace("Good day", "Ahoy"))
    world("import", first, home)

    assert "raised" not in world("import", second, home)[1]
    catalog = Catalog(load_world(home))
    greetings = [catalog.triggers[catalog.mobs[n].triggers[0]].script for n in (200, 900)]
    assert greetings == ["say Good day, $n.\n", "say Ahoy, $n.\n"]


def test_a_script_keeps_naming_the_worlds_own_mob(tmp_path, world):
    """The area has a room and an item 201, but no such mob."""
    area, home = tmp_path / "yard.are", tmp_path / "home"
    script = "mob mload 201\nmob goto {0}\n%door% {0} up room {0}\n%door% {0} up key {0}"
    area.write_text(ROM.replace("say Mind the tar.", script.format(201)))
    for _ in range(2):
        world("import", area, home, "--again")

    assert Catalog(load_world(home)).triggers[300].script == script.format(301) + "\n"


def test_map_draws_every_room(tmp_path, world):
    write_circle(tmp_path, edited(CIRCLE, "wld/1.wld", "Lime Pits", "<b>Lime & Pits"))
    status, out, _ = world("map", tmp_path, "tannery")
    titles = ElementTree.fromstring(out).findall("{*}g/{*}title")

    assert (status, [title.text for title in titles]) == (0, ["Drying Yard", "<b>Lime & Pits"])
    assert world("map", tmp_path, "9")[2] == "mudserv: no zone is called '9': 1 The Tannery\n"


@pytest.mark.parametrize("folder", [".", "missing"])
def test_a_reading_moves_off_its_cache_where_it_can_write_a_copy(tmp_path, folder):
    old, cache = write_circle(tmp_path / "old", CIRCLE), tmp_path / "cache"
    zones = read_world(old, cache=cache).source.zones
    list(zones.move_to_copy(tmp_path / folder))
    if folder == ".":
        cache.write_bytes(b"")

    assert tuple(zones) == tuple(read_world(old).source.zones)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["cache", "old"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
def test_a_world_is_parsed_for_its_cache_in_another_process(tmp_path):
    old = write_circle(tmp_path / "old", CIRCLE)
    program = (
        "import pathlib, sys; from mudserv.importers import read_world\n"
        "reading = read_world(sys.argv[1], cache=pathlib.Path(sys.argv[2]))\n"
        "print(len(reading.source.zones), 'mudserv.importers.circle' in sys.modules)"
    )
    outputs = [
        subprocess.check_output([sys.executable, "-c", program, old, tmp_path / cache], text=True)
        for cache in ("cache", "cache/not a folder")
    ]
    assert outputs == ["1 False\n", "1 True\n"]


def test_the_cache_serves_until_a_file_changes(tmp_path, monkeypatch):
    old, cache = write_circle(tmp_path / "old", CIRCLE), tmp_path / "cache"
    cache.touch()

    def cached():
        reading = read_world(old, cache=cache)
        return replace(reading, source=replace(reading.source, zones=tuple(reading.source.zones)))

    first, in_use = read_world(old), read_world(old, cache=cache)
    with monkeypatch.context() as patch:
        patch.setattr(parsing, "importers", tuple)
        assert cached() == first

    cache.write_bytes(cache.read_bytes().replace(b"Lime", b"Time"))
    with pytest.raises(OSError, match="overwritten while in use"):
        in_use.source.zones[0]
    assert cached() == first

    write_circle(old, edited(CIRCLE, "wld/1.wld", "Lime Pits", "Salt Store"))
    assert read_world(old, cache=cache).source.zones[0].rooms[1].name == "Salt Store"


@pytest.mark.parametrize(
    "socials", ["", 'socials = [{ name = "nod" }]\n', '[[socials]]\nname = "nod" # Ours.\n']
)
def test_adding_socials_keeps_the_builders_comments(tmp_path, world, socials):
    area, home = tmp_path / "yard.are", tmp_path / "home"
    area.write_text(ROM)
    world("import", write_circle(tmp_path / "old", CIRCLE), home)
    (home / "world.toml").write_text(f"format = 1\n# Ask first.\nstart_room = 100\n{socials}")

    assert world("import", area, home)[0] == 0
    assert "# Ask first." in (home / "world.toml").read_text()
    manifest = load_world(home).manifest
    assert manifest.socials[-1:] == load_world(area).manifest.socials
    assert (len(manifest.socials), "Russ Taylor" in manifest.credits) == (1 + bool(socials), True)


def test_the_first_screen_has_the_five_things_most_worth_attention(tmp_path, world):
    files = edited(CIRCLE, "zon/1.zon", "S\n", "M 0 777 1 100\n" * 24 + "S\n")
    files = edited(files, "obj/1.obj", "vat~\na vat~", "vat\na vat")
    for old, new in (("dj 1", "dz 77"), ("0 -1 -1", "0 -1 555"), ("1 9 9\n", "1 9 9\nQ\n")):
        files = edited(files, "wld/1.wld", old, new)
    status, out, _ = world("check", write_circle(tmp_path, files))
    attention = out.partition("Most worth attention:\n")[2].split("\n\n")[0].splitlines()

    assert status == 0 and len(out.splitlines()) < 20
    assert "50% of its rooms, mobs and objects are understood in full.\nLeft out: 1 item." in out
    assert len(attention) == 5 and "item 102 is left out" in attention[0]
    assert attention[1].endswith("names mob 777, which does not exist (and 23 like it)")

    listed = world("check", tmp_path, "--all")[1]
    assert listed.count("names mob 777") == 21 and "and 4 more like it, listed by --json" in listed


def test_import_keeps_the_text_that_it_could_not_read(tmp_path, world):
    files = edited(CIRCLE, "obj/1.obj", "vat~\na vat~", "vat\na vat")
    files = edited(files, "zon/1.zon", "10 1\n", "10 1\n5 25 windy\n")
    out = world("import", write_circle(tmp_path / "old", files), tmp_path / "new")[1]
    kept = (tmp_path / "new" / "unread.txt").read_text()

    assert "Left out, as unreadable: 1 item." in out and "unread.txt" in out
    assert "#102\nvat\na vat\nA vat stands here.~" in kept and "5 25 windy" in kept
