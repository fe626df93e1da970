from mudserv.api import Plugin
from mudserv.testing import TestGame

CAIRNS = Plugin("cairns", "mudserv_cairns")
MOOR = """
id = 1
name = "Moor"
rooms = [
  { id = 1, name = "Summit", terrain = "hills", flags = ["lit"], exits.down.to = 2 },
  { id = 2, name = "Hut", terrain = "inside", exits.up.to = 1 },
]
"""


def test_one_stone_an_hour():
    game = TestGame(MOOR, plugins=[CAIRNS])
    ann, bob = game.join("Ann"), game.join("Bob")
    assert "settle it on the cairn" in ann.do("stone")
    assert bob.read() == "Ann settles a stone on the cairn."
    assert ann.do("stone") == "Your arms still ache from the last one."
    game.wait(3600)
    assert "settle it on the cairn" in ann.do("stone")


def test_a_cairn_outlasts_a_crash():
    game = TestGame(MOOR, plugins=[CAIRNS])
    game.join("Ann").do("stone")
    after = TestGame(MOOR, plugins=[CAIRNS], database=game.database)
    assert "Ann laid its top stone, number 1." in after.join("Bob", room=2).do("up")
