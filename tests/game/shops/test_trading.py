import gc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mudserv.engine.content.terms import Stat
from mudserv.engine.world import Refused
from mudserv.game.shopkeepers import satisfies
from mudserv.game.shops.trade import Counter, counters
from mudserv.game.spawning import spawn_sketch
from tests.support.tables import HOUR


@pytest.fixture
def grocer(game, ann, bob, make, put_in):
    put_in(5, ann, bob)
    ann.player.gold = 100
    ann.player.base[Stat.CHARISMA] = 12
    game.turn(game.world.refresh, ann.player)
    return make("grocer", 5)


@pytest.mark.parametrize("typed", ["buy 3*bread", "buy 3 loaf", "buy 3 #1"])
def test_buying(ann, bob, grocer, typed):
    assert ann.do(typed).splitlines() == [
        "You buy a loaf (3) for 30 coins.",
        'The grocer tells you, "That is 30, thanks."',
    ]
    assert bob.read() == "Ann buys a loaf (3)."
    assert (ann.player.gold, len(ann.player.items)) == (70, 3)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("buy cake", "Never heard of it."),
        ("buy 9", "Never heard of it."),
        ("buy 11*bread", "Your purse is too light for that."),
        ("sell cake", "You don't seem to have one."),
        ("sell pike", "That's not something I can use."),
        ("value key", "That's not something I can use."),
    ],
)
def test_a_refusal_changes_nothing(ann, make, grocer, typed, words):
    make("pike", ann), make("key", ann)
    assert ann.do(typed) == f'The grocer tells you, "{words}"'
    assert (ann.player.gold, len(ann.player.items)) == (100, 2)


def test_what_cannot_be_carried_is_not_charged_for(ann, grocer):
    ann.player.gold = 9000
    assert "You buy" not in ann.do("buy 0*bread")
    assert ann.do("buy 500*bread") == "You cannot carry that many things."
    assert ann.player.gold == 9000


def test_what_is_sold_is_sold_on_and_each_copy_fetches_less(ann, bob, make, grocer):
    make("sword", ann, 2)
    assert ann.do("value sword") == "A long sword would fetch 50 coins."
    assert ann.do("sell all.sword") == "You sell a long sword (2) for 75 coins."
    assert bob.read() == "Ann sells a long sword (2)."
    assert ann.do("list").splitlines() == [
        "                          Level  Price",
        "1  a loaf                     1     10",
        "2  a long sword (2 left)      1    200",
        "You have 175 coins.",
    ]
    ann.player.gold = 1000
    assert "I have only 2 of those." in ann.do("buy 3*sword")
    ann.do("buy sword")
    assert len(grocer.items) == len(ann.player.items) == 1


def test_one_thing_made_in_play_does_not_cheapen_another(game, ann, grocer):
    for name in ("oak", "ash"):
        sketch = {"name": f"an {name} sword", "keywords": "sword", "kind": "weapon", "cost": 100}
        game.turn(spawn_sketch, game.world, sketch, ann.player)
    assert ann.do("sell all.sword").endswith("for 100 coins.")


def test_being_turned_away_leaves_no_cycle(game, ann, grocer):
    game.wait(14 * HOUR)
    gc.collect()
    with pytest.raises(Refused, match="shut"):
        counters(game.world, ann.player)
    assert not [each for each in gc.get_objects() if isinstance(each, Counter)]


def test_a_shop_has_its_hours_its_place_and_its_standards(game, ann, bob, make, grocer, put_in):
    bob.player.alignment = -900
    assert "your sort" in bob.do("list")
    assert ann.do("kill grocer") == "The town could not do without the grocer."
    game.wait(14 * HOUR)
    assert "We're shut. Come back at 6 in the morning." in ann.do("list")
    put_in(3, ann), make("grocer", 3)
    assert ann.do("list") == "There is no shop here."


def test_the_bank(ann, grocer, put_in):
    assert ann.do("deposit 60") == "You deposit 60 coins. Your account now holds 60 coins."
    assert ann.do("withdraw 61") == "Your account holds 60 coins."
    assert ann.do("withdraw -5") == "Give a number of coins, or all."
    ann.do("withdraw 10 coins", "deposit all")
    assert (ann.player.gold, ann.player.bank) == (0, 100)
    put_in(1, ann)
    assert ann.do("withdraw 1") == "There is no bank here."


def test_an_inn_restores(ann, make):
    make("host", 1)
    ann.player.gold, ann.player.health = 2, 1
    assert "as good as new" in ann.do("rent")
    assert (ann.player.gold, ann.player.health) == (0, ann.player.stat(Stat.HEALTH))
    assert ann.do("rent") == "A meal and a bed cost 2 coins."


def test_a_bought_pet_follows(ann, make, put_in):
    stock = make("lamb", 13)
    put_in(12, ann)
    ann.player.gold = 301
    assert "a lamb      1    300" in ann.do("list")
    assert ann.do("buy lamb").startswith("You buy a lamb for 300 coins.")
    ann.do("recall")
    (pet,) = ann.player.followers
    assert (pet.room.id, stock.room.id, ann.player.gold) == (1, 13, 1)


conditions = st.recursive(
    st.sampled_from("abc"),
    lambda inner: st.one_of(
        inner.map("not {}".format),
        inner.map("({})".format),
        st.tuples(inner, st.sampled_from([" and ", " or "]), inner).map("".join),
    ),
)


@given(conditions, st.sets(st.sampled_from("abc")))
def test_a_trade_condition_reads_as_python_reads_it(condition, words):
    assert satisfies(condition, words) == eval(condition, {word: word in words for word in "abc"})
