"""The less travelled branches of talk, socials, `who` and reports."""

import pytest

from mudserv.game.communication import ignoring, reports
from mudserv.game.communication.who_commands import MAX_FILTERS
from tests.support.scenes import scene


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
