import pytest

from mudserv.engine.content.prototypes import Door
from mudserv.importers import read_world
from mudserv.testing import TestGame
from tests.importers.samples import ENVY, MERC, ROM, ROM_OLC, complaints, read_area


def test_merc(tmp_path):
    reading = read_area(tmp_path, MERC.replace("4 -1 201", "2 -1 201"))
    (zone,) = reading.source.zones
    (wright,), (adze, rod), (loft, slipway) = zone.mobs, zone.items, zone.rooms

    assert (reading.format, complaints(reading)) == ("Merc 2.2", [])
    assert (zone.id, zone.name, zone.builders, zone.levels) == (2, "The Boatyard", "Anon", (5, 10))
    assert zone.helps[0].keywords == ("net mending", "nets")
    assert (loft.description, loft.flags) == ("Nets {x hang here.", {"indoors", "no_mobs"})
    assert slipway.terrain == "air"
    assert (wright.flags, wright.behaviors) == ({"sentinel", "stay_in_zone"}, ("caster",))
    assert (wright.presence, wright.health) == ("A wright planes a plank.", None)
    assert (adze.level, adze.cost, adze.weapon.damage) == (10, 1000, "1d10+3")
    assert (rod.magic.spells, rod.magic.charges) == (("identify",), 4)
    assert [(each.types, each.number, each.argument) for each in zone.triggers] == [
        ({"speech"}, 0, "good day"),
        ({"bribe"}, 50, ""),
    ]
    assert wright.triggers == tuple(each.id for each in zone.triggers)


def test_envy(tmp_path):
    reading = read_area(tmp_path, ENVY)
    (zone,) = reading.source.zones

    assert (reading.format, complaints(reading), zone.recall_room) == ("Envy 2.2", [], 201)
    assert (zone.mobs[0].race, zone.items[0].weapon.attack) == ("dwarf", "chop")
    assert zone.items[1].magic.spells == ("ego whip",)
    assert zone.rooms[0].exits["east"].door == Door(pickproof=True)
    assert (zone.resets[0].limit, zone.resets[0].room_limit) == (None, 1)


@pytest.mark.parametrize(
    ("text", "name"), [(ROM, "ROM 2.4b6"), (ROM_OLC, "ROM 2.4 with OLC")], ids=["stock", "olc"]
)
def test_rom(tmp_path, text, name):
    reading = read_area(tmp_path, text)
    (zone,) = reading.source.zones
    (wright,), (adze, philter) = zone.mobs, zone.items

    assert (reading.format, complaints(reading), zone.numbers) == (name, [], (200, 299))
    assert wright.name == "the <bright-cyan>wright<reset>"
    assert (wright.armor, wright.attacks, wright.damage_type) == (80, 1.5, "fire")
    assert (wright.position, wright.sex, wright.skills) == ("sleeping", "either", ("berserk",))
    assert wright.resistances == {"bash": 33, "acid": -50}
    assert (adze.weight, adze.conditions, adze.weapon.brands) == (4.5, {"flying"}, ("fire",))
    assert adze.weapon.two_handed
    assert philter.magic.spells == ("cure light", "invis")
    assert zone.rooms[0].exits["east"].door == Door(pickproof=True, passproof=True)
    assert (zone.shops[0].products, zone.shops[0].markup) == ((201,), 1.2)
    assert [(each.types, each.number) for each in zone.triggers] == [
        ({"greet_all"}, 75),
        ({"speech"}, 0),
    ]
    assert zone.triggers[0].id == 200 and zone.triggers[0].script == zone.triggers[1].script


def test_a_rom_area_plays(tmp_path):
    game = TestGame(read_area(tmp_path, ROM).runnable())
    ann, bob = game.join("Ann"), game.join("Bob")

    assert len(game.world.rooms[200].mobs) == 2
    assert ann.do("caulk") == "You caulk."
    assert bob.read() == "Ann caulks {their boat}."


def test_a_list_names_files_in_any_case_and_programs_may_be_in_files(tmp_path):
    area = tmp_path / "area"
    (area / "mobprogs").mkdir(parents=True)
    (area / "AREA.LST").write_text("yard.are\r\n$\r\nunused.are\r\n")
    (area / "YARD.ARE").write_text(MERC.replace("#$", "#MOBPROGS\n* x\nM 200 Hum.prg\nS\n#$"))
    (area / "mobprogs" / "hum.prg").write_text(">rand_prog 5~\nemote hums.\n~\n|\n")

    assert read_world(tmp_path).runnable().zones[0].triggers[2].script == "emote hums.\n"


def test_a_named_dialect_overrules_detection(tmp_path):
    assert complaints(read_area(tmp_path, ENVY, "merc"))[0].endswith("unknown attack 13")
    assert "neither a dialect file nor" in complaints(read_area(tmp_path, ENVY, "lpmud"))[0]


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("spec_cast_mage", "spec_juggle", "mob 200: unknown special 'spec_juggle'"),
        ("O 0 201", "O 0 999", "a reset of zone 2 names item 999, which does not exist"),
        ("#201\nrod~\na rod~", "#201\nrod\na rod", "item 201 is left out: expected its strings"),
        ("R 0 201 4", "X 0 201 4", "this reset is left out: expected M, O, P, G, E, D or R"),
        ("#SPECIALS", "#GAMES", "this section is left out: #GAMES is not a section"),
    ],
)
def test_a_problem_is_reported_on_its_line(tmp_path, old, new, complaint):
    line = MERC[: MERC.index(old)].count("\n") + 1
    reading = read_area(tmp_path, MERC.replace(old, new))

    assert not reading.errors
    assert any(each.startswith(f"yard.are:{line}: {complaint}") for each in complaints(reading))
