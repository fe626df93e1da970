"""What is kept about a character follows the character, and never passes on with a name."""

import pytest

from mudserv.game.staff.bans import Bans
from mudserv.game.staff.grants import set_zones, zones_of
from tests.support.store_world import after_crash, load, log_in


@pytest.fixture(autouse=True)
def post_office(make):
    return make("postman", 1)


def replace_bob(game, bob):
    """Bob becomes Rob, and a stranger takes the name. Returns the two."""
    if not bob.closed:
        bob.do("quit")
    game.turn(game.world.rename_player, load(game, "Bob"), "Rob")
    return log_in(game, "Rob"), game.join("Bob")


def test_a_reply_reaches_the_author(game, ann, bob):
    bob.do("mail ann", "A secret.", "/s", "tell ann psst")
    rob, stranger = replace_bob(game, bob)

    assert "From Rob" in ann.do("mail read 1")
    assert "to Rob is on its way" in ann.do("mail reply 1", "Mine too.", "/s")
    assert ann.do("reply yes") == 'You tell Rob, "yes"'
    assert stranger.read() == ""
    assert stranger.do("mail") == "You have no mail."
    assert rob.do("mail read").endswith("Mine too.")


def test_a_letter_that_is_being_written_keeps_its_recipient(game, ann, bob):
    ann.do("mail bob", "A secret.")
    replace_bob(game, bob)
    assert "to Rob is on its way" in ann.do("/s")


def test_nothing_reaches_the_heir_of_a_removed_character(game, ann, bob):
    ann.do("mail bob", "Hello.", "/s")
    bob.do("mail ann", "A secret.", "/s", "tell ann psst", "quit")
    ann.do("ignore bob", "ignore bob", "mail", "ignore bob")
    game.turn(game.world.delete_player, load(game, "Bob"))
    heir = game.join("Bob")

    assert "From Bob (gone)" in ann.do("mail read 1")
    assert ann.do("mail reply 1") == "That character no longer exists."
    assert ann.do("reply yes") == "Whoever that was has gone."
    assert ann.do("ignore") == "You are ignoring nobody."
    assert heir.do("mail") == "You have no mail."
    assert game.database.player(bob.player.id) == (None, [], {})


def test_ignoring_follows_a_rename(game, ann, bob):
    ann.do("ignore bob")
    rob, stranger = replace_bob(game, bob)

    assert rob.do("tell ann hi") == "Ann is ignoring you."
    rob.do("say a", "gossip b"), stranger.do("say c")
    assert ann.read() == 'Bob says, "c"'
    assert ann.do("ignore") == "You are ignoring: Rob"


def test_a_message_on_a_board_stays_its_authors(game, ann, bob, make):
    make("board", 1)
    bob.do("write Geese", "They bite.", "/s")
    rob, stranger = replace_bob(game, bob)

    assert "From Rob" in ann.do("read 1")
    assert "Only its author" in stranger.do("board remove 1")
    assert rob.do("board remove 1") == "You take the message down."


def test_bans_and_zones_follow_a_rename_and_a_ban_outlasts_a_removal(game, bob):
    world, admin = game.world, game.join("Ada", role="admin")
    game.turn(set_zones, world, "Bob", {1})
    admin.do("ban bob")
    game.turn(world.rename_player, load(game, "Bob"), "Rob")

    assert world.part(Bans).on_name("Rob") and not world.part(Bans).on_name("Bob")
    assert admin.do("ban").startswith("rob, by Ada")
    assert (zones_of(world, "Rob"), zones_of(world, "Bob")) == ([1], [])
    game.turn(world.delete_player, load(game, "Rob"))
    assert "not allowed" in game.connect().do("rob")


def test_letters_are_in_memory_only_while_their_owner_plays(game, ann, bob, village, post_office):
    ann.do("mail bob", "The first.", "/s")
    bob.do("mail", "quit")
    ann.do("mail bob", "The second.", "/s")

    later = after_crash(game, village)
    assert "The " not in repr(game.world.records.tables)
    assert not any(b"The " in data for _, _, data in later.database.records())
    later.mob(post_office.proto.id, 1)
    bob = log_in(later, "Bob")
    assert "1 letter waiting" in bob.read()
    assert bob.do("mail read 1").endswith("The first.")
    assert bob.do("mail read 2").endswith("The second.")


@pytest.mark.parametrize("name", ["AIice", "A1ice", "B0b", "Amie"])
def test_a_look_alike_of_a_name_is_refused(game, name):
    game.join("Alice"), game.join("Bob"), game.join("Arnie")
    assert "looks too much like" in game.connect().do(name)


@pytest.mark.parametrize(
    "name", ["Admin", "owner", "OPERATOR", "Adm1n", "Adrnin", "Admin2", "TheAdmin", "GMBob"]
)
def test_a_name_that_sounds_like_staff_is_refused(game, name):
    assert "reserved" in game.connect().do(f"create {name} correct-horse")


@pytest.mark.parametrize("name", ["Lan", "Godric", "Stafford", "Downer", "Alise", "Alice2"])
def test_an_honest_name_is_not(game, name):
    game.join("Ian"), game.join("Alice")
    seat = game.connect()
    assert seat.do(name).count("name is") == 0 and seat.prompt.question == "confirm"
