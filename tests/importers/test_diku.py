from mudserv.engine.content.catalog import Catalog
from mudserv.importers import read_world
from tests.importers.samples import SHOP_WORDS, complaints

FILES = {
    "tinyworld.zon": "#1\nMarsh~\n199 10 2\nM 0 100 1 100  a heron\nS\n"
    "#2\nFen~\n299 5 1\nS\n#9\n$~\n",
    "tinyworld.wld": "#100\nReeds~\n~\n1 8 2\nS\n#200\nPool~\n~\n2 0 6\nS\n#900\n$~\n",
    "tinyworld.mob": "#100\nheron~\nthe heron~\n~\n~\n2 4096 +100 S\n"
    "2 19 9 1d4+9 1d2+0\n0 9\n8 8 0\n"
    "#101\neel~\nan eel~\n~\n~\n2 0 0 N\n3 19 9 7 1d2+0\n0 9\n8 8 4\n#900\n$~\n",
    "tinyworld.obj": "#100\ngig~\na gig~\n~\n~\n5 16 8193\n0 1 6 8\n2 9 0\n#900\n$~\n",
    "tinyworld.shp": "#0~\n"
    + "-1\n" * 5
    + f"100\n1.2\n0.5\n5\n0\n0\n0\n0\n{SHOP_WORDS}\n0\n0\n100\n0\n100\n0\n28\n0\n0\n$~\n",
    "draft.wld": "#300\nUnused~\n~\n3 0 0\nS\n$~\n",
    "help_table": "WADING\n\nSlowly.\n#~\n",
    "motd": "The water is high.\n",
}


def test_a_world_of_one_file_for_each_kind(tmp_path):
    (tmp_path / "lib").mkdir()
    for name, text in FILES.items():
        (tmp_path / "lib" / name).write_text(text)
    reading = read_world(tmp_path)
    world = Catalog(reading.runnable())
    (heron, eel), gig, shop = world.mobs.values(), world.items[100], world.shops[0]

    assert (reading.format, complaints(reading)) == ("DikuMUD", [])
    assert [(zone.numbers, zone.rooms[0].id) for zone in world.zones.values()] == [
        ((0, 199), 100),
        ((200, 299), 200),
    ]
    assert (heron.conditions, heron.alignment) == ({"poisoned"}, 100)
    assert (eel.health, eel.sex) == ("3d8+7", "male")
    assert (gig.flags, gig.weapon.attack) == ({"evil"}, "pierce")
    assert (shop.products, shop.rooms, [each.kind for each in shop.buys]) == (
        (100,),
        (100,),
        ["weapon"],
    )
    assert world.manifest.notices == {"motd": "The water is high."}
    assert world.manifest.helps[0].keywords == ("wading",)
    assert "Jeremy Elson" not in world.manifest.credits
