import gc
import weakref

import pytest
from twisted.internet.task import Clock

from mudserv.app.operations.collector import REVIEW_SECONDS, STEP_SECONDS, YOUNG_SECONDS, Collector


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture
def collected():
    gc.freeze()  # As a start does. The test run's own objects would only slow these tests.
    clock, living = Clock(), [None] * 1000
    collector = Collector(clock, living)
    collector.startService()
    yield clock, living
    collector.stopService()
    gc.unfreeze()


def review(clock):
    idle = len(clock.getDelayedCalls())
    clock.advance(REVIEW_SECONDS)
    while len(clock.getDelayedCalls()) > idle:
        clock.advance(STEP_SECONDS)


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
    review(clock)
    assert knot() is not None
    del living[100:]
    review(clock)
    assert knot() is None
