import pytest

from mudserv.engine.content.terms import Condition, Stat
from tests.support.scenes import scene
from tests.support.tables import HOUR
from tests.support.yard import now


def flask(amount, **more):
    return {"kind": "drink_container", "drink": {"capacity": 900, "amount": amount} | more}


PANTRY = {
    "jug": flask(900),
    "cup": flask(0),
    "vial": flask(9, poisoned=True),
    "rock": {},
    "bun": {"kind": "food", "food": {"hours": 1}},
    "pill": {"kind": "pill"},
}


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        (["eat rock"], "You cannot eat a rock."),
        (["drink rock"], "A rock holds nothing to drink."),
        (["pour jug rock"], "You cannot fill a rock from that."),
        (["pour vial jug"], "A jug is already full."),
        (["drink jug"] * 30, "You could not swallow another drop."),
    ],
)
def test_what_the_last_is_told(typed, told):
    _, ann = scene(carried=PANTRY)
    assert [now(ann, line) for line in typed][-1] == told


def test_a_poisoned_drink_poisons():
    _, ann = scene(carried=PANTRY)
    ann.do("drink vial")
    assert Condition.POISONED in ann.player.conditions


def test_a_fight_leaves_time_for_a_pill_but_not_for_a_meal():
    _, ann = scene(carried=PANTRY, mobs={"rat": {"level": 30}}, level=30)
    now(ann, "kill rat")
    assert now(ann, "eat bun") == "Not in the middle of a fight!"
    assert now(ann, "eat pill").startswith("You ")


def test_ale_spoils_the_aim_more_with_each_drink_and_wears_off():
    game, ann = scene(carried={"jug": flask(900, liquid="ale")})
    aim = [ann.player.stat(Stat.HITROLL)]
    for _ in range(2):
        ann.do("drink jug")
        aim.append(ann.player.stat(Stat.HITROLL))
    assert aim[0] > aim[1] > aim[2]
    game.wait(3 * HOUR)
    assert "Your head clears." in ann.read()
