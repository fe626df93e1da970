"""The less travelled branches of carrying, wearing and getting rid of things."""

import pytest

from mudserv.game.items.bulk import MAX_NAMED
from mudserv.game.items.carrying import max_weight
from tests.support.scenes import actions, scene, with_manifest
from tests.support.tables import HOUR
from tests.support.yard import YARD, ZONE, Yard


def blade(damage, **more):
    return {"kind": "weapon", "slots": ["wield"], "weapon": {"damage": damage}} | more


HAT = {"slots": ["head"]}
BAG = {"kind": "container", "container": {"capacity": 50}}
BLADES = {"carried": {"dirk": blade("1d4"), "club": blade("2d6"), "pin": blade("1d4"), "hat": HAT}}


@pytest.mark.parametrize(
    ("props", "typed", "told"),
    [
        ({}, "give 1 coin ann", "They are already yours."),
        ({}, "sacrifice jug", "You see no 'jug' on the ground."),
        ({}, "sacrifice all", "Nothing lies here."),
        ({}, "equipment", "You are using nothing."),
        ({"worn": {"hat": HAT}}, "equipment", "You are using:"),
        ({}, "remove hat", "You are not using 'hat'."),
        ({}, "remove all", "You are not using anything."),
        ({"carried": {"jug": {}}}, "wear all", "You have nothing more that you can put on."),
        ({"carried": {"jug": {}}}, "give jug ann", "You already have that."),
        ({"carried": {"jug": {}}}, "donate jug", "This world has no place for donations."),
        (
            {"carried": {"body": BAG | {"kind": "corpse"}, "pea": {}}},
            "put pea in body",
            "You cannot put things in a body.",
        ),
        (
            {"carried": {"maul": blade("1d4", weight=90)}},
            "wield maul",
            "A maul is too heavy for you to wield.",
        ),
        (BLADES, "compare dirk", "You are using nothing like a dirk."),
        (BLADES, "compare dirk hat", "They are too unlike to compare."),
        (BLADES, "compare club dirk", "A club looks better than a dirk."),
        (BLADES, "compare dirk club", "A dirk looks worse than a club."),
        (BLADES, "compare dirk pin", "A dirk looks as good as a pin."),
        (
            {"lying": {"purse": {"kind": "money", "coins": 7}}},
            "get purse",
            "You get a purse.\nIt comes to 7 coins.",
        ),
        (
            {"carried": {"lamp": {"kind": "light", "light_hours": 0}}},
            "hold lamp",
            "It is burnt out, and gives no light.",
        ),
    ],
)
def test_what_is_told(props, typed, told):
    _, ann = scene(**props)
    assert told in ann.do(typed)


def test_a_long_haul_names_the_first_things_and_counts_the_rest():
    _, ann = scene(lying={f"gem{n}": {"weight": 0} for n in range(MAX_NAMED + 3)}, level=30)
    assert "and 3 other things" in ann.do("get all")


def test_each_thing_that_is_refused_by_name_gets_its_own_line():
    _, ann = scene(carried={word: {"flags": ["no_drop"]} for word in ("doll", "ball")})
    assert len(ann.do("drop all").splitlines()) == 2


def test_staff_can_lift_anything():
    game, ann = scene(lying={"boulder": {"weight": 5000}})
    assert "more weight" in ann.do("get boulder")
    assert game.join("Root", role="admin", room=YARD).do("get boulder") == "You get a boulder."


def test_what_is_carried_already_weighs_nothing_more_out_of_its_bag(
    game,
):
    game, ann = scene(carried={"bag": BAG | {"weight": 0}})
    game.thing("brick", next(iter(ann.player.items)), weight=max_weight(game.world, ann.player))
    assert ann.do("get brick from bag") == "You get a brick from a bag."


@pytest.mark.parametrize(
    ("amount", "seen"),
    [(1, "A coin lies here."), (5, "A few coins lie here."), (50, "Coins lie heaped here.")],
)
def test_a_pile_looks_its_size_and_is_litter(amount, seen):
    game, ann = scene()
    ann.player.gold = amount
    ann.do(f"drop {amount} coins")
    assert seen in ann.do("look")
    game.wait(25 * 3600)
    assert "crumbles away" in ann.read()
    assert seen not in ann.do("look")


def test_a_tap_on_what_is_in_a_bag_takes_it_out():
    game, ann = scene(carried={"bag": BAG})
    game.thing("pea", next(iter(ann.player.items)))
    assert " from " in actions(ann, "look in bag")["a pea"][0]


def test_what_is_worn_unseen_is_only_something():
    _, ann = scene(worn={"hat": HAT | {"flags": ["invisible"]}})
    assert ann.do("equipment").endswith("something")


def test_a_light_that_is_put_away_stops_burning():
    game, ann = scene(carried={"lamp": {"kind": "light", "light_hours": 5}})
    ann.do("hold lamp", "remove lamp")
    game.wait(3 * HOUR)
    assert next(iter(ann.player.items)).proto.light_hours == 5


def test_a_corpse_is_worth_its_level_as_an_offering():
    _, ann = scene(lying={"body": {"kind": "corpse", "level": 10, "cost": 0}})
    before = ann.player.gold
    ann.do("sacrifice body")
    assert ann.player.gold > before


def test_what_cannot_be_dropped_cannot_be_junked():
    _, ann = scene(carried={"doll": {"flags": ["no_drop"]}})
    ann.do("junk doll")
    assert "a doll" in ann.do("inventory")


def test_a_dump_warns_once_and_swallows_nothing_that_was_taken_back(game, make):
    ann = game.join("Ann", room=11)
    make("loaf", ann, 2)
    assert "gone for good" in ann.do("drop loaf")
    assert "gone for good" not in ann.do("drop loaf")
    ann.do("get all")
    game.wait(600)
    assert "swallows" not in ann.read()


def test_a_crowded_floor_is_counted_and_not_listed():
    _, ann = scene(lying={f"gem{n}": {} for n in range(120)})
    assert "more besides" in ann.do("look")


def test_take_off_removes_and_what_is_worn_is_not_put_on_again():
    _, ann = scene(worn={"hat": HAT})
    assert ann.do("wear hat") == "You are already using a hat."
    ann.do("take off hat")
    assert not ann.player.worn


def test_all_can_be_taken_from_every_bag_at_once():
    game, ann = scene()
    for name in ("pea", "bean"):
        game.thing(name, game.thing("bag", ann.player.room, **BAG))
    ann.do("get all from all.bag")
    assert sorted(item.name for item in ann.player.items) == ["a bean", "a pea"]


def test_bags_that_hold_too_much_between_them_are_not_all_gone_through(monkeypatch):
    monkeypatch.setattr("mudserv.game.items.commands.MAX_IN_ONE_PLACE", 1)
    game, ann = scene()
    for name in ("pea", "bean"):
        game.thing(name, game.thing("bag", ann.player.room, **BAG))
    assert ann.do("get all from all.bag").endswith("Try one at a time.")
    assert len(ann.player.items) == 1


def test_what_may_not_be_donated_is_kept():
    game = Yard(with_manifest(donation_room=1))
    ann = game.hero()
    game.thing("relic", ann.player, flags=["no_donate"])
    assert ann.do("donate relic") == "A relic cannot be donated."


def test_staff_may_wear_what_is_above_their_level(game, make):
    root = game.join("Root", role="admin")
    crown = make("crown", root)
    root.do("wear crown")
    assert crown.slot == "head"


def test_a_rooms_detail_describes_a_bare_item_that_lies_there():
    detail = 'name = "Yard", details = [{ keywords = "pump", text = "It drips." }],'
    _, ann = scene(ZONE.replace('name = "Yard",', detail), lying={"pump": {}})
    assert ann.do("look pump") == "It drips."
    assert ann.do("search") == "You find nothing hidden."


def test_a_whole_word_is_meant_before_one_that_only_begins_so():
    _, ann = scene(carried={"pint": {}, "pin": {}})
    assert ann.do("drop pin") == "You drop a pin."
    assert ann.do("drop all", "drop all").endswith("You are not carrying anything.")


def test_pick_up_gets():
    _, ann = scene(lying={"pin": {}})
    assert ann.do("pick up pin") == "You get a pin."
