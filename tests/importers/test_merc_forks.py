"""What forks of Merc, Envy and ROM write, each in a sample of our own."""

import re
import shutil

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from mudserv.engine.content.catalog import Catalog
from mudserv.engine.content.resets import Give, LoadMob
from mudserv.importers import read_world
from mudserv.importers.report import dialect_text
from tests.importers import samples
from tests.importers.samples import complaints, read_area

# Without the door that Merc does not know, and the brace whose meaning depends on other records.
MERC = samples.MERC.replace("4 -1 201", "2 -1 201")
ENVY, ROM_OLC = samples.ENVY, samples.ROM_OLC.replace("Nets {x", "Nets").replace("{{$s", "$s")

HEADER = """\
#define A 1
#define B 2
#define ACT_IS_NPC (A)
#define ACT_SENTINEL (B)
#define ACT_SCAVENGER 4
#define ACT_AGGRESSIVE 32
#define ACT_MOUNT 64
#define SHD_ICE 1
#define SHD_FIRE 2
#define SHD_SANCTUARY 128
enum { SECT_INSIDE, SECT_CITY, SECT_FIELD, SECT_UNDERWATER = 9 };
#define ROOM_VNUM_SCHOOL 201
"""
LOADER = """\
void load_mobiles(FILE *fp)
{
    for (;;) {
        vnum = fread_number(fp);
        mob->player_name = fread_string(fp);
        mob->short_descr = fread_string(fp);
        mob->long_descr = fread_string(fp);
        mob->description = fread_string(fp);
        word = fread_string(fp);
        mob->race = race_lookup(word);
        mob->act = fread_flag(fp) | ACT_IS_NPC;
        if (version > 1) mob->kingdom = fread_number(fp);
        mob->shielded_by = fread_flag(fp);
        mob->affected_by = fread_flag(fp);
        mob->alignment = fread_number(fp);
        mob->level = fread_number(fp);
        mob->hit[DICE_NUMBER] = fread_number(fp); fread_letter(fp);
        mob->hit[DICE_TYPE] = fread_number(fp); fread_letter(fp);
        mob->hit[DICE_BONUS] = fread_number(fp);
        for (i = 0; i < 4; i++) mob->ac[i] = fread_number(fp);
        for (;;) { letter = fread_letter(fp); }
    }
}
"""
ROM_HEAD = ROM_OLC[ROM_OLC.index("ABG 0 0 0") : ROM_OLC.index("F res B")]


def read(tmp_path, text, *edits, dialect=None):
    for old, new in edits:
        assert old in text
        text = text.replace(old, new, 1)
    reading = read_area(tmp_path, text, dialect)
    return reading, Catalog(reading.runnable())


def read_files(tmp_path, files):
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True, parents=True)
        (tmp_path / name).write_text(content)
    reading = read_world(tmp_path)
    return reading, Catalog(reading.runnable())


def with_source(tmp_path, text, header=HEADER):
    return read_files(tmp_path, {"src/merc.h": header, "src/db2.c": LOADER, "area/yard.are": text})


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


@pytest.mark.parametrize("head", ["ABG H 0 -100", "ABG 7 H 0 -100"], ids=["old", "new"])
def test_the_source_names_a_forks_fields_flags_and_sectors(tmp_path, head):
    reading, world = with_source(tmp_path, ROM_OLC.replace(ROM_HEAD, f"{head}\n12 3d6+9 1 2 3 7\n"))
    wright = world.mobs[200]

    assert (wright.race, wright.level, wright.health, wright.armor) == ("troll", 12, "3d6+9", 80)
    assert "sanctuary" in wright.conditions
    assert (wright.flags, wright.foreign["mob flag"]) == ({"sentinel"}, "mount")
    assert (world.rooms[201].terrain, reading.source.manifest.start_room) == ("underwater", 201)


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


def test_keyed_records(tmp_path):
    mobs = ROM_OLC[ROM_OLC.index("#200\nwright") : ROM_OLC.index("#0")]
    keyed = (
        "#1\nName: cat~\nShort: a cat~\nLong: A cat\nnaps.~\nAct: AB 0\nLevel: 3\nLives: 9\nEnd\n"
    )
    cat = read(tmp_path, ROM_OLC, (mobs, keyed))[1].mobs[1]

    assert (cat.name, cat.presence, cat.level) == ("a cat", "A cat naps.", 3)
    assert ("sentinel" in cat.flags, cat.foreign) == (True, {"lives": "9"})


def test_keyed_records_with_no_heading_of_their_own(tmp_path):
    room = "Vnum {}\nName A Quay~\nSector city~\nExit north\nTo {}\nEnd\nEnd\n\n"
    rooms = read(tmp_path, f"#ROOMS\n{room.format(1, 2)}{room.format(2, 1)}#$\n")[1].rooms

    assert {number: room.exits["north"].to for number, room in rooms.items()} == {1: 2, 2: 1}


def test_the_operators_texts_come_from_the_helps(tmp_path):
    reading, _ = read(tmp_path, MERC, ("0 $~", "-1 MOTD~\nTar is wet.\n~\n0 $~"))

    assert reading.source.manifest.notices == {"motd": "Tar is wet."}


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


def test_the_source_names_the_kinds_of_door_and_of_attack(tmp_path):
    code = """void load_rooms(FILE *fp) { switch (locks) {
        /* case 2: exit->flags = EX_ISDOOR | EX_PICKPROOF; break; */
        case 2: exit->flags = EX_ISDOOR | EX_CLOSED | EX_LOCKED; break; } }
    const struct attack_type attack_table[] = {
        {"none", "hit", -1}, {"psi", "psionic blow", DAM_MENTAL} };"""
    text = ROM_OLC.replace("4 -1 201", "2 -1 201").replace("flbite", "psi")
    files = {"src/merc.h": HEADER, "src/db.c": code, "area/yard.are": text}
    world = read_files(tmp_path, files)[1]
    door, wright = world.rooms[200].exits["east"].door, world.mobs[200]

    assert (door.state, door.pickproof) == ("locked", False)
    assert (wright.attack, wright.damage_type) == ("psionic blow", "mental")


@pytest.mark.parametrize("edit", [("word = fread_string", "word = fread_buf"), ("fread_", "read_")])
def test_a_fork_may_have_its_own_functions_to_read_with(tmp_path, edit):
    reader = "char *fread_buf(FILE *fp)\n{\n    while (getc(fp) != '~');\n}\n"
    files = {
        "src/merc.h": HEADER,
        "src/db2.c": reader + LOADER.replace(*edit),
        "area/yard.are": ROM_OLC.replace(ROM_HEAD, "ABG H 0 -100\n12 3d6+9 1 2 3 7\n"),
    }

    assert "sanctuary" in read_files(tmp_path, files)[1].mobs[200].conditions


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


@pytest.mark.parametrize(
    "way",
    [
        "#DOOR\nDesc Steps.~\nDir 1\nFlags isdoor EOL\nKey -1\nVnum 1\nEnd",
        "Door east~ isdoor~ 0 1\nSteps.\n~\n~",
    ],
)
def test_the_exits_of_keyed_rooms(tmp_path, way):
    area = f"#ROOM\nVnum 1\nDesc Wet.~\nFlags dark EOL\nName A Quay~\n{way}\nEnd\n#$\n"
    reading, world = read(tmp_path, area)
    east = world.rooms[1].exits["east"]

    assert (complaints(reading), world.rooms[1].flags) == ([], {"dark"})
    assert (east.to, east.description, east.door is not None) == (1, "Steps.", True)


def test_the_game_and_its_listed_areas_may_lie_one_folder_down(tmp_path):
    files = {
        "live/area/area.lst": "yard.are\n$",
        "live/area/backup/yard.are": "x",
        "live/area/current/yard.are": MERC,
    }
    assert complaints(read_files(tmp_path, files)[0]) == []

    shutil.copytree(tmp_path / "live", tmp_path / "test")
    assert read_world(tmp_path).errors[0].message.endswith("name one of them: live/area, test/area")


@pytest.mark.parametrize("flags", ["ABTef Hu -15 0", "AB H\n-2 2\n100"])
def test_a_mobs_flags_are_known_by_the_dice_that_follow(tmp_path, flags):
    edits = ("ABG 0 0 0", flags), ("medium 0", "medium flesh 7")
    wright = read(tmp_path, ROM_OLC, *edits)[1].mobs[200]

    assert (wright.level, "sanctuary" in wright.conditions) == (12, True)


def test_a_mobs_level_may_have_a_line_of_its_own(tmp_path):
    edit = "ABG 0 0 0\n12 2 ", "+YY +n 0 0\n12 0 0 2\n"
    wright = read(tmp_path, ROM_OLC, edit)[1].mobs[200]

    assert (wright.level, wright.health, "sentinel" in wright.flags) == (12, "3d6+140", True)


def test_the_list_may_lie_below_the_folder_of_areas(tmp_path):
    files = {"area/main/area.lst": "yard.are\n$", "area/main/yard.are": MERC}

    assert list(read_files(tmp_path, files)[1].mobs) == [200]


def test_an_items_condition_may_be_a_digit_where_the_source_takes_any_character(tmp_path):
    numbers = "item_type extra_flags wear_flags value[0] value[1] value[2] value[3] value[4]"
    reads = [
        *(
            f"o->{name} = fread_string(fp);"
            for name in ("name", "short_descr", "description", "mat")
        ),
        *(f"o->{name} = fread_flag(fp);" for name in f"{numbers} level weight cost".split()),
        "letter = fread_letter(fp);",
    ]
    edit = "weapon 0 AN\naxe 2 5 chop AF\n10 45 300 G", "5 0 AN\n0 2 5 3 0\n10 45 300 0"
    files = {
        "src/merc.h": HEADER,
        "src/db2.c": "\n".join(["void load_objects(FILE *fp) {", *reads, "}"]),
        "area/yard.are": ROM_OLC.replace(*edit),
    }
    adze = read_files(tmp_path, files)[1].items[200]

    assert (adze.level, adze.cost, adze.weapon.damage) == (10, 300, "2d5")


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
