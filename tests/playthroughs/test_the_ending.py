"""Tarry's story comes to an end, and its quest points buy something."""

from mudserv.game.combat.death import kill
from mudserv.game.movement.moving import transport
from mudserv.game.quests import quests


def test_the_last_fight_leads_to_the_end_and_the_points_to_the_stores(tarry):
    world, ann = tarry.world, tarry.join("Ann", room=203)
    assert "longer service" in ann.do("buy galoshes")
    tarry.turn(quests.begin, world, ann.player, world.catalog.quests[205])
    tarry.turn(kill, world, tarry.mob(707, 203), ann.player)
    assert "New quest: High Water" in ann.read()
    tarry.turn(transport, world, ann.player, world.rooms[237])
    assert "It is six o'clock." in ann.do("up")
    tarry.turn(transport, world, ann.player, world.rooms[104])
    assert "THE END" in ann.read()
    tarry.turn(transport, world, ann.player, world.rooms[203])
    assert "You have 55 quest points." in ann.do("list")
    assert "for 10 quest points" in ann.do("buy galoshes")
    assert "have 45 quest points" in ann.do("quests")
