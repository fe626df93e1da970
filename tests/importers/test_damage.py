"""What cannot be read in a file of Circle's family costs only itself, and is kept."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mudserv.engine.content.catalog import Catalog
from mudserv.importers import read_world
from mudserv.importers.circle.lines import MAX_UNSOUND
from tests.importers.samples import CIRCLE, TBAMUD, complaints, edited, write_circle

TABLES = {"wld/1.wld": "rooms", "mob/1.mob": "mobs", "obj/1.obj": "items"}
JUNK = st.sampled_from(["", "-1", "0", "9" * 40, "zZ", "1 2 3", "1d", "T 1", *"~#$SEDA*\né"])


def five_like_the_first(text):
    first = re.split(r"(?m)^#[0-9]+\n", text.rstrip("$~\n") + "\n")[1]
    return [f"#{number}\n{first}" for number in range(100, 105)]


def read(folder, files):
    reading = read_world(write_circle(folder, files))
    return reading, Catalog(reading.runnable())


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.sampled_from([CIRCLE, TBAMUD]),
    st.sampled_from(list(TABLES)),
    st.integers(0, 4),
    st.lists(st.tuples(st.integers(0, 999), st.integers(0, 40), JUNK), min_size=1, max_size=3),
)
def test_damage_inside_one_record_leaves_the_others_as_they_were(
    tmp_path_factory, files, name, victim, damage
):
    records = five_like_the_first(files[name])
    _, sound = read(tmp_path_factory.mktemp("sound"), files | {name: "".join(records) + "$\n"})
    number, body = records[victim].split("\n", 1)
    for position, length, junk in damage:
        position %= len(body) + 1
        body = body[:position] + junk + body[position + length :]
    records[victim] = f"{number}\n{body}\n"
    _, world = read(tmp_path_factory.mktemp("damaged"), files | {name: "".join(records) + "$\n"})

    for other in {*range(100, 105)} - {100 + victim}:
        assert getattr(world, TABLES[name])[other] == getattr(sound, TABLES[name])[other]


def test_a_record_that_cannot_be_read_is_left_out_with_its_text(tmp_path):
    reading, world = read(tmp_path, edited(CIRCLE, "obj/1.obj", "vat~\na vat~", "vat\na vat"))
    (omission,) = reading.omissions

    assert (sorted(world.items), reading.left_out) == ([101, 103], "1 item")
    assert (omission.number, omission.text[:9], omission.text[-6:]) == (
        102,
        "#102\nvat\n",
        "90 0 0",
    )
    assert reading.understood == pytest.approx(5 / 6)


def test_a_record_that_has_lost_its_number_gives_nothing_to_the_one_before(tmp_path):
    files = edited(CIRCLE, "obj/1.obj", "1 25 0\n", "1 25 0\nA\n1 5\n")
    reading, world = read(tmp_path, edited(files, "obj/1.obj", "#103", "103"))

    assert (world.items[102].modifiers, reading.left_out) == ({}, "1 passage")


@pytest.mark.parametrize(
    "entry", ["S glow.lua 2", "O\nA hole.\n~\nhole~", "left over", "A\nnot numbers", "7 7 7"]
)
def test_an_unknown_entry_is_kept_and_the_next_is_read(tmp_path, entry):
    reading, world = read(tmp_path, edited(CIRCLE, "obj/1.obj", "3 40 0\n", f"3 40 0\n{entry}\n"))
    scraper = world.items[101]

    assert (scraper.description, scraper.modifiers["armor"]) == ("It is blunt.", 3)
    assert entry in scraper.foreign.values()
    assert complaints(reading)[0].startswith("1.obj:9: item 101: ")


def test_a_record_with_no_end_of_broken_entries_is_not_searched_again_for_each(tmp_path):
    records = five_like_the_first(CIRCLE["obj/1.obj"])
    records[1] += "E\n" * 3 * MAX_UNSOUND
    records[2] += "E\nA\n1 5\n"
    reading, world = read(tmp_path, CIRCLE | {"obj/1.obj": "".join(records) + "$\n"})

    assert sum("item 101: " in each for each in complaints(reading)) == MAX_UNSOUND
    assert world.items[101].foreign["entry E"].count("E") == 3 * MAX_UNSOUND
    assert world.items[102].modifiers["strength"] == 5


def test_an_unknown_entry_in_a_room_is_not_its_end(tmp_path):
    _, world = read(tmp_path, edited(CIRCLE, "wld/1.wld", "D1\n", "S glow.lua 2\nD1\n"))

    assert list(world.rooms[100].exits) == ["north", "east"]
    assert world.rooms[100].foreign == {"entry S": "S glow.lua 2"}


@pytest.mark.parametrize("name", ["#1 Tanner's Row", "$5 Alley", "END"])
def test_a_name_may_look_like_a_mark(tmp_path, name):
    reading, world = read(tmp_path, edited(TBAMUD, "wld/1.wld", "Woodpile", name))

    assert (world.rooms[101].name, complaints(reading)) == (name, [])


def test_a_line_of_a_text_may_look_like_a_records_number(tmp_path):
    reading, world = read(tmp_path, edited(CIRCLE, "wld/1.wld", "#1 rule:", "#1"))

    assert ("#1\nS is for" in world.rooms[100].details[0].text, complaints(reading)) == (True, [])


@pytest.mark.parametrize("ending", ["\nBurly.\n", "\nBurly.\n~\n~\n"])
def test_a_tilde_too_few_or_too_many_before_the_figures_is_mended(tmp_path, ending):
    files = CIRCLE | {"mob/1.mob": "".join(five_like_the_first(CIRCLE["mob/1.mob"])) + "$\n"}
    reading, world = read(tmp_path, edited(files, "mob/1.mob", "~\n~\nbc h", f"~{ending}bc h"))

    assert (world.mobs[100].description, world.mobs[100].level) == ("Burly.", 6)
    assert "too few or too many" in complaints(reading)[0]


def test_a_record_that_lacks_a_text_is_not_swallowed_by_a_damaged_one(tmp_path):
    files = edited(CIRCLE, "obj/1.obj", "blunt.\n~\nA\n17 -3\nA\n20 -2\n", "blunt.\n")
    _, world = read(tmp_path, edited(files, "obj/1.obj", "stands here.~\n~\n", "stands here.~\n"))

    assert (world.items[102].presence, world.items[102].weight) == ("A vat stands here.", 90)
    assert world.items[101].foreign["entry E"] == "E\nscraper~\nIt is blunt."


def test_what_a_lost_mob_was_given_goes_to_no_other(tmp_path):
    lost = "M 0 100 1 100\nM 0 one hundred\nG 1 101 5\nM 0 100 1 101\nG 1 103 5\nS\n"
    reading, world = read(tmp_path, CIRCLE | {"zon/1.zon": f"#1\nZ~\n100 199 10 1\n{lost}$\n"})

    assert [getattr(step, "item", None) for step in world.zones[1].resets] == [None, None, 103]
    assert reading.left_out == "2 resets"


def test_a_stray_byte_costs_only_its_line(tmp_path):
    files = edited(edited(CIRCLE, "wld/1.wld", "Lime", "Łąka"), "wld/1.wld", "Drying", "Caf?")
    write_circle(tmp_path, files, lambda text: text.encode().replace(b"?", b"\xe9\0"))
    reading = read_world(tmp_path)

    assert [room.name for room in reading.source.zones[0].rooms] == ["Café Yard", "Łąka Pits"]
    assert "read as Latin-1" in complaints(reading)[0]


def test_a_whole_kind_of_file_absent_is_one_line(tmp_path):
    reading, _ = read(tmp_path, {name: CIRCLE[name] for name in CIRCLE if name != "obj/1.obj"})

    assert complaints(reading) == [
        "world:0: no file of items was found or could be read, so 7 references lead nowhere"
    ]


def test_a_number_too_large_is_held_to_the_limit(tmp_path):
    reading, world = read(tmp_path, edited(CIRCLE, "mob/1.mob", "2d6+60", f"1d6+{'9' * 15}"))

    assert world.mobs[100].health == "1d6+999999999"
    assert "out of range" in complaints(reading)[0]
