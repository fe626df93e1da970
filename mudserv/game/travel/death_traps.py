"""Rooms that kill whoever enters."""

from mudserv.engine.content.terms import RoomFlag
from mudserv.engine.world import STAFF, Player, World, reaction
from mudserv.game.combat.death import kill
from mudserv.game.movement.moving import Arrived


@reaction(Arrived)
def spring(world: World, arrived: Arrived) -> None:
    victim = arrived.actor
    if RoomFlag.DEATH_TRAP not in victim.room.proto.flags or not isinstance(victim, Player):
        return
    # Waking from one trap in another would never end.
    if RoomFlag.DEATH_TRAP not in arrived.origin.proto.flags and not victim.rights & STAFF:
        kill(world, victim)
