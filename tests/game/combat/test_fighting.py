import pytest

from mudserv.engine.world import Refused, veto
from mudserv.game.display.views import Vitals
from mudserv.game.fights.events import Damaged, Dying, FightRound
from tests.support.yard import CHAPEL, LANE, Yard, now


def test_a_blow_is_told_to_each_in_their_own_words(game):
    game.allow(player_killing=True)
    ann, bob, cy = game.hero("Ann"), game.hero("Bob"), game.hero("Cy")

    assert ann.do("kill bob") == "Your punch wounds Bob. (4)"
    assert bob.read() == "Ann's punch wounds you. (4)"
    assert cy.read() == "Ann's punch wounds Bob."


def test_rounds_go_on_until_a_death_and_then_stop(game):
    ann = game.hero()
    rat = game.beast(gold="7")
    ann.do("k rat")
    game.wait(20)

    told = ann.read()
    assert "A rat's bite hurts you. (2)" in told
    assert "A rat is dead!\nYou gain 54 experience.\nYou get 7 coins" in told
    assert not rat.present
    assert ann.player.opponent is None
    assert "round" not in ann.player.timers


def test_the_client_sees_the_opponent_weaken_under_another_players_blows(game):
    ann, bob = game.hero("Ann"), game.hero("Bob")
    game.beast(health="100")
    ann.do("kill rat")
    assert (ann.state(Vitals).opponent, ann.state(Vitals).opponent_percent) == ("a rat", 96)

    bob.do("assist ann")
    bob.do("kick")
    assert ann.state(Vitals).opponent_percent == 92


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"armor": 400}, "Your punch misses a rat."),
        ({"resistances": {"bash": 100}}, "Your punch does nothing to a rat. (0)"),
        ({"resistances": {"bash": -100}}, "Your punch savages a rat. (8)"),
        ({"resistances": {"fire": 100}}, "Your punch staggers a rat. (4)"),
        ({"conditions": ["sanctuary"]}, "Your punch wounds a rat. (2)"),
        ({"flags": ["no_kill"]}, "A rat is not to be harmed."),
        ({"behaviors": ["trainer"]}, "A rat is here to teach you, not to fight you."),
    ],
)
def test_what_protects_a_mob(game, fields, told):
    ann = game.hero()
    game.beast(**fields)
    assert ann.do("kill rat") == told


def test_nobody_fights_in_a_peaceful_room(game):
    ann = game.hero(room=CHAPEL)
    game.beast(room=CHAPEL, flags=["aggressive", "sentinel"])
    assert ann.do("kill rat") == "This is a place of peace."
    game.wait(60)
    assert ann.player.opponent is None


def test_a_weapon_gives_its_own_damage_and_word(game):
    ann = game.hero()
    game.beast(health="100")
    game.thing("axe", ann.player, "wield", weapon={"damage": "10", "attack": "chop"})
    assert ann.do("kill rat") == "Your chop wounds a rat. (12)"


def test_a_skill_makes_the_next_command_wait(game):
    ann = game.hero()
    game.beast(health="100")
    assert ann.do("kick rat", "say ha") == "Your kick hurts a rat. (4)"
    game.wait(2.5)
    assert "You say" not in ann.read()
    game.wait(1)
    assert "You say" in ann.read()


def test_a_bashed_foe_loses_a_round(game):
    ann = game.hero(level=2)
    game.beast(health="100")
    assert "A rat crashes to the ground." in ann.do("bash rat")
    game.wait(2.5)
    told = ann.read()
    assert "A rat scrambles up." in told
    assert "bite" not in told


def test_a_disarmed_weapon_stays_with_its_owner(game):
    ann = game.hero(level=20)
    rat = game.beast(health="5000")
    pin = game.thing("pin", rat, "wield", weapon={"damage": "1"}, slots=["wield"])
    assert ann.do("disarm rat") == "A rat is disarmed!"
    assert (pin in rat.items, rat.stat("hitroll")) == (True, -10)
    game.wait(21)
    assert (pin in rat.worn, rat.stat("hitroll")) == (True, 0)


def test_backstab_needs_a_weapon_and_a_foe_off_guard(game):
    ann = game.hero(class_name="thief")
    rat = game.beast(health="100")
    assert ann.do("backstab rat") == "You need to wield a weapon for that."
    game.thing("pin", ann.player, "wield", weapon={"damage": "9", "damage_type": "pierce"})
    game.hurt(rat, 50)
    assert ann.do("backstab rat") == "A rat is on guard."
    game.hurt(rat, 100)
    assert ann.do("bs rat") == "Your backstab staggers a rat. (26)"


def test_a_skill_of_another_class_or_level_is_refused(game):
    ann = game.hero()
    game.beast()
    assert ann.do("bash rat") == "You will learn bash at level 2."
    assert ann.do("hide") == "You have no training in hide."


def test_fleeing_ends_the_fight_for_both(game):
    ann = game.hero()
    rat = game.beast(health="100")
    ann.do("kill rat")
    assert now(ann, "north") == "Not in the middle of a fight!"
    assert "You got away, north." in now(ann, "flee")
    assert ann.player.opponent is rat.opponent is None


def test_wimpy_flees_unbidden(game):
    ann = game.hero()
    game.beast(health="1000", damage="10")
    assert ann.do("wimpy 99") == "Choose from 0 to 17, which is half your health."
    ann.do("wimpy 17", "kill rat")
    game.wait(6)
    assert (ann.player.room.id, ann.player.health <= 17) == (LANE, True)


def test_a_rescuer_draws_the_attack(game):
    ann, bob = game.hero("Ann", level=5), game.hero("Bob", "mage")
    rat = game.beast(health="100")
    bob.do("kill rat")
    assert ann.do("rescue bob") == "You step in front of Bob."
    assert rat.opponent is ann.player
    assert "Ann steps in and draws the attack off you." in bob.read()


def test_a_fighter_turns_to_the_next_attacker(game):
    ann = game.hero(level=10)
    game.beast("rat", health="30", faction="vermin")
    mouse = game.beast("mouse", health="1000", faction="vermin")
    ann.do("kill rat")
    game.wait(12)
    assert "A mouse joins the fight at a rat's side." in ann.read()
    assert ann.player.opponent is mouse


@pytest.mark.parametrize(
    ("fields", "verdict"),
    [
        ({"level": 1}, "is no match for you"),
        ({"level": 10}, "is a fair match for you"),
        ({"level": 10, "health": "2000"}, "would kill you without noticing"),
    ],
)
def test_consider_judges_by_figures_and_not_by_level(game, fields, verdict):
    ann = game.hero(level=10)
    game.beast(**fields)
    assert ann.do("consider rat") == f"A rat {verdict}."


def test_hooks_can_change_damage_skip_rounds_and_see_the_dying():
    last_seen = []

    @veto(Damaged)
    def double(world, harm):
        harm.amount *= 2

    @veto(FightRound)
    def hold_back(world, part):
        if part.actor.name == "a rat":
            raise Refused

    @veto(Dying)
    def hush(world, dying):
        last_seen.append((dying.victim.present, len(dying.victim.room.items)))
        raise Refused

    game = Yard(extra=[double, hold_back, hush])
    ann, rat = game.hero(), game.beast()
    assert ann.do("kill rat").endswith("(8)")
    game.wait(10)
    told = ann.read()
    assert "bite" not in told
    assert "dead" not in told
    assert (rat.present, last_seen) == (False, [(True, 0)])
