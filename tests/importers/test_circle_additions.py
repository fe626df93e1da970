"""What forks add to Circle's files: programs, other shapes of shop, and other places."""

import pytest

from mudserv.engine.content.catalog import Catalog
from mudserv.importers import read_world
from tests.importers.samples import CIRCLE, TBAMUD, complaints, edited, write_circle
from tests.importers.test_diku import FILES as DIKU
from tests.importers.test_layouts import defines, read

PROGRAMS = ">greet_prog 40~\nsay Mind the vats.\n~\n>speech_prog p good day~\nnod\n~\n|\n"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


@pytest.mark.parametrize("added", [PROGRAMS, ">in_file_prog tanner.prg~\n|\n", f"Q 1\n{PROGRAMS}"])
def test_a_mobs_programs(tmp_path, added):
    files = edited(CIRCLE, "mob/1.mob", "E\n$", f"E\n{added}$") | {"prg/tanner.prg": PROGRAMS}
    reading, world = read(tmp_path, files)
    greet, speech = (world.triggers[number] for number in world.mobs[100].triggers)

    assert (greet.types, greet.number, greet.script) == ({"greet"}, 40, "say Mind the vats.\n")
    assert (speech.types, speech.argument, speech.number) == ({"speech"}, "good day", 0)
    assert len(complaints(reading)) == added.startswith("Q")


@pytest.mark.parametrize("name", ["lost.prg", "../mob/1.mob"])
def test_a_file_of_programs_that_is_not_there_is_named(tmp_path, name):
    files = edited(CIRCLE, "mob/1.mob", "E\n$", f"E\n>in_file_prog {name}~\n|\n$")
    reading, world = read(tmp_path, files | {"prg/other.prg": PROGRAMS})

    assert not world.triggers
    assert f"missing file of programs {name!r}" in complaints(reading)[0]


def summary(shop):
    kinds = [each.kind for each in shop.buys]
    return shop.keeper, shop.products, shop.markup, shop.offer, kinds, shop.hours


SHOP = (100, (101, 103), 1.5, 0.25, ["weapon"], ((8, 18),))


def test_a_keyed_shop(tmp_path):
    text = (
        "#100\nKeeper:\t100\nProfitBuy:\t1.50\nProfitSell:\t0.25\nOpen:\t8\nClose:\t18\nMood:\t2\n"
        "Buy:\tThat is %d.\nBuytypes:\t100000\n[SELLING]\n\t[SELL 0]\n\t\tVnum:\t101\n"
        "\t[SELL 1]\n\t\tVnum:\t103\nBREAK\nEND\n"
    )
    reading, world = read(tmp_path, CIRCLE | {"shp/1.shp": text})

    assert summary(world.shops[100]) == SHOP
    assert world.shops[100].messages == {"bought": "That is {price}."}
    assert "the key 'mood'" in "".join(complaints(reading))


def test_a_shop_without_messages(tmp_path):
    rows = "#100~ -1 -1 -1 101 103 1.5 0.25 5 0 0 0 0 100 0 100 8 18 0 0 $~"
    reading, world = read(tmp_path, CIRCLE | {"shp/1.shp": rows.replace(" ", "\n")})

    assert summary(world.shops[100]) == SHOP
    assert reading.assumptions[0].startswith("shops without messages")


def test_a_shop_in_the_layout_of_a_dialect_file(tmp_path):
    rows = "#100~ 100 8 18 Thanks.~ 101 103 -1 7 5 0 0.25 1.5 $~"
    world = write_circle(tmp_path, CIRCLE | {"shp/1.shp": rows.replace(" ", "\n")})
    layout = 'layouts.shop = ["keeper hours*2 sold", "products ? buys*2 offer markup"]'
    write(tmp_path, {"ours.toml": layout})
    reading = read_world(world, str(tmp_path / "ours.toml"))
    shop = Catalog(reading.runnable()).shops[100]

    assert (summary(shop), shop.messages) == (SHOP, {"sold": "Thanks."})
    assert [each.text for each in reading.unread] == ["7"]


def test_a_rooms_name_beside_its_number(tmp_path):
    files = edited(CIRCLE, "wld/1.wld", "* a comment\n#101\nLime", "#101 Lime")
    reading, world = read(tmp_path, edited(files, "wld/1.wld", "Drying Yard", "#1 Yard"))

    assert [room.name for room in world.rooms.values()] == ["#1 Yard", "Lime Pits"]
    assert complaints(reading) == []


@pytest.mark.parametrize(
    "interpreter",
    ['char *command[] = { "north", "wade", "\\n" };', 'AddCommand("wade", do_action, 2, 0);'],
)
def test_dikus_socials_take_their_names_from_the_source(tmp_path, interpreter):
    files = {f"lib/{name}": text for name, text in DIKU.items()}
    files["lib/actions"] = "2 0 0\nYou wade.\n$n wades.\n#\n\n-1\n"
    files["src/structs.h"] = defines("SECT_", "INSIDE CITY FIELD FOREST HILLS A B")
    reading = read_world(write(tmp_path, files | {"src/interpreter.c": interpreter}))
    (social,) = reading.source.manifest.socials

    assert (social.name, social.alone.others) == ("wade", "{actor} wades.")


@pytest.mark.parametrize(
    "moved",
    [
        {"draft.wld": "lib/world/draft.wld"},
        {"tinyworld.wld": "lib/world/marsh.wld", "tinyworld.zon": "lib/zone/marsh.zon"},
    ],
)
def test_dikus_files_are_found_wherever_a_fork_keeps_them(tmp_path, moved):
    files = {moved.get(name, f"lib/{name}"): text for name, text in DIKU.items()}
    files.pop("lib/draft.wld", None)
    world = Catalog(read_world(write(tmp_path, files)).runnable())

    assert (list(world.rooms), list(world.mobs)) == ([100, 200], [100, 101])
    assert world.zones[1].resets[0].mob == 100


def test_one_game_is_found_further_down_but_not_one_of_two(tmp_path):
    write(tmp_path / "games/first/lib", DIKU)
    assert not read_world(tmp_path).errors

    write(tmp_path / "games/second/lib", DIKU)
    assert read_world(tmp_path).errors[0].message.endswith("them: games/first, games/second")


def test_the_worlds_beside_an_empty_one_are_named(tmp_path):
    for name in ("small", "sea"):
        write(tmp_path / "lib/world" / name, {"1.wld": DIKU["tinyworld.wld"]})

    assert read_world(tmp_path).errors[0].message.endswith("lib/world/sea, lib/world/small")


@pytest.mark.parametrize(
    ("name", "text"),
    [("lib/zones.tbl", "Marsh 100 299 ~\n$~\n"), ("lib/areas/AREA", "*draft\nmarsh  *1-2\n")],
)
def test_one_list_names_the_files_of_every_kind(tmp_path, name, text):
    files = {f"lib/areas/{each.replace('tinyworld', 'marsh')}": DIKU[each] for each in DIKU}
    files |= {name: text, "lib/areas/draft.wld": "#900\nA draft~\n~\n9 0 0\nS\n$~\n"}
    write(tmp_path / "prod", files)
    write(tmp_path, {"src/structs.h": defines("SECT_", "INSIDE CITY FIELD FOREST HILLS A B")})
    reading = read_world(tmp_path)

    assert list(Catalog(reading.runnable()).rooms) == [100, 200]
    assert not any("no source was" in each or "no index" in each for each in reading.assumptions)


def test_a_doors_number_may_be_a_sum_of_bits(tmp_path):
    rooms = "#100\nR~\n~\n1 0 0\nD0\n~\ngate~\n2|0 -1 100\nS\n$\n"
    way = read(tmp_path, CIRCLE | {"wld/1.wld": rooms})[1].rooms[100].exits["north"]

    assert (way.to, way.door.pickproof) == (100, True)


@pytest.mark.parametrize(("line", "kept"), [("s 4098 0 E", 1), ("s 0 0 0 4098 0 0 0 0 E", 2)])
def test_tbamud_cures_the_mobs_that_it_converts(tmp_path, line, kept):
    files = edited(TBAMUD, "mob/1.mob", "s 0 0 0 i 0 0 0 0 E", line)
    conditions = read(tmp_path, files)[1].mobs[100].conditions

    assert (len(conditions), "poisoned" in conditions) == (kept, kept == 2)


def test_diku_loads_no_second_copy_of_an_item_into_a_room(tmp_path):
    files = edited(DIKU, "tinyworld.zon", "M 0 100 1 100", "O 0 100 9 100")

    assert read_world(write(tmp_path, files)).source.zones[0].resets[0].room_limit == 1


def test_a_text_that_runs_on_over_a_number_is_pointed_out(tmp_path):
    reading, _ = read(tmp_path, edited(CIRCLE, "obj/1.obj", "blunt.\n~", "blunt.\n#104\nrag~"))

    assert complaints(reading) == ["1.obj:12: #104 is read as part of a text: a ~ may be missing"]


@pytest.mark.parametrize("folder", ["lib/areas", "lib/world/small"])
def test_files_in_a_folder_that_the_stock_games_lack(tmp_path, folder):
    files = {f"{folder}/{name.replace('tinyworld', 'marsh')}": text for name, text in DIKU.items()}
    files[f"{folder}/marsh.mob"] = DIKU["tinyworld.mob"].replace("$~", "%%~")
    reading = read_world(write(tmp_path, files | {"lib/motd": "Wet.", f"{folder}/index.mob": "1"}))

    assert (len(Catalog(reading.runnable()).mobs), reading.left_out) == (2, "")
    assert reading.source.manifest.notices == {"motd": "Wet."}
    assert "no index lists them" in reading.assumptions[0]


@pytest.mark.parametrize("file", ["wld_en/1.wld", "wld/Tannery"])
def test_rooms_under_other_names(tmp_path, file):
    files = {f"lib/world/{name}".replace("wld/1.wld", file): text for name, text in CIRCLE.items()}

    assert list(Catalog(read_world(write(tmp_path, files)).runnable()).rooms) == [100, 101]


def test_an_exit_with_further_texts(tmp_path):
    _, world = read(tmp_path, edited(CIRCLE, "wld/1.wld", "hatch~\n2", "hatch~\nducks~\n~\n2"))
    yard = world.rooms[100]

    assert (yard.exits["north"].to, yard.foreign["exit texts"]) == (101, "ducks~")


def test_a_whole_number_as_the_first_price_factor(tmp_path):
    rows = f"#100~ 101 103 -1 -1 102 2 0.1 5 0 0 0 0 {'a~ ' * 7}0 0 100 0 100 0 28 0 0 $~"
    shop = read(tmp_path, CIRCLE | {"shp/1.shp": rows.replace(" ", "\n")})[1].shops[100]

    assert (shop.products, shop.markup, shop.offer) == ((101, 103, 102), 2, 0.1)


def test_a_folder_of_a_kind_that_is_not_read_is_named(tmp_path):
    reading = read_world(write(write_circle(tmp_path, CIRCLE), {"lib/world/boats/index": "$"}))

    assert reading.assumptions[0].endswith("not read: boats")


def test_more_dice_than_are_rolled_keep_their_mean(tmp_path):
    _, world = read(tmp_path, edited(CIRCLE, "mob/1.mob", "2d6+60", "10099d3+60"))

    assert world.mobs[100].health == "9999d3+260"


def test_a_dialect_file_says_where_the_records_are(tmp_path):
    files = {f"lib/{name}": text for name, text in DIKU.items() if ".wld" not in name}
    files["parts/marsh.txt"] = DIKU["tinyworld.wld"]
    files["ours.toml"] = 'files.room = ["../parts/*.txt", "lost.wld"]'
    assert "has no rooms" in read_world(write(tmp_path, files)).errors[0].message

    reading = read_world(tmp_path, str(tmp_path / "ours.toml"))

    assert list(Catalog(reading.runnable()).rooms) == [100, 200]
    assert "lost.wld is named, but there is no such file" in complaints(reading)[0]


def test_a_mob_with_no_form_and_an_e_between_its_keys(tmp_path):
    files = edited(edited(CIRCLE, "mob/1.mob", "350 E", "350"), "mob/1.mob", "Str:", "E\nStr:")

    assert read(tmp_path, files)[1].mobs[100].stats == {"strength": 16}


def test_an_area_that_is_listed_and_has_no_files_is_reported(tmp_path):
    files = {f"lib/areas/{each.replace('tinyworld', 'marsh')}": DIKU[each] for each in DIKU}
    write(tmp_path, files | {"lib/areas/AREA": "marsh\nmoor\n"})
    told = [each for each in read_world(tmp_path).problems if each.file.endswith("AREA")]

    assert [(each.line, each.message) for each in told] == [
        (2, "moor is listed, but there is no such file")
    ]


@pytest.mark.parametrize(
    ("name", "given"),
    [("lib/tinyworld.wld.gz", ""), ("game/area/TOWN.ARE.Z", ""), ("old.tar.gz", "old.tar.gz")],
)
def test_a_compressed_world_gets_an_error_that_says_so(tmp_path, name, given):
    write(tmp_path, {name: "packed"})
    (error,) = read_world(tmp_path / given).errors

    assert "compressed" in error.message and "unpack" in error.message
