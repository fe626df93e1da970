"""Prepares a world, with a stage added to it, and the cast that `width` plays there."""

import re
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Final

import msgspec
from msgspec.structs import replace

from benchmarks.bots import bot_name
from benchmarks.population import habitable, preparing, settle
from mudserv.engine.content.folder import save_world
from mudserv.engine.content.prototypes import Exit, ItemProto
from mudserv.engine.content.resets import Give, LoadMob
from mudserv.engine.content.terms import Direction, Slot
from mudserv.engine.content.zone import Zone
from mudserv.engine.dispatch import Dispatcher
from mudserv.engine.dispatch.verbs import Verbs
from mudserv.engine.world import Player, Role, World
from mudserv.game.characters.roles import appoint
from mudserv.game.characters.skills import set_proficiency
from mudserv.game.magic.book import Book
from mudserv.game.spawning import spawn_item
from mudserv.game.targets import handle
from mudserv.importers import load_world

STAGE: Final = 90000
DIRECTOR: Final = "Director"
EXTRA: Final = "Extra"

_PEBBLES: Final = tuple(
    ItemProto(id=STAGE + number, name=f"pebble {number}", keywords="pebble", weight=0.1)
    for number in range(50, 100)
)
_CHORUS: Final = 500 * (
    LoadMob(mob=STAGE + 2, room=STAGE + 3, room_limit=500),
    Give(item=STAGE + 1, slot=Slot.WIELD),
)
"""A thousand steps that all have work to do once the pit has been purged."""


@dataclass
class Production:
    verbs: Verbs
    blanks: dict[str, object]
    """What the repertoire needs to know of the world."""


def write_world(original: Path, folder: Path) -> None:
    """As our zone files, so that it can be edited."""
    source = load_world(original)
    zone = msgspec.toml.decode(Path(__file__).with_suffix(".toml").read_text(), type=Zone)
    stage, wings, *others = zone.rooms
    way_out = {Direction.EAST: Exit(to=source.manifest.start_room)}
    wings = replace(wings, exits=wings.exits | way_out)
    rooms = (stage, wings, *others)
    zone = replace(zone, rooms=rooms, items=zone.items + _PEBBLES, resets=zone.resets + _CHORUS)
    save_world(replace(source, zones=(*source.zones, zone)), folder)


def rename_pit_by_hand(home: Path) -> None:
    """In its file, so that the next edit of its name in the game clashes."""
    [file] = home.glob("world/zones/900-*.toml")
    file.write_text(re.sub(r'"The Pit.*?"', '"The Pit, by hand"', file.read_text()))


def produce(home: Path, actors: dict[str, int], audience: int, elsewhere: int) -> Production:
    """`actors` says how many things each carries. The rest are named by `bot_name`."""
    with preparing(home, home / "world") as game:
        world = game.world
        stage = world.rooms[STAGE]
        # A room's script may swallow the command by which a bot learns that it has logged in.
        unscripted = (room for room in world.rooms.values() if not room.proto.triggers)
        abroad = [room for room in unscripted if habitable(room) and room.id < STAGE]
        for number, room in enumerate([stage] * audience + Random(1).choices(abroad, k=elsewhere)):
            settle(game, bot_name(number), room)
        settle(game, EXTRA, stage)
        game.scheduler.run(
            appoint, world, settle(game, DIRECTOR, world.rooms[STAGE + 1]), Role.OWNER
        )
        for name, things in actors.items():
            game.scheduler.run(_rehearse, world, settle(game, name, stage), things)
        zone = max(world.zones.values(), key=lambda zone: len(zone.rooms))
        room = next(room for room in zone.rooms if habitable(room) and room.exits)
        mob = handle(next(reversed(zone.mobs)).keywords)
        blanks = {"extra": EXTRA, "zone": zone.id, "room": room.id, "mob": mob}
        return Production(world.part(Dispatcher).verbs(Role.OWNER.rights), blanks)


def _rehearse(world: World, actor: Player, things: int) -> None:
    appoint(world, actor, Role.ADMIN)
    world.pay(10_000, payer=None, payee=actor)
    for name in world.part(Book).all:
        set_proficiency(world, actor, name, 100)
    for item in [*actor.items, *actor.worn]:
        world.destroy(item)
    for number in range(things):
        spawn_item(world, _PEBBLES[number % len(_PEBBLES)], actor)
