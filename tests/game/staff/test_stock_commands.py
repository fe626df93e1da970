"""The commands that staff of Circle, tbaMUD and ROM bring with them."""

import pytest

from mudserv.engine.world import Affect
from mudserv.game.behaviors.law import OUTLAW
from mudserv.game.characters.affects import apply_affect
from mudserv.game.characters.skills import proficiency
from mudserv.game.spawning import spawn_sketch
from mudserv.testing import TestGame
from tests.support.village import VILLAGE


@pytest.fixture
def game():
    return TestGame(VILLAGE)


@pytest.fixture
def ada(game):
    return game.join("Ada", role="admin")


def test_mwhere_and_owhere(game, builder, ann):
    game.mob(2, 3)
    game.item(3, game.item(2, ann.player))
    assert "Barn" in builder.do("mwhere rat")
    assert builder.do("mwhere 2") == builder.do("mwhere rat")
    assert "in a leather bag, with Ann" in builder.do("owhere key")
    assert builder.do("owhere unicorn") == "None is in the game now."


def test_a_search_among_thousands_of_kits_goes_on_between_other_turns(game, builder, ann):
    for name in ["twig"] * 2500 + ["quill"]:
        if len(ann.player.room.items) >= 900:
            game.turn(game.world.place, ann.player, game.world.room(ann.player.room.id + 1))
        spawn_sketch(game.world, {"name": f"a {name}", "keywords": name}, ann.player.room)
    builder.read()

    builder.session.receive("owhere quill")
    assert not builder.messages
    game.settle()
    assert "a quill" in builder.read()


def test_owhere_gives_no_number_for_what_no_zone_describes(game, builder, ann):
    game.turn(spawn_sketch, game.world, {"name": "a quill", "keywords": "quill"}, ann.player)
    assert builder.do("owhere quill").splitlines()[1].split()[:3] == ["none", "a", "quill"]


def test_last_shows_addresses_to_admins_only(ada, builder, ann):
    ann.do("quit")
    row = ada.do("last ann").splitlines()[1]
    assert "127.0.0.1" in row and "playing" not in row
    assert "Bea" in ada.do("recent")
    assert "no command" in builder.do("last ann")


def test_show(game, builder):
    game.wait(120)
    assert "2 minutes ago" in builder.do("uptime")
    assert "Pit" in builder.do("show death") and "Office" in builder.do("show god")
    assert builder.do("show zones") == builder.do("zlist")
    assert "no command" in builder.do("show houses")
    assert "You can show" in builder.do("show x")


def test_unaffect_and_pardon(game, ada, ann):
    for affect in (Affect(name="armor"), OUTLAW):
        game.turn(apply_affect, game.world, ann.player, affect, 60)
    assert ada.do("unaffect ann") == "Ann is rid of: armor."
    assert ada.do("pardon ann killer") == "You pardon Ann."
    assert not ann.player.affects
    assert "Ada: pardon ann killer" in ada.do("audit")


@pytest.mark.parametrize("line", ["unaffect olga", "pardon olga", "skillset olga kick 1"])
def test_they_obey_ranks(owner, ada, line):
    assert ada.do(line) == "You do not outrank Olga."


def test_skillset(game, ada, ann):
    ada.do("skillset ann 'kick' 77")
    assert proficiency(game.world, ann.player, "kick") == 77


def test_zecho_and_send(game, ada, builder, ann, put_in):
    far = game.join("Fay", room=20)
    put_in(2, ann)
    assert "not assigned" in builder.do("zecho Thunder.")
    ada.do("zecho Thunder.")
    assert (ann.read(), far.read()) == ("Thunder.", "")
    ada.do("pecho fay <red>Rain.")
    assert (ann.read(), far.read()) == ("", "<red>Rain.")


def test_poofs(ada, builder, ann):
    builder.do("poofin Bea drops in.", "poofout flies off.", "goto 2", "goto 1")
    assert ann.read() == "Bea flies off.\nBea drops in."
    ada.do("mute bea")
    builder.do("goto 2")
    assert ann.read() == "Bea vanishes."


def test_newlock_keeps_out_only_new_characters(game, ada):
    game.connect().do("create Pat correct-horse", "quit")
    assert ada.do("newlock") == "Nobody can make a character."
    assert "no new characters" in game.connect().do("create Zed correct-horse")
    assert "Green" in game.connect().do("connect Pat correct-horse")
    ada.do("newlock off")
    assert "Green" in game.connect().do("create Zed correct-horse")


def test_staff_have_their_own_notices(game, ada, ann):
    ada.do("notice imotd", "Mind the gap.", "/s")
    assert ada.do("imotd") == "Mind the gap."
    assert "no command" in ann.do("imotd")
    assert "Mind" not in game.connect().do("create Pat correct-horse", "quit")
    ada.do("role pat builder")
    assert "Mind the gap." in game.connect().do("connect Pat correct-horse")
    assert ada.do("nowiz") == "Wiznet is now off."


def test_a_changed_copy_is_cloned_and_saved(game, ada):
    ada.do(
        "load obj 1", "string obj sword short the <red>Biter", "oset sword cost 7", "clone sword"
    )
    assert game.world.catalog.items[1].name == "a long sword"
    assert "Give a number" in ada.do("oset sword level high")
    ada.do("drop all")
    items = TestGame(VILLAGE, database=game.database).world.items_of[1]
    assert [(each.name, each.proto.cost) for each in items if each.durable] == [
        ("the Biter", 7)
    ] * 2


def test_a_builder_changes_only_what_is_theirs(game, ada, builder, ann):
    game.item(1, ann.player)
    game.mob(2, 1)
    ann.do("drop sword")
    for line in ("clone rat", "oset sword cost 1", "zpurge"):
        assert "not assigned" in builder.do(line)
    ada.do("assign bea 1")
    assert builder.do("clone rat") == "You make a rat."
    assert "may be a player's" in builder.do("oset sword cost 1")
    builder.do("zpurge")
    assert not game.world.mobs_of[2] and len(game.world.items_of[1]) == 1


def test_links(builder):
    assert builder.do("links 2").splitlines()[1].split()[:3] == ["20", "southwest", "2"]


@pytest.mark.parametrize(
    ("words", "listed"),
    [
        ("all 192.0.2.0/24", "192.0.2.0/24, by Ada: no reason given"),
        ("new 192.0.2.0/24 spam", "192.0.2.0/24 for new characters, by Ada: spam"),
        ("host:*.example newbies", "host:*.example for new characters, by Ada: no reason given"),
        ("192.0.2.0/24 new spam daily", "192.0.2.0/24, by Ada: new spam daily"),
        ("zed new to spamming", "zed, by Ada: new to spamming"),
    ],
)
def test_a_ban_takes_its_reach_before_the_site_or_after_it(game, ada, words, listed):
    far = game.connect("192.0.2.1")
    far.do("create Far open-sesame")
    ada.do(f"ban {words}")
    assert ada.do("ban") == listed
    assert far.closed == words.startswith(("all", "192"))


@pytest.mark.parametrize("words", ["all aol", "NEW aol", "all"])
def test_a_reach_is_not_taken_for_a_name_to_ban(ada, words):
    assert "goes before an address or a host" in ada.do(f"ban {words}")
    assert ada.do("ban") == "Nobody is banned."


def test_a_player_whose_name_is_a_reach_can_be_banned(game, ada):
    game.join("Permit")
    ada.do("ban permit spam")
    assert ada.do("ban") == "permit, by Ada: spam"


def test_the_old_games_words_for_whom_and_how_hidden(game, ada, ann):
    assert ada.do("set char ann gold 5") == "Set gold of Ann to 5."
    ann.do("quit")
    assert ada.do("set file ann gold 6") == "Set gold of Ann to 6."
    assert ada.do("stat char ada").startswith("Ada")
    assert ada.do("wizinvis 55") == "Only staff can see you."
    assert ada.do("invis 0") == "Everyone can see you."
