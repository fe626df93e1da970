import pytest

from mudserv.testing import TestGame
from mudserv.world.timers import BEAT, PULSE, timer
from tests.wire import YARD

rung = []


@timer("chime")
def chime(world, sky, tag):
    rung.append(world.clock())


@pytest.fixture
def game():
    rung.clear()
    return TestGame(YARD, extra=[chime])


def test_the_timers_of_one_pulse_run_each_at_its_own_beat(game):
    began = game.clock.seconds()
    waits = [PULSE + beats * BEAT for beats in range(10)]
    for wait in waits:
        game.turn(game.world.timers.start, chime, game.world.sky, wait, str(wait))

    game.clock.pump([0.001] * 400)

    assert [at - began for at in rung] == pytest.approx(waits, abs=BEAT / 2)


@pytest.mark.parametrize("halt", [lambda hub: setattr(hub, "paused", True), lambda hub: hub.stop()])
def test_a_halted_hub_is_not_woken_for_timers(game, halt):
    game.turn(game.world.timers.start, chime, game.world.sky, PULSE + 2 * BEAT)
    game.clock.pump([0.001] * 110)

    halt(game.hub)
    game.hub.flush_soon()
    game.clock.pump([0.001] * 400)

    assert not rung and game.hub.idle


def test_a_paused_hub_is_not_idle_until_gradual_work_is_done(game, monkeypatch):
    done = []
    with monkeypatch.context() as hurried:
        hurried.setattr("mudserv.session.hub.SLICE", -1)
        game.hub.run(game.hub.gradually, map(done.append, range(3)))
    game.hub.paused = True
    assert done == [0] and not game.hub.idle

    game.settle()
    assert done == [0, 1, 2] and game.hub.idle
