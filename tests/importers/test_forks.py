"""What third-party servers and their editors write, each in a sample of our own."""

import pytest

from mudserv.engine.content.catalog import Catalog
from mudserv.importers import read_world
from tests.importers.samples import (
    CIRCLE,
    MERC,
    ROM_OLC,
    TBAMUD,
    complaints,
    edited,
    read_area,
    write_circle,
)

HEADER = "#1\nThe Tannery~\n100 199 10 1\n"


def read(tmp_path, *edits, files=CIRCLE):
    for edit in edits:
        files = edited(files, *edit)
    reading = read_world(write_circle(tmp_path, files))
    return reading, Catalog(reading.runnable())


@pytest.mark.parametrize(
    ("header", "builders", "bottom", "warnings"),
    [
        ("#1\nThe Tannery~\nAnon~\n199 10 1\n", "Anon", 0, 0),
        ("#1\nThe Tannery~\nAnon~\n199 10 1\n0 0 0\n", "Anon", 0, 1),
        ("#1\nThe Tannery~\nAnon~\nOPEN~\n100 1\n199 10 1\n", "Anon", 0, 2),
        ("#1\nThe Tannery~\n199 10 1 1 -1\n", "", 0, 1),
        ("#1\nNone.~\nThe Tannery~\n100 199 10 1\n", "", 100, 0),
        ("#1\n~\nThe Tannery~\n100 199 10 1\n", "", 100, 0),
        ("@Version: 2\n#1\nAnon~\nThe Tannery~\n100 199 10 1 0 0 0 0 0 0\n", "Anon", 100, 0),
    ],
)
def test_zone_headers(tmp_path, header, builders, bottom, warnings):
    tidy = ("wld/1.wld", "~  \n", "~\n")
    reading, world = read(tmp_path, ("zon/1.zon", HEADER, header), tidy)
    zone = world.zones[1]

    assert (zone.name, zone.builders, zone.numbers) == ("The Tannery", builders, (bottom, 199))
    assert (zone.reset_minutes, zone.reset_mode) == (10, "when_empty")
    assert len(complaints(reading)) == warnings


def test_a_wrong_line_of_numbers_in_a_zone_header_is_named(tmp_path):
    reading, world = read(tmp_path, ("zon/1.zon", "100 199 10 1", "100 to 199"))

    assert (
        "zone 1 is left out: expected a zone's name, and a line with its" in complaints(reading)[0]
    )
    assert (len(world.rooms), reading.left_out) == (2, "1 zone")


@pytest.mark.parametrize(
    "line", ["5 1 0 0 0 8193", "5 1 0 0 0 8193 0 0 0", "5 1 8193 a note on it"]
)
def test_an_item_with_only_some_flag_sets_widened(tmp_path, line):
    only_item = CIRCLE["obj/1.obj"].partition("#102")[0].replace("5 0 8193", line) + "$\n"
    scraper = read(tmp_path, files=CIRCLE | {"obj/1.obj": only_item})[1].items[101]

    assert (scraper.flags, scraper.slots) == ({"glowing"}, ("wield",))


def test_wide_flags_in_a_fork_of_30_keep_circles_bits(tmp_path):
    reading, world = read(
        tmp_path,
        ("zon/1.zon", "100 199", "199"),
        ("wld/1.wld", "1 dj 1", "1 8 0 0 0 1"),
        ("mob/1.mob", "bc h", "2 0 0 0 128 0 0 0"),
        files=CIRCLE | {"trg/1.trg": "$\n"},
    )

    assert reading.format == "CircleMUD 3.0 with OLC"
    assert world.mobs[100].conditions == {"sanctuary"}


@pytest.mark.parametrize("added", ["c 0\n", "0 0 0 0\n", "S\nEcho_weapon\n", "C\n8 1\n", "Z\n"])
def test_what_a_fork_adds_to_an_item_is_reported_and_passed_over(tmp_path, added):
    reading, world = read(tmp_path, ("obj/1.obj", "3 40 0\n", f"3 40 0\n{added}"))

    assert world.items[101].description == "It is blunt."
    assert [each[:18] for each in complaints(reading)] == ["1.obj:9: item 101:"]


@pytest.mark.parametrize(
    ("name", "behaviors", "warnings"),
    [
        ("magic_user", ("caster",), []),
        ("juggler", (), ["1.mob:1: mob 100: unknown special 'juggler'"]),
    ],
)
def test_a_mob_that_names_its_special(tmp_path, name, behaviors, warnings):
    reading, world = read(
        tmp_path, ("mob/1.mob", "bc h", "ab h"), ("mob/1.mob", "Str: 16", f"SpecProc: {name}")
    )

    assert (world.mobs[100].behaviors, complaints(reading)) == (behaviors, warnings)


@pytest.mark.parametrize(
    ("written", "read_as"),
    [
        ("/cGLime/c0 Pits", "<bright-green>Lime<reset> Pits"),
        ("@GLime@n Pits", "<bright-green>Lime<reset> Pits"),
        ("pits@nether.example.org and/cr", "pits@nether.example.org and/cr"),
    ],
)
def test_a_hybrids_marks_are_colors_only_beside_a_reset(tmp_path, written, read_as):
    files = CIRCLE | {"trg/1.trg": "$\n"}
    _, world = read(tmp_path, ("wld/1.wld", "Lime Pits", written), files=files)

    assert world.rooms[101].name == read_as
    assert world.rooms[100].description.endswith("strong tea.")


def test_a_folder_without_an_index_is_not_dropped_in_silence(tmp_path):
    (write_circle(tmp_path, TBAMUD) / "lib/world/qst/index").unlink()

    assert complaints(read_world(tmp_path)) == ["qst:0: has no index, so every .qst file is read"]


def test_olc_for_rom_writes_no_limit_as_0_and_minus_one_as_letters(tmp_path):
    minus_one = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdef"
    text = ROM_OLC.replace("G 0 201 100", "G 0 201 0").replace("Security", "Builders None~\nSec")
    text = text.replace("weapon 0 AN\naxe 2 5 chop AF", f"light 0 A\n0 0 {minus_one} 0 0")
    (zone,) = read_area(tmp_path, text).runnable().zones

    assert (zone.resets[1].limit, zone.items[0].light_hours, zone.builders) == (None, None, "")


def test_olc_for_merc_keeps_the_old_header_as_the_name(tmp_path):
    header = "#AREADATA\nName   { 5 10} Anon  Boatyard~\nBuilders None~\nRecall 200\nEnd\n"
    reading = read_area(tmp_path, header + MERC.partition("\n")[2])
    (zone,) = reading.runnable().zones

    assert (reading.format, zone.name, zone.builders) == ("Merc with OLC", "Boatyard", "Anon")


def test_a_list_may_name_a_file_in_another_folder(tmp_path):
    for name, text in (("area/area.lst", "../clans/yard.are\n$\n"), ("clans/yard.are", MERC)):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text)

    assert len(read_world(tmp_path).runnable().zones[0].rooms) == 2


def test_the_files_of_staffs_help_are_for_staff_though_their_entries_have_no_level(tmp_path):
    folder = write_circle(tmp_path, CIRCLE) / "lib/text/help"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "index").write_text("commands.hlp\nwizhelp.hlp\n$\n")
    (folder / "commands.hlp").write_text("SCRAPE\nWork a hide.\n#\n$\n")
    (folder / "wizhelp.hlp").write_text("SMITE\nPunish a player.\n#\n$\n")
    helps = read_world(tmp_path).runnable().manifest.helps

    assert {each.keywords[0].lower(): each.staff_only for each in helps} == {
        "scrape": False,
        "smite": True,
    }
