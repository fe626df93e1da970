"""The public worlds are stocked the same, whichever zone is needed first."""

from random import Random

import pytest
from msgspec.structs import replace

from mudserv.engine.content.resets import Loading, ShuffleExits
from mudserv.importers import load_world
from mudserv.testing import TestGame
from tests.support.packed import packed, stock_of
from tests.support.shared import WORLDS, needs_worlds

pytestmark = [pytest.mark.soak, needs_worlds]


def without_dice(zone):
    """Two games draw in different orders, so nothing may be left to chance or to a script."""
    steps = [
        replace(step, chance=100, over_limit_chance=0) if isinstance(step, Loading) else step
        for step in zone.resets
        if not isinstance(step, ShuffleExits)
    ]
    silent = tuple(replace(trigger, script="") for trigger in zone.triggers)
    return replace(zone, resets=tuple(steps), triggers=silent)


@pytest.mark.parametrize("name", ["circle31", "tbamud", "merc", "envy", "rom24"])
def test_zones_loaded_in_any_order_hold_what_they_would_have_held(name):
    source = load_world(WORLDS / name)
    source = replace(source, zones=tuple(map(without_dice, source.zones)))
    lazy = TestGame(packed(source)).world
    assert len(lazy.zones.loaded) * 10 < len(lazy.zones)
    for zone_id in Random(1).sample(list(lazy.zones), len(lazy.zones)):
        lazy.zones.get(zone_id)
    assert stock_of(lazy) == stock_of(TestGame(source).world)
