from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mudserv.engine.content.files import WorldFiles
from mudserv.importers import c_source
from mudserv.importers.c_source import Source
from mudserv.importers.meanings import meanings
from mudserv.importers.source_tables import source_near, tables_in

HEADER = """\
#define A 1
#define B (A << 1)   /* the second */
#define BIT(n) (1UL << (n))
#define ITEM_LIGHT 1
#define ITEM_SCROLL 2
#define ITEM_KITE 3
#define ITEM_TRASH 13

#define ITEM_GLOW (A)
#define ITEM_HUM B // a comment
#define ITEM_ANTI_DRUID BIT(17)
#define ITEM_MAGIC 0x40
#define ROOM_VNUM_LIMBO 2
#define ROOM_DARK 0
#define ROOM_NO_MOB 1
#define ROOM_SAFE 3
#define ROOM_INDOORS 5
#define ROOM_PRIVATE 6
typedef enum { SECT_INSIDE, SECT_CITY, SECT_FIELD, SECT_UNDERWATER = 8, SECT_AIR } sectors;
enum class Position { Dead, Sleeping = 5, Resting, Standing };
void stop args((CHAR_DATA *ch, int class));
"""
CONSTANTS = """\
int mortal_start_room = 1200 + 4;
const struct skill_type skill_table[MAX_SKILL] = {
    /* { "old", SLOT(7) }, */
    { "reserved", {99}, 0, SLOT( 0), "" },
    { "kite call", {1, 2}, spell_kite, SLOT(7), "kite" },
};
const struct liq_type liq_table[] = { {"water", "clear"}, {"Cider", "gold"}, {NULL, NULL} };
"""


def parsed(*texts):
    source = Source()
    for text in texts:
        source.add(text)
    return source


def test_tables_are_found_by_their_names_however_they_are_written():
    assert tables_in(parsed(HEADER, CONSTANTS)) == {
        "item_types": {1: "light", 2: "scroll", 3: "kite", 13: "trash"},
        "item_flags": {0: "glow", 1: "hum", 6: "magic", 17: "anti_druid"},
        "room_flags": {0: "dark", 1: "no_mob", 3: "safe", 5: "indoors", 6: "private"},
        "sectors": {0: "inside", 1: "city", 2: "field", 8: "underwater", 9: "air"},
        "positions": {0: "dead", 5: "sleeping", 6: "resting", 7: "standing"},
        "spells": {7: "kite call"},
        "liquids": {0: "water", 1: "cider"},
    }


def test_only_a_name_gives_a_bit_its_meaning():
    flags = meanings("item_flags", tables_in(parsed(HEADER))["item_flags"])

    assert (flags[0], flags[17].name) == ("glowing", "anti druid")


def test_a_function_that_only_returns_serves_as_a_macro():
    text = "constexpr unsigned BIT(unsigned n) { return 1u << n; }\nconstexpr auto C = BIT(2);"

    assert parsed(text).evaluate("Flags::C | 1") == 5


def test_the_source_is_found_beside_the_world_and_not_beside_another_game(tmp_path):
    for name in ("src", "lib/world", "neighbour/lib/world"):
        (tmp_path / name).mkdir(parents=True)
    (tmp_path / "src/structs.h").write_text(HEADER)
    (tmp_path / "src/constants.c").write_text(CONSTANTS)

    assert source_near(tmp_path / "lib/world", WorldFiles()).constant("mortal_start_room") == 1204
    assert source_near(tmp_path / "neighbour/lib/world", WorldFiles()) is None


def test_a_tool_among_the_areas_is_not_taken_for_the_source(tmp_path):
    for name in ("src", "area"):
        (tmp_path / name).mkdir()
    (tmp_path / "src/merc.h").write_text(HEADER)
    (tmp_path / "area/areacheck.c").write_text("enum { SECT_CITY, SECT_FIELD, SECT_INSIDE };")

    assert source_near(tmp_path / "area", WorldFiles()).folder == tmp_path


def test_a_file_that_takes_too_long_to_parse_costs_only_itself(tmp_path, monkeypatch):
    clock = count()
    monkeypatch.setattr(c_source, "thread_time", lambda: next(clock) / 100)
    (tmp_path / "a.h").write_text("void f() {" + "<**" * 3000)
    (tmp_path / "structs.h").write_text(HEADER)
    files = WorldFiles()

    assert "sectors" in source_near(tmp_path, files).tables
    assert [(each.file, each.message) for each in files.problems] == [
        (str(tmp_path / "a.h"), "takes too long to parse as C, so it is not used")
    ]


def test_a_comment_that_is_never_closed_runs_to_the_end():
    source = parsed("#define A 1\n/* cut short\n#define B 2\n")

    assert (source.evaluate("A"), source.evaluate("B")) == (1, None)


@pytest.mark.parametrize(
    "text",
    [
        "#define X Y\n#define Y X\n",
        "#define X (1 << 99999999999)\n",
        "#define X F(1)\n#define F(n) F(n)\n",
        "#define X N0\n" + "".join(f"#define N{n} N{n + 1} + N{n + 1}\n" for n in range(30)),
    ],
    ids=["circle", "huge", "recursion", "doubling"],
)
def test_a_constant_that_cannot_be_worked_out_has_no_value(text):
    assert parsed(text, "#define N30 1\n").evaluate("X") is None


@given(st.integers(0, len(HEADER)), st.text('#(){}/*\\"=,;\n 09Aé', max_size=4))
def test_damaged_source_gives_fewer_tables_and_never_a_fault(position, damage):
    tables = tables_in(parsed(HEADER[:position] + damage + HEADER[position:], CONSTANTS))

    assert tables["spells"] == {7: "kite call"}
