"""`mudserv test` runs these, in a game with this home's world, rules and plugins."""

from pathlib import Path

from mudserv.testing import game_in

HOME = Path(__file__).parents[1]


def test_two_players_can_talk():
    game = game_in(HOME)
    ann, bob = game.join("Ann"), game.join("Bob")
    ann.do("say hello")
    assert "hello" in bob.read()
