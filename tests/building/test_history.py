import json

from mudserv.building.edits import history


def test_each_edit_has_an_author_and_a_diff(site, ann, bob):
    bob.do("redit description", "/e 1 Soot lies on everything.", "/s")
    site.game.wait(120)
    ann.do("medit 200 level 4")
    assert bob.do("edits").split("\n") == [
        "Edit  When           By   What",
        "2     just now       Ann  changed level of mob 200",
        "1     2 minutes ago  Bob  changed description of room 200",
    ]
    assert "Ann" not in bob.do("history room 200") + bob.do("edits by bob")
    assert ann.do("diff 1").split("\n")[1:] == [
        "room 200 changed",
        "- description: Flour lies on everything.",
        "+ description: Soot lies on everything.",
    ]


def test_undo_goes_back_one_edit_at_a_time_to_the_very_same_file(site, bob):
    lines = [
        "dig east Lane",
        "rdoor east",
        "medit new a cat",
        "zedit add resets.2 mob 201 203",
        "redit 201 add details beam It sags.",
        "oedit 201 container.lid.state closed",
        "redit description Swept.",
    ]
    bob.do(*lines)
    site.crash()
    ann = site.game.join("Cat", role="admin")
    for number in range(len(lines), 0, -1):
        assert f"undid edit {number}" in ann.do(f"undo {number}")
    assert site.diff() == []


def test_undo_keeps_later_changes_to_other_fields_and_never_overwrites_one(site, ann, bob):
    bob.do("medit 200 level 4", "medit 200 race troll")
    ann.do("medit 200 race ogre")
    assert "The race of mob 200 has been changed since" in bob.do("undo")
    bob.do("undo 1")
    miller = site.world.catalog.mobs[200]
    assert (miller.level, miller.race) == (1, "ogre")
    assert "already been undone" in bob.do("undo 1")


def test_undoing_an_undo_puts_the_edit_back(site, bob):
    bob.do("redit name A", "redit name B", "undo", "undo")
    assert site.diff() == [] and "nothing left" in bob.do("undo")
    bob.do("undo 4")
    assert site.world.rooms[200].proto.name == "A"
    assert "undid edit 1" in bob.do("undo")


def test_undo_does_not_take_later_work_with_it(site, ann):
    ann.do("zedit new Marsh", "medit new 300 an eel", "zedit 3 add resets mob 300 100")
    assert "still needed" in ann.do("undo 2")
    ann.do("undo")
    assert "More has been built" in ann.do("undo 1")


def test_the_oldest_edits_are_forgotten(site, bob, monkeypatch):
    monkeypatch.setattr(history, "MAX_EDITS", 2)
    bob.do("redit name A", "redit name B", "redit name C")
    assert len(site.world.records.tables["edits"]) == 2
    assert "no such edit" in bob.do("undo 1")


def test_a_diff_shows_every_digit(bob):
    bob.do("oedit 200 weight 1234567", "oedit 200 weight 1234568")
    assert bob.do("diff").endswith("- weight: 1234567\n+ weight: 1234568")


def test_an_edit_is_stored_as_plain_json(site, bob):
    bob.do("redit name A")
    [stored] = [data for table, _, data in site.game.database.records() if table == "edits"]
    change = [[2, "room", 200], {"name": "Mill Yard"}, {"name": "A"}]
    assert json.loads(stored)["changes"] == [change]
