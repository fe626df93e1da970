import gc
from dataclasses import dataclass

import pytest

from mudserv.engine.content.terms import Condition
from mudserv.engine.content.zone import Wording
from mudserv.engine.world import Affect, Event, Item, Refused, act, reaction, timer, veto
from mudserv.engine.world.entities import Timer
from mudserv.game.characters.affects import apply_affect
from mudserv.testing import TestGame

ZONE = """
id = 1
name = "Yard"
rooms = [{ id = 1, name = "Yard" }, { id = 2, name = "Cellar", flags = ["dark"] }]
items = [
  { id = 1, name = "a sack", keywords = "sack", weight = 0.1, container.capacity = 9 },
  { id = 2, name = "a lamp", keywords = "lamp", kind = "light" },
]
"""
WAVE = Wording(actor="You wave.", others="{actor} waves {actor:his} hand.")


@dataclass(slots=True)
class Rubbed(Event):
    item: Item


def test_each_observer_is_told_what_their_senses_allow():
    game = TestGame(ZONE)
    ann, bob, seer = game.join("Ann"), game.join("Bob"), game.join("Seer")
    for seat, condition in ((ann, Condition.INVISIBLE), (seer, Condition.DETECT_INVISIBLE)):
        affect = Affect(name="test", conditions=frozenset({condition}))
        game.turn(apply_affect, game.world, seat.player, affect, None)

    game.turn(act, WAVE, ann.player)

    assert ann.read() == "You wave."
    assert bob.read() == "Someone waves their hand."
    assert seer.read() == "Ann waves their hand."


def test_a_room_is_lit_while_a_lamp_is_in_it():
    game = TestGame(ZONE)
    cellar, lamp = game.world.rooms[2], game.item(2, 2)
    assert not cellar.dark

    game.world.move(lamp, game.item(1, 2))

    assert cellar.dark


def test_what_a_player_has_owned_is_durable_with_its_contents():
    game = TestGame(ZONE)
    world, ann = game.world, game.join("Ann").player
    sack = game.item(1, 1)
    lamp, load = game.item(2, sack), ann.load

    world.move(sack, ann)

    assert world.tracker.durable
    assert list(world.tracker.take().items) == [sack, lamp]
    assert ann.load == pytest.approx(load + 1.1)
    world.destroy(sack)
    assert world.tracker.take().destroyed_items == [sack.id, lamp.id]


def test_a_container_cannot_go_inside_itself():
    game = TestGame(ZONE)
    outer = game.item(1, 1)
    inner = game.item(1, outer)

    with pytest.raises(Refused, match="inside itself"):
        game.world.move(outer, inner)


def test_a_veto_that_moves_a_participant_calls_the_event_off():
    vanish = veto(Rubbed)(lambda world, event: world.destroy(event.item))
    game = TestGame(ZONE, extra=[vanish])

    with pytest.raises(Refused):
        game.world.propose(Rubbed(game.item(2, 1)))


def test_reactions_that_never_end_are_stopped():
    game = TestGame(ZONE, extra=[reaction(Rubbed)(lambda world, event: world.emit(event))])
    lamp = game.item(2, 1)

    with pytest.raises(RecursionError, match="Rubbed"):
        game.turn(game.world.emit, Rubbed(lamp))


def test_timers_fire_in_order_unless_replaced_cancelled_or_orphaned():
    fired = []
    ring = timer("ring")(lambda world, item, tag: fired.append(tag))
    game = TestGame(ZONE, extra=[ring])
    timers, lamp, doomed = game.world.timers, game.item(2, 1), game.item(2, 1)
    for tag, seconds in (("late", 1), ("early", 2), ("late", 3), ("never", 1)):
        timers.start(ring, lamp, seconds, tag)
    timers.cancel(ring, lamp, "never")
    timers.start(ring, doomed, 1, "orphan")
    game.world.destroy(doomed)

    game.wait(2.5)
    assert fired == ["early"]
    game.wait(1)
    assert fired == ["early", "late"]


def test_what_is_destroyed_is_freed_without_the_collector():
    ring = timer("ring")(lambda world, item, tag: None)
    game = TestGame(ZONE, extra=[ring])
    game.world.timers.start(ring, game.item(2, game.item(1, 1)), 1)

    gc.disable()
    try:
        game.world.destroy(next(iter(game.world.rooms[1].items)))
        game.wait(2)
        assert not [each for each in gc.get_objects() if isinstance(each, Item)]
    finally:
        gc.enable()


def test_a_replaced_timer_is_not_kept_until_it_was_due():
    ring = timer("ring")(lambda world, item, tag: None)
    game = TestGame(ZONE, extra=[ring])
    lamp = game.item(2, 1)

    for hours in range(1, 5000):
        game.world.timers.start(ring, lamp, hours * 3600)

    assert sum(isinstance(each, Timer) and each.kind == "ring" for each in gc.get_objects()) == 1
