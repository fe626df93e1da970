import gc

import pytest

from mudserv.engine.content.terms import Condition, Stat
from mudserv.engine.world import Refused, veto
from mudserv.game.health import appetite
from mudserv.game.items.carrying import max_items
from mudserv.game.items.handling import Took
from mudserv.testing import TestGame
from tests.support.tables import HOUR

DAY = 24 * 3600


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("get long sword", "You get a long sword."),
        ("get leather bag", "You get a leather bag."),
        ("get 2*loaf", "You get a loaf (2)."),
        ("get 2 loaf", "You get a loaf (2)."),
        ("get all.loaf", "You get a loaf (3)."),
        ("get all loaf", "You get a loaf (3)."),
        ("get all bag", "You get a key from a leather bag."),
        ("get key from bag", "You get a key from a leather bag."),
        ("get key all.bag", "You get a key from a leather bag."),
        ("get sword bag", "There is no 'sword' in a leather bag."),
        ("get all from sword", "A long sword is not a container."),
        ("get all chest", "A chest is closed."),
        ("get chest", "You cannot take a chest."),
        ("get 4.loaf", "You see no 'loaf' here."),
        (
            "get all",
            "You get a leather bag, a loaf (3) and a long sword.\n"
            "An anvil is more weight than you can carry.",
        ),
    ],
)
def test_getting(ann, make, typed, told):
    make("sword", 1), make("loaf", 1, 3), make("key", make("bag", 1))
    make("chest", 1), make("anvil", 1)
    assert ann.do(typed) == told


def test_five_hundred_items_are_one_line_to_a_bystander(game, bob, make):
    dee = game.join("Dee", role="builder")
    make("ring", dee, 500)
    dee.do("drop all", "get all")
    assert bob.read() == "Dee drops a ring (500).\nDee gets a ring (500)."


def test_hands_fill_up(game, ann, bob, make):
    make("ring", 1, 100)
    most = max_items(game.world, ann.player)
    assert ann.do("get all") == f"You get a ring ({most}).\nYou cannot carry any more things."
    make("key", bob)
    assert bob.do("give key ann") == "Ann cannot carry a key."


def test_a_container_has_a_capacity_and_a_lock(ann, bob, make):
    make("bag", ann), make("sword", ann, 2), make("chest", 1), make("key", ann)
    assert ann.do("put all.sword in bag") == (
        "You put a long sword in a leather bag.\nA long sword will not fit in a leather bag."
    )
    assert ann.do("put bag bag") == "A leather bag cannot go inside itself."
    assert ann.do("put bag chest") == "A chest is closed."
    bob.read()
    ann.do("unlock chest", "open chest", "put bag chest")
    assert bob.read().endswith("Ann opens a chest.\nAnn puts a leather bag in a chest.")


def test_a_veto_that_moves_a_later_item_does_not_fetch_it_back(village):
    @veto(Took)
    def snatch(world, took):
        for item in list(took.actor.room.items)[1:]:
            world.move(item, world.rooms[2])
        raise Refused("No.")

    game = TestGame(village, extra=[snatch])
    ann = game.join("Ann")
    game.item(1, 1), game.item(3, 1)
    assert ann.do("get all") == "No."
    assert not ann.player.items


def test_coins_change_hands_and_none_are_made_or_lost(game, ann, bob, cy, make):
    ann.player.gold, bob.player.gold = 100, 0
    make("bag", ann)
    assert ann.do("give 30 coins to bob") == "You give 30 coins to Bob."
    assert (bob.read(), cy.read()) == ("Ann gives you 30 coins.", "Ann gives some coins to Bob.")
    assert ann.do("drop 71 coins") == "You have only 70 coins."
    assert ann.do("drop 0 coins") == "It takes at least one coin."
    ann.do("drop 20 gold", "put 5 coins in bag")
    assert all(item.durable for item in game.world.rooms[1].items)
    assert bob.do("get coins") == "You get 20 coins."
    assert ann.do("get all bag") == "You get 5 coins from a leather bag."
    assert (ann.player.gold, bob.player.gold) == (50, 50)


def test_nothing_changes_hands_while_it_cannot_be_saved(game, ann, bob, make):
    ann.player.gold = 10
    sword = make("sword", ann)
    game.world.tracker.failure = "disk full"
    for typed in ("give sword bob", "drop 5 coins", "give 5 coins bob", "donate sword"):
        assert "cannot save" in ann.do(typed)
    assert sword.holder is ann.player and ann.player.gold == 10


def test_wearing(ann, bob, make):
    make("ring", ann, 3), make("shield", ann), make("sword", ann)
    health = ann.player.stat(Stat.HEALTH)
    assert ann.do("wear all").splitlines() == [
        "You slip a ring (2) onto your finger.",
        "You strap a shield to your arm.",
        "You wield a long sword.",
    ]
    assert bob.read().startswith("Ann slips a ring (2) onto their finger.")
    assert ann.player.stat(Stat.HEALTH) == health + 20
    assert ann.do("drop sword") == "You would have to remove a long sword first."
    make("pike", ann)
    assert ann.do("compare pike") == "A pike looks better than a long sword."
    assert ann.do("wield pike") == "You stop using a shield and a long sword.\nYou wield a pike."
    assert ann.do("wear shield").startswith("You stop using a pike.")
    assert ann.do("eq").splitlines()[-1] == "  as a shield  a shield"
    ann.player.health = health + 20
    ann.do("remove all")
    assert (ann.player.health, ann.do("eq")) == (health, "You are using nothing.")


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ("wear crown", "A crown needs level 30."),
        ("wear hat", "A wizard's hat is not for the warrior. It twists from your grip."),
        ("wear loaf", "You cannot wear a loaf."),
        ("wield ring", "You cannot wield a ring."),
        ("wear ring on head", "You cannot wear a ring there."),
        ("drop idol", "An idol clings to your hand. It must be cursed."),
        ("hold idol;remove idol", "An idol will not come off. It is cursed, and needs a healer."),
    ],
)
def test_what_will_not_go_on_or_come_off(ann, make, typed, refusal):
    for keyword in ("crown", "hat", "loaf", "ring", "idol"):
        make(keyword, ann)
    assert ann.do(*typed.split(";")).splitlines()[-1] == refusal


def test_hunger_comes_once_and_only_slows_recovery(game, ann, make):
    game.wait(100 * HOUR)
    assert ann.read().count("You are hungry.") == 1
    assert appetite.going_without.factor(game.world, ann.player) == 0.75**2
    make("loaf", ann, 6), make("well", 1)
    assert ann.do("eat bread", "drink") == "You eat a loaf.\nYou drink water from a well."
    assert appetite.going_without.factor(game.world, ann.player) == 1
    assert ann.do(*["eat bread"] * 4).endswith("You are full.\nYou are too full to eat any more.")


def test_filling_and_pouring(ann, make):
    flask = make("flask", ann)
    make("well", 1)
    assert ann.do("fill flask") == "A flask has ale in it. Pour that out first."
    assert ann.do("drink flask", "drink flask").endswith("A flask is empty.")
    assert ann.do("fill flask") == "You fill a flask with water from a well."
    other = make("flask", ann)
    ann.do("pour 2.flask out", "pour flask into 2.flask")
    assert (flask.proto.drink.amount, other.proto.drink.amount) == (0, 8)


def test_bad_food_poisons_and_does_not_keep(game, ann, make):
    make("toadstool", ann, 2)
    assert "tasted wrong" in ann.do("eat toadstool")
    assert Condition.POISONED in ann.player.conditions
    game.wait(2 * HOUR + 1)
    assert "A toadstool crumbles away." in ann.read()


def test_sacrifice_donation_and_the_dump(game, ann, bob, make, put_in):
    ann.player.gold = 0
    make("sword", 1), make("key", make("bag", ann)), make("pike", ann), make("well", 1)
    assert ann.do("sac sword").endswith("You are left holding 1 coin.")
    assert ann.do("sac well") == "A well is no fit offering."
    assert ann.do("junk bag") == "Empty a leather bag first."
    put_in(3, bob), bob.read()
    ann.do("donate bag")
    assert bob.read() == "A donation arrives: a leather bag."
    put_in(11, ann)
    ann.do("drop pike")
    game.wait(11)
    assert ann.read() == "The heap shifts, and swallows a pike.\nTidiness earns you 1 coin."


def test_litter_rots_but_not_what_was_picked_up_or_a_players_corpse(game, ann, bob, make, put_in):
    left, fetched, willed = make("sword", ann), make("key", ann), make("pike", bob)
    ann.do("drop all")
    put_in(2, bob)
    bob.do("d")
    game.wait(1000)
    ann.do("get key")
    game.wait(DAY - 1100)
    assert left.present
    game.wait(200)
    assert (left.present, fetched.present, willed.present) == (False, True, True)


def test_what_was_picked_up_gets_a_whole_day_when_it_is_next_left(game, ann, make):
    key, _ = make("key", ann), make("bag", ann)
    ann.do("drop key")
    game.wait(DAY - 100)
    ann.do("get key", "put key bag", "drop bag")
    game.wait(DAY - 100)
    assert key.present


def test_a_refusal_leaves_nothing_for_the_garbage_collector(ann, make):
    make("anvil", 1), make("key", 1)
    gc.collect()
    gc.disable()
    try:
        assert "more weight" in ann.do("get all") and "more weight" in ann.do("get all")
        assert not [each for each in gc.get_objects() if isinstance(each, Refused)]
    finally:
        gc.enable()
