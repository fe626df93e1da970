import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mudserv.engine.text import ROLES, Line, plain_text
from mudserv.engine.text.style import PALETTE
from mudserv.game.clients.color_codes import words_and_colors
from mudserv.game.networks import Networks
from mudserv.testing import TestGame
from tests.support.village import VILLAGE

RED = PALETTE["red"]


@pytest.fixture
def game():
    return TestGame(VILLAGE, rule_set="tbamud")


def red_words(seat):
    lines = [each for each in seat.messages if isinstance(each, Line)]
    return [text for line in lines for text, style in line.spans if style.color == RED]


@pytest.mark.parametrize(
    "verb", ["say", "emote", "shout", "whisper bob", "tell bob", "gossip", "gemote", "gtell"]
)
def test_speech_is_shown_in_color(ann, bob, verb):
    bob.do("follow ann")
    ann.do("group bob", f"{verb} a @rhot@n coal")
    assert red_words(bob) == ["hot"]
    assert "a hot coal" in bob.read()


def test_each_family_has_its_own_codes():
    for rule_set, heard in (("standard", "@ra {rb"), ("circle", "@ra {rb"), ("rom", "@ra b")):
        ann = TestGame(VILLAGE, rule_set=rule_set).join("Ann")
        assert ann.do("say @ra {rb") == f'You say, "{heard}"'


def test_a_code_opens_no_markup(ann):
    assert ann.do("say <re@nd>{actor} @@ @!") == 'You say, "<red>{actor} @ @!"'


def test_other_muds_get_only_the_words(game, ann):
    sent = []
    game.world.part(Networks).bridges.append(lambda *line: sent.append(line[-1]))
    ann.do("gossip @rhot@n coal")
    assert sent == ["hot coal"]


def test_a_title_is_colored_in_who_and_plain_elsewhere(game, ann, bob):
    ann.do("title the @rHot")
    assert ann.player.title == "the Hot"
    bob.read()
    bob.session.receive("who")
    game.settle()
    assert red_words(bob) == ["Hot"]


def test_no_code_makes_a_link():
    game = TestGame(VILLAGE, rule_set="tbamud")
    ann = game.join("Ann").player

    @settings(derandomize=True, max_examples=100, deadline=None)
    @given(st.lists(st.sampled_from(["@", "@C", "@r", "@n", "quit", "<command>", "@<", " "])))
    def check(pieces):
        words, spans = words_and_colors(game.world, ann, "".join(pieces))
        assert not spans or plain_text(spans) == words
        assert not any(style.actions or style == ROLES["command"] for _, style in spans)

    check()


def test_roms_prompt_codes():
    ann = TestGame(VILLAGE, rule_set="rom").join("Ann", room=3)
    ann.player.gold, ann.player.alignment = 1234, -900
    ann.do("prompt {r%g{x %s %a%c%e>")
    assert str(ann.prompt) == "12 34 evil\r\nnone> "
    assert ann.prompt.spans[0][1].color == RED


def test_circles_prompt_takes_letters(ann):
    ann.do("display vh")
    assert str(ann.prompt) == f"{ann.player.health}H {ann.player.moves}V > "
