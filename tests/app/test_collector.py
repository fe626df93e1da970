import gc
import weakref

import pytest
from twisted.internet.task import Clock

from mudserv.app.operations.collector import REVIEW_SECONDS, YOUNG_SECONDS, Collector


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture
def collected():
    clock, living = Clock(), [None] * 1000
    collector = Collector(clock, living)
    collector.startService()
    yield clock, living
    collector.stopService()


def test_young_garbage_goes_at_once(collected):
    clock, _ = collected
    gc.collect(1)
    knot = weakref.ref(Knot())
    clock.advance(YOUNG_SECONDS)
    assert knot() is None


def test_old_garbage_waits_until_memory_is_out_of_proportion(collected):
    clock, living = collected
    held = Knot()
    knot = weakref.ref(held)
    clock.advance(YOUNG_SECONDS)
    del held
    clock.advance(REVIEW_SECONDS)
    assert knot() is not None
    del living[100:]
    clock.advance(REVIEW_SECONDS)
    assert knot() is None
