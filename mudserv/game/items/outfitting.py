"""Starting gear again, for a newcomer who has lost theirs."""

from collections.abc import Iterator
from typing import ClassVar, Final

from mudserv.engine.content.prototypes import ItemProto
from mudserv.engine.content.terms import Position
from mudserv.engine.dispatch import Turn, command
from mudserv.engine.world import Facet, Player, Refused, Rights, World
from mudserv.engine.world.world import MADE_IN_PLAY
from mudserv.game.everyday import everyday
from mudserv.game.items.kits import kit_of
from mudserv.game.spawning import Sketch, sketched, spawn_item

_SECONDS_BETWEEN: Final = 600


class Outfitted(Facet):
    key: ClassVar[str] = "outfitted"

    at: float | None = None


def _starting_gear(world: World, player: Player) -> Iterator[tuple[ItemProto, ItemProto, Sketch]]:
    """Yields what each thing is like, its prototype and its overrides."""
    catalog = world.catalog
    for proto in filter(None, map(catalog.items.get, catalog.manifest.starting_items)):
        yield proto, proto, {}
    for sketch in kit_of(world, player):
        like = sketched(sketch)
        yield like, MADE_IN_PLAY, {name: getattr(like, name) for name in sketch}


@command("outfit", topic="items", users=Rights.PLAYER, position=Position.RESTING, in_fight=False)
def outfit(turn: Turn) -> None:
    """As a newcomer, get starting gear for each place in which you have nothing to wear.

    It is worth nothing to a shop, and you can ask once in ten minutes.
    """
    world, player = turn.world, turn.player
    if player.level > everyday(world).travel.newcomer_level:
        raise Refused("Only newcomers are given their gear.")
    covered = {slot for item in (*player.worn, *player.items) for slot in item.proto.slots[:1]}
    gear = _starting_gear(world, player)
    wanted = [each for each in gear if each[0].slots and each[0].slots[0] not in covered]
    if not wanted:
        raise Refused("You lack none of your starting gear.")
    last = player.facet(Outfitted)
    if last.at is not None and world.date() < last.at + _SECONDS_BETWEEN:
        raise Refused("You were outfitted only lately. Ask again in a few minutes.")
    world.save(player, durable=True)
    last.at = world.date()
    for _, proto, overrides in wanted:
        item = spawn_item(world, proto, player, None, **overrides | {"cost": 0})
        turn.reply("You are given {item}.", item=item)
    turn.reply("<command>wear all</> puts it on.")
