"""The less travelled branches of the commands of staff."""

import pytest

from mudserv.game.staff.grants import unassign_everyone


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
