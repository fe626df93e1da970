"""Building in a game that has yet to load the zone concerned."""


def loaded(site):
    return sorted(site.world.zones.loaded), sorted(site.world.catalog.zones.loaded)


def test_a_reload_loads_no_zone_that_is_unchanged(site, ann):
    site.by_hand("The Green", "The Common", site.root / "zones/green.toml")
    assert "1 change" in ann.do("reload")
    assert loaded(site) == ([1], [1])


def test_a_reload_reaches_a_zone_that_was_not_loaded(site, ann):
    site.by_hand('name = "the miller"', 'name = "the baker"')
    site.by_hand('name = "Loft"', 'name = "Attic"')
    assert loaded(site) == ([1], [1])
    assert "2 changes" in ann.do("reload")
    assert [mob.name for mob in site.world.rooms[201].mobs] == ["the baker"]
    assert "Attic" in ann.do("goto 202")


def test_an_edit_from_afar_and_its_undoing_reach_a_zone_that_was_not_loaded(site, ann):
    ann.do("redit 201 delete")
    assert 201 not in site.world.rooms and not site.world.mobs_of[200]
    ann.do("undo")
    assert [mob.name for mob in site.world.rooms[201].mobs] == ["the miller"]
    site.assert_written()


def test_a_new_name_is_found_and_an_old_one_is_not(site, ann):
    assert "Mill Floor" in ann.do("mwhere miller")
    ann.do("medit 200 keywords baker", "medit 200 name the baker")
    assert "Mill Floor" in ann.do("mwhere baker")
    assert "None is" in ann.do("mwhere miller")
