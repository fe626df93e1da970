"""Where forks of the Merc family keep their areas."""

import shutil

import pytest

from mudserv.importers import read_world
from tests.importers.merc_forks import (
    MERC,
    read_files,
    write_files,
)
from tests.importers.samples import complaints


def test_a_list_may_have_comments_and_lie_apart_from_its_areas(tmp_path):
    files = {"txt/area.lst": "* the yard\nyard.are\n$", "area/yard.are": MERC, "area/old.are": "x"}

    assert complaints(read_files(tmp_path, files)[0]) == []


def test_each_section_may_have_a_file_and_resets_may_lack_their_first_number(tmp_path):
    files = {
        "area/area.lst": "yard\n$",
        "area/yard.header": "Name The Yard~\nEnd\n",
        "area/mobiles/yard.mobiles": MERC[MERC.index("#200\nwright") : MERC.index("#OBJECTS")],
        "area/rooms/yard.rooms": "#200\nA Quay~\nWet.~\n0 0 1\nS\n#0\n",
        "area/resets/yard.resets": "M 200 2 200\nS\n",
    }
    reading, world = read_files(tmp_path, files)

    assert (complaints(reading), world.zones[2].name) == ([], "The Yard")
    assert [(step.mob, step.limit, step.room) for step in world.zones[2].resets] == [(200, 2, 200)]


def test_the_game_and_its_listed_areas_may_lie_one_folder_down(tmp_path):
    files = {
        "live/area/area.lst": "yard.are\n$",
        "live/area/backup/yard.are": "x",
        "live/area/current/yard.are": MERC,
    }
    assert complaints(read_files(tmp_path, files)[0]) == []

    shutil.copytree(tmp_path / "live", tmp_path / "test")
    assert read_world(tmp_path).errors[0].message.endswith("name one of them: live/area, test/area")


@pytest.mark.parametrize(
    ("index", "folder"),
    [
        ("area/main/area.lst", "area/main"),
        ("src/area.lst", "src"),
        ("game/data/live/AREA.LST", "game/data/live"),
        ("area/data/area.lst", "area"),
        ("arealist.txt", "areas"),
        ("etc/areas.lst", "areas"),
        ("etc/areas.list", "lib/areas"),
    ],
)
def test_the_list_may_lie_anywhere_and_its_areas_near_it(tmp_path, index, folder):
    files = {index: "yard.are\n$", f"{folder}/yard.are": MERC, f"{folder}/draft.are": "x"}
    reading, world = read_files(tmp_path, files)

    assert (complaints(reading), list(world.mobs)) == ([], [200])


def test_only_the_first_of_many_worlds_are_named(tmp_path):
    write_files(tmp_path, {f"{name}/area.lst": "$" for name in "abcdefg"})

    assert read_world(tmp_path).errors[0].message.endswith(": a, b, c, d, e and 2 more")


def test_areas_with_no_list_are_found_in_an_odd_place_but_samples_and_backups_are_not(tmp_path):
    empty = "#HELPS\n0 $~\n#$\n"
    write_files(tmp_path, {"doc/sample.are": MERC, "backup/area.lst": "$"})
    assert read_world(tmp_path).errors[0].message.startswith("holds no world")

    files = {"var/realm/yard.are": MERC, "var/realm/a.are": empty, "var/realm/b.are": empty}
    assert list(read_files(tmp_path, files)[1].mobs) == [200]


@pytest.mark.parametrize(
    ("files", "name"),
    [
        ({"area/area.lst": "a.json b.json $", "area/a.json": "{}", "area/b.json": "{}"}, "JSON"),
        ({"src/area/area.lst": "$", "src/areas/yard/rooms.json": "{}"}, "JSON"),
        ({"data/areas/a.lua": "x = 1"}, "Lua"),
        ({"game/db/areas/a.db": ""}, "SQLite"),
    ],
)
def test_a_world_in_a_format_of_its_own_gets_one_error_that_names_it(tmp_path, files, name):
    write_files(tmp_path, files)

    assert [each.message for each in read_world(tmp_path).errors] == [
        f"its areas are {name}, and mudserv reads only the text of .are files"
    ]


def test_a_foreign_file_among_areas_costs_only_itself(tmp_path):
    files = {"area/area.lst": "a.json yard.are $", "area/a.json": "{}", "area/yard.are": MERC}
    reading, world = read_files(tmp_path, files)

    assert list(world.mobs) == [200]
    assert complaints(reading) == [
        "a.json:0: this file is left out: it is JSON, which mudserv does not read"
    ]
