"""The help entries of the Merc family, and which of them are for staff."""

import pytest

from mudserv.importers import read_world
from tests.importers.merc_forks import (
    HEADER,
    MERC,
    read,
    read_files,
    with_source,
)
from tests.importers.samples import complaints


def test_the_operators_texts_come_from_the_helps(tmp_path):
    reading, _ = read(tmp_path, MERC, ("0 $~", "-1 MOTD~\nTar is wet.\n~\n0 $~"))

    assert reading.source.manifest.notices == {"motd": "Tar is wet."}


@pytest.mark.parametrize(("level", "staff_only"), [(6, False), (7, True)])
def test_the_source_says_from_which_level_a_help_is_for_staff(tmp_path, level, staff_only):
    levels = """\
#ifdef ANOTHER_GAME
#define LEVEL_IMMORTAL LVL_IMMORT
#endif
#define MAX_LEVEL 12
#define LEVEL_IMMORTAL (MAX_LEVEL - 5)
"""
    reading, _ = with_source(tmp_path, MERC.replace("0 'NET", f"{level} 'NET"), HEADER + levels)

    assert [each.staff_only for each in reading.source.zones[0].helps] == [staff_only]


def test_staffs_helps_stay_theirs_in_a_fork_that_has_added_levels(tmp_path):
    helps = "-1 IMOTD~\nHush.\n~\n20 RAIDS~\nGo.\n~\n37 GOTO~\nGo.\n~\n38 SLAY~\nKill.\n~\n"
    text = MERC.replace("#HELPS\n", f"#HELPS\n{helps}")
    reading, _ = with_source(tmp_path, text, f"{HEADER}#define LEVEL_IMMORTAL 910\n")
    hidden = [each.keywords[0] for each in reading.source.zones[0].helps if each.staff_only]

    assert hidden == ["imotd", "goto", "slay"]


@pytest.mark.parametrize("file", ["olc.hlp", "sedit.hlp", "immhelp.are"])
def test_the_editors_help_is_for_staff_though_its_level_is_0(tmp_path, file):
    olc = "#HELPS\n0 REDIT~\nEdit a room.\n~\n0 $~\n#$\n"
    for name, text in {
        "area.lst": f"{file}\nyard.are\n$\n",
        file: olc,
        "yard.are": MERC,
    }.items():
        (tmp_path / name).write_text(text)
    source = read_world(tmp_path).runnable()

    assert [each.staff_only for each in (*source.manifest.helps, *source.zones[0].helps)] == [
        True,
        False,
    ]


def test_a_help_about_a_staff_command_is_for_staff_though_its_level_is_0(tmp_path):
    commands = """const struct cmd_type cmd_table[] = {
        {"stats", do_stats, POS_DEAD, 0}, {"remort", do_remort, POS_DEAD, 40},
        {"goto", do_goto, POS_DEAD, TOP - 8}, {"redit", do_redit, POS_DEAD, TOP},
        {"stat", do_stat, POS_DEAD, TOP}, {"summon", do_summon, POS_DEAD, TOP} };"""
    helps = {
        "REDIT": "Edit.",
        "STAT INSPECTION": "Syntax: stat <name>",
        "STAT STATS": "Syntax: stats",
        "REMORT": "Start again.",
        "SUMMON": "A spell.",
        "1154073547 MOBPROGS": "Script.",
    }
    written = "".join(f"0 {keywords}~\n{text}\n~\n" for keywords, text in helps.items())
    files = {
        "src/merc.h": f"{HEADER}#define TOP 60\n",
        "src/interp.c": commands,
        "area/yard.are": MERC.replace("#HELPS\n", f"#HELPS\n{written}"),
    }
    entries = read_files(tmp_path, files)[1].zones[2].helps

    assert [each.keywords for each in entries if each.staff_only] == [
        ("redit",),
        ("stat", "inspection"),
        ("mobprogs",),
    ]


@pytest.mark.parametrize("form", ["Tar.\n~\nAnon~\n1 May~", "#General~\n#END~\nTar.\n~"])
def test_a_helps_text_is_found_among_texts_that_a_fork_has_added(tmp_path, form):
    reading, world = read(tmp_path, MERC, ("#HELPS\n", f"#HELPS\n0 TAR~\n{form}\n"))

    assert (complaints(reading), world.zones[2].helps[0].text) == ([], "Tar.")
    assert len(world.zones[2].helps) == 2
