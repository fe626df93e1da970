"""Random and time triggers run wherever a player is, and cost nothing anywhere else."""

import pytest
from msgspec.structs import replace

from mudserv.game.combat.death import kill
from mudserv.game.movement.moving import transport
from mudserv.game.scripts import Revised
from mudserv.game.sky.calendar import hour_of
from mudserv.game.tuning import tuning
from tests.support.stage import BOX, BUTLER, HALL, HAT, ISLE, MOUSE, edit, stage, trigger
from tests.support.tables import HOUR

ROUND = 15
"""Seconds in which a zone wakes and each random trigger has its chance."""


def ticking(on):
    return trigger(on, "random", "%echo% Tick.")


def heard(game, seat, seconds=ROUND):
    seat.read()
    game.wait(seconds)
    return "Tick." in seat.read()


def test_random_triggers_sleep_with_their_zone():
    game, ann = stage(
        trigger(ISLE, "random", "nop"),
        trigger(BUTLER, "random global", "%zoneecho% 50 Global."),
    )
    isle = game.world.rooms[ISLE]
    game.wait(60)
    assert not isle.timers
    bob = game.join("Bob", room=ISLE)
    ann.do("quit")
    game.wait(60)
    assert bob.read().count("Global.") in (4, 5)
    assert isle.timers
    bob.do("quit")
    game.wait(30)
    assert not isle.timers


def test_an_area_that_is_awake_is_not_swept_again():
    game, _ = stage(ticking(ISLE))
    game.wait(ROUND)
    assert not any(key.startswith("script") for key in game.world.zones[1].timers)


def test_waking_winds_what_lies_in_containers():
    game, _ = stage(ticking(HAT))
    game.item(HAT, game.item(BOX, ISLE))
    assert heard(game, game.join("Bob", room=ISLE))


def test_a_mob_from_a_sleeping_area_wakes_with_what_it_holds():
    game, ann = stage(ticking(HAT))
    mouse = game.mob(MOUSE, ISLE)
    game.item(HAT, mouse)
    assert not heard(game, ann)
    game.turn(transport, game.world, mouse, ann.player.room)
    assert heard(game, ann)


def test_an_item_that_a_script_fetches_wakes():
    fetch = trigger(HALL, "command", "%at% 50 %move% hat 1", argument="frob")
    game, ann = stage(ticking(HAT), fetch)
    game.item(HAT, ISLE)
    assert not heard(game, ann)
    ann.do("frob")
    assert heard(game, ann)


def test_an_item_wakes_when_it_comes_back_from_a_corpse():
    game, _ = stage(ticking(HAT))
    bob = game.join("Bob", room=ISLE)
    bob.player.level = 10
    hat = game.item(HAT, bob.player)
    game.turn(kill, game.world, bob.player)
    game.wait(tuning(game.world).death.player_corpse_seconds + 1)
    assert hat.holder is bob.player and heard(game, bob)


def test_an_item_wakes_when_its_player_returns():
    game, ann = stage(ticking(HAT))
    bob = game.join("Bob", room=HALL)
    game.item(HAT, bob.player)
    bob.do("quit")
    assert not heard(game, ann)
    game.return_of("Bob")
    assert heard(game, ann)


@pytest.mark.parametrize("on", [HALL, BUTLER])
def test_a_trigger_that_is_made_random_begins(on):
    game, ann = stage(trigger(on, "leave", "%echo% Tick."))
    assert not heard(game, ann)
    edit(game, 100, types=frozenset({"random"}))
    assert heard(game, ann)


def test_a_time_trigger_follows_an_edit_of_its_hour():
    game, ann = stage(trigger(HALL, "time", "%echo% %time.hour%", number=3))
    game.wait(ROUND)
    wanted = (hour_of(game.world) + 2) % 24
    edit(game, 100, number=wanted)
    game.wait(24 * HOUR)
    assert [line for line in ann.read().split("\n") if line.isdigit()] == [str(wanted)]


@pytest.mark.parametrize(("kind", "on"), [("room", HALL), ("mob", BUTLER), ("item", HAT)])
def test_a_random_trigger_that_is_added_to_a_prototype_begins(kind, on):
    game, ann = stage(trigger(on, "random", "%echo% Tick.", loose=True))
    owner = {"room": ann.player.room, "mob": game.butler, "item": game.item(HAT, HALL)}[kind]
    assert not heard(game, ann)
    owner.proto = replace(owner.proto, triggers=(100,))
    game.turn(game.world.emit, Revised(kind, on))
    assert heard(game, ann)
