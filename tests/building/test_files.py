import codecs
import errno
import math
import os
import shutil

import pytest

from mudserv.engine.content.bundled import STARTER_WORLD
from mudserv.importers import read_world
from tests.support.site import MILL, Site, write_world


@pytest.mark.parametrize(
    ("line", "diff"),
    [
        (
            "zedit name Old Mill",
            ['- name = "Mill"  # a working title', '+ name = "Old Mill"  # a working title'],
        ),
        ("redit 201 terrain city", ['+ terrain = "city"']),
        (
            "redit exits.north.to 202",
            [
                "- exits.north = { to = 201 }  # the only way in",
                "+ exits.north = { to = 202 }  # the only way in",
            ],
        ),
        ("zedit add resets.2 give 201", ['+   { do = "give", item = 201 },']),
        ("zedit remove resets 2", ['-   { do = "give", item = 200 },  # his lunch']),
        (
            "zedit resets.1.room 200",
            [
                '-   { do = "mob", mob = 200, room = 201 },  # the miller',
                '+   { do = "mob", mob = 200, room = 200 },  # the miller',
            ],
        ),
    ],
)
def test_an_edit_is_a_small_diff_that_keeps_comments(site, bob, line, diff):
    bob.do(line)
    assert site.diff() == diff
    site.assert_written()


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("]\n", "]\r\n").encode(),
        lambda text: text.rstrip().encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    ],
)
def test_a_file_keeps_its_encoding_line_ends_and_mode(tmp_path, saved):
    mill = write_world(tmp_path / "world") / "zones/mill.toml"
    mill.write_bytes(saved(MILL))
    mill.chmod(0o640)
    Site(tmp_path / "world").game.join("Ann", role="admin").do("redit 202 name Crème")
    assert mill.read_bytes() == saved(MILL.replace('"Loft"', '"Crème"'))
    assert mill.stat().st_mode & 0o777 == 0o640


def test_edits_all_over_the_starter_world_and_their_undoing_leave_every_comment(tmp_path):
    site = Site(shutil.copytree(STARTER_WORLD, tmp_path / "world"))
    files = {path: path.read_text("utf-8") for path in site.root.rglob("*.toml")}
    ann = site.game.join("Ann", role="admin")
    lines = ["wedit name Other"]
    for zone in site.world.catalog.zones.values():
        room, mob = zone.rooms[-1].id, zone.mobs[0].id
        lines += [
            f"dig {room} southwest Annex",
            f"redit {room} add details crack It is wide.",
            f"medit {mob} stats.wisdom 3",
            f"zedit {zone.id} add resets.1 mob {mob} {room}",
        ]
    for action in (lines, ["undo"] * len(lines)):
        site.held = []
        assert ann.do(*action).count("Edit ") == len(lines)
        site.release()
        site.assert_written()
    assert {path: path.read_text("utf-8") for path in files} == files


def test_a_start_after_a_crash_finishes_the_writing(site, bob):
    site.held = []
    bob.do("dig east Lane", "east", "oedit new a peg", "load obj 202", "drop peg")
    assert site.diff() == []
    site.crash()
    assert [item.name for item in site.world.rooms[203].items] == ["a peg"]
    site.assert_written()


def test_a_crash_just_after_a_write_is_no_clash(site, bob):
    site.held = []
    bob.do("redit name One")
    bob.do("redit name Two")
    site.held[0][0]()
    site.crash()
    assert site.world.rooms[200].proto.name == "Two"
    site.assert_written()


def test_edits_made_during_a_write_follow_it(site, bob):
    site.held = []
    bob.do("redit name One")
    bob.do("undo", "redit 201 name Two")
    site.release()
    assert site.diff() == ['- name = "Mill Floor"', '+ name = "Two"']
    site.assert_written()


def test_reload_takes_in_hand_edits_as_an_edit(site, ann, bob):
    site.by_hand('"the miller"', '"Dusty"')
    (site.root / "zones/new.toml").write_text(
        'format = 1\nid = 5\nname = "N"\n[[rooms]]\nid = 500\nname = "R"\nexits.up.to = 7\n'
    )
    said = ann.do("reload")
    assert "new.toml:7: warning" in said and "Reloaded: 3 changes." in said
    assert "Dusty" in bob.do("north")
    ann.do("redit 500 name S", "undo 1")
    assert site.diff() == []
    site.assert_written()


def test_reload_moves_a_room_between_zones_with_its_people(site, ann):
    pat = site.game.join("Pat", room=202)
    loft = '[[rooms]]\nid = 202\nname = "Loft"\nexits.down = { to = 201 }\n'
    site.by_hand(loft, "")
    site.by_hand("[[mobs]]", f"{loft}[[mobs]]", site.root / "zones/green.toml")
    ann.do("reload")
    assert pat.player.room.id == 202 and pat.player in site.world.zones[1].players
    site.assert_written()


def test_a_broken_file_is_reported_by_line_and_edits_wait_for_it(site, ann, bob):
    site.by_hand('"Loft"', '"Attic"')
    site.by_hand('flags = ["sentinel"]', 'flags = ["sentinal"]')
    line = MILL.splitlines().index('flags = ["sentinel"]') + 1
    said = ann.do("reload")
    assert f"mill.toml:{line}: error" in said and "Nothing was reloaded" in said
    assert site.world.rooms[202].proto.name == "Loft"
    assert "cannot reach its file" in bob.do("redit name Yard")
    assert f"mill.toml:{line}" in bob.do("clashes")
    site.by_hand("sentinal", "sentinel")
    site.game.wait(31)
    assert bob.do("clashes") == "Every edit is in its file."
    assert {'+ name = "Attic"', '+ name = "Yard"'} < set(site.diff())


def test_hand_and_online_edits_to_different_fields_are_both_kept(site, ann, bob):
    site.by_hand("Flour", "Soot")
    bob.do("redit name Yard")
    ann.do("reload")
    assert "Yard\nSoot" in bob.do("look")
    site.assert_written()


@pytest.mark.parametrize(
    ("side", "kept", "lost"), [("game", "Online", "Hand"), ("file", "Hand", "Online")]
)
def test_a_clash_overwrites_neither_until_someone_chooses(site, bob, side, kept, lost):
    site.by_hand('"Mill Yard"', '"Hand"')
    site.by_hand("Flour", "Soot")
    assert "also changed by hand" in bob.do(
        "redit name Online", "redit flags lit", "redit 202 name Top"
    )
    site.crash()
    cat = site.game.join("Cat", role="admin", room=200)
    cat.do("reload")
    assert "Online" in cat.do("look")
    assert '"Hand"' in site.mill.read_text() and '"Top"' in site.mill.read_text()
    assert "- name: Hand\n" in cat.do("clashes") and "+ name: Online" in cat.do("clashes")
    cat.do(f"resolve room 200 {side}")
    room = site.world.rooms[200].proto
    assert room.name == kept and room.flags == {"lit"} and "Soot" in room.description
    assert f"- name: {lost}" in cat.do("diff", "diff 4")
    site.assert_written()


def test_no_number_is_written_that_another_file_has_gained(site, ann, bob):
    newt = '[[mobs]]\nid = 201\nname = "a newt"\nkeywords = "newt"\n[[items]]'
    site.by_hand("[[items]]", newt, site.root / "zones/green.toml")
    assert "also changed by hand" in bob.do("medit new a cat")
    ann.do("reload")
    assert site.world.catalog.mobs[201].name == "a newt"
    assert "already mob 201" in bob.do("resolve mob 201 game")
    bob.do("resolve mob 201 file")
    site.assert_written()


def test_nor_after_a_restart_when_that_file_is_no_longer_new(site, bob):
    newt = '[[mobs]]\nid = 201\nname = "a newt"\nkeywords = "newt"\n[[items]]'
    site.by_hand("[[items]]", newt, site.root / "zones/green.toml")
    bob.do("medit new a cat")
    site.start(site.game.database, read_at=math.inf)
    assert "a cat" not in site.mill.read_text("utf-8")
    assert "mob 201 in its file" in site.game.join("Cat", role="admin").do("clashes")


def test_a_file_removed_by_hand_is_not_brought_back_in_part(site, ann, bob):
    site.mill.unlink()
    assert "cannot reach its file" in bob.do("medit new a cat")
    ann.do("reload")
    assert not site.mill.exists() and 201 in site.world.catalog.mobs
    site.mill.write_text(MILL, encoding="utf-8")
    ann.do("reload")
    site.assert_written()


def test_no_edit_is_made_while_the_database_cannot_save(site, bob):
    site.world.tracker.failure = "disk full"
    assert "cannot save" in bob.do("redit name Lost")
    assert site.world.rooms[200].proto.name == "Mill Yard"


@pytest.mark.parametrize("line", ["redit 201 delete", "oedit 200 delete", "unlink 200 north"])
def test_undoing_a_deletion_gives_the_file_back_with_its_comments(site, ann, line):
    ann.do(line)
    site.assert_written()
    assert site.diff()
    ann.do("undo")
    site.assert_written()
    assert site.diff() == []


@pytest.mark.parametrize("room", [229, 203])
def test_a_starter_room_comes_back_in_its_place_and_with_its_mobs(tmp_path, room):
    site = Site(shutil.copytree(STARTER_WORLD, tmp_path / "world"))
    file = site.root / "zones/tarry.toml"
    text = file.read_text("utf-8")

    def mobs():
        rooms = site.world.rooms.values()
        return sorted((mob.proto.id, mob.home.id) for room in rooms for mob in room.mobs)

    before = mobs()
    ann = site.game.join("Ann", role="admin")
    assert "deleted room" in ann.do(f"redit {room} delete") and mobs() != before
    assert "undid" in ann.do("undo") and mobs() == before
    assert file.read_text("utf-8") == text


def test_comments_come_back_after_other_edits_other_deletions_and_a_restart(site, ann):
    ann.do("oedit 200 delete", "redit 201 delete", "redit 202 name Attic")
    site.crash()
    site.game.join("Cat", role="admin").do("undo 2", "undo 1")
    assert site.diff() == ['- name = "Loft"', '+ name = "Attic"']
    site.assert_written()


def test_a_deleted_zone_comes_back_with_its_comments(site, ann):
    ann.do("zclose 2", "zedit 2 delete")
    ann.do("undo", "undo")
    assert (site.root / "zones/2-mill.toml").read_text("utf-8") == MILL


def test_but_never_at_the_cost_of_a_comment_written_since(site, ann):
    ann.do("oedit 200 delete")
    site.assert_written()
    site.by_hand("# The mill.", "# The old mill.")
    ann.do("undo")
    site.assert_written()
    assert "# The old mill." in site.mill.read_text("utf-8")


def test_a_copy_that_resembles_a_deleted_entry_does_not_bring_its_number_back_twice(site, ann):
    for line in ("mcopy 200 240", "undo", "mcopy 100 240", "mcopy 200 241"):
        ann.do(line)
        site.assert_written()
    assert {240, 241} <= site.world.catalog.mobs.keys()


def test_a_full_disk_leaves_the_file_whole_and_the_edit_waiting(site, bob, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        bob.do("redit name Yard")
        assert "No space left" in bob.do("clashes")
    assert site.diff() == [] and len(list(site.mill.parent.iterdir())) == 2
    site.game.wait(31)
    site.assert_written()


def test_no_second_file_is_made_for_a_zone_that_was_added_by_hand(site, ann):
    (site.root / "zones/mine.toml").write_text('format = 1\nid = 3\nname = "By Hand"\n')
    assert "mine.toml: also holds zone 3" in ann.do("zedit new Online")
    assert not read_world(site.root).problems
    ann.do("reload")
    ann.do("resolve zone 3 file")
    site.assert_written()


def test_a_zone_whose_file_is_gone_can_be_filed_again_whole(site, ann):
    site.mill.unlink()
    ann.do("zedit 2 name Old Mill")
    ann.do("resolve zone 2 game")
    site.assert_written()


def test_a_file_that_was_renumbered_by_hand_is_not_the_old_numbers(site, ann):
    site.by_hand("id = 2\n", "id = 7\n")
    ann.do("reload")
    ann.do("zedit new 2 Caves")
    site.assert_written()


def test_a_clash_that_is_resolved_during_a_write_stays_resolved(site, bob):
    site.by_hand('"Mill Yard"', '"Hand"')
    site.by_hand('"Loft"', '"Attic"')
    assert "room 200 (and 1 more) was also" in bob.do("redit name One", "redit 202 name Two")
    site.held = []
    bob.do("resolve room 200 game")
    bob.do("resolve room 202 game")
    site.release()
    site.assert_written()


def test_a_new_zone_does_not_hide_a_folder_in_another_letter_case(tmp_path):
    root = write_world(tmp_path / "world")
    (root / "zones").rename(root / "Zones")
    site = Site(root)
    site.game.join("Ann", role="admin").do("zedit new Marsh")
    site.assert_written()


def test_deleting_a_zone_keeps_its_earlier_file_and_leaves_no_broken_link(tmp_path):
    root = write_world(tmp_path / "world")
    (root / "zones/mill.toml").rename(tmp_path / "mill.toml")
    (root / "zones/mill.toml").symlink_to(tmp_path / "mill.toml")
    (root / "zones/mill.toml.deleted").write_text("# An earlier mill.")
    site = Site(root)
    site.game.join("Ann", role="admin").do("zclose 2", "zedit 2 delete")
    site.assert_written()
    assert (root / "zones/mill.toml.deleted").read_text() == "# An earlier mill."


def test_a_world_of_one_file_refuses_what_it_has_no_place_for(tmp_path):
    ann = Site(write_world(tmp_path / "world") / "zones/mill.toml").game.join("Ann", role="admin")
    for line in ("wedit name Other", "zedit new Marsh", "zedit copy"):
        assert "single file" in ann.do(line)
    assert "Edit 1" in ann.do("redit name Yard")


def test_a_zone_deleted_while_its_file_is_being_made_stays_deleted(site, ann):
    site.held = []
    ann.do("zedit new Marsh")
    ann.do("zedit 3 delete")
    site.release()
    site.assert_written()


def test_agreeing_that_a_file_is_gone_deletes_all_of_its_zone(site, ann):
    pat = site.game.join("Pat", room=201)
    site.mill.unlink()
    ann.do("zclose 2")
    ann.do("resolve zone 2 file")
    assert pat.player.room.id == 100 and list(site.world.rooms) == [100]
    site.assert_written()


def test_reload_never_leaves_a_number_in_two_zones(site, ann, bob):
    def holders():
        return [zone.id for zone in site.world.catalog.zones.values() if zone.mobs[1:]]

    newt = '[[mobs]]\nid = 201\nname = "a newt"\nkeywords = "newt"\n[[items]]'
    site.by_hand("[[items]]", newt, site.root / "zones/green.toml")
    bob.do("medit new a cat")
    text = site.mill.read_text("utf-8")
    site.mill.unlink()
    ann.do("reload")
    assert holders() == [1]
    site.mill.write_text(text.replace("Flour", "Soot"), "utf-8")
    ann.do("reload")
    assert holders() == [1]


def test_a_zones_file_that_has_gained_an_entry_goes_only_when_someone_insists(site, ann):
    site.by_hand("[[mobs]]", '[[rooms]]\nid = 250\nname = "Cellar"\n[[mobs]]')
    assert "cannot reach its file" in ann.do("zclose 2", "zedit 2 delete")
    assert site.mill.exists()
    ann.do("resolve zone 2 game")
    site.assert_written()
    assert "Cellar" in site.mill.with_suffix(".toml.deleted").read_text("utf-8")
