"""What a Merc-family fork's own source tells about its records."""

import re

import pytest

from tests.importers.merc_forks import (
    HEADER,
    LOADER,
    MERC,
    ROM_HEAD,
    ROM_OLC,
    read_files,
    with_source,
)
from tests.importers.samples import complaints


@pytest.mark.parametrize("head", ["ABG H 0 -100", "ABG 7 H 0 -100"], ids=["old", "new"])
def test_the_source_names_a_forks_fields_flags_and_sectors(tmp_path, head):
    reading, world = with_source(tmp_path, ROM_OLC.replace(ROM_HEAD, f"{head}\n12 3d6+9 1 2 3 7\n"))
    wright = world.mobs[200]

    assert (wright.race, wright.level, wright.health, wright.armor) == ("troll", 12, "3d6+9", 80)
    assert "sanctuary" in wright.conditions
    assert (wright.flags, wright.foreign["mob flag"]) == ({"sentinel"}, "mount")
    assert (world.rooms[201].terrain, reading.source.manifest.start_room) == ("underwater", 201)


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
    reader = "char *\nfread_buf(FILE *fp)\n{\n    while (getc(fp) != '~');\n}\n"
    files = {
        "src/merc.h": HEADER,
        "src/db2.c": reader + LOADER.replace(*edit),
        "area/yard.are": ROM_OLC.replace(ROM_HEAD, "ABG H 0 -100\n12 3d6+9 1 2 3 7\n"),
    }

    assert "sanctuary" in read_files(tmp_path, files)[1].mobs[200].conditions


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


def test_numbers_may_be_written_as_the_sources_constants(tmp_path):
    table = 'struct name names[] = { {"TYPE_BLADE", 5}, {"WAY_EAST", 1}, {"WORN_HAND", 8192} };'
    text = MERC
    for old, new in [
        ("2|64 128 0 S", "ACT_SENTINEL|ACT_MOUNT\n128\n0 S"),
        ("5 0 1|8192", "TYPE_BLADE\n0\n1|WORN_HAND"),
        (re.search("\nD ?1", MERC)[0], "\nDWAY_EAST"),
        ("Nets {x hang here.", "ACT_SENTINEL is carved here."),
    ]:
        assert old in text
        text = text.replace(old, new, 1)
    files = {"src/merc.h": HEADER, "src/const.c": table, "area/yard.are": text}
    reading, world = read_files(tmp_path, files)

    assert (complaints(reading), world.mobs[200].flags) == ([], {"sentinel"})
    assert (world.items[200].kind, world.items[200].slots) == ("weapon", ("wield",))
    assert list(world.rooms[200].exits) == ["east"]
    assert "ACT_SENTINEL is carved" in world.rooms[200].description


def test_what_the_source_changes_as_it_loads_is_reported(tmp_path):
    code = """\
void load_objects(FILE *fp)
{
    if (pObjIndex->item_type == ITEM_POTION) SET_BIT(pObjIndex->extra_flags, ITEM_NODROP);
    /* SET_BIT(pObjIndex->extra_flags, ITEM_GLOW); */
    SET_BIT(pObjIndex->extra_flags, ITEM_TALLIED);
    polish(pObjIndex);
}
void polish(OBJ_INDEX_DATA *obj)
{
    obj->wear_flags = ITEM_TAKE | ITEM_HOLD;
}
CHAR_DATA *create_mobile(MOB_INDEX_DATA *proto)
{
    obj_to_char(create_object(charm, 0), mob);
}
"""
    files = {"src/merc.h": HEADER, "src/db.c": code, "area/yard.are": MERC}

    assert read_files(tmp_path, files)[0].assumptions[-1] == (
        "the area files are followed, though the source also changes the flags of some items "
        "(nodrop, hold) and gives some mobs items"
    )
