import pytest

from mudserv.engine.content.catalog import Catalog
from mudserv.engine.content.prototypes import Door
from mudserv.importers import read_world
from mudserv.testing import TestGame
from tests.importers.samples import complaints, read_area

CLASSIC = """\
#AREA The Ropewalk~
#VERSION 1
#AUTHOR Anon~
#RANGES
5 10 0 60
$
#MOBILES
#300
spinner~
the &Yspinner&w~
A spinner twists hemp.
~
~
3 128&1 0 C
8 0 -10 2d5+90 1d4+1
25 0
106 112 2
13 13 13 13 13 13 13
0 0 0 0 0
0 3 0 0 1 1 2
0 0 0 1 2048 0 8192 2
> greet_prog 100~
say Mind the rope, $n.
~
|
#0
#OBJECTS
#300
fid~
a fid~
A fid lies here.~
~
5 1 8193 0 7
12 2 3 11
2 40 4
A
26 524288
> get_prog 100~
mea $n It is sticky with tar.
~
|
#301
tonic~
a tonic~
A tonic stands here.~
~
10 0 1
9 -1 -1 -1
1 10 1
'cure light' 'NONE' 'NONE'
#0
#ROOMS
#300
The Long Shed~
~
0 1032 0 0 0 0 0
D6
~
hatch~
35 -1 301
S
#301
The Pond~
~
0 0 8
D9
~
~
0 -1 300
S
#0
#RESETS
M 0 300 1 300
O 0 300 1 300
H 0 0 0 0
S
#SHOPS
300 5 0 0 0 0 120 90 0 23 ; the spinner
0
#REPAIRS
0
#SPECIALS
M 300 spec_thief
S
#$
"""
KEYED = """\
#FUSSAREA
#AREADATA
Version 1
Name    The Ropewalk~
Author  Anon~
Ranges  5 10 0 60
#ENDAREADATA

#MOBILE
Vnum     300
Keywords spinner~
Short    the &Yspinner&w~
Long     A spinner twists hemp.
~
Position resting~
Specfun  spec_thief~
Gender   female~
Actflags npc sentinel~
Affected sanctuary~
Stats1   0 8 0 -10 25 0
Stats2   2 5 90
Stats3   1 4 1
Stats4   0 0 2 0 0
Resist   fire~
Immune   charm~
Attacks  firebreath~
Defenses dodge~
ShopData 5 0 0 0 0 120 90 0 23
#MUDPROG
Progtype greet_prog~
Arglist  100~
Comlist  say Mind the rope, $n.
~
#ENDPROG
#ENDMOBILE

#OBJECT
Vnum     300
Keywords fid~
Type     weapon~
Short    a fid~
Long     A fid lies here.~
Flags    glow~
WFlags   take wield~
Values   12 2 3 11 0 0
Stats    2 40 4 7 0
Affect   -1 -1 524288 26 0
#MUDPROG
Progtype get_prog~
Arglist  100~
Comlist  mea $n It is sticky with tar.
~
#ENDPROG
#ENDOBJECT

#OBJECT
Vnum     301
Keywords tonic~
Type     potion~
Short    a tonic~
WFlags   take~
Values   9 -1 -1 -1 0 0
Stats    1 10 1 0 0
Spells   'cure light' 'NONE' 'NONE'
#ENDOBJECT

#ROOM
Vnum     300
Name     The Long Shed~
Sector   inside~
Flags    indoors safe~
#EXIT
Direction northeast~
ToRoom    301
Keywords  hatch~
Flags     isdoor closed pickproof~
#ENDEXIT
Reset M 0 300 1 300
Reset O 0 300 1 300
#ENDROOM

#ROOM
Vnum     301
Name     The Pond~
Sector   underwater~
#EXIT
Direction southwest~
ToRoom    300
#ENDEXIT
#ENDROOM

#ENDAREA
"""
both_forms = pytest.mark.parametrize("text", [CLASSIC, KEYED], ids=["classic", "keyed"])


@both_forms
def test_both_forms_give_the_same_world(tmp_path, text):
    reading = read_area(tmp_path, text)
    (zone,) = reading.runnable().zones
    (spinner,), (fid, tonic), (shed, pond) = zone.mobs, zone.items, zone.rooms

    assert (reading.format, complaints(reading)) == ("SMAUG", [])
    assert (zone.name, zone.builders, zone.levels) == ("The Ropewalk", "Anon", (5, 10))
    assert spinner.name == "the <bright-yellow>spinner<reset>"
    assert (spinner.level, spinner.armor, spinner.health, spinner.gold) == (8, 110, "1d9+91", "25")
    assert (spinner.position, spinner.sex, spinner.attacks) == ("resting", "female", 2)
    assert (spinner.flags, spinner.conditions) == ({"sentinel", "no_charm"}, {"sanctuary"})
    assert (spinner.resistances["fire"], spinner.behaviors) == (33, ("thief",))
    assert spinner.skills == ("fire breath", "dodge")
    assert (fid.level, fid.cost, fid.weapon.damage, fid.weapon.attack) == (7, 40, "1d5+1", "pierce")
    assert (fid.flags, fid.slots, fid.conditions) == ({"glowing"}, ("wield",), {"flying"})
    assert tonic.magic.spells == ("cure light",)
    assert (shed.flags, pond.terrain) == ({"indoors", "peaceful"}, "underwater")
    assert shed.exits["northeast"].door == Door(state="closed", pickproof=True)
    assert (zone.shops[0].keeper, len(zone.resets)) == (300, 2)


@both_forms
def test_its_programs_run(tmp_path, text):
    game = TestGame(read_area(tmp_path, text).runnable())
    ann = game.join("Ann", room=300)

    assert ann.do("get fid").split("\n")[-1] == "It is sticky with tar."


def test_spell_slots_and_socials_come_from_the_system_folder(tmp_path):
    files = {
        "area/rope.are": CLASSIC.replace(
            "9 -1 -1 -1\n1 10 1\n'cure light' 'NONE' 'NONE'", "9 7 0 0\n1 10 1"
        ),
        "system/skills.dat": "#SKILL\nName Refresh~\nSlot 7\nEnd\n#END\n",
        "system/socials.dat": "#SOCIAL\nName splice~\nCharNoArg You splice.~\nEnd\n#END\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    source = read_world(tmp_path).runnable()

    assert Catalog(source).items[301].magic.spells == ("refresh",)
    assert source.manifest.socials[0].alone.actor == "You splice."


def test_afkmud_orders_its_figures_and_resets_in_its_own_way(tmp_path):
    text = KEYED.replace("#FUSSAREA", "#AFKAREA").replace("Stats2   2 5 90", "Stats2 9 0 0 5 1 4 1")
    text = text.replace("M 0 300 1 300", "M 300 1 300 -1 -1 -1 40").replace(
        "Reset O 0 300 1 300\n", ""
    )
    (zone,) = read_area(tmp_path, text).runnable().zones

    assert (zone.mobs[0].level, zone.items[0].level) == (9, 0)
    assert [(step.mob, step.room, step.chance) for step in zone.resets] == [(300, 300, 40)]


SCANNING_LOADER = """\
#define SECT_INSIDE 0
#define SECT_CITY 1
#define SECT_FIELD 2
void load_rooms(FILE *fp)
{
    for (;;) {
        room->name = fread_string(fp);
        room->night_text = fread_string(fp);
        room->description = fread_string(fp);
        if (version < 2) fread_number(fp);
        ln = fread_line(fp);
        x1 = x2 = x3 = x4 = 0;
        sscanf(ln, "%d %d %d %d", &x1, &x2, &x3, &x4);
        room->sector_type = x1;
        room->room_flags = x3;
        room->tunnel = x4;
    }
}
"""


@pytest.mark.parametrize("figures", ["1 0 8", "1 0 8 2 0 0", "7\n1 0 8 2"])
def test_the_source_names_the_fields_of_a_line_that_it_scans(tmp_path, figures):
    area = f"#AREA Quay~\n#AUTHOR Anon~\n#ROOMS\n#1\nA Quay~\nDark.~\nWet.~\n{figures}\nS\n#0\n#$"
    for name, text in {"src/db.c": SCANNING_LOADER, "area/quay.are": area}.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text)
    quay = Catalog(read_world(tmp_path).runnable()).rooms[1]

    assert (quay.description, quay.terrain) == ("Wet.", "city")
    assert "indoors" in quay.flags


def test_flags_of_three_words_are_not_taken_for_dice(tmp_path):
    reading = read_area(tmp_path, CLASSIC.replace("3 128&1 0 C", "0\n3 128&1&0 0 C"))

    assert reading.runnable().zones[0].mobs[0].conditions == {"sanctuary"}


def test_an_heir_of_afkmud_is_known_by_its_keys(tmp_path):
    text = KEYED.replace("Actflags", "Nattacks 2.000000\nActflags")

    assert read_area(tmp_path, text).dialect == "afkmud"


def test_a_flag_that_is_only_like_one_of_ours_is_reported(tmp_path):
    reading = read_area(tmp_path, KEYED.replace("npc sentinel~", "npc nowander~"))

    assert Catalog(reading.runnable()).mobs[300].flags >= {"sentinel"}
    assert "mob flag 'nowander' is taken as the nearest here, 'sentinel'" in [
        each.message for each in reading.problems
    ]
