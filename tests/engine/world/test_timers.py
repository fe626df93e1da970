import pytest

from mudserv.engine.world import timer
from mudserv.engine.world.timers import Timers


def test_one_kind_of_timer_cannot_replace_another():
    kinds = [timer("round")(print), timer("round")(print)]

    with pytest.raises(ValueError, match="called 'round'"):
        Timers(kinds, clock=float)
