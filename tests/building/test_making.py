import json

import pytest

from mudserv.building.forms.script_examples import EXAMPLES


def test_new_and_copy_act_in_the_zone_that_is_named(ann):
    assert "made mob 201" in ann.do("medit new a cat zone=2")
    assert "to item 202" in ann.do("oedit 100 copy zone=2")
    assert "in zone 2" in ann.do("hedit new flour zone=2", "hedit flour")


def test_a_new_or_copied_quest_reaches_no_player_until_it_is_no_draft(site, bob):
    assert "qedit 200 draft no" in bob.do("qedit new Errand")
    pat = site.game.join("Pat")
    assert "quest" not in pat.do("east")
    assert "it is a draft" in bob.do("zcheck")
    bob.do("qedit draft no", "qedit copy")
    assert pat.do("west", "east").count("Quest complete") == 1


@pytest.mark.parametrize("order", [1, -1])
def test_a_quests_goal_and_target_are_set_in_either_order(site, bob, order):
    bob.do("medit new 250 a rat", "qedit new Rats target=202")
    bob.do(*["qedit goal kill_mob", "qedit target 250"][::order])
    quest = site.world.catalog.quests[200]
    assert (quest.goal, quest.target) == ("kill_mob", 250)
    assert "there is no mob 999" in bob.do("qedit target 999")


@pytest.mark.parametrize("words", ["kind weapon", "weapon 2d4"])
def test_a_new_weapon_can_be_wielded_and_check_finds_one_that_cannot(bob, words):
    bob.do("oedit new a flail", f"oedit {words}", "load obj 202")
    assert "You wield a flail" in bob.do("wield flail")
    assert "cannot be wielded" in bob.do("oedit remove slots", "zcheck")


def test_a_renamed_copy_gets_new_keywords_and_an_original_keeps_its_own(site, bob):
    bob.do('medit 200 keywords="miller man" presence="The miller is here."', "medit copy")
    bob.do("medit name a grey cat", "medit 200 name Old Dusty")
    mobs = site.world.catalog.mobs
    assert (mobs[201].keywords, mobs[201].presence) == ("grey cat", "A grey cat is here.")
    assert mobs[200].keywords == "miller man old dusty"
    assert "Mob 201: none of its keywords" in bob.do("medit 201 keywords miller", "zcheck")


def test_two_numbers_are_not_run_together(site, bob):
    assert "expected dice" in bob.do('medit 200 gold "10 20"')
    bob.do('medit 200 gold "2d6 + 3"')
    assert site.world.catalog.mobs[200].gold == "2d6+3"


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.title)
def test_each_example_script_is_sound(bob, example):
    words = f"owner={example.owner} types={example.types} number={example.number}"
    texts = f"argument={json.dumps(example.argument)} script={json.dumps(example.script)}"
    assert bob.do(f"trigedit new T {words} {texts}") == "Edit 1: made trigger 200."
