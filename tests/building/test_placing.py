from mudserv.engine.content.toml_writing import plain


def millers(site):
    return sorted(
        (mob.home.id, [item.name for item in mob.worn], [item.name for item in mob.items])
        for mob in site.world.mobs_of[200]
    )


def steps(site):
    return [(step["do"], step.get("item")) for step in plain(site.world.catalog.zones[2].resets)]


def test_a_mob_is_placed_and_equipped_at_once_and_at_each_reset(site, bob):
    bob.do("oedit new a flail kind=weapon", "medit 200 place here", "medit place 200")
    for words in ("equip 202", "give 201", "take 200", "unplace 201"):
        bob.do(f"medit {words}")
    wanted = [(200, ["a flail"], ["a sack"])] * 2
    assert millers(site) == wanted
    bob.do("purge", "zreset")
    assert millers(site) == wanted
    for _ in range(7):
        bob.do("undo")
    assert millers(site) == [(201, [], ["a bun"])] and site.diff() == []


def test_what_cannot_be_placed_says_why(bob):
    assert "no slot to be worn in" in bob.do("medit 200 equip 200")
    assert "not assigned" in bob.do("medit 200 place 100")
    assert "not assigned" in bob.do("medit 200 give 100")
    assert "First say where it stands" in bob.do("medit new a cat", "medit give 200")


def test_an_item_is_placed(site, bob):
    bob.do("oedit 200 place here")
    assert [item.name for item in site.world.rooms[200].items] == ["a bun"]
    bob.do("oedit 200 unplace here")
    assert not site.world.rooms[200].items and site.diff() == []


def test_a_reset_moves_and_goes_with_those_that_depend_on_it(site, bob):
    for line in ("medit 200 give 201", "zedit up 3", "zedit down 1", "zedit up 4", "zedit up 4"):
        bob.do(line)
    assert steps(site) == [("item", 201), ("mob", None), ("give", 201), ("give", 200)]
    assert '{ do = "give", item = 200 },  # his lunch' in site.mill.read_text("utf-8")
    assert "room = 201 },  # the miller" in site.mill.read_text("utf-8")
    assert "depends on" in bob.do("zedit up 3")
    bob.do("zedit drop 2")
    assert steps(site) == [("item", 201)] and not millers(site)
