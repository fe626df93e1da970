import pytest

from mudserv.game.characters.progress import set_level
from mudserv.game.characters.skills import Training
from mudserv.game.magic.casting import cast_freely
from mudserv.game.ruleset import formulas
from tests.support.yard import YARD, ZONE, Yard


class RomYard(Yard):
    """At the usual luck of 0.4, a roll from 1 to 100 is 41, and one from 0 to 19 is 8."""

    def __init__(self, zone=ZONE, **options):
        super().__init__(zone, rule_set="rom", **options)
        self.rules = formulas(self.world)

    def hero(self, name="Ann", class_name="warrior", level=1, room=YARD, knows=(), **answers):
        """With bare hands and pockets, and perfect in what they `knows`."""
        seat = self.join(name, class_name, room=room, **answers)
        player = seat.player
        for item in (*player.worn, *player.items):
            self.turn(self.world.destroy, item)
        self.turn(set_level, self.world, player, level)
        player.gold = 0
        player.health, player.mana = player.stat("health"), player.stat("mana")
        player.facet(Training).learned |= dict.fromkeys(knows, 100)
        seat.read()
        return seat

    def beast(self, keywords="rat", **fields):
        return super().beast(keywords, **{"health": "1000", "damage": "1d1", "armor": 0} | fields)

    def cast(self, caster, spell, target=None, level=None, words=""):
        caster = getattr(caster, "player", caster)
        self.turn(lambda: cast_freely(self.world, caster, spell, target, level=level, words=words))


@pytest.fixture
def game():
    return RomYard()


@pytest.fixture
def make_game():
    return RomYard
