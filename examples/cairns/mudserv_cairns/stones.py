from dataclasses import dataclass
from typing import ClassVar

from mudserv import api

STONES_SHOWN = 15
REST_SECONDS = 3600


class Cairn(api.Facet):
    """A record for each room that has one."""

    key: ClassVar[str] = "cairns.cairn"

    stones: int = 0
    latest: tuple[str, ...] = ()


class Mason(api.Facet):
    """Saved with a player."""

    key: ClassVar[str] = "cairns.mason"

    ready_at: float = 0


@dataclass(slots=True)
class LaidStone(api.Act):
    wording: ClassVar[api.Wording] = api.Wording(
        actor="You scratch your name on a stone, and settle it on the cairn.",
        others="{actor} settles a stone on the cairn.",
    )


def cairn_in(world: api.World, room: api.Room) -> Cairn:
    return world.records.get(Cairn, str(room.id)) or Cairn()


@api.command("stone", users=api.Rights.PLAYER, position=api.Position.RESTING, in_fight=False)
def stone(turn: api.Turn) -> None:
    """Add a stone to the cairn here, or begin one. You can lay one an hour."""
    world, player, room = turn.world, turn.player, turn.player.room
    if not room.outdoors:
        raise api.Refused("A cairn belongs under the sky.")
    mason = player.facet(Mason)
    if world.clock() < mason.ready_at:
        raise api.Refused("Your arms still ache from the last one.")
    laying = LaidStone(player)
    world.propose(laying)

    old = cairn_in(world, room)
    latest = (*old.latest, player.name)[-STONES_SHOWN:]
    world.records.put(str(room.id), Cairn(old.stones + 1, latest))
    mason.ready_at = world.clock() + REST_SECONDS
    world.save(player)
    for witness in room.characters:
        world.changed(witness, api.topics.ROOM)
    world.emit(laying)


@api.reaction(api.Arrived)
def notice_cairn(world: api.World, arrived: api.Arrived) -> None:
    traveler = arrived.actor
    cairn = cairn_in(world, traveler.room)
    if cairn.stones and traveler.can_see(traveler.room):
        words = "<dim>A cairn stands here. {name} laid its top stone, number {stones:,}.</>"
        traveler.tell(words, name=cairn.latest[-1], stones=cairn.stones)
