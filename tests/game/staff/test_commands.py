import pytest

from mudserv.engine.content.terms import Stat
from mudserv.game.characters.skills import Training
from mudserv.game.staff.fields import settable_fields
from mudserv.game.staff.ports import Power


def test_goto_takes_a_number_a_player_or_a_mob(game, builder, pat):
    game.mob(1, 2)
    pat.read()
    assert "Tower" in builder.do("goto rat")
    assert pat.read() == "Bea vanishes."
    assert "Hall" in builder.do("goto pat")
    assert pat.read() == "Bea appears."
    assert "Tower" in builder.do("goto gra ra")
    assert "Tower" in builder.do("goto 2")
    assert builder.do("goto 99") == "There is no room 99."
    assert builder.do("goto ghost") == "Nobody in the game is called 'ghost'."


def test_at_comes_back_unless_the_command_moved_them(game, builder, pat):
    game.mob(1, 2)
    pat.read()
    assert "Tower" in builder.do("at 2 look")
    assert (builder.player.room.id, pat.read()) == (1, "")
    builder.do("at 2 goto 3")
    assert builder.player.room.id == 3
    assert "only 12 deep" in builder.do("at 1 " * 20 + "look")
    assert builder.player.room.id == 3


def test_at_leaves_no_fight_at_a_distance(game, admin):
    rat = game.mob(1, 2)
    admin.do("set rat maxhealth 5000", "restore rat", "at 2 kill rat")
    assert rat.opponent is None and admin.player.opponent is None


def test_transfer_brings_or_sends(game, owner, admin, pat):
    admin.do("goto 2", "transfer pat")
    assert "Staff have moved you." in pat.read() and pat.player.room.id == 2
    assert admin.do("transfer all 3").startswith("You transfer Pat.")
    assert (pat.player.room.id, owner.player.room.id) == (3, 1)


def test_a_crowd_is_dealt_with_in_turns_of_its_own(game, admin):
    crowd = [game.join(name) for name in ("Kim", "Lee", "Max")]
    assert admin.do("force all north") == "You force 3 characters."
    game.wait(0.2)
    assert [each.player.room.id for each in crowd] == [2, 2, 2]
    admin.do("set kim health 1", "set me health 1", "restore all")
    game.wait(0.2)
    for healed in (crowd[0].player, admin.player):
        assert healed.health == healed.stat(Stat.HEALTH)


def test_restoring_all_needs_nobody_else(admin):
    assert "made whole" in admin.do("restore all")


def test_invis_hides_from_players_only(builder, admin, pat):
    builder.do("invis")
    assert pat.read() == "Bea vanishes."
    assert "Bea" not in pat.do("look", "who", "where")
    assert "Nobody called" in pat.do("tell bea hi")
    builder.do("north", "south", "goto 2", "goto 1")
    assert pat.read() == ""
    assert "Bea" in admin.do("look")
    builder.do("invis off")
    assert pat.read() == "Bea appears."


def test_holy_light_shows_the_dark(builder):
    assert "Cellar" not in builder.do("goto 3")
    assert "Cellar" in builder.do("holylight", "look")


def test_peace_and_slay(game, admin, pat):
    rat = game.mob(1, 1)
    admin.do("set rat maxhealth 5000", "restore rat")
    pat.do("kill rat")
    assert rat.opponent is pat.player
    admin.do("peace")
    game.wait(10)
    assert rat.opponent is None and pat.player.opponent is None
    assert "is dead" in admin.do("slay rat")


SETTINGS = {
    "gold 1,500": lambda player: player.gold == 1500,
    "str 20": lambda player: player.stat(Stat.STRENGTH) == 20,
    "maxhit 900": lambda player: player.stat(Stat.HEALTH) == 900,
    "align -700": lambda player: player.alignment == -700,
    "level 30": lambda player: player.level == 30 and player.health == player.stat(Stat.HEALTH),
    "exp 100000": lambda player: player.experience == 100000 and player.level > 1,
    "class mage": lambda player: player.class_name == "mage",
    "sex female": lambda player: player.sex == "female",
    "title the <red>Bold": lambda player: player.title == "the <red>Bold",
    "room 2": lambda player: player.room.id == 2,
    "skill cure light 90": lambda player: player.facet(Training).learned["cure light"] == 90,
}


@pytest.mark.parametrize("absent", [False, True])
@pytest.mark.parametrize("setting", SETTINGS)
def test_set_lasts_through_a_crash(game, admin, pat, setting, absent):
    if absent:
        pat.do("quit")
    assert "of Pat to" in admin.do(f"set pat {setting}")
    assert ("pat" in game.world.players) != absent
    assert SETTINGS[setting](type(game)(database=game.database).log_in("Pat").player)


@pytest.mark.parametrize("value", ["x", "-5000", "9" * 5000, "²", "1.5", "--1"])
def test_set_refuses_what_does_not_fit(game, admin, pat, value):
    for field in settable_fields(game.world).keys() - {"title"}:
        assert "Set " not in admin.do(f"set pat {field} {value}")


def test_set_says_what_it_can_do(game, admin):
    game.mob(1, 1)
    assert admin.do("set rat bank 5") == "Only players have that."
    assert admin.do("set me max 5") == "You can set: maxhealth, maxmana, maxmoves."
    assert admin.do("set me strength 26") == "Give a number from 3 to 25."
    manual = admin.do("help set")
    assert all(
        field in manual
        for field in settable_fields(game.world).keys()
        - {*game.world.terms.stats, *game.world.terms.currencies}
    )


def test_advance_gives_no_rights(admin, pat):
    assert admin.do("advance pat 60") == "Pat is now level 60."
    assert pat.read().endswith("Staff have made you level 60.")
    assert "no command" in pat.do("wizhelp")
    assert admin.do("advance pat 61") == "Give a number from 1 to 60."


def test_echo_and_announce_stay_text(admin, pat):
    pat.read()
    admin.do("echo A <red>{wind} blows.")
    assert pat.read() == "A <red>{wind} blows."
    pat.do("north", "sleep")
    admin.do("announce <b>Tea</>")
    assert pat.read() == "Announcement: <b>Tea</>"


def test_users_lists_every_connection(game, admin, pat):
    game.connect("192.0.2.7")
    admin.do("mute pat")
    listing = admin.do("users")
    assert "logging in" in listing and "muted" in listing and "3 connections." in listing
    assert "1 connection." in admin.do("users 192.")
    assert "1 connection." in admin.do("users P") and "0 connections." in admin.do("users at")


def test_users_follows_a_player_to_a_new_connection_and_out(game, admin, pat):
    again = game.connect("192.0.2.7")
    again.do("connect pat correct-horse")
    assert "Pat" in admin.do("users 192.") and "Pat" not in admin.do("users 127.")
    again.do("quit")
    game.lobby.disconnect(again)
    assert admin.do("users 192.") == admin.do("users pat") == "0 connections."


def test_wizhelp_lists_what_the_role_allows(owner, admin, builder):
    assert "goto" in builder.do("wizhelp") and "snoop" not in builder.do("wizhelp")
    assert "snoop" in admin.do("wizhelp") and "shutdown" not in admin.do("wizhelp")
    assert "shutdown" in owner.do("wizhelp")


class Fuse(Power):
    blown = False

    def shut_down(self):
        self.blown = True


def test_shutdown_gives_notice_and_can_be_called_off(game, owner, pat):
    game.world.provide(Power, fuse := Fuse())
    assert "Try now" in owner.do("shutdown reboot")
    owner.do("shutdown 60 new disks")
    assert pat.read().endswith("The game shuts down in 60 seconds: new disks")
    owner.do("shutdown cancel")
    game.wait(61)
    assert not fuse.blown
    owner.do("shutdown 5")
    game.wait(6)
    assert fuse.blown
