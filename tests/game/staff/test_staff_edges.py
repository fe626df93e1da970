"""The less travelled branches of the commands of staff."""

from types import SimpleNamespace

import pytest

from mudserv.engine.content.terms import Stat
from mudserv.game.staff.grants import unassign_everyone
from mudserv.game.staff.ports import Power
from mudserv.game.staff.world_report import LeftOut
from tests.support.scenes import scene
from tests.support.store_world import log_in


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("shutdown cancel", "No shutdown is under way."),
        ("set pat health 999999", "Set health of Pat to 35."),
        ("set pat room 77", "There is no room 77."),
        ("invis perhaps", "Type on or off"),
        ("invis on", "Only staff can see you."),
        ("holylight on", "Holy light is on."),
        ("snoop", "You are not snooping anyone."),
        ("switch pat", "You can switch only into a mob."),
        ("audit 0", "Give a number from 1 to"),
        ("role zed builder", "There is no player called 'zed'."),
        ("role pat king", "The roles are"),
        ("notice gossip", "Try: notice greeting|motd|news|policy|wizlist|info|imotd"),
        ("history 1", "is not a kind of entry"),
    ],
)
def test_what_an_owner_is_told(owner, pat, typed, told):
    assert told in owner.do(typed)


def test_an_order_to_nobody_says_so(owner):
    assert owner.do("force all smile") == "There is nobody of lower rank."


def test_peace_is_announced_only_by_those_who_may_keep_it(owner, builder):
    assert "not yours to stop" in builder.do("peace")
    assert "not yours to stop" not in owner.do("peace")


def test_set_moves_a_player_clears_a_title_and_grows_their_pools(owner, pat):
    pat.do("title the Bold")
    health = pat.player.health
    owner.do("set pat title none", "set pat room 2", "set pat level 10")
    assert "Tower" in pat.read()
    assert (pat.player.title, pat.player.health > health) == ("", True)


def test_a_player_is_told_of_each_sanction_and_its_end(owner, pat):
    told = []
    for verb in ("mute", "unmute", "freeze", "thaw"):
        owner.do(f"{verb} pat")
        told.append(pat.read())
    assert "muted you" in told[0] and "speak again" in told[1] and "thawed you" in told[3]


def test_a_zone_that_is_taken_from_everyone_can_no_longer_be_built_in(game, owner, builder):
    owner.do("assign bea 1")
    assert "not assigned" not in builder.do("zreset")
    game.turn(unassign_everyone, game.world, 1)
    assert "Zone 1 is not assigned to you." in builder.do("zreset")


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("unaffect pat", "No spell is working on Pat."),
        ("pardon pat", "Pat is no outlaw."),
        ("poofin " + "x" * 300, "That can be at most"),
        ("mute account:pat", "muted, with their whole account"),
        ("last pat", "playing"),
        ("ban 192.0.2.7 new", "for new characters"),
    ],
    ids=lambda text: text[:20],
)
def test_what_an_admin_is_told_of_a_player(admin, pat, typed, told):
    assert told in admin.do(typed)


def test_a_shutdown_with_no_notice_is_for_now(game, owner, pat):
    stopped = []
    game.world.provide(Power, SimpleNamespace(shut_down=lambda: stopped.append(True)))
    owner.do("shutdown")
    assert pat.read() == "The game shuts down now." and stopped


def test_staff_who_are_in_a_mob_hear_what_is_told_to_all(game, owner, admin):
    game.mob(1, 1)
    admin.do("switch rat")
    owner.do("shutdown 60")
    assert "shuts down in 60 seconds" in admin.read()


def test_a_long_list_of_finds_is_cut(game, builder, monkeypatch):
    monkeypatch.setattr("mudserv.game.staff.commands.finding.MAX_FOUND", 1)
    game.mob(1, 1), game.mob(1, 1)
    assert builder.do("mwhere rat").endswith("Only the first 1 are shown.")


def test_a_search_of_the_audit_log_looks_past_the_latest_entries(admin, pat):
    admin.do("mute pat", "goto 2", "goto 1")
    assert "mute pat" in admin.do("audit 1 mute")


def test_muting_ends_a_text_that_is_being_written(admin, pat):
    pat.do("mail ada")
    admin.do("mute pat")
    assert pat.session.dialogue is None


def test_time_spent_idle_is_in_hours_once_it_is_long(game, admin, pat):
    game.wait(61 * 60)
    assert "1h01m" in admin.do("users")


def test_restore_feeds_a_player():
    game, ann = scene(carried={"bun": {"kind": "food", "food": {"hours": 1}}})
    game.join("Ada", role="admin").do("restore ann")
    game.wait(1)
    ann.do("eat bun")
    assert len(ann.player.items) == 1


def test_a_higher_constitution_that_is_set_brings_its_health(game, admin, pat):
    admin.do("advance pat 20", "set pat constitution 10")
    before = pat.player.stat(Stat.HEALTH)
    admin.do("set pat constitution 20")
    assert pat.player.stat(Stat.HEALTH) > before


def test_admins_alone_are_warned_of_what_the_world_lacks(game, admin, builder):
    admin.do("quit"), builder.do("quit")
    game.world.part(LeftOut).summary = "2 mobs"
    assert "as unreadable: 2 mobs." in log_in(game, "Ada").read()
    assert "unreadable" not in log_in(game, "Bea").read()
