"""Old reference cycles wait for a full collection, so ordinary play must leave none."""

import gc
from collections import Counter
from contextlib import contextmanager

import pytest
import pytest_twisted
from twisted.internet import reactor

from mudserv.server.workers import Workers
from mudserv.testing import TestGame
from tests.support.wire import Wire, factory_for

FARM = """
id = 1
name = "Farm"
rooms = [{ id = 1, name = "Yard", terrain = "city" }]
mobs = [{ id = 1, name = "a rat", keywords = "rat" }]
items = [
  { id = 1, name = "a rake", keywords = "rake" },
  { id = 2, name = "a sack", keywords = "sack", kind = "container", container.capacity = 50 },
]
"""
YOUNG = 1
ASKS_FOR_MCCP_AND_GMCP = b"\xff\xfd\x56\xff\xfd\xc9"


@contextmanager
def no_old_cycles():
    gc.collect()
    try:
        yield
        gc.collect(YOUNG)
        gc.set_debug(gc.DEBUG_SAVEALL)
        gc.collect()
        assert not Counter(type(each).__name__ for each in gc.garbage)
    finally:
        gc.set_debug(0)
        gc.garbage.clear()


def visit(game, factory, *lines):
    wire = Wire(game, factory)
    for line in (ASKS_FOR_MCCP_AND_GMCP, *lines):
        wire.send(line)
        gc.collect(YOUNG)
    wire.drop()
    game.wait(game.scheduler.limits.linger_seconds + 2)


@pytest.mark.parametrize(
    "lines",
    [
        [],
        ["connect Ann wrong-guess"],
        ["connect Ann sesame-seed", "quit"],
        ["connect Ann sesame-seed", "kill rat"],
        ["connect Ann sesame-seed", "follow bob", "description"],
    ],
)
def test_a_visit_leaves_no_cycle(lines):
    game = TestGame(FARM)
    factory = factory_for(game)
    game.join("Bob"), game.mob(1, 1), game.item(1, 1), game.item(2, 1)
    visit(game, factory, "create Ann sesame-seed", "get all", "put rake sack", "quit")
    with no_old_cycles():
        visit(game, factory, *lines)
    assert list(game.world.players) == ["bob"]
    ann = Wire(game, factory)
    assert b"a rake" in ann.send("connect Ann sesame-seed", "look in sack")


@pytest_twisted.ensureDeferred
async def test_workers_pass_on_results_and_errors_and_leave_no_cycle():
    workers = Workers(reactor, 1, "test")
    with no_old_cycles():
        await workers.run(gc.collect, YOUNG)
        assert await workers.run(divmod, 7, 2) == (3, 1)
    with pytest.raises(ZeroDivisionError):
        await workers.run(divmod, 7, 0)
    workers.stop()
