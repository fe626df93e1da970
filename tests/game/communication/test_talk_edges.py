"""The less travelled branches of talk, socials, `who` and reports."""

import pytest

from mudserv.engine.text import Line
from mudserv.engine.world import Refused
from mudserv.engine.world.output import unbundled
from mudserv.game.communication import channels, ignoring, reports
from mudserv.game.communication.channels import broadcast, relay
from mudserv.game.communication.who_commands import MAX_FILTERS
from mudserv.game.followers.pets import adopt_pet
from mudserv.game.networks import Networks
from tests.support.scenes import scene, with_manifest
from tests.support.yard import Yard


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("whisper ann hush", "You already know what you were going to say."),
        ("whisper bob hush", "Bob is in no state to hear you."),
        ("doff bob", "Bob is in no state to notice."),
        ("doff sword", "You doff at a long sword."),
        ("ignore ann", "You will have to put up with yourself."),
        ("ignore zed", "There is no player called 'zed'."),
        ("ignore cy", "You now ignore Cy."),
        ("tell ann hello", "You have your own attention already."),
        ("who @", "Name a mud, as in who @somewhere."),
        ("who cy", "1 player found."),
        ("who" + " a" * (MAX_FILTERS + 1), f"by at most {MAX_FILTERS} words."),
        ("bug " + "x" * (reports.MAX_LENGTH + 1), "Please keep it within"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_told(ann, bob, make, typed, told):
    bob.do("sleep")
    make("sword", ann)
    assert told in ann.do(typed)


def test_a_social_at_oneself_has_its_own_words(ann):
    assert ann.do("smile ann") not in (ann.do("smile"), ann.do("smile bob").replace("Bob", "Ann"))


def test_the_voiceless_can_gesture_but_not_speak():
    _, ann = scene(worn={"gag": {"slots": ["head"], "conditions": ["mute"]}})
    assert ann.do("say hello") == "Your lips move, but no sound comes."
    assert "waves" in ann.do("emote waves")


def test_a_channel_that_is_off_is_silent_until_it_is_on_again(ann, bob):
    bob.do("toggle gossip off")
    assert "gossip  off" in " ".join(bob.do("channels").split()).replace(" off", "  off")
    ann.do("gossip one")
    assert bob.read() == ""
    bob.do("toggle gossip on")
    ann.do("gossip two")
    assert "two" in bob.read()


def test_only_so_many_can_be_ignored(ann, monkeypatch):
    monkeypatch.setattr(ignoring, "MAX_IGNORED", 1)
    assert ann.do("ignore bob", "ignore cy").endswith("You can ignore only 1 names.")


def test_a_reply_to_someone_unseen_who_has_left_says_so(game, ann):
    root = game.join("Root", role="admin")
    root.do("invis", "tell ann boo", "quit")
    assert ann.do("reply who is there") == "Whoever that was has gone."


def test_a_tell_to_a_lost_link_says_so(ann, bob):
    bob.session.client = None
    assert ann.do("tell bob hello").endswith("Bob has lost their link for now.")


def test_who_is_prose_for_a_screen_reader(ann):
    ann.screen_reader = True
    assert "Bob, level 1 warrior." in ann.do("who")


def test_reports_are_limited_waited_on_and_closed(game, ann):
    for _ in range(reports.MAX_OPEN_FROM_ONE):
        ann.do("bug the geese")
    assert "yet to catch up" in ann.do("bug the geese")
    root = game.join("Root", role="admin")
    assert root.do("reports close 999") == "No open report has that number."
    assert root.do("reports close 1") == "Report 1 is closed."
    assert "yet to catch up" not in ann.do("bug the geese")


def test_a_pet_has_no_voice_on_a_channel():
    game, ann = scene()
    dog = game.beast("dog")
    game.turn(adopt_pet, game.world, ann.player, dog)
    with pytest.raises(Refused, match="does not carry"):
        broadcast(game.world, dog, "gossip", "woof")


def test_a_channel_that_the_game_lacks_carries_nothing():
    game = Yard(rules={"channels": 'remove = ["channels.gossip"]'})
    ann = game.hero()
    assert ann.do("gemote waves") == "This game has no gossip channel."
    game.turn(relay, game.world, "gossip", "Bob@Far", "hello")
    assert ann.read() == ""


def test_a_bridge_is_given_an_emote_between_stars(game, ann):
    carried = []
    game.world.part(Networks).bridges.append(lambda *said: carried.append(said[-1]))
    ann.do("gemote waves", "gossip hello")
    assert carried == ["*waves*", "hello"]


def test_ignoring_a_player_can_be_widened_to_their_account(ann):
    ann.do("ignore bob")
    assert ann.do("ignore account:bob") == "You now ignore Bob, and any other characters of theirs."


def test_a_shout_and_a_page_name_their_speaker_to_the_client(game, ann, bob):
    bob.read()
    ann.do("shout hey", "page bob")
    speakers = [each.speaker for each in unbundled(bob.messages) if isinstance(each, Line)]
    assert speakers == ["Ann", "Ann"]


def test_who_gives_staff_their_role_in_place_of_a_class(game, ann):
    game.join("Root", role="admin")
    assert "admin" in ann.do("who root") and "warrior" not in ann.do("who root")


def test_a_social_that_tells_only_others_is_confirmed_and_may_have_words_for_nobody():
    social = {"name": "loom", "alone": {"others": "{actor} looms."}, "not_found": "Over whom?"}
    ann = Yard(with_manifest(socials=[social | {"at_other": {"actor": "You loom."}}])).hero()
    assert (ann.do("loom"), ann.do("loom zed")) == ("You loom.", "Over whom?")


def test_a_player_who_has_left_is_still_known_to_whois(ann, bob):
    bob.do("title the Brave", "quit")
    assert "Bob the Brave" in ann.do("whois bob")


def test_only_what_is_announced_to_staff_reaches_the_networks_alarms(game):
    alarms = []
    game.world.part(Networks).alarms.append(alarms.append)
    game.turn(channels.announce, game.world, "wiznet", "Fire!")
    game.turn(channels.announce, game.world, "gossip", "Rain.")
    assert alarms == ["Fire!"]


def test_a_channel_alone_shows_less_of_its_past_than_history_does(ann, monkeypatch):
    monkeypatch.setattr("mudserv.game.communication.talk_commands._RECENT", 1)
    ann.do("gossip one", "gossip two")
    assert "one" not in ann.do("gossip") and "one" in ann.do("history gossip")
