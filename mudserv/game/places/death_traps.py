"""Rooms that kill whoever enters."""

from mudserv.content.terms import RoomFlag
from mudserv.game.combat.death import kill
from mudserv.game.places.movement import Arrived
from mudserv.world import STAFF, Player, World, reaction


@reaction(Arrived)
def spring(world: World, arrived: Arrived) -> None:
    victim = arrived.actor
    if RoomFlag.DEATH_TRAP not in victim.room.proto.flags or not isinstance(victim, Player):
        return
    # Waking from one trap in another would never end.
    if RoomFlag.DEATH_TRAP not in arrived.origin.proto.flags and not victim.rights & STAFF:
        kill(world, victim)
