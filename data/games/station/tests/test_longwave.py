"""Run these with `mudserv test`."""

from pathlib import Path

import pytest

from mudserv import api
from mudserv.testing import game_in

HOME = Path(__file__).parents[1]
OXYGEN = api.Stat("oxygen")
SUIT, APRON = 103, 115
HOLD_LOCK, SHIELD_DOOR = 113, 121


class Hand:
    """Plays by reading and typing, at a person's pace."""

    def __init__(self, game, trade, name="Ann"):
        self.game, self.seat = game, game.connect()
        self.story = self.seat.do(f"create {name} open-sesame trade={trade}")

    def do(self, lines, seconds=1):
        told = ""
        for line in lines.split(", "):
            told += self.seat.do(line) + "\n"
            self.game.wait(seconds)
            told += self.seat.read() + "\n"
        self.story += told
        return told

    def keep_trying(self, line, words, seconds=3):
        assert any(words in self.do(line, seconds) for _ in range(40)), f"never read {words!r}"

    def salvage(self):
        self.keep_trying("salvage", "You work")

    def craft(self, what):
        self.keep_trying(f"craft {what}", "You make", 9)

    def play_to_the_end(self):
        self.do("f, f, f, a, a, u, s, get charcoal, p, d, a, a, s")
        self.salvage()
        self.salvage()
        self.do("p, p, get wrench, wield wrench")
        self.craft("cartridge")
        self.do("s, f, f, f, f, give cartridge chief, wear all, a, a, a, a, a, a, a, kill loader")
        self.keep_trying("look", "copper wire", 2)
        self.do("get wire, f, f")
        self.do("look", 12)
        self.do("a, p")
        self.salvage()
        self.do("s, f, f, f, f, s, decon, p, a, a, d, p")
        self.salvage()
        self.salvage()
        self.do("s, u, p")
        self.craft("apron")
        self.do("wear apron, s, d, a, a, a, get crystal, f, f, f, u, p")
        self.craft("exciter")
        self.do("s, f, f, s, decon, p, u, f, u, f, f, f, u")
        return self.do("transmit")


@pytest.fixture
def game():
    return game_in(HOME)


def dressed(game, room, *items):
    seat = game.join("Ann", room=room)
    for item in items:
        game.item(item, seat.player)
    seat.do("wear all")
    return seat


@pytest.mark.parametrize("trade", ["rigger", "machinist", "stevedore", "medic"])
def test_a_hand_of_any_trade_calls_in_a_ship(game, trade):
    watcher = game.join("Bob")
    hand = Hand(game, trade)
    assert "the end of the story" in hand.play_to_the_end()
    assert "You have been killed" not in hand.story
    assert "You are getting better at" in hand.story
    assert "finished 6 quests" in hand.do("quests")
    assert "Called in" in hand.do("score") and "has your tone" in hand.do("transmit")
    assert "Ann has called in the" in watcher.read()


def test_a_second_hand_finds_all_that_the_first_did(game):
    Hand(game, "rigger").play_to_the_end()
    assert "the end of the story" in Hand(game, "medic", "Bob").play_to_the_end()


def test_no_lock_opens_without_a_suit(game):
    assert "pressure suit" in dressed(game, HOLD_LOCK).do("aft")


def test_oxygen_runs_out_in_vacuum_and_comes_back_in_air(game):
    ann = dressed(game, HOLD_LOCK, SUIT)
    ann.do("aft")
    game.wait(30)
    assert api.level_of(ann.player, OXYGEN) <= 100
    game.wait(200)
    told = ann.read()
    assert "oxygen is low" in told and "killed" in told
    assert api.level_of(ann.player, OXYGEN) == ann.player.stat(OXYGEN)


@pytest.mark.parametrize(("gear", "dose"), [((), 60), ((APRON,), 15)])
def test_an_apron_stops_most_of_a_dose(game, gear, dose):
    ann = dressed(game, SHIELD_DOOR, *gear)
    ann.do("aft")
    game.wait(10)
    assert f"Dose {dose} mSv" in ann.do("fore", "score")
    assert "Dose 0 mSv" in ann.do("fore", "up", "fore", "fore", "starboard", "decon", "score")
