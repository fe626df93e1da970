import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from mudserv.building.commands import listing
from mudserv.building.model.describing import EDITORS
from mudserv.building.model.entries import current, locate
from mudserv.building.model.schema import shape_of
from mudserv.engine.content.prototypes import Door
from mudserv.engine.content.terms import DoorState
from mudserv.engine.content.toml_writing import plain
from mudserv.testing import TestGame
from tests.support.site import GREEN, Site


def test_dig_makes_a_linked_room_that_players_can_walk_into(site, bob):
    pat = site.game.join("Pat", room=200)
    assert (
        bob.do("dig east A Quiet Lane") == "Edit 1: dug room 203, A Quiet Lane, east of room 200."
    )
    assert "A Quiet Lane" in pat.do("east")
    assert "Mill Yard" in pat.do("west")
    assert "already leads to room 203" in bob.do("dig east Again")
    site.assert_written()


def test_doors_are_hung_on_both_sides_and_shut_by_resets(site, bob):
    bob.do("rdoor north gate locked key=200")
    assert "gate to the north is closed" in bob.do("north")
    bob.do("load obj 200", "unlock gate", "open gate", "redit name Yard")
    assert site.world.rooms[200].exits["north"].door.state == DoorState.OPEN
    bob.do("zreset")
    assert site.world.rooms[201].exits["south"].door.state == DoorState.LOCKED
    bob.do("unlink north")
    assert "south" not in site.world.rooms[201].exits
    assert site.diff() == [
        '- name = "Mill Yard"',
        '+ name = "Yard"',
        "- exits.north = { to = 201 }  # the only way in",
        "- exits.south = { to = 200 }",
    ]


@pytest.mark.parametrize(
    ("words", "door"),
    [("locked", Door(state="locked")), ("key=200", Door(state="closed", key=200))],
)
def test_a_door_needs_no_name(site, bob, words, door):
    bob.do(f"rdoor north {words}")
    way = site.world.rooms[200].exits["north"]
    assert (way.keywords, way.door) == ("door", door)


@pytest.mark.parametrize(
    ("line", "field", "value"),
    [
        ("redit 201 flags +dark lit", "flags", ["dark", "lit"]),
        (
            "redit 201 ex.u.door.key 200",
            "exits",
            {"south": {"to": 200}, "up": {"to": 202, "door": {"key": 200}}},
        ),
        (
            "redit 201 details.1.keywords mill stones",
            "details",
            [{"keywords": "mill stones", "text": "They turn."}],
        ),
        ("redit 201 remove details 1", "details", None),
        ('redit 201 description "a\\nb\\u001b\\ud800"', "description", "a\nb\n"),
        ("medit 200 skills magic missile, kick", "skills", ["magic missile", "kick"]),
        ("medit 200 remove flags sentinel", "flags", None),
        ("medit 200 resistances.fire -50", "resistances", {"fire": -50}),
        ('medit 200 level=9 race="hill folk"', "race", "hill folk"),
        ("oedit 200 weapon 2d6 two_handed=yes", "weapon", {"damage": "2d6", "two_handed": True}),
        ("oedit 201 add container.lid", "container", {"capacity": 50, "lid": {}}),
        ("oedit 200 weight .5", "weight", 0.5),
    ],
)
def test_one_line_sets_a_field(site, bob, line, field, value):
    assert bob.do(line).startswith("Edit 1: changed")
    verb, number, *_ = line.split()
    kind = next(kind for kind, editor in EDITORS.items() if editor == verb)
    catalog = site.world.catalog
    assert current(catalog, locate(catalog, kind, int(number))).get(field) == value
    site.assert_written()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("redit terrain lava", "Choose from: inside, city"),
        ("redit colour red", "'colour' is not a field"),
        ("redit exits.north.to 999", "exits.north.to: there is no room 999"),
        ("redit details.3.text x", "details has no number 3"),
        ('redit name ""', "name cannot be empty"),
        ("redit remove name", "`name` is missing"),
        ("redit delete", "redit 200 delete"),
        ("redit new 150 Mine", "Zone 1 is not assigned"),
        ("redit new 5000 Mine", "No zone has the number 5000"),
        ("redit new 201 Mine", "already room 201"),
        ("medit level 3", "Which mob?"),
        ("medit 200 alignment 5000", "<= 1000"),
        ("medit 200 skills juggle", "no spell or skill is called 'juggle'"),
        ("medit 200 behaviors gaurd", "no mob behavior is called 'gaurd'"),
        ("oedit 200 weapon.attack slash", "`damage` is missing"),
        ("oedit 200 weight nan", "is not a number"),
        ('hedit new ""', "keywords cannot be empty"),
        ("zedit add resets put 200 201 99999", "at most"),
    ],
)
def test_a_bad_value_is_refused_with_its_cause(site, bob, line, cause):
    assert cause in bob.do(line)
    assert bob.do("edits all") == "No edits yet."


def _paths(shape, path):
    """A way to set each value in a shape, given that what holds it exists."""
    if shape.form == "record":
        for name, field in shape.fields.items():
            yield from _paths(field, [*path, name])
    elif shape.form == "map":
        yield from _paths(shape.member, [*path, (shape.choices or ["key"])[0]])
    else:
        yield ".".join(path), shape


@pytest.mark.parametrize("kind", EDITORS)
def test_every_field_is_explained(site, ann, kind):
    ann.do(
        "sedit new",
        "qedit new Q",
        "recedit new R",
        "trigedit new T",
        "hedit new moss",
        "medit 100",
        "oedit 100",
    )
    editor = EDITORS[kind] + " moss" * (kind == "help")
    for path, shape in _paths(shape_of(kind, site.world.terms), []):
        if shape.form == "prose":
            assert "Type your text" in ann.do(f"{editor} {path}", "/a")
        else:
            assert f"{path}: {shape}." in ann.do(f"{editor} {path}")


def test_a_writer_learns_what_a_quest_without_a_giver_does(ann):
    assert "starts by itself" in ann.do("qedit new Q", "qedit giver")


def test_copies_in_play_follow_their_prototypes(site, bob):
    pat = site.game.join("Pat", room=201)
    sack = site.game.item(201, pat.player)
    site.game.item(200, sack)
    [miller] = site.world.mobs_of[200]
    miller.health //= 2
    bob.do("medit 200 name=Dusty health=1000", "oedit 201 name a poke", "oedit 201 weight 7")
    assert "Dusty" in pat.do("look") and "a poke" in pat.do("inventory")
    assert 400 < miller.health < 600 and pat.player.load == 8
    bob.do("oedit 201 remove container")
    assert "a bun" in pat.do("inventory")


def test_deleting_a_room_loses_nobody_and_nothing(site, bob):
    pat = site.game.join("Pat", room=201)
    for _ in range(3):
        site.game.item(100, pat.player)
    site.game.item(201, 201)
    pat.do("drop crown", "put crown in sack", "give crown miller")
    assert not pat.player.items
    assert bob.do("redit 201 delete").startswith("Edit 1: deleted room 201.")
    assert "is unmade" in pat.read()
    assert [item.holder.id for item in site.world.items_of[100]] == [200] * 3
    assert pat.player.room.id == 200 and not site.world.mobs_of[200]
    assert [step.item for step in site.world.catalog.zones[2].resets] == [201]
    site.assert_written()
    bob.do("undo", "zreset")
    assert "miller" in pat.do("north")
    site.crash()
    assert len(site.world.rooms[200].items) == 3


@pytest.mark.parametrize(
    ("deletion", "kept"),
    [
        ("medit 201 delete", ["mob", "give", "item", "door", "put"]),
        ("oedit 202 delete", ["mob", "give", "item", "mob", "give", "door", "put"]),
    ],
)
def test_a_deletion_takes_the_resets_that_lean_on_it_and_no_others(site, bob, deletion, kept):
    bob.do("medit new a cat", "oedit new a bell", "trigedit new Ring owner=item types=get")
    steps = ("mob 201 200", "give 202", "attach 200 item", "give 200", "door 200 north closed")
    for step in (*steps, "put 200 201 chained=yes"):
        bob.do(f"zedit add resets {step}")
    bob.do(deletion)
    assert [step["do"] for step in plain(site.world.catalog.zones[2].resets)] == kept


def test_a_deleted_item_stays_with_its_owner_and_its_number_is_not_reused(site, bob):
    bob.do("oedit new a spoon", "load obj 202", "oedit 202 delete")
    assert "a spoon" in bob.do("inventory")
    assert "made item 203" in bob.do("oedit new a fork")


def test_what_is_still_named_cannot_be_deleted(site, ann, bob):
    bob.do("sedit new keeper=200")
    assert "shop 200 names mob 200" in bob.do("medit 200 delete")
    assert "the world names room 100" in ann.do("redit 100 delete")


def test_the_text_editor_saves_abandons_and_notices_a_rival(site, ann, bob):
    bob.do("redit 202 description", "Dust.", "/a")
    assert site.diff() == []
    bob.do("redit 202 description", "Dust.", "Mice.")
    ann.do("redit 202 description Bats.")
    assert "changed it meanwhile" in bob.do("/s")
    assert "Edit 2" in bob.do("/s")
    assert site.diff() == ['+ description = """', "+ Dust.", "+ Mice.", '+ """']


def test_help_is_made_renamed_copied_and_deleted(site, bob):
    bob.do("hedit new milling", "hedit milling text Grind it.", "hedit milling keywords +flour")
    assert "Grind it." in bob.do("help flour")
    bob.do("hedit flour copy bran", "hedit flour delete")
    assert "Grind it." in bob.do("help bran") and "Grind it." not in bob.do("help flour")
    site.assert_written()


def test_a_text_is_saved_to_the_help_that_was_opened(site, bob):
    bob.do("hedit new boat ferry", "hedit boat text Row.")
    bob.do("hedit new raft", "hedit raft keywords ferry", "hedit ferry text", "Pole.", "/s")
    assert [entry.text for entry in site.world.catalog.zones[2].helps] == ["Row.", "Pole."]


def test_a_zone_is_closed_until_opened_and_can_be_copied_and_deleted(site, ann):
    pat = site.game.join("Pat")
    assert "zone 3, closed, with room 300" in ann.do("zedit new Marsh")
    ann.do("link north 300")
    assert "not open yet" in pat.do("north")
    ann.do("zopen 3")
    assert "Marsh" in pat.do("north")
    ann.do("zedit 2 copy")
    copy = site.world.catalog.zones[4]
    assert copy.closed and copy.resets[0].mob == 400
    assert {d: way.to for d, way in copy.rooms[0].exits.items()} == {"north": 401}
    assert "Close it first" in ann.do("zedit 3 delete")
    ann.do("zclose 3", "zedit 3 delete")
    assert pat.player.room.id == 100 and (site.root / "zones/3-marsh.toml.deleted").exists()
    site.assert_written()
    ann.do("undo")
    assert site.world.rooms[100].exits["north"].to == 300
    site.assert_written()


def test_a_wide_zone_is_copied_to_a_gap_that_is_wide_enough(site, ann):
    ann.do("zedit new 5 Wall", "zedit 2 numbers 200-399", "dig 202 up 350 Roof", "zedit 2 copy")
    assert site.world.catalog.zones[4].numbers == (600, 799)
    assert site.world.rooms[602].exits["up"].to == 750


def test_a_zones_copy_keeps_its_views_and_leaves_other_zones_alone(site, ann):
    ann.do("redit 202 exits.east.description Fields.", "rdoor 200 west")
    ann.do("zedit 2 add resets mob 200 100", "zedit 2 add resets give 201", "zedit 2 copy")
    copy = site.world.catalog.zones[3]
    assert copy.rooms[2].exits["east"].description == "Fields."
    assert [step["do"] for step in plain(copy.resets)] == ["mob", "give", "item"]
    assert "that high" in ann.do("zedit 2 copy 99999999")


def test_a_zones_copy_does_not_take_over_deleted_items(site, ann):
    ann.do("zedit new Marsh", "oedit new 300 a reed", "load obj 300", "zedit 3 delete")
    assert "copied zone 2 to zone 3" in ann.do("zedit 2 copy")
    assert "a reed" in ann.do("inventory")


def test_a_long_list_of_zones_goes_on(site, ann, monkeypatch):
    monkeypatch.setattr(listing, "MAX_ROWS", 1)
    assert ann.do("zlist").endswith("The list goes on: zlist 2")
    assert "Mill" in ann.do("zlist 2")


def test_looking_things_up(site, bob):
    assert bob.do("mlist 1") == "100  a dragon  level 1"
    assert bob.do("olist 100 200").split("\n") == ["100  a crown  other", "200  a bun    other"]
    assert bob.do("vnum obj sac") == "201  a sack  other"
    assert "capacity=50" in bob.do("vstat obj 201")
    assert "Holds: a bun (200)" in bob.do("north", "stat miller")
    assert "Bob" in bob.do("zlist").split("\n")[2]


def test_zcheck_says_that_a_room_is_above(site, bob):
    bob.do("link up 202 oneway")
    assert "nothing leads back from room 202, above" in bob.do("zcheck")


def test_zcheck_finds_what_is_unfinished(site, bob):
    bob.do("unlink north oneway", "medit new a cat", "oedit 200 kind food", "trigedit new T")
    bob.do("trigedit script frobnicate", "trigedit owner room", "redit new Attic")
    report = bob.do("zcheck")
    for finding in (
        "Room 201: nothing leads back from room 200",
        "Mob 201 is not loaded",
        "'food' is not set",
        "Trigger 200, line 1",
        "Room 203 is not linked",
    ):
        assert finding in report


def test_purge_spares_what_players_have_owned(site, bob):
    pat = site.game.join("Pat", room=200)
    site.game.item(100, pat.player), site.game.item(100, pat.player), site.game.item(201, 200)
    bob.do("load mob 200")
    pat.do("give crown miller", "drop crown")
    assert "only an admin" in bob.do("purge crown")
    bob.do("purge")
    room = site.world.rooms[200]
    assert [item.name for item in room.items] == ["a crown"] * 2 and not room.mobs


def test_a_world_read_in_place_explains_how_to_import_it():
    ann = TestGame(GREEN.replace("format = 1", "")).join("Ann", role="owner")
    for line in ("dig north X", "redit name X", "redit description", "medit new x", "reload"):
        assert "mudserv world import" in ann.do(line)
    assert "The Green" in ann.do("redit")


_FIELDS = sorted({path for kind in EDITORS for path, _ in _paths(shape_of(kind), [])})
_USUAL = """new copy delete add remove 1 2 200 201 202 203 here north up yes 2d6 1-5 mob give door
    resets.1 details.1 name=x +dark game room"""
_WORDS = st.one_of(
    st.sampled_from(_FIELDS),
    st.sampled_from(_USUAL.split()),
    st.text(max_size=5).map(json.dumps),
    st.text(st.characters(codec="utf-8", exclude_categories=["C", "Z"]), max_size=4),
)
_VERBS = [
    *EDITORS.values(),
    *("dig", "link", "unlink", "rdoor", "undo", "diff", "edits", "resolve", "form", "tset"),
    *("stat", "vstat", "vnum", "load", "purge", "rlist"),
]


@settings(max_examples=25, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(st.lists(st.tuples(st.sampled_from(_VERBS), st.lists(_WORDS, max_size=4)), min_size=40))
def test_whatever_is_typed_nothing_faults_and_the_files_keep_up(tmp_path_factory, lines):
    site = Site(tmp_path_factory.mktemp("any") / "world")
    ann = site.game.join("Ann", role="admin", room=200)
    ann.do("sedit new", "qedit new Q", "recedit new R", "trigedit new T", "medit 200", "oedit 200")
    for verb, words in lines:
        if "Type your text" in ann.do(" ".join([verb, *words])):
            ann.do("words", "/s")
    site.assert_written()
