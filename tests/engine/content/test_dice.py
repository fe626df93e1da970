from random import Random
from statistics import mean, stdev

import pytest

from mudserv.engine.content import dice


@pytest.mark.parametrize("count", [200, 99_999])
def test_many_dice_fall_as_dice_do(count):
    rng = Random(1)
    rolls = [dice.roll(f"{count}d6+5", rng) for _ in range(500)]
    spread = (count * 35 / 12) ** 0.5
    assert mean(rolls) == pytest.approx(dice.average(f"{count}d6+5"), abs=spread / 5)
    assert stdev(rolls) == pytest.approx(spread, rel=0.15)


def test_what_the_schema_lets_through_can_be_rolled():
    assert dice.roll("300d1+2\n", Random(1)) == 302
