"""What is given and shown on entering the game."""

from tests.support.scenes import with_manifest
from tests.support.store_world import log_in
from tests.support.yard import Yard


def test_credits_and_the_message_of_the_day_come_before_the_room():
    game = Yard(with_manifest(credits="By many hands.", notices={"motd": "Mind the geese."}))
    seen = game.connect().do("create Ann open-sesame")
    assert seen.index("By many hands.") < seen.index("Mind the geese.") < seen.index("Home")


def test_a_worlds_own_greeting_is_the_first_thing_seen():
    assert "Halt, friend." in Yard(with_manifest(greeting="Halt, friend.")).connect().read()


def test_only_a_new_character_is_given_the_kit_of_their_class():
    game = Yard(with_manifest(class_kits=True))
    ann = game.hero()
    kit = ann.player.gold, len(ann.player.worn), len(ann.player.items)
    assert kit[0] > 0 and kit[1] > 0
    ann.do("quit")
    back = game.come_back().player
    assert (back.gold, len(back.worn), len(back.items)) == kit


def test_staff_are_reminded_of_open_reports(game, ann):
    game.join("Root", role="admin").do("quit")
    ann.do("bug the geese")
    assert "reports has 1 report open." in log_in(game, "Root").read()
