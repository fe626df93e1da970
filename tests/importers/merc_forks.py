"""Samples of the Merc family, and ways to read them as a fork would have changed them."""

from mudserv.engine.content.catalog import Catalog
from mudserv.importers import read_world
from tests.importers import samples
from tests.importers.samples import read_area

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


def write_files(tmp_path, files):
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True, parents=True)
        (tmp_path / name).write_text(content)


def read_files(tmp_path, files):
    write_files(tmp_path, files)
    reading = read_world(tmp_path)
    return reading, Catalog(reading.runnable())


def with_source(tmp_path, text, header=HEADER):
    return read_files(tmp_path, {"src/merc.h": header, "src/db2.c": LOADER, "area/yard.are": text})
