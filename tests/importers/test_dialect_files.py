import pytest
from msgspec.structs import replace

from mudserv.app.cli import main
from mudserv.engine.world.tables import Tables, term_table
from mudserv.importers import DIALECTS, read_world
from mudserv.importers.dialect import built_in
from tests.importers.samples import CIRCLE, MERC, ROM, TBAMUD, complaints, edited, write_circle


def read(tmp_path, dialect, files=CIRCLE, spell=str.encode):
    (tmp_path / "ours.toml").write_text(dialect)
    return read_world(write_circle(tmp_path / "old", files, spell), str(tmp_path / "ours.toml"))


@pytest.mark.parametrize("name", sorted({*DIALECTS} - {"mudserv"}))
def test_each_built_in_dialect_has_a_family_and_a_title(name):
    assert built_in(name)["family"] in ("circle", "merc") and built_in(name)["title"]


def test_a_table_is_corrected_entry_by_entry(tmp_path):
    reading = read(tmp_path, '[tables]\nsectors = { 9 = "air" }\nroom_flags = { 9 = "?" }\n')
    yard, pits = reading.runnable().zones[0].rooms

    assert (yard.terrain, pits.terrain, yard.flags) == ("city", "air", {"indoors"})
    assert complaints(reading) == ["1.wld:6: room 100: unknown room flag bit 9"]


def test_a_start_room_that_does_not_exist_draws_a_warning(tmp_path):
    assert not [each for each in complaints(read(tmp_path, "start_room = 101")) if "start" in each]
    told = "ours.toml:2: start_room: there is no room 110, so players start in room 100"
    assert told in complaints(read(tmp_path, "\nstart_room = 110"))


@pytest.mark.parametrize(("rooms", "warnings"), [("7, 8", 1), ("7, {real}", 0)])
def test_one_of_the_start_rooms_must_exist(tmp_path, rooms, warnings):
    area, dialect = tmp_path / "one.are", tmp_path / "ours.toml"
    area.write_text(ROM)
    real = read_world(area).source.manifest.start_room
    dialect.write_text(f"start_rooms = [{rooms.format(real=real)}]")
    told = complaints(read_world(area, str(dialect)))
    assert sum("start_rooms: there is no room 7" in each for each in told) == warnings


def test_a_foreign_world_does_without_the_flags_and_figures_that_the_rules_lack(tmp_path):
    old, terms = write_circle(tmp_path / "old", CIRCLE), Tables()[term_table]
    whole = read_world(old).runnable().zones[0]
    item = next(each for each in whole.items if each.modifiers)
    stat = next(iter(item.modifiers))

    def read_without(**sections):
        fewer = {
            name: {key: each for key, each in getattr(terms, name).items() if key != lacking}
            for name, lacking in sections.items()
        }
        return read_world(old, terms=replace(terms, **fewer))

    reading = read_without(stats=stat, room_flags="indoors")
    zone = reading.runnable().zones[0]
    assert stat not in zone.items[whole.items.index(item)].modifiers
    assert whole.rooms[0].flags - zone.rooms[0].flags == {"indoors"} and zone.mobs == whole.mobs
    assert f"'{stat}' has no effect under these rules" in [p.message for p in reading.problems]
    assert "unknown value 'city'" in read_without(terrains="city").errors[0].message
    assert read_without(directions=next(iter(whole.rooms[0].exits))).errors


def test_a_layout_may_reorder_fields_and_name_new_ones(tmp_path):
    files = edited(edited(CIRCLE, "wld/1.wld", "1 dj 1", "3 dj 40"), "wld/1.wld", "1 9 9", "0 0 0")
    reading = read(tmp_path, 'layouts.room = ["name description", "sector flags warmth"]', files)
    yard = reading.runnable().zones[0].rooms[0]

    assert (yard.terrain, yard.foreign, complaints(reading)) == ("forest", {"warmth": "40"}, [])


def test_colour_codes_and_chances(tmp_path):
    files = edited(CIRCLE, "wld/1.wld", "Lime Pits", "%gLime%. Pits%%")
    files = edited(files, "zon/1.zon", "O 0 102 1 101", "O 0 102 1 101 7")
    dialect = 'chance = "last_number"\n[colors."%"]\ng = "<green>"\n"." = "<reset>"\n"%" = "%"\n'
    (zone,) = read(tmp_path, dialect, files).runnable().zones

    assert (zone.rooms[1].name, zone.resets[2].chance) == ("<green>Lime<reset> Pits%", 7)


@pytest.mark.parametrize(
    ("written", "dialect", "name", "suspected"),
    [
        ("`8Dim `!Red `2Yard``", "", "<bright-black>Dim <bright-red>Red <green>Yard<reset>", False),
        ("`OYard`X", "", "`OYard`X", True),
        ("`OYard`X", 'colors."`" = { O = "<red>", X = "<reset>" }', "<red>Yard<reset>", False),
    ],
)
def test_a_colour_code_is_read_or_else_suspected(tmp_path, written, dialect, name, suspected):
    rooms = "".join(f"#{number}\n{written}~\n~\n1 0 0\nS\n" for number in range(100, 130))
    reading = read(tmp_path, dialect, CIRCLE | {"wld/1.wld": f"{rooms}$\n"})

    assert reading.source.zones[0].rooms[0].name == name
    assert any("the ` in 30 names" in each for each in reading.assumptions) == suspected


def test_another_code_page_is_suspected_until_it_is_named(tmp_path):
    files = edited(CIRCLE, "wld/1.wld", "Lime Pits", "Зал")
    garbled, named = (
        read(tmp_path, dialect, files, lambda text: text.encode("koi8-r"))
        for dialect in ("", 'encoding = "KOI8-R"')
    )

    assert (garbled.encodings, "encoding =" in garbled.assumptions[-1]) == (("cp1252",), True)
    assert (named.encodings, named.source.zones[0].rooms[1].name) == (("koi8-r",), "Зал")
    assert not any("encoding" in each for each in named.assumptions)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('base = "lpmud"', "base: expected one of "),
        ("base = [1]", "base: expected one of "),
        ('encoding = "klingon"', "encoding: expected one such as koi8-r"),
        ('encoding = "hex"', "encoding: expected one such as koi8-r"),
        ('chanse = "none"', "unknown field 'chanse': did you mean 'chance'?"),
        ('chance = "often"', "chance: unknown value 'often'"),
        ("tables.sector = []", "tables.sector: expected one of room_flags, sectors,"),
        ("tables.sectors = { 1 = 2 }", "tables.sectors.1: expected text"),
        ("tables = 3", "tables: expected a table"),
        ('colors."&" = "plaid"', "colors.&: expected a mark, and one of"),
        ("layouts.mob = []", "layouts.mob: expected the names of the texts"),
        ('layouts.room = ["name~ description~", "zone"]', "layouts.room: in Circle's family"),
        ('keyed = ["rooms"]', "keyed"),
        ('chance_in = "mogep"', "chance_in"),
        ("base = ", "not valid TOML"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, text, complaint):
    (error,) = complaints(read(tmp_path, f"# Ours.\n{text}\n"))

    assert error.startswith(f"ours.toml:2: {complaint}")


def read_merc(tmp_path, dialect):
    (tmp_path / "ours.toml").write_text(dialect)
    (tmp_path / "yard.are").write_text(MERC)
    return read_world(tmp_path / "yard.are", str(tmp_path / "ours.toml"))


@pytest.mark.parametrize(
    ("reader", "text", "slip"),
    [
        (read, 'tables.sectors.1 = "undrwater"', "underwater"),
        (read, 'tables.sectors.1 = "SECT_FOREST"', "forest"),
        (read, 'tables.sectors.1 = "lava"', None),
        (read, 'layouts.room = ["name description", "zone flags sectr"]', "sector"),
        (read, 'layouts.room = ["name description", "warmth flags sector"]', None),
        (read_merc, 'tables.sectors.1 = "undrwater"', "underwater"),
        (read_merc, 'layouts.room = ["name~", "description~", "_", "flags", "sectr"]', "sector"),
    ],
)
def test_a_name_that_looks_misspelt_is_on_the_first_screen(tmp_path, reader, text, slip):
    told = [each for each in reader(tmp_path, f"# Ours.\n{text}\n").assumptions if "slip" in each]

    assert len(told) == (slip is not None)
    assert all(f"ours.toml:2 has no effect: it may be a slip for {slip!r}" in each for each in told)


def test_a_merc_layout_may_be_written_in_lines(tmp_path):
    reading = read_merc(tmp_path, 'layouts.room = ["description~ name~", "_ flags sector"]')

    assert reading.runnable().zones[0].rooms[0].description == "Net Loft"
    assert not any("fits no" in each for each in reading.assumptions)


def test_a_merc_layout_that_fits_nothing_is_not_passed_over_in_silence(tmp_path):
    reading = read_merc(tmp_path, 'layouts.room = ["name~", "description~", "flags", "sector"]')

    assert "the dialect file's room layout is not used: it fits no room" in reading.assumptions


def test_nor_is_one_that_fits_a_few_records(tmp_path):
    (tmp_path / "ours.toml").write_text(
        'layouts.room = ["name~ description~ owner~ _ flags sector"]'
    )
    rooms = "".join(f"#{n}\nLoft~\nNets.\n~\n{'Ann~' * (n == 1)}\n0 0 0\nS\n" for n in (1, 2, 3))
    (tmp_path / "yard.are").write_text(f"#AREA Yard~\n#ROOMS\n{rooms}#0\n#$\n")
    reading = read_world(tmp_path / "yard.are", str(tmp_path / "ours.toml"))

    assert "the dialect file's room layout fits only 1 of 3 rooms" in reading.assumptions


def test_a_base_of_the_other_family_is_named_as_the_cause(tmp_path):
    (error,) = read(tmp_path, 'base = "rom"').errors

    assert (
        error.message == "holds a world of the circle family, but the dialect is of the merc family"
    )


def test_the_dialect_files_own_encoding_is_not_the_worlds(tmp_path):
    assert read(tmp_path, "# Zoë's.").encodings == ()


@pytest.mark.parametrize("files", [CIRCLE, TBAMUD, None])
def test_the_written_dialect_reads_the_same_world(tmp_path, capsys, files):
    old, written = tmp_path / "old", tmp_path / "ours.toml"
    if files:
        write_circle(old, files)
    else:
        old.mkdir()
        (old / "yard.are").write_text(ROM)

    assert main(["world", "dialect", str(old), "-o", str(written)]) == 0
    assert read_world(old, str(written)).runnable() == read_world(old).runnable()
    assert main(["world", "dialect", str(old), "-o", str(written)]) == 1
    assert "exists, and is left as it is" in capsys.readouterr().err


def test_a_change_to_the_file_gets_past_the_cache(tmp_path):
    old, dialect, cache = write_circle(tmp_path / "old", CIRCLE), tmp_path / "d", tmp_path / "cache"
    terrains = []
    for text in ("", 'tables.sectors.1 = "desert"'):
        dialect.write_text(text)
        terrains += [read_world(old, str(dialect), cache=cache).source.zones[0].rooms[0].terrain]

    assert terrains == ["city", "desert"]
