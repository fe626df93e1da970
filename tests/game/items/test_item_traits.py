"""Furniture, containers that lighten, and the flags that tell what becomes of an item."""

import pytest

from mudserv.engine.content.terms import Position, Slot, Stat
from mudserv.game.combat.death import kill
from tests.support.tables import HOUR
from tests.support.yard import YARD, ZONE, Yard


@pytest.fixture
def game():
    return Yard()


def test_furniture_has_its_seats_and_positions(game):
    ann, bob = game.hero(), game.hero("Bob")
    game.thing("stool", ann.player.room, furniture={"preposition": "at"})
    game.thing("rock", ann.player.room)
    assert ann.do("sit on stool") == "You are now sitting at a stool."
    assert "Ann is sitting at a stool" in bob.do("look")
    assert "no room at a stool" in bob.do("rest stool")
    assert "in use by Ann" in bob.do("get stool")
    assert "in use by Ann" in bob.do("sacrifice stool")
    assert "not made for sitting" in bob.do("sit rock")
    assert "no 'sofa' here" in bob.do("sit sofa")
    assert "You sit down" in bob.do("sit down")
    assert "not made for sleeping" in ann.do("sleep stool")
    ann.do("rest")
    assert "Ann is resting at a stool" in bob.do("look")
    ann.do("stand", "sit")
    assert "Ann is sitting here" in bob.do("look")
    assert "You are now sitting at" in bob.do("sit at stool")


def test_furniture_and_rooms_have_a_rate_for_mana_and_one_for_the_rest():
    game = Yard(ZONE.replace('name = "Yard"', 'name = "Yard", mana_healing = 50'))
    seat = game.hero(level=30)
    ann = seat.player
    bed = {"positions": ["sleeping"], "healing": 200, "mana_healing": 600}
    game.thing("bed", ann.room, furniture=bed)
    seat.do("sleep in bed")
    ann.base |= {Stat.HEALTH: 1000, Stat.MANA: 1000}
    ann.mana = 0
    game.hurt(ann, 1)
    game.wait(5.1)
    assert (ann.position, ann.health, ann.mana) == (Position.SLEEPING, 161, 240)


def test_a_container_can_lighten_what_it_holds_and_limit_each_thing(game):
    seat = game.hero()
    ann = seat.player
    limits = {"capacity": 50, "heaviest": 30, "weight_percent": 25}
    girdle = game.thing("girdle", ann, weight=2, container=limits)
    game.thing("sack", ann, weight=1, container={"capacity": 99})
    for name, weight in (("anvil", 40), ("ingot", 28), ("brick", 28)):
        game.thing(name, ann, weight=weight)
    assert "will not fit" in seat.do("put anvil in girdle")
    seat.do("put ingot in girdle")
    assert (girdle.weight, ann.load) == (9, 78)
    assert "will not fit" in seat.do("put brick in girdle")
    assert "will not fit" in seat.do("put girdle in sack")
    seat.do("quit")
    seat = game.come_back()
    assert seat.player.load == 78
    seat.do("get ingot girdle")
    assert seat.player.load == 99


def test_what_melts_is_gone_when_dropped(game):
    ann = game.hero()
    snow = game.thing("snow", ann.player, flags=["melt_drop"])
    assert "crumbles" in ann.do("drop snow")
    assert not snow.present


def test_what_a_death_does_to_items(game):
    ann, rat = game.hero(), game.beast()
    key = game.thing("key", rat, Slot.HOLD, flags=["vis_death"])
    stock = game.thing("stock", rat, flags=["inventory"])
    fang = game.thing("fang", rat, flags=["rot_death"])
    disc = game.thing("disc", rat, Slot.FLOATING, flags=["rot_death"], container={"capacity": 9})
    gem = game.thing("gem", disc)
    assert "key" not in ann.do("look rat")
    game.turn(kill, game.world, rat)
    ann.do("get all corpse")
    assert list(ann.player.items) == [key, fang]
    assert (stock.present, disc.present, gem.holder.id) == (False, False, YARD)
    game.wait(10 * HOUR + 1)
    assert list(ann.player.items) == [key]
