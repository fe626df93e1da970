"""A fork's layouts and meanings come from its own files and source."""

import pytest

from mudserv.engine.content.catalog import Catalog
from mudserv.importers import read_world
from tests.importers.samples import CIRCLE, TBAMUD, complaints, edited, write_circle


def read(tmp_path, files, source=None):
    for name, text in (source or {}).items():
        (tmp_path / "src").mkdir(exist_ok=True)
        (tmp_path / "src" / name).write_text(text)
    reading = read_world(write_circle(tmp_path, files))
    return reading, Catalog(reading.runnable())


def many(record):
    """Enough to learn from. In `record`, n is the vnum, and kind runs from 1 to 9."""
    numbers = range(100, 130)
    return "".join(f"#{n}\n{record.format(n=n, kind=n % 9 + 1)}\n" for n in numbers) + "$\n"


def defines(prefix, names, value=str):
    return "".join(f"#define {prefix}{name} {value(i)}\n" for i, name in enumerate(names.split()))


@pytest.mark.parametrize(
    ("figures", "affects", "armor"),
    [
        ("2 128 0\n5 9 6 1d1+9 1d2+0\n7 70\n6 6 1", {"sanctuary"}, 40),
        ("2 0 0 0 128 0 0 0 0\n5 9 6 1d1+9 1d2+0\n7 70\n6 6 1", {"sanctuary"}, 40),
        ("2 128 0 S\nX5 0 0 0 0 0 1d1+9 1d2\n7 70\n6 6 1", {"sanctuary"}, None),
        ("2 128 0 S\nH 3 3\n5 9 6 1d1+9 1d2+0\n7 70\n6 6 1 4", {"sanctuary"}, 40),
        ("3 1 b h 0 S\n5 9 6 1d1+9 1d2+0\n7 70\n6 6 1", set(), 40),
    ],
)
def test_a_changed_mob_is_read_as_far_as_it_is_sure(tmp_path, figures, affects, armor):
    files = CIRCLE | {"zon/1.zon": "#1\nZ~\n199 10 1\nS\n$\n"}
    reading, world = read(tmp_path, files | {"mob/1.mob": many(f"a~\nb~\nC.~\n~\n{figures}")})
    mob = world.mobs[110]

    assert (mob.level, mob.health, mob.damage, mob.armor) == (5, "1d1+9", "1d2", armor)
    assert (mob.flags, mob.conditions) == ({"sentinel"}, affects)
    assert (mob.gold, mob.position, mob.sex) == ("7", "sitting", "male")
    assert reading.assumptions[0].startswith("mobs have a layout of their own")


def test_an_item_with_further_texts_and_lines(tmp_path):
    texts = "cap~\na cap~\ncaps~\nof a cap~\nA cap lies here.~\n~"
    items = many(texts + "\n0 500 2\n{kind} a0 a0e0\n0 0 0 0\n0 0\n2.50 {n} 0")
    reading, world = read(tmp_path, CIRCLE | {"obj/1.obj": items})
    cap = world.items[107]

    assert (cap.presence, cap.kind, cap.slots) == ("A cap lies here.", "armor", ("head",))
    assert (cap.flags, cap.weight, cap.cost) == ({"glowing"}, 2.5, 107)
    assert cap.foreign == {"texts": "caps~of a cap", "line 1": "0 500 2"}
    assert not reading.omissions


def test_a_forks_own_field_is_not_taken_for_tbamuds_timer(tmp_path):
    cup = read(tmp_path, edited(TBAMUD, "obj/1.obj", "1 5 0 4 12", "1 5 0 4 12 7"))[1].items[100]

    assert (cup.lifetime_hours, cup.foreign["line 3"]) == (None, "1 5 0 4 12 7")


def test_the_sector_is_found_in_a_longer_line(tmp_path):
    rooms = many("R~\n~\n1 8 40{n} {kind}\nS")

    assert read(tmp_path, CIRCLE | {"wld/1.wld": rooms})[1].rooms[101].terrain == "forest"


def test_keyed_records(tmp_path):
    room = (
        "#100\nName:\tDock\nDesc:$\nWet.\n~\nFlags:\t1001\nSecType:\tCity\nTide:\t3\n"
        "[EXIT north]\n\tFlags:\t1\n\tToVnum:\t100\n[EXTRADESC 0]\n\tKeywords:\trope\n"
        "\tDesc:$\nTarred.\n~\nBREAK\nEND\n"
    )
    item = (
        "#101\nKeywords:\thook\nName:\tA hook\nType:\tWeapon\nWearFlags:\t10000000000001\n"
        "[VALUES]\n\tVal1:\t2\n\tVal2:\t3\n[AFFECT 0]\n\tLocation:\tStrength\n\tModifier:\t1\n"
        "BREAK\nEND\n"
    )
    _, world = read(tmp_path, CIRCLE | {"wld/1.wld": room, "obj/1.obj": item})
    dock, hook = world.rooms[100], world.items[101]

    assert (dock.flags, dock.terrain, dock.foreign) == ({"dark", "indoors"}, "city", {"tide": "3"})
    assert (dock.exits["north"].to, dock.details[0].text) == (100, "Tarred.")
    assert (hook.weapon.damage, hook.slots, hook.modifiers) == ("2d3", ("wield",), {"strength": 1})


@pytest.mark.parametrize(
    ("lines", "chances"),
    [
        ("M 0 100 1 100 75\nG 1 101 5 -1 100", [75, 100]),
        ("M 0 100 1 100 0\nO 0 101 5 100 0\nO 0 101 5 100 25", [100, 100, 75]),
        ("M 0 100 1 100 2\nO 0 101 5 100 -1\nO 0 101 5 100 25", [100, 100, 25]),
        ("M 0 100 -30 100\nG 1 101 -1", [30, 1]),
        ("M 0 100 1 100 75 knights\nO 0 101 5 100\nO 0 101 5 100", [100, 100, 100]),
    ],
)
def test_load_chances(tmp_path, lines, chances):
    _, world = read(tmp_path, CIRCLE | {"zon/1.zon": f"#1\nZ~\n100 199 10 1\n{lines}\nS\n$\n"})

    assert [step.chance for step in world.zones[1].resets] == chances


def test_an_item_may_have_its_own_load_chance(tmp_path):
    files = edited(CIRCLE, "obj/1.obj", "3 40 0", "3 40 12.50")
    for old in ("90 0 0", "1 25 0"):
        files = edited(files, "obj/1.obj", old, "1 1 100.00")

    assert [step.chance for step in read(tmp_path, files)[1].zones[1].resets[:3]] == [
        100,
        12.5,
        100,
    ]


def test_the_source_names_what_a_number_means(tmp_path):
    structs = "\n\n\n".join(
        [
            defines("", "NORTH EAST SOUTH WEST"),
            defines("SCMD_", "NONE NORTH EAST SOUTH WEST UP DOWN"),
            defines("SECT_", "INSIDE CITY FIELD FOREST HILLS A B C UNDERWATER FLYING"),
            defines("POS_", "DEAD A B C D SLEEPING RESTING E STANDING"),
            defines("MOB_", "SPEC SENTINEL SCAVENGER WIMPY", lambda bit: f"(1 << {bit})"),
            "#define LVL_IMMORT 101\n",
        ]
    )
    assigned = (
        "void assign_mobiles(void) {\n ASSIGNMOB(100, janitor);\n /* ASSIGNMOB(100, fido); */ }"
    )
    files = edited(edited(CIRCLE, "mob/1.mob", "8 8 2", "5 5 2"), "mob/1.mob", "bc h", "d 0")
    reading, world = read(tmp_path, files, {"structs.h": structs, "spec_assign.c": assigned})
    tanner = world.mobs[100]

    assert (world.rooms[101].terrain, world.rooms[100].exits["north"].to) == ("air", 101)
    assert (tanner.position, tanner.flags, tanner.behaviors) == (
        "sleeping",
        {"wimpy"},
        ("janitor",),
    )
    assert world.manifest.script_level_cap == 100
    _, borrowed = reading.assumptions
    assert borrowed.startswith("no source names the room flags, affects, item types, item flags")


def test_flags_in_several_sets_of_one_word(tmp_path):
    first = defines("MOB_", "SPEC SENTINEL SCAVENGER WIMPY", lambda bit: f"(1 << {bit})")
    second = defines("MOB_", "SWIMS HELPER FLIES", lambda bit: f"((1 << 30) | (1 << {bit}))")
    files = edited(CIRCLE, "mob/1.mob", "bc h", "b0b1 0")

    assert read(tmp_path, files, {"a.h": first + second})[1].mobs[100].flags == {
        "sentinel",
        "helper",
    }


@pytest.mark.parametrize(
    ("flags", "meant"), [("bs", {"sentinel", "no_kill"}), ("bsx", {"sentinel"})]
)
def test_without_source_a_doubtful_bit_counts_only_in_a_stock_table(tmp_path, flags, meant):
    mobs = many(f"a~\nb~\n~\n~\n{flags} 0 0 0 0 0 0 0 0 S\n3 19 8 0d0+30 1d2+0\n30 900\n8 8 1")
    reading, world = read(tmp_path, TBAMUD | {"mob/1.mob": mobs})
    (assumption,) = reading.assumptions

    assert world.mobs[100].flags == meant
    assert assumption.endswith("doubtful mob flags") == ("x" in flags)
    assert len(complaints(reading)) == 60 * ("x" in flags)
