"""The commands that players of Circle, tbaMUD and ROM bring with them."""

from msgspec.structs import replace

from mudserv.game.characters.skills import set_proficiency
from mudserv.game.combat.death import kill
from mudserv.testing import TestGame
from tests.support.village import VILLAGE


def test_nofollow(ann, bob):
    ann.do("nofollow")
    assert bob.do("follow ann") == "Ann wants no followers."


def test_notell_lets_only_staff_through(game, ann, bob):
    ada = game.join("Ada", role="admin")
    ann.do("notell")
    assert bob.do("tell ann hi") == bob.do("page ann") == "Ann is not taking tells."
    ada.do("tell ann hi")
    assert ann.read() == 'Ada tells you, "hi"'
    assert "Ada tells you" in ann.do("replay")


def test_quiet_leaves_only_the_room(ann, bob):
    ann.do("quiet")
    bob.do("gossip a", "shout b", "tell ann c", "say d")
    assert ann.read() == 'Bob says, "d"'
    assert "quiet off" in ann.do("gossip e")
    ann.do("quiet")
    bob.do("gossip f")
    assert "gossips" in ann.read()


def test_gemote(ann, bob):
    assert ann.do("gemote waves.") == bob.read() == "[gossip] Ann waves."


def test_autodoor_and_autokey(game, ann, make):
    ann.do("autodoor")
    assert "is closed" in ann.do("east")
    ann.do("autokey")
    assert "no key" in ann.do("east")
    make("key", ann)
    assert "Barn" in ann.do("east")
    assert "Green" in ann.do("close west", "west")


def test_automap_draws_the_new_room_too(ann):
    plain = ann.do("north")
    ann.do("south", "automap", "west")
    ann.do("east")
    step = ann.do("north")
    assert step.startswith(plain) and step.endswith(ann.do("map").partition("\n")[2])


def test_automap_spares_a_screen_reader_its_legend(ann):
    ann.do("automap", "toggle screenreader on")
    assert "unexplored" not in ann.do("north")


def test_autosplit(game, ann, bob, make):
    bob.do("follow ann")
    ann.do("group bob")
    for share in (5, 0):
        rat, before = make("rat", 1), bob.player.gold
        rat.gold = 10
        game.turn(kill, game.world, rat, ann.player)
        assert bob.player.gold - before == share
        ann.do("autosplit")


def test_noloot_can_be_turned_off(game, ann, bob, make):
    make("sword", ann)
    game.turn(kill, game.world, ann.player)
    assert "Only its owner" in bob.do("get sword corpse")
    ann.do("noloot")
    assert "Only its owner" not in bob.do("get sword corpse")
    assert "sword" in bob.do("inventory")


def test_nosummon_holds_against_the_group(game, bob, put_in):
    ada = game.join("Ada", "cleric", role="admin")
    bob.do("follow ada", "nosummon")
    ada.do("group bob", "advance ada 30")
    set_proficiency(game.world, ada.player, "summon", 100)
    put_in(2, bob)
    assert "will not be summoned" in ada.do("cast summon bob")
    assert bob.player.room.id == 2


def test_identify_tells_of_a_ware(ann, make, put_in):
    make("grocer", 5)
    put_in(5, ann)
    assert "a loaf: food" in ann.do("identify bread").lower()


def test_outfit_fills_only_empty_places():
    game = TestGame(replace(VILLAGE, manifest=replace(VILLAGE.manifest, starting_items=(1, 5))))
    ann = game.join("Ann")
    assert "lack none" in ann.do("outfit")
    assert "given a long sword" in ann.do("drop all", "outfit")
    assert [item.proto.cost for item in ann.player.items] == [0]
    assert "only lately" in ann.do("drop all", "outfit")
    game.wait(601)
    ann.player.level = 20
    assert "Only newcomers" in ann.do("outfit")
    ann.player.level = 1
    assert "given" in ann.do("outfit")


def test_whois_knows_the_absent(game, ann, bob):
    bob.do("title the Bold")
    assert ann.do("whois bob") == "Bob the Bold, level 1 human warrior. Playing now."
    bob.do("quit")
    game.wait(120)
    assert ann.do("whois bob").endswith("the Bold, level 1 human warrior. Last here 2 minutes ago.")
    assert ann.do("whois zed") == "There is no player called 'zed'."


def test_whois_does_not_give_away_hidden_staff(game, ann):
    ada = game.join("Ada", role="admin")
    ada.do("invis")
    hidden = ann.do("whois ada")
    ada.do("quit")
    assert hidden == ann.do("whois ada") == "Ada, admin. Not playing."


def test_delete_begins_the_grace_period(game):
    pat = game.connect()
    pat.do("create Pat correct-horse")
    assert pat.do("dele") == "Type delete in full."
    assert "gone in 14 days" in pat.do("delete")
