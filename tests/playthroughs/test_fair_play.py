"""Ways in which a player might trouble another, lose something, or get stuck."""

import pytest
from msgspec.structs import replace

from mudserv.engine.content.terms import Direction, RoomFlag
from mudserv.engine.content.zone import Shop, Trade, Zone
from mudserv.game.display.views import RoomView
from mudserv.game.followers import pets
from mudserv.game.items.carrying import MAX_IN_ONE_PLACE
from tests.support.tables import HOUR
from tests.support.yard import CHAPEL, HOME, LANE, YARD, now


def flag(game, room, *flags):
    room = game.world.rooms[room]
    room.proto = replace(room.proto, flags=frozenset(flags))


def give_pet(game, seat):
    dog = game.beast("dog")
    game.turn(pets.adopt_pet, game.world, seat.player, dog)
    return dog


@pytest.mark.parametrize(
    "order", ["say boo", "emote leers", "smile", "shout boo", "gossip boo", "whisper bob boo"]
)
def test_a_pet_is_no_way_past_ignore(yard, order):
    ann, bob = yard.hero(), yard.hero("Bob")
    give_pet(yard, ann)
    bob.do("ignore ann")
    now(ann, f"order dog {order}")
    assert bob.read() == "Ann gives a dog an order."


def test_a_spell_with_a_drawback_is_only_for_ones_own_group(yard):
    ann, bob = yard.hero("Ann", "cleric", 30), yard.hero("Bob")
    assert "not in your group" in now(ann, "cast frenzy bob")
    assert not bob.player.affects
    yard.group(ann, bob)
    now(ann, "cast frenzy bob")
    assert "frenzy" in bob.player.affects


def test_nobody_is_led_into_a_death_trap(yard):
    ann, bob = yard.hero(), yard.hero("Bob")
    flag(yard, LANE, RoomFlag.DEATH_TRAP)
    bob.do("follow ann")
    assert "You have been killed!" in ann.do("north")
    assert bob.player.room.id == YARD


def test_recall_is_never_barred_from_a_room_with_no_other_way_out(yard):
    ann = yard.hero()
    flag(yard, YARD, RoomFlag.NO_RECALL)
    assert "something holds you" in ann.do("recall")
    yard.turn(yard.world.set_exit, ann.player.room, Direction.NORTH, None)
    ann.do("recall")
    assert ann.player.room.id == HOME


def test_what_a_pet_has_put_in_a_bag_of_its_own_is_not_lost_with_it(yard):
    ann = yard.hero()
    ring = yard.thing("ring", ann.player)
    yard.thing("bag", give_pet(yard, ann), container={"capacity": 9})
    for line in ("give ring dog", "order dog put ring bag", "dismiss dog", "get ring bag"):
        now(ann, line)
    assert ring.holder is ann.player


def test_a_healer_frees_any_class_from_a_cursed_item(yard):
    ann = yard.hero()
    yard.beast("nun", behaviors=["healer"])
    yard.thing("band", ann.player, slots=["finger"], flags=["no_remove"])
    assert "needs a healer" in ann.do("wear band", "remove band")
    assert ann.do("heal", "remove band").endswith("You stop using a band.")


def test_darkness_yields_to_a_light_and_to_time(yard):
    ann = yard.hero("Ann", "mage", 30)
    yard.thing("lamp", ann.player, kind="light")
    now(ann, "cast darkness")
    assert now(ann, "look") == "It is too dark to see."
    assert ann.state(RoomView).id is None
    assert "Yard" not in ann.do("where")
    assert "Yard" in ann.do("hold lamp", "look")
    ann.do("remove lamp")
    yard.wait(2 * HOUR + 1)
    assert ann.state(RoomView).id == YARD


def test_darkness_is_not_cast_on_strangers_or_in_peace(yard):
    ann, _ = yard.hero("Ann", "mage", 30), yard.hero("Bob")
    cy = yard.hero("Cy", "mage", 30, room=CHAPEL)
    assert "not in your group" in now(ann, "cast darkness")
    assert "place of peace" in now(cy, "cast darkness")
    assert not ann.player.room.dark and not cy.player.room.dark


def test_anothers_light_changes_what_a_client_shows(yard):
    flag(yard, LANE, RoomFlag.DARK)
    ann, bob = yard.hero(room=LANE), yard.hero("Bob")
    yard.thing("lamp", bob.player, kind="light")
    seen = []
    for line in ("hold lamp", "north", "drop lamp", "remove lamp", "drop lamp", "get lamp"):
        bob.do(line)
        seen.append(ann.state(RoomView).id)
    assert seen == [None, LANE, LANE, None, LANE, None]


def test_what_one_shop_sells_cheaply_no_other_buys_dearly(yard):
    ann = yard.hero()
    pie = yard.thing("pie", ann.player.room, kind="food", cost=1000).proto
    cheap = Shop(id=1, rooms=(YARD,), products=(pie.id,), markup=0.01)
    dear = Shop(id=2, rooms=(LANE,), buys=(Trade(kind="food"),))
    yard.world.catalog.put(Zone(id=99, name="Market", shops=(cheap, dear)))
    ann.player.gold = 10
    assert "You sell a pie" in ann.do("buy pie", "north", "sell pie")
    assert ann.player.gold == 10


def test_one_command_goes_through_only_so_many_items(yard):
    ann = yard.hero()
    for name in ("crate one", "crate two"):
        crate = yard.thing(name, ann.player.room, container={"capacity": 9999})
        nail = yard.thing("nail", crate).proto
        for _ in range(MAX_IN_ONE_PLACE - 1):
            yard.world.create(nail, crate)
    assert "too much here to go through" in ann.do("get nail all.crate")
    assert len(ann.player.items) == 1
