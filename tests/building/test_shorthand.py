def test_copying_and_deleting_go_through_the_editors(site, ann, bob):
    bob.do("medit new the miller")
    number = max(site.world.catalog.mobs)
    assert "not assigned" in bob.do(f"mcopy {number} 150")
    ann.do(f"mcopy {number} 150")
    assert site.world.catalog.mobs[150].name == "the miller"
    assert "not assigned" in bob.do("vdelete mob 150")
    ann.do("vdelete mob 150")
    assert 150 not in site.world.catalog.mobs
