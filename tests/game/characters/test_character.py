import pytest

from mudserv.engine.content.terms import Stat
from mudserv.game.characters.figures import Fact, calling_in
from mudserv.game.characters.progress import gain_experience, set_level
from mudserv.game.characters.skills import proficiency
from mudserv.game.display.views import Status, Vitals
from tests.support.yard import CHAPEL, LANE, now


def health_shown(seat):
    return seat.state(Vitals).pools[0][1:]


def test_a_level_brings_health_sessions_and_skills(game):
    ann, bob = game.hero("Ann"), game.hero("Bob")
    game.turn(gain_experience, game.world, ann.player, 300)
    told = ann.read()
    assert "You gain 13 health" in told
    assert "You have learned bash." in told
    assert bob.read() == "Ann has reached level 2!"
    assert calling_in(ann.state(Status).facts) == "level 2 human warrior"
    assert health_shown(ann) == (48, 48)
    assert "You can practice 6 times and train 2 times." in ann.do("score")


def test_no_one_reward_is_worth_more_than_a_level_and_sixty_is_the_top(game):
    ann = game.hero(level=59)
    for _ in range(3):
        game.turn(gain_experience, game.world, ann.player, 10**9)
    assert (
        ann.player.level == 60 and Fact("tnl", "tnl", "To next level", 0) in ann.state(Status).facts
    )


def test_going_up_and_down_in_level_leaves_no_trace(game):
    player = game.hero().player
    before = dict(player.base)
    for level in (37, 60, 1):
        game.turn(set_level, game.world, player, level)
    assert player.base == before


def test_practice_needs_a_trainer_and_has_a_ceiling(game):
    ann = game.hero()
    assert ann.do("practice kick") == "There is no trainer here."
    game.beast("sergeant", behaviors=["trainer"])
    assert ann.do("prac k") == "A sergeant drills you in kick. You now know it at 77%."
    assert ann.do("practice bash") == "You will learn bash at level 2."
    assert ann.do(*["practice kick"] * 3).endswith("Practice can take you no further in kick.")
    assert "kick  90%" in ann.do("skills")


def test_use_teaches(game):
    ann = game.hero()
    game.beast(health="100")
    game.dice.luck = 0.01
    assert "You are getting better at kick." in ann.do("kick rat")
    assert proficiency(game.world, ann.player, "kick") == 66


def test_training_constitution_raises_health(game):
    ann = game.hero()
    game.beast("sergeant", behaviors=["trainer"])
    assert ann.do("train con").endswith("Your constitution rises to 16.")
    assert health_shown(ann)[1] == 36
    assert ann.do("train hp").startswith("You have no training sessions left.")


@pytest.mark.parametrize(
    ("typed", "health"), [("stand", 13), ("sit", 22), ("rest", 31), ("sleep", 40)]
)
def test_recovery_depends_on_position(game, typed, health):
    ann = game.hero(level=10)
    game.hurt(ann.player, 1)
    ann.do(typed)
    game.wait(15.1)
    assert health_shown(ann)[0] == health


def test_recovery_has_no_timer_once_full(game):
    ann = game.hero()
    game.hurt(ann.player, 30)
    game.wait(60)
    assert ann.player.health == ann.player.stat(Stat.HEALTH)
    assert "recovery" not in ann.player.timers


def test_a_mob_in_an_empty_area_runs_nothing_and_catches_up(game):
    rat = game.beast(health="100", flags=[])
    game.hurt(rat, 1)
    game.wait(10)
    assert not rat.timers
    game.wait(95)
    game.hero()
    assert 40 < rat.health < 50


def test_positions_are_told_and_limit_commands(game):
    ann, bob = game.hero("Ann"), game.hero("Bob")
    assert ann.do("sleep") == "You go to sleep."
    assert bob.read() == "Ann lies down to sleep."
    assert ann.do("north") == "You are asleep. wake first."
    assert bob.do("wake ann") == "You shake Ann awake."
    assert ann.read() == "Bob shakes you awake, and you sit up."
    assert ann.do("sit") == "You are already sitting."


def test_hiding_survives_a_step_only_when_sneaking(game):
    ann, bob = game.hero("Ann", "thief"), game.hero("Bob", room=LANE)
    assert now(ann, "hide") == "You melt into the shadows."
    now(ann, "sneak")
    now(ann, "north")
    assert bob.read() == ""
    assert "Ann" not in bob.do("look")
    now(ann, "say boo")
    assert "Ann" in bob.do("look")


def test_a_failed_theft_starts_a_fight(game):
    ann, rat = game.hero(class_name="thief", level=4), game.beast()
    crumb = game.thing("crumb", rat)
    assert ann.do("steal crumb rat") == "You slip a crumb away from a rat."
    assert crumb in ann.player.items
    game.dice.luck = 0.99
    assert now(ann, "steal coins rat").startswith("A rat catches you in the act!")
    assert rat.opponent is ann.player


def test_track_gives_the_first_step(game):
    ann = game.hero(class_name="thief", level=6)
    game.beast(room=CHAPEL)
    game.beast("ghost", room=CHAPEL, conditions=["no_track"])
    assert now(ann, "track rat") == "The trail of a rat leads north."
    assert now(ann, "track ghost") == "You find no trail of 'ghost'."


def test_title_and_description_stay_text(game):
    ann, bob = game.hero("Ann"), game.hero("Bob")
    assert ann.do("title the <red>{bold}") == "You are now Ann the <red>{bold}."
    assert ann.do("title " + "x" * 51) == "A title can be at most 50 characters."
    assert all("Ann, the Bold" in ann.do(line) for line in ("title , the Bold", "score", "who"))
    ann.do("description", "Tall <bold>and{x}", "/s")
    assert "Tall <bold>and{x}" in bob.do("look ann")


def test_nobody_quits_a_fight(game):
    ann = game.hero()
    game.beast(health="100")
    assert ann.do("save") == "Saved."
    ann.do("kill rat")
    assert now(ann, "quit") == "Not in the middle of a fight!"
