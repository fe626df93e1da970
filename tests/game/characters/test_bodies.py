"""Positions, recovery and the bounds of a character's figures."""

from mudserv.engine.content.terms import Sex, Stat
from mudserv.game.characters.attributes import attribute, leaning
from tests.support.scenes import scene
from tests.support.yard import now


def charm(**fields):
    return {"charm": {"slots": ["neck"]} | fields}


def test_an_attribute_stays_within_its_bounds():
    _, ann = scene(worn=charm(modifiers={"strength": 90, "wisdom": -90}))
    assert [attribute(ann.player, each) for each in (Stat.STRENGTH, Stat.WISDOM)] == [25, 3]


def test_a_mob_has_the_figures_that_it_was_given():
    game, _ = scene()
    saint = game.beast("saint", alignment=900, hitroll=17, sex="either")
    assert (leaning(saint), saint.stat(Stat.HITROLL)) == ("good", 17)
    assert saint.sex in (Sex.MALE, Sex.FEMALE)


def test_only_a_sleeper_can_be_woken():
    game, ann = scene()
    game.hero("Bob")
    assert ann.do("wake bob") == "Bob is not asleep."


def test_a_spell_needs_its_mana():
    _, ann = scene(class_name="cleric", level=20)
    ann.player.mana = 0
    assert ann.do("cast armor").endswith("mana, and you have 0.")


def test_the_calm_start_no_fights_and_nobody_attacks_themselves():
    _, ann = scene(worn=charm(conditions=["calm"]), mobs={"rat": {}})
    assert now(ann, "kill rat") == "You feel too calm to start a fight."
    now(ann, "kill me")
    assert ann.player.opponent is None


def test_regeneration_doubles_the_mending():
    def mended(*conditions):
        game, ann = scene(worn=charm(conditions=conditions), level=40)
        game.hurt(ann.player, 1)
        game.wait(20)
        return ann.player.health - 1

    assert 1.8 < mended("regeneration") / mended() < 2.2


def test_staff_who_are_made_players_lose_their_sight_and_their_veil():
    game, _ = scene()
    root, bea = game.join("Root", role="owner"), game.join("Bea", role="builder")
    bea.do("invis on", "holylight on")
    root.do("role bea player")
    assert not (bea.player.holy_light or bea.player.staff_invisible)
