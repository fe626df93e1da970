"""How forks of Merc, Envy and ROM lay out their records, each in a sample of our own."""

import re

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from mudserv.engine.content.catalog import Catalog
from mudserv.engine.content.resets import Give, LoadMob
from mudserv.importers.report import dialect_text
from tests.importers.merc_forks import (
    ENVY,
    MERC,
    ROM_HEAD,
    ROM_OLC,
    read,
)
from tests.importers.samples import complaints, read_area


def test_an_unknown_entry_is_kept_and_costs_only_itself(tmp_path):
    reading, world = read(
        tmp_path,
        MERC,
        ("0 0 200\nS", "0 0 200\nT\n|knock*~\nNobody answers.~\n1 0\nE\nsign~\nKeep out.\n~\nS"),
        ("4 0 0\n", "4 0 0\nQ\nIt hums.~\n~\n3 0\nA\n18 2\n"),
    )

    assert world.rooms[201].foreign["entry T"].endswith("Nobody answers.~\n1 0")
    assert (world.rooms[201].details[-1].text, world.items[200].modifiers) == (
        "Keep out.",
        {"hitroll": 2},
    )
    assert len(complaints(reading)) == 2


def test_an_unknown_line_or_section_is_left_out_with_its_text(tmp_path):
    reading, world = read(
        tmp_path, MERC, ("#SPECIALS\n", "#CABALS\nC 1 Netters~\n#SPECIALS\nO 200 spec_glow\n")
    )

    assert [each.text.strip() for each in reading.omissions] == [
        "#CABALS\nC 1 Netters~",
        "O 200 spec_glow",
    ]
    assert world.mobs[200].behaviors == ("caster",)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("#ROOMS", "#ROOMDATA"),
        ("#MOBILES", "#NEW_MOBILES"),
        ("#OBJECTS", "#ZOBJECTS"),
        ("#ROOMS", "#PLACES"),
        ("#ROOMS", "#"),
        ("4 0 0\n#201", "4 0 0 #201"),
        ("#201\nrod", "#  201\nrod"),
        ("#0\n#OBJECTS", "#OBJECTS"),
    ],
)
def test_records_are_found_under_any_heading(tmp_path, old, new):
    usual, world = read(tmp_path, MERC)[1], read(tmp_path, MERC, (old, new))[1]

    assert (world.rooms, world.mobs, world.items) == (usual.rooms, usual.mobs, usual.items)


def test_a_line_of_text_that_looks_like_a_heading_stays_text(tmp_path):
    world = read(tmp_path, MERC, ("Nets {x hang here.", "Rules:\n#1\n#$@!\n#ROOMS are let."))[1]

    assert sorted(world.rooms) == [200, 201]
    assert all(words in world.rooms[200].description for words in ("#1", "#$@!", "#ROOMS are"))


def test_without_source_a_mobs_extra_flags_are_kept_and_not_applied(tmp_path):
    reading, world = read(tmp_path, ROM_OLC, ("ABG 0 0 0", "ABG H B -100 0"), ("troll~", "pig~"))
    wright = world.mobs[200]

    assert (wright.level, wright.alignment, wright.health) == (12, -100, "3d6+140")
    assert (wright.conditions, wright.foreign["an extra field"]) == (set(), "H B")
    assert any("no known layout fits 1 mob" in line for line in reading.assumptions)


def test_a_table_that_seems_not_to_be_stock_gives_only_the_shared_bits(tmp_path):
    mob = ROM_OLC[ROM_OLC.index("#200\nwright") : ROM_OLC.index("F res B")]

    def flags_when_others_have(act):
        others = "".join(mob.replace("200", f"21{n}").replace("ABG", act) for n in range(3))
        return read(tmp_path, ROM_OLC, ("ABG", "ABO"), ("#0", f"{others}#0"))[1].mobs[200].flags

    assert flags_when_others_have("AB") >= {"sentinel", "undead"}
    assert flags_when_others_have("ABMN") & {"sentinel", "undead"} == {"sentinel"}


def test_rom_23_has_numbers_where_24_has_words(tmp_path):
    reading, world = read(
        tmp_path,
        ROM_OLC,
        (
            ROM_HEAD,
            "ABG 0 0 S\n12 2 3d6+140 1d1+99 2d4+3 10\n1 2 3 7\nH 0 0 0\n4 8 2 100\n0 0 M 0\n",
        ),
        ("weapon 0 AN\naxe 2 5 chop AF", "5 0 AN\n5 2 5 3 AF"),
        ("potion 0 A\n10 'cure l' '' invis ''", "10 0 A\n10 16 0 29 0"),
    )
    wright, adze = world.mobs[200], world.items[200]

    assert (reading.format, complaints(reading)) == ("ROM 2.3", [])
    assert (wright.attack, wright.position, wright.sex) == ("bite", "sleeping", "female")
    assert (adze.weapon.attack, adze.weight) == ("slash", 45)
    assert world.items[201].magic.spells == ("cure light", "invis")


def test_a_missing_field_a_fraction_and_a_huge_number(tmp_path):
    text = re.sub(r"\n[0-9]+ (\S+ 9)\n", r"\n\1\n", ROM_OLC)
    reading, world = read(tmp_path, text, ("10 45 300", "10 25.0 300"), ("+140", "+" + "9" * 15))

    assert text != ROM_OLC
    assert (world.rooms[201].terrain, world.items[200].weight) == ("air", 2.5)
    assert world.mobs[200].health == "3d6+999999999"
    assert "out of range" in complaints(reading)[0]


@pytest.mark.parametrize("lines", ["0\n2|64 128 0 S\n", "2|64 128 0 S\n7\n"])
def test_a_mobs_flags_and_level_are_found_among_added_lines(tmp_path, lines):
    wright = read(tmp_path, MERC, ("2|64 128 0 S\n", lines))[1].mobs[200]

    assert (wright.level, wright.sex, wright.conditions) == (12, "male", {"sanctuary"})


def test_fields_that_have_lines_of_their_own(tmp_path):
    edits = ("5 0 1|8192\n", "5\n0\n8193\n7 7\nnone~\n"), ("0 8|4 1\n", "8\n0\n0 1\n")
    world = read(tmp_path, MERC, *edits)[1]
    adze, loft = world.items[200], world.rooms[200]

    assert (adze.slots, adze.weapon.attack, adze.weight) == (("wield",), "slash", 4)
    assert (loft.flags, loft.terrain, list(loft.exits)) == ({"indoors"}, "city", ["east"])


def test_the_values_show_which_column_holds_the_wear_flags(tmp_path):
    world = read(tmp_path, ENVY, ("5 0 1|8192", "5 0 0 8193 30"), ("3 0 1\n", "3 0 2 1 30\n"))[1]

    assert (world.items[200].slots, world.items[201].flags) == (("wield",), set())


@pytest.mark.parametrize(
    "resets",
    [
        "M 100 200 3 200 2\nG 25 201 0\nG 100 200 0",
        "M 0 200 3 200 2 100\nG 0 201 0 25\nG 0 200 0 100",
    ],
    ids=["first", "last"],
)
def test_load_chances(tmp_path, resets):
    old = "M 0 200 3 200 2\nG 0 201 100\nM 0 200 3 200 2\nM 0 200 3 200 2"
    reading, world = read(tmp_path, ROM_OLC, (old, resets))

    assert [(type(step), step.chance) for step in world.zones[2].resets] == [
        (LoadMob, 100),
        (Give, 25),
        (Give, 100),
    ]
    assert any("percent chance" in line for line in reading.assumptions)


@pytest.mark.parametrize("values", ["'snare'", "0 0\nIt snaps at $N's foot, hard.~"])
def test_an_item_of_a_forks_own_type_may_have_fewer_values(tmp_path, values):
    edit = "weapon 0 AN\naxe 2 5 chop AF\n", f"trap Yb 0 AN\n{values}\n"
    text = ROM_OLC.replace(*edit).replace("hard.~\n10 45", "hard.~\n0 0 0 0 0\n10 45")
    adze = read(tmp_path, text)[1].items[200]

    assert (adze.level, adze.cost, adze.slots) == (10, 300, ("wield",))


def test_a_negative_number_is_a_set_of_flags_with_its_highest_bit(tmp_path):
    loft = read(tmp_path, MERC, ("0 8|4 1\n", f"0 {8 - 2**29} 1\n"))[1].rooms[200]

    assert (loft.flags, loft.foreign["room flag bit"]) == ({"indoors"}, "29, 30, 31")


def test_a_text_in_two_languages_is_read_in_english(tmp_path):
    edits = ("the wright~", "@eng the wright@rus ~~плотник~~~"), ("an adze~", "an ~~adze~")
    world = read(tmp_path, MERC, *edits)[1]

    assert (world.mobs[200].name, world.items[200].name) == ("the wright", "an -adze")


def test_a_dialect_file_names_what_could_only_be_guessed(tmp_path):
    edit = "ABG 0 0 0", "ABG 0 H -100 0"
    guessed, world = read(tmp_path, ROM_OLC, edit)
    written, file = dialect_text(guessed), tmp_path / "fork.toml"
    file.write_text(written)
    assert read(tmp_path, ROM_OLC, edit, dialect=str(file))[1].mobs == world.mobs

    file.write_text(re.sub(r'"\?",(\s*"alignment")', r'"affects",\1', written))
    assert "sanctuary" in read(tmp_path, ROM_OLC, edit, dialect=str(file))[1].mobs[200].conditions


def records_of(text):
    """The kind, number and span of each record's body."""
    for kind, name in (("mobs", "MOBILES"), ("items", "OBJECTS"), ("rooms", "ROOMS")):
        section = re.search(rf"#{name}\n(.*?\n)#0\n", text, re.DOTALL)
        for found in re.finditer(r"(?ms)^#([0-9]+)\n(.*?)\n(?=#|\Z)", section[1]):
            yield kind, int(found[1]), *(section.start(1) + at for at in found.span(2))


SCRAPS = [
    "",
    "~",
    "~~",
    "\n",
    "S",
    "\nS\n",
    "\nE\n",
    "-1",
    "9" * 40,
    "x y",
    "|",
    ">",
    "#",
    "\n#0\n",
]


@settings(max_examples=120, phases=[Phase.generate])
@given(st.sampled_from([MERC, ENVY, ROM_OLC]), st.data())
def test_damage_inside_one_record_leaves_the_others_as_they_were(tmp_path_factory, text, data):
    kind, number, start, end = data.draw(st.sampled_from(list(records_of(text))))
    cut = data.draw(st.integers(start, end))
    resume = data.draw(st.integers(cut, end))
    damaged = text[:cut] + data.draw(st.sampled_from(SCRAPS)) + text[resume:]
    folder = tmp_path_factory.getbasetemp()
    before, after = (Catalog(read_area(folder, each).source) for each in (text, damaged))

    for other_kind, other, *_ in records_of(text):
        if (other_kind, other) != (kind, number):
            was, now = (getattr(world, other_kind)[other] for world in (before, after))
            # Merc's items take their level from the mob before them in the resets.
            follows = kind == "mobs" and other_kind == "items"
            assert (now.name, now.kind) == (was.name, was.kind) if follows else now == was


def test_a_text_may_start_with_a_colour_that_looks_like_a_records_number(tmp_path):
    edits = ("the wright~", "#6 the wright~"), ("#200\nwright", "#200\n#0 wright")
    reading, world = read(tmp_path, MERC, *edits)

    assert (reading.omissions, list(world.mobs)) == ((), [200])


@pytest.mark.parametrize(
    ("flags", "found"),
    [("[]", set()), ("[dark safe]", {"dark", "peaceful"}), ("+YnnY", {"dark", "indoors"})],
)
def test_other_ways_to_write_flags(tmp_path, flags, found):
    assert read(tmp_path, MERC, ("0 8|4 1\n", f"0 {flags} 1\n"))[1].rooms[200].flags == found


@pytest.mark.parametrize(
    ("second", "name", "presence"), [("a cat~", "a cat", ""), ("It naps.\n~", "cat", "It naps.")]
)
def test_a_mob_may_lack_one_of_its_texts(tmp_path, second, name, presence):
    mob = f"#1\ncat~\n{second}\nGrey.\n~\n1 0 0 S\n3 0 0 1d1+1 1d1+1\n0 0\n8 8 1\n"
    cat = read(tmp_path, MERC, ("#MOBILES\n", f"#MOBILES\n{mob}"))[1].mobs[1]

    assert (cat.name, cat.presence, cat.description, cat.level) == (name, presence, "Grey.", 3)


@pytest.mark.parametrize("flags", ["ABTef Hu -15 0", "AB H\n-2 2\n100"])
def test_a_mobs_flags_are_known_by_the_dice_that_follow(tmp_path, flags):
    edits = ("ABG 0 0 0", flags), ("medium 0", "medium flesh 7")
    wright = read(tmp_path, ROM_OLC, *edits)[1].mobs[200]

    assert (wright.level, "sanctuary" in wright.conditions) == (12, True)


def test_a_mobs_level_may_have_a_line_of_its_own(tmp_path):
    edit = "ABG 0 0 0\n12 2 ", "+YY +n 0 0\n12 0 0 2\n"
    wright = read(tmp_path, ROM_OLC, edit)[1].mobs[200]

    assert (wright.level, wright.health, "sentinel" in wright.flags) == (12, "3d6+140", True)


def test_the_wear_flags_are_found_though_nothing_is_worn(tmp_path):
    world = read(tmp_path, ENVY, ("5 0 1|8192", "5 0 0 1"), ("3 0 1\n", "3 0 0 1\n"))[1]

    assert world.items[200].flags == set()


def test_a_resets_number_that_seems_to_be_no_chance_is_reported(tmp_path):
    plain = read(tmp_path, ROM_OLC)[0]
    reading, world = read(tmp_path, ROM_OLC, ("G 0 201 100", "G 0 201 100 35"))

    assert world.zones[2].resets[1].chance == 100
    assert [each.message for each in reading.problems if each not in plain.problems] == [
        "a reset's further number, perhaps its chance, is passed over"
    ]


def test_a_room_may_lack_its_line_of_figures(tmp_path):
    reading, world = read(tmp_path, MERC, ("0 8|4 1\nD 1\n", "D1\n"))

    assert (list(world.rooms[200].exits), reading.omissions) == (["east"], ())
    assert any("no known layout fits 1 room" in line for line in reading.assumptions)


def test_flags_that_look_like_an_exit_are_flags(tmp_path):
    loft = read(tmp_path, MERC, ("0 8|4 1\n", "D 1\n"))[1].rooms[200]

    assert (loft.flags, loft.terrain, list(loft.exits)) == ({"indoors"}, "city", ["east"])


def test_a_shop_may_take_two_lines(tmp_path):
    shops = "#SHOPS\n200 5 0 0\n 0 0 150 40 6 20 ; the wright\n0\n#SPECIALS\n"
    text = re.sub(r"(?s)#SHOPS\n.*?\n0\n", "", MERC)
    shop = read(tmp_path, text, ("#SPECIALS\n", shops))[1].shops[200]

    assert (shop.markup, shop.offer, shop.hours) == (1.5, 0.4, ((6, 20),))


def test_flags_that_mix_letters_and_digits_are_reported(tmp_path):
    reading, _ = read(tmp_path, ROM_OLC, ("weapon 0 AN", "weapon 0 A0"))

    assert "item 200: wear flags 'A0' mix letters and digits" in complaints(reading)[0]


def test_one_of_mercs_mobs_in_rom_gets_its_races_resistances_and_not_its_affects(tmp_path):
    mob = "#1\nelf~\nan elf~\nAn elf.\n~\n~\n1 0 0 S\n3 0 0 1d1+1 1d1+1\n0 0\n8 8 1\n#0\n"
    elf = read(tmp_path, ROM_OLC, ("#OBJECTS\n", f"#MOBOLD\n{mob}#OBJECTS\n"))[1].mobs[1]

    assert (elf.race, elf.conditions, elf.resistances["charm"]) == ("elf", set(), 33)
