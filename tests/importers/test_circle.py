import pytest
from zope.interface.verify import verifyObject

from mudserv.engine.content.catalog import Catalog
from mudserv.engine.content.prototypes import Door
from mudserv.engine.content.resets import Attach, SetVariable
from mudserv.engine.content.zone import Trade
from mudserv.engine.text import markup, sentence
from mudserv.importers import load_world, read_world
from mudserv.importers.interface import IWorldImporter
from mudserv.importers.parsing import importers
from tests.importers.samples import CIRCLE, SHOP_WORDS, TBAMUD, complaints, edited, write_circle


def catalog(tmp_path, files):
    return Catalog(load_world(write_circle(tmp_path, files)))


@pytest.mark.parametrize("importer", list(importers()))
def test_each_importer_keeps_the_interface(importer):
    assert verifyObject(IWorldImporter, importer)


@pytest.mark.parametrize("within", [".", "lib", "lib/world", "lib/world/wld", "lib/world/obj"])
def test_a_world_is_found_from_any_of_its_folders(tmp_path, within):
    reading = read_world(write_circle(tmp_path, CIRCLE) / within)

    assert (reading.format, complaints(reading)) == ("CircleMUD 3.1", [])
    assert reading.source.manifest.start_room == 100
    assert "Jeremy Elson" in reading.source.manifest.credits


def test_an_old_copy_beside_the_world_folder_is_not_read(tmp_path):
    (write_circle(tmp_path, CIRCLE) / "lib/wld").mkdir()
    (tmp_path / "lib/wld/index").write_text("$\n")

    assert len(load_world(tmp_path).zones[0].rooms) == 2


def test_rooms(tmp_path):
    yard, pits = catalog(tmp_path, CIRCLE).rooms.values()

    assert yard.flags == {"indoors", "no_teleport"}
    assert yard.exits["north"].door == Door(key=103, pickproof=True)
    assert (yard.exits["east"].to, yard.exits["east"].description) == (None, "A wall.")
    assert "$ paid on Fridays" in yard.details[0].text
    assert (pits.flags, pits.terrain) == ({"dark", "indoors"}, "underwater")


def test_mobs_and_items(tmp_path):
    world = catalog(tmp_path, CIRCLE)
    tanner, (scraper, vat, tonic) = world.mobs[100], world.items.values()

    assert (tanner.name, tanner.armor, tanner.hitroll) == ("the tanner", 60, 5)
    assert (tanner.health, tanner.damage, tanner.damage_type) == ("2d6+60", "1d4+1", "slash")
    assert (tanner.conditions, tanner.behaviors) == ({"sanctuary"}, ("scavenger",))
    assert (scraper.weapon.damage, scraper.slots) == ("2d4", ("wield",))
    assert (scraper.description, scraper.modifiers) == (
        "It is blunt.",
        {"armor": 3, "save_paralysis": 2},
    )
    assert (vat.flags, vat.container.lid) == ({"fixed"}, Door(state="locked", key=103))
    assert tonic.magic.spells == ("cure light", "identify")


def test_shops(tmp_path):
    shop = catalog(tmp_path, CIRCLE).shops[100]

    assert shop.buys == (
        Trade(kind="weapon", condition="blunt or not magic"),
        Trade(kind="potion", condition="vial"),
    )
    assert (shop.refuses, shop.hours) == (("evil", "cleric"), ((8, 12), (14, 18)))
    assert str(sentence(shop.messages["bought"], price=7)) == "{7} it is."


def test_circle_30_has_short_zone_lines_and_shops_with_fixed_lists(tmp_path):
    lists = "101\n" + "-1\n" * 4 + "1.5\n0.25\n5\n" + "-1\n" * 4
    files = edited(CIRCLE, "zon/1.zon", "100 199 10 1", "199 10 1")
    files["shp/1.shp"] = f"#1~\n{lists}{SHOP_WORDS}\n0\n0\n100\n0\n100\n0\n28\n0\n0\n$~\n"
    reading = read_world(write_circle(tmp_path, files))
    (zone,) = reading.source.zones

    assert (reading.format, zone.numbers, complaints(reading)) == ("CircleMUD 3.0", (0, 199), [])
    assert (zone.shops[0].products, zone.shops[0].rooms, zone.shops[0].hours) == (
        (101,),
        (100,),
        (),
    )


def test_a_hybrid_has_tbamuds_strings_and_circles_bits(tmp_path):
    files = edited(CIRCLE, "zon/1.zon", "#1\n", "#1\nSomebody~\n")
    files = edited(files, "wld/1.wld", "~  \n", "A ~ here.~\n")
    reading = read_world(write_circle(tmp_path, edited(files, "mob/1.mob", "bc h", "bc 128")))
    (zone,) = reading.source.zones

    assert (reading.format, zone.builders) == ("CircleMUD with OLC", "Somebody")
    assert zone.rooms[0].description.endswith("A ~ here.")
    assert zone.mobs[0].conditions == {"sanctuary"}


def test_tbamud(tmp_path):
    reading = read_world(write_circle(tmp_path, TBAMUD))
    world = Catalog(reading.source)
    kiln, cup, greeting = world.rooms[100], world.items[100], world.triggers[100]

    assert (reading.format, complaints(reading), world.zones[1].levels) == ("tbaMUD", [], (3, 9))
    assert kiln.name == "<bright-red>The ~~ Kiln<reset>"
    assert markup.strip(kiln.description) == "Mind the <red> bricks."
    assert kiln.exits["northwest"].door == Door(pickproof=True, hidden=True)
    assert (kiln.exits["up"].to, kiln.triggers) == (None, (101,))
    assert (world.mobs[100].flags, world.mobs[100].conditions) == ({"no_kill"}, {"sanctuary"})
    assert (cup.magic.spells, cup.conditions, cup.lifetime_hours) == (("identify",), {"flying"}, 12)
    assert (greeting.types, greeting.number) == ({"greet", "speech"}, 50)
    assert greeting.script == "say ~ and <bright-green>welcome<reset>\n"
    assert (world.quests[100].goal, world.quests[100].reward) == ("deliver_item", None)
    assert world.zones[1].resets[2:] == (
        Attach(chained=True, owner="mob", trigger=100),
        SetVariable(owner="room", room=100, name="heat", value="very high"),
    )


def test_the_way_back_tells_which_diagonal_is_meant(tmp_path):
    world = catalog(tmp_path, edited(TBAMUD, "wld/1.wld", "D8", "D9"))

    assert world.rooms[100].exits["northeast"].to == 101


def test_the_configured_start_room_and_the_worlds_own_credits(tmp_path):
    for name, text in (("etc/config", "mortal_start_room = 101\n"), ("text/credits", "By Us.\n")):
        (tmp_path / "lib" / name).parent.mkdir(parents=True)
        (tmp_path / "lib" / name).write_text(text)
    manifest = catalog(tmp_path, TBAMUD).manifest

    assert manifest.start_room == 101
    assert manifest.credits.startswith("By Us.") and "Katja Nyboe" in manifest.credits

    (tmp_path / "ours.toml").write_text("start_room = 100")
    assert read_world(tmp_path, str(tmp_path / "ours.toml")).source.manifest.start_room == 100


@pytest.mark.parametrize(("flags", "expected"), [("a", ("caster",)), ("0", ())])
def test_a_stock_vnum_gets_its_special_only_if_it_looks_the_part(tmp_path, flags, expected):
    files = edited(edited(CIRCLE, "mob/1.mob", "#100", "#2501"), "mob/1.mob", "bc h", f"{flags} h")

    assert catalog(tmp_path, files).mobs[2501].behaviors == expected


@pytest.mark.parametrize("ending", ["\r\n", "\n\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1", "utf-16"])
def test_line_ends_and_encodings_change_nothing(tmp_path, ending, encoding):
    files = edited(CIRCLE, "wld/1.wld", "Drying Yard", "Café Yard")
    odd = write_circle(tmp_path / "odd", files, lambda t: t.replace("\n", ending).encode(encoding))

    assert load_world(odd) == load_world(write_circle(tmp_path / "clean", files))


@pytest.mark.parametrize(
    ("name", "old", "new", "complaint"),
    [
        ("wld/1.wld", "2 103 101", "2 103 555", "1.wld:7: room 100 names room 555 (exits.north"),
        ("wld/1.wld", "1 dj 1", "1 dz 1", "1.wld:6: room 100: unknown room flag bit 25"),
        ("wld/1.wld", "D1", "D0", "1.wld:11: room 100: this exit replaces the one at line 7"),
        ("wld/1.wld", "$~\n", "", "1.wld:32: there is no $ at the end"),
        ("obj/1.obj", "12 16", "12 99", "1.obj:31: item 103: unknown spell 99"),
        ("obj/1.obj", "#103", "#101", "1.obj:25: item 101 is already defined at"),
        ("zon/1.zon", "M 0 100", "M 0 177", "1.zon:5: a reset of zone 1 names mob 177"),
        ("zon/1.zon", "D 0 100 0", "D 0 100 1", "1.zon:9: room 100 has no door east"),
        ("mob/1.mob", "Str:", "Luck:", "1.mob:12: unknown mob key 'Luck'"),
    ],
)
def test_a_flaw_is_reported_on_its_line_and_the_rest_loads(tmp_path, name, old, new, complaint):
    reading = read_world(write_circle(tmp_path, edited(CIRCLE, name, old, new)))

    assert len(reading.runnable().zones[0].rooms) == 2
    assert any(each.startswith(complaint) for each in complaints(reading)), complaints(reading)


def test_a_figure_that_makes_no_sense_follows_the_level(tmp_path):
    reading = read_world(write_circle(tmp_path, edited(CIRCLE, "mob/1.mob", "2d6+60", "many")))
    (tanner,) = reading.runnable().zones[0].mobs

    assert (tanner.health, tanner.damage, tanner.foreign) == (None, "1d4+1", {"health": "many"})
    assert complaints(reading) == ["1.mob:8: mob 100: unknown health 'many'"]


def test_a_space_after_a_tilde_still_ends_a_text(tmp_path):
    files = TBAMUD | {"mob/1.mob": TBAMUD["mob/1.mob"].replace("~\n", "~ \n", 1)}

    assert catalog(tmp_path / "odd", files).mobs == catalog(tmp_path / "clean", TBAMUD).mobs


def test_a_terminals_own_codes_are_left_out(tmp_path):
    files = edited(CIRCLE, "wld/1.wld", "Lime Pits", "\x1b[1;32mLime\x1b[0m Pits")

    assert catalog(tmp_path, files).rooms[101].name == "Lime Pits"


def test_a_listed_file_must_exist_in_some_letter_case(tmp_path):
    rooms = write_circle(tmp_path, CIRCLE) / "lib/world/wld/1.wld"
    rooms = rooms.rename(rooms.with_name("1.WLD"))
    assert len(load_world(tmp_path).zones[0].rooms) == 2

    rooms.unlink()
    assert "index:1: 1.wld is listed, but there is no such file" in complaints(read_world(tmp_path))
