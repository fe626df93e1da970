import re
from types import SimpleNamespace

import pytest
from twisted.internet.defer import Deferred

from mudserv.engine.text import Bell, Line
from mudserv.engine.world import timer
from mudserv.engine.world.output import CROWD, Feed, Outbox, unbundled
from mudserv.engine.world.timers import BEAT, PULSE
from mudserv.server.sessions.scheduler import SLICE
from mudserv.testing import TestGame
from tests.support.mayhem import name_of
from tests.support.wire import YARD, Wire, factory_for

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


@pytest.mark.parametrize(
    "halt",
    [lambda scheduler: setattr(scheduler, "paused", True), lambda scheduler: scheduler.stop()],
)
def test_a_halted_hub_is_not_woken_for_timers(game, halt):
    game.turn(game.world.timers.start, chime, game.world.sky, PULSE + 2 * BEAT)
    game.clock.pump([0.001] * 110)

    halt(game.scheduler)
    game.scheduler.flush_soon()
    game.clock.pump([0.001] * 400)

    assert not rung and game.scheduler.idle


def test_a_paused_hub_is_not_idle_until_gradual_work_is_done(game, monkeypatch):
    done = []
    with monkeypatch.context() as hurried:
        hurried.setattr("mudserv.server.sessions.scheduler.SLICE", -1)
        game.scheduler.run(game.scheduler.run_in_slices, map(done.append, range(3)))
    game.scheduler.paused = True
    assert done == [0] and not game.scheduler.idle

    game.settle()
    assert done == [0, 1, 2] and game.scheduler.idle


def test_one_gradual_job_ends_before_the_next_begins(game, monkeypatch):
    done = []
    monkeypatch.setattr("mudserv.server.sessions.scheduler.SLICE", -1)
    for steps in ("abc", "xyz"):
        game.scheduler.run(game.scheduler.run_in_slices, map(done.append, steps))

    game.settle()
    assert "".join(done) == "abcxyz"


def test_a_request_that_cannot_be_saved_is_refused(game):
    ann, world = game.join("Ann"), game.world
    gold, world.tracker.failure = ann.player.gold, "the disk is full"

    game.scheduler.run_for(ann.player, lambda: world.pay(5, payer=None, payee=ann.player))

    assert "cannot save" in ann.read() and ann.player.gold == gold
    assert not world.tracker.may_refuse


class Crowds:
    """Listeners of whom a slice has time to write to fifty."""

    def __init__(self, game):
        self._game = game
        self.written = []
        game.scheduler.stopwatch = lambda: len(self.written) * SLICE / 25

    def gather(self, size):
        feed = Feed(self._game.world.pending_output)
        for _ in range(size):
            feed.add(self._listener())
        return feed

    def _listener(self):
        def flush():
            if outbox.messages:
                outbox.messages = []
                self.written.append(outbox)

        outbox = Outbox(self._game.world.pending_output, SimpleNamespace(flush=flush))
        return outbox

    def talk(self, feeds):
        """A line in each pass of the reactor. Returns who had been written to by the last."""
        game, heard = self._game, []

        def speak():
            if feeds:
                game.scheduler.run(feeds.pop(0).send, Bell())
                game.clock.callLater(0, speak)
            else:
                heard.extend(self.written)

        speak()
        game.settle()
        return heard


@pytest.mark.parametrize("talkers", [100, 300, None])
def test_talk_that_outruns_flushing_leaves_nobody_waiting_for_ever(game, talkers):
    crowds = Crowds(game)
    everyone = crowds.gather(2000)
    busy = crowds.gather(talkers) if talkers else everyone

    heard = crowds.talk([everyone, *[busy] * 60])

    assert len(everyone.following.keys() & heard) == everyone.size


def test_a_reply_does_not_wait_behind_a_line_to_a_crowd(game):
    crowds = Crowds(game)
    everyone, one = crowds.gather(1000), crowds.gather(1)

    heard = crowds.talk([everyone, one])

    assert one.following.keys() <= set(heard) and len(heard) < 200


def typed(game, seat, *lines):
    """As a server runs them, with no pulse and none of the harness's hurry."""
    for line in lines:
        seat.session.receive(line)
        game.clock.advance(0)


def delivered(seat):
    return " ".join(str(each) for each in unbundled(seat.messages) if isinstance(each, Line))


def test_what_a_bystander_sees_comes_at_the_pulse_and_a_reply_at_once(game):
    ann, bob = game.join("Ann"), game.join("Bob")

    typed(game, ann, "north", "south", "sit")
    assert "Shed" in delivered(ann) and "sit" in delivered(ann)
    assert not delivered(bob) and not game.scheduler.idle

    game.clock.advance(PULSE)
    assert re.search("Ann leaves north.*Ann arrives.*Ann sits", delivered(bob))
    assert game.scheduler.idle


@pytest.mark.parametrize(("size", "pulses"), [(5, 1), (6, 2), (40, 5)])
def test_a_crowd_waits_longer_for_what_it_merely_sees_but_half_a_second_at_most(game, size, pulses):
    ann, *others = (game.join(name_of(number)) for number in range(size))
    for seat in others:
        seat.read()

    typed(game, ann, "sit")
    for _ in range(pulses):
        assert not any(map(delivered, others))
        game.scheduler.pulse()
        game.clock.advance(0)

    assert all("sits" in delivered(seat) for seat in others) and game.scheduler.idle


def test_periodic_work_rides_on_the_pulse_and_its_fault_stops_nothing(game):
    ann, bob = game.join("Ann"), game.join("Bob")
    game.scheduler.on_pulse.add(lambda: 1 / 0)

    typed(game, ann, "sit")
    game.clock.advance(PULSE)

    assert isinstance(game.faults.pop(), ZeroDivisionError) and "Ann sits" in delivered(bob)


@pytest.mark.parametrize(
    ("who", "line", "then"),
    [(0, "say hi", "hi"), (0, "emote hops", "hops"), (0, "smile", "smiles"), (1, "exits", "Shed")],
)
def test_talk_and_a_reply_bring_what_waited_before_them(game, who, line, then):
    seats = game.join("Ann"), game.join("Bob")

    typed(game, seats[0], "sit")
    typed(game, seats[who], line)

    assert re.search(f"Ann sits.*{then}", delivered(seats[1]))


def test_a_bystander_sees_no_durable_change_before_it_is_on_disk(game, monkeypatch):
    ann, bob = game.join("Ann"), game.join("Bob")
    game.item(1, ann.player)
    committed = Deferred()
    monkeypatch.setattr(game.store, "save", lambda changes: committed)

    typed(game, ann, "drop rake")
    game.clock.advance(PULSE)
    assert not delivered(bob)

    committed.callback(None)
    game.clock.advance(0)
    assert "Ann drops" in delivered(bob)


def test_a_pulse_in_the_middle_of_a_slice_shows_a_crowd_no_durable_change(game, monkeypatch):
    ann, *others = (game.join(name_of(number)) for number in range(10))
    game.item(1, ann.player)
    for seat in others:
        seat.read()
    committed = Deferred()
    monkeypatch.setattr(game.store, "save", lambda changes: committed)

    game.scheduler.crowded = True
    ann.session.receive("drop rake")
    game.scheduler.pulse()
    game.clock.pump([PULSE] * 6)
    assert not any(map(delivered, others))

    committed.callback(None)
    game.clock.advance(0)
    assert all("drops" in delivered(seat) for seat in others)


def test_when_many_lost_links_expire_at_once_most_share_a_batch(game, monkeypatch):
    for seat in [game.join(name_of(number)) for number in range(3 * CROWD)]:
        game.lobby.disconnect(seat)
    game.settle()
    batches, save = [], game.store.save
    monkeypatch.setattr(game.store, "save", lambda changes: batches.append(1) or save(changes))

    game.clock.advance(game.scheduler.limits.linger_seconds)

    assert not game.world.players and len(batches) < 2 * CROWD


@pytest.mark.parametrize("order", [1, -1])
def test_a_reply_does_not_wait_for_the_commit_of_a_change_elsewhere(game, monkeypatch, order):
    ann, bob, cat = map(game.join, ("Ann", "Bob", "Cat"))
    game.item(1, ann.player)
    bob.do("north")
    cat.do("north")
    monkeypatch.setattr(game.store, "save", lambda changes: Deferred())

    for seat, line in [(ann, "drop rake"), (bob, "say hello")][::order]:
        seat.session.receive(line)
    game.clock.advance(0)

    assert "hello" in delivered(bob) and "hello" in delivered(cat)
    assert "rake" not in delivered(ann)


def test_what_follows_the_telling_runs_once_the_bytes_have_gone(game):
    wire, sent = Wire(game, factory_for(game)), []
    wire.enter("Ann")

    def vouch():
        game.world.players["ann"].tell("A letter has come.")
        game.scheduler.run_afterward(lambda: sent.append(wire.transport.value()))

    game.turn(vouch)
    assert b"A letter has come." in sent[0]


def test_a_fault_in_one_flush_leaves_nobody_elses_bytes_held(game):
    wire = Wire(game, factory_for(game))
    wire.enter("Ann")

    def tell_both():
        game.world.players["ann"].tell("A bell rings.")
        Outbox(game.world.pending_output, SimpleNamespace(flush=lambda: 1 / 0)).send(Bell())

    with pytest.raises(ZeroDivisionError):
        game.turn(tell_both)
    assert b"A bell rings." in wire.transport.value() and not game.scheduler.writes.held
