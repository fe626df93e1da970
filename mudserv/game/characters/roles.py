"""Making a player one of the staff, or a player again."""

from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import Event, Player, Role, World


@dataclass(slots=True)
class Appointed(Event):
    """A player's role has changed."""

    actor: Player
    former: Role


def appoint(world: World, player: Player, role: Role) -> None:
    """They need not be in the game."""
    world.save(player, durable=True)
    former = player.role
    player.role, player.rights = role, role.rights
    if role == Role.PLAYER:
        player.holy_light = player.staff_invisible = False
    world.refresh(player)
    player.tell("Your role is now {role}.", role=role.value)
    world.emit(Appointed(player, former))
