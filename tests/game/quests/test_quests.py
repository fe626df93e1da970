import pytest
from msgspec.structs import replace

from mudserv.engine.content.terms import Goal
from mudserv.engine.content.zone import Quest
from mudserv.engine.world.world import MAX_GOLD
from mudserv.game.combat.death import kill
from mudserv.game.quests.quests import POINTS, Journal, add_points
from tests.support.scenes import offered
from tests.support.tables import HOUR

REEVE, RAT, LAMB, LOAF, KEY = 3, 2, 6, 5, 3
DONE = "Quest complete: Errand"


@pytest.fixture
def offer(game, make):
    make("reeve", 1)

    def offer(goal, target, **fields):
        fields = {"id": 1, "name": "Errand", "giver": REEVE, "summary": "Do it."} | fields
        zone = game.world.catalog.zones[1]
        quest = Quest(goal=goal, target=target, **fields)
        game.world.catalog.put(replace(zone, quests=(*zone.quests, quest)))

    return offer


def test_a_repeatable_clearing_takes_a_kill_each_time(game, ann, make, offer):
    offer(Goal.CLEAR_ROOM, 2, repeatable=True, gold=7)
    assert DONE not in ann.do("quest accept", "n", "quests")
    game.turn(kill, game.world, make("rat", 2), ann.player)
    assert DONE in ann.read()
    assert DONE not in ann.do("s", "quest accept", "n", "quests")
    assert ann.player.gold == 7


def test_the_reward_that_is_told_is_the_one_that_is_paid(ann, offer):
    offer(Goal.REACH_ROOM, 2, experience=10**6)
    told = ann.do("quest accept", "n")
    assert f"Reward: {ann.player.experience:,} experience" in told


def test_a_full_purse_is_told_only_of_the_coins_that_fit(ann, offer):
    offer(Goal.REACH_ROOM, 2, gold=7)
    ann.player.gold = MAX_GOLD - 2
    assert "Reward: 2 coins" in ann.do("quest accept", "n")


def test_a_parcel_is_delivered_without_what_was_put_in_it(ann, make, offer):
    offer(Goal.DELIVER_ITEM, 2)
    make("bag", ann), make("ring", ann)
    assert DONE in ann.do("quest accept", "put ring bag", "give bag reeve")
    assert [item.name for item in ann.player.items] == ["a ring"]


def test_a_hunt_from_offer_to_reward(game, ann, bob, make, offer):
    offer(Goal.KILL_MOB, RAT, quantity=2, briefing="Rats!", gold=7, points=2, reward=KEY)
    assert ann.do("n", "s").endswith("The reeve has work for you: quest list.")
    assert "1. Errand: Do it." in ann.do("quest list")
    assert ann.do("quest accept") == "\nNew quest: Errand\nRats!\nTo do: Do it."
    gold = ann.player.gold
    game.turn(kill, game.world, make("rat", 1), bob.player)
    game.turn(kill, game.world, make("rat", 1), ann.player)
    assert ann.do("quests") == "Your journal:\n1. Errand: Do it. (1 of 2)"
    ann.do("autogold off")
    game.turn(kill, game.world, make("rat", 1), ann.player)
    assert f"{DONE}\nReward: a key, 7 coins, 2 quest points" in ann.read()
    assert ann.player.gold == gold + 7
    assert ann.do("quest accept") == "Nobody here has work for you."
    assert ann.do("quest history") == "Errand"


def test_what_is_already_held_counts(ann, make, offer):
    offer(Goal.GET_ITEM, LOAF, quantity=2)
    make("loaf", make("bag", ann)), make("loaf", 1)
    assert ann.do("quest accept errand").endswith("Errand: 1 of 2.")
    assert DONE in ann.do("get loaf")


def test_a_repeatable_fetch_cannot_be_paid_twice_for_one_find(ann, make, offer):
    offer(Goal.GET_ITEM, LOAF, repeatable=True, points=1)
    make("loaf", ann)
    ann.do("quest accept", "quest accept")
    assert ann.player.balance(POINTS) == 1


def test_a_recipient_must_be_told(ann, offer):
    offer(Goal.REACH_ROOM, 2, recipient=REEVE)
    assert ann.do("quest accept", "n").endswith("Errand: now go to the reeve.")
    assert "Done. Go to the reeve." in ann.do("quests")
    assert DONE in ann.do("s")


def test_a_delivery_is_not_lost_by_coming_early(ann, make, offer):
    offer(Goal.DELIVER_ITEM, LOAF, quantity=2)
    make("loaf", ann, 2)
    assert ann.do("give loaf reeve") == "The reeve is not expecting a loaf yet."
    assert DONE in ann.do("quest accept", "give all.loaf reeve")


@pytest.mark.parametrize(("goal", "target"), [(Goal.SAVE_MOB, LAMB), (Goal.CLEAR_ROOM, 2)])
def test_goals_that_wait_for_the_last_foe(game, ann, make, offer, goal, target):
    offer(goal, target)
    rat = make("rat", 2)
    if goal == Goal.SAVE_MOB:
        make("lamb", 2)
    assert DONE not in ann.do("quest accept", "n")
    game.turn(kill, game.world, rat, ann.player)
    assert DONE in ann.read()


def test_a_sought_mob_may_come_to_you(game, ann, make, offer):
    offer(Goal.FIND_MOB, LAMB)
    ann.do("quest accept")
    game.turn(game.scheduler.dispatcher.force, make("lamb", 2), "south")
    assert DONE in ann.read()


def test_a_story_starts_by_itself_and_goes_on(game, offer):
    offer(Goal.REACH_ROOM, 2, giver=None, next=2)
    offer(Goal.REACH_ROOM, 1, giver=None, id=2, name="Home")
    dee = game.join("Dee")
    assert list(dee.player.facet(Journal).active) == [1]
    assert "New quest: Home" in dee.do("n")
    assert "Quest complete: Home" in dee.do("s")


def test_conditions(ann, make, offer):
    offer(Goal.REACH_ROOM, 3, min_level=5)
    offer(Goal.REACH_ROOM, 3, id=2, name="Locked", needs_item=KEY)
    offer(Goal.REACH_ROOM, 3, id=3, name="Later", after=1)
    assert "Later" not in ann.do("quest list")
    assert ann.do("quest accept") == "Which quest? Give its number, from 1 to 2."
    assert ann.do("quest accept 1") == "That quest needs level 5."
    assert ann.do("quest accept 2") == "That quest needs a key."
    make("key", ann)
    assert "New quest: Locked" in ann.do("quest accept 2")


def test_giving_up_and_running_out_of_time(game, ann, offer):
    offer(Goal.REACH_ROOM, 3, hours=4, penalty=1, on_abandon="A pity.")
    game.turn(add_points, game.world, ann.player, 1)
    assert "You have 5 minutes." in ann.do("quest accept")
    assert ann.do("quest abandon") == "You give up Errand.\nA pity.\nIt costs you 1 quest point."
    ann.do("quest accept")
    game.wait(4 * HOUR + 1)
    assert "Time has run out for Errand." in ann.read()
    assert not ann.player.facet(Journal).active


def test_the_journal_shows_time_reasons_and_what_is_finished(ann, offer):
    offer(Goal.REACH_ROOM, 2, hours=9, briefing="Go north.", points=2)
    offer(Goal.REACH_ROOM, 5, id=2, name="Voyage", min_level=40)
    assert "Voyage (needs level 40)" in ann.do("quests")
    assert "left)" in ann.do("quest accept 1", "quest info 1").partition("To do:")[2]
    assert "You have finished 1 quest, and have 2 quest points." in ann.do("n", "quests")


def test_a_finished_quest_begins_the_next(ann, offer):
    offer(Goal.REACH_ROOM, 2, next=2)
    offer(Goal.REACH_ROOM, 5, id=2, name="Voyage")
    ann.do("quest accept 1", "n")
    assert list(ann.player.facet(Journal).active) == [2]


def test_a_journal_has_a_limit(ann, offer, monkeypatch):
    monkeypatch.setattr("mudserv.game.quests.quests.MAX_ACTIVE", 1)
    offer(Goal.REACH_ROOM, 2)
    offer(Goal.REACH_ROOM, 5, id=2, name="Voyage")
    assert "Your journal is full." in ann.do("quest accept errand", "quest accept voyage")


def test_the_action_bar_counts_quests_on_offer_or_else_those_under_way(game, ann, offer):
    offer(Goal.REACH_ROOM, 2)
    assert "Quests 1 on offer" in offered(game, ann)
    ann.do("quest accept")
    assert "Quests 1 under way" in offered(game, ann)


def test_a_deed_that_is_done_waits_to_be_told_to_its_recipient(ann, offer):
    offer(Goal.KILL_MOB, RAT, recipient=REEVE)
    offer(Goal.REACH_ROOM, 2, id=2, name="Walk", recipient=REEVE)
    ann.do("quest accept walk")
    assert "Walk: now go to the reeve." in ann.do("n")


def test_a_parcel_is_delivered_although_the_recipient_has_then_gone(game, ann, make, offer):
    offer(Goal.DELIVER_ITEM, LOAF, recipient=LAMB)
    make("loaf", ann), make("lamb", 1)
    assert DONE in ann.do("quest accept", "give loaf lamb")


def test_the_end_of_a_quest_begins_its_sequel_and_mentions_other_work(game, ann, make, offer):
    offer(Goal.GET_ITEM, LOAF, next=2)
    offer(Goal.REACH_ROOM, 3, id=2, name="Sequel", after=1)
    offer(Goal.REACH_ROOM, 4, id=3, name="Other")
    make("loaf", 1)
    ann.do("quest accept errand")
    told = ann.do("get loaf")
    assert DONE in told and "New quest: Sequel" in told and "has work for you" in told


def test_a_quest_with_no_giver_begins_on_walking_into_its_zone(game, put_in, offer):
    root = game.join("Root", role="admin", room=20)
    offer(Goal.REACH_ROOM, 3, giver=None)
    assert "New quest: Errand" in root.do("southwest")


def test_a_fallen_player_counts_for_no_hunt(game, ann, bob, offer):
    offer(Goal.KILL_MOB, RAT)
    ann.do("quest accept")
    game.turn(kill, game.world, bob.player, ann.player)
    assert ann.player.facet(Journal).active == {1: 0}
