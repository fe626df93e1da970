"""Times what `width` does not: each rule set and `station`, the website, Intermud-3 and Discord.

The game runs in this process, behind its real protocols. A player types every verb, bare and at
each kind of target, and casts every spell. Many such lines are refused, and those count too.
A cost is the longest stretch of CPU that one line, request or packet leads to.
"""

import argparse
import gc
import statistics
import struct
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice, product
from pathlib import Path
from typing import Any

from benchmarks.bots import bot_name
from benchmarks.in_process import Rig
from benchmarks.population import habitable
from mudserv.app.startup.rules import rule_sets
from mudserv.engine.content.bundled import DATA, STARTER_WORLD
from mudserv.engine.content.terms import Position, RoomFlag
from mudserv.engine.dispatch import Dispatcher
from mudserv.engine.world import Mob, Player, Rights, Room, World
from mudserv.game.characters.affects import remove_affect
from mudserv.game.characters.positions import set_position
from mudserv.game.characters.presence import extract
from mudserv.game.characters.progress import set_level
from mudserv.game.characters.skills import set_proficiency
from mudserv.game.characters.vitals import restore
from mudserv.game.fights.engagement import withdraw
from mudserv.game.magic.book import Book
from mudserv.game.movement.moving import transport
from mudserv.game.networks import Networks
from mudserv.game.spawning import spawn_item
from mudserv.game.targets import handle
from mudserv.networks.discord.inbound import Inbound
from mudserv.networks.i3 import mudmode
from mudserv.networks.i3.router import I3Service, RouterProtocol
from mudserv.networks.i3.settings import I3Settings
from mudserv.server.net.ports import Ports
from mudserv.server.protocols import ServiceContext
from mudserv.testing import TestGame, game_in

CLIENTS = ("telnet", "GMCP", "page")
PAGES = ("/", "/who", "/api/who", "/help", "/help?q=the", "/help/look", "/news", "/zones")
MUDS = 200
AUDIENCE = 100

_LEAVING = {"quit", "rent", "delete"}
_MUD = [-1, "192.0.2.7", 9000, 0, 0, "lib", "lib", "driver", "LP", "open", "", {"tell": 1}, 0]

Timings = Iterator[tuple[str, str, float]]
"""The interface, what came through it, and its cost."""


def lines(world: World, mob: Mob) -> Iterator[str]:
    targets = ("", "all", handle(mob.keywords), bot_name(0))
    commands = world.part(Dispatcher).verbs(Rights.PLAYER).commands
    verbs = [
        each.verb for each in commands if each.topic != "socials" and each.verb not in _LEAVING
    ]
    spells = [f"cast '{name}'" for name, it in world.part(Book).all.items() if not it.is_skill]
    return (f"{words} {target}".strip() for words, target in product(verbs + spells, targets))


def season(world: World, player: Player) -> None:
    set_level(world, player, 20)
    for name in world.part(Book).all:
        set_proficiency(world, player, name, 100)


def reset(world: World, actor: Player, room: Room, things: int) -> None:
    """Undo whatever the last line did that would get the next one refused."""
    assert actor.session is not None
    actor.session.end_dialogue()
    withdraw(world, actor)
    for name in list(actor.affects):
        remove_affect(world, actor, name)
    restore(world, actor)
    set_position(world, actor, Position.STANDING)
    actor.busy_until = 0
    if actor.room is not room:
        transport(world, actor, room)
    for item in list(room.items):
        world.destroy(item)
    for proto in islice(cycle(world.catalog.items.values()), max(0, things - len(actor.items))):
        spawn_item(world, proto, actor)


def play(rig: Rig, room: Room, things: int) -> Timings:
    game, world = rig.game, rig.game.world
    proto = min(world.catalog.mobs.values(), key=lambda each: (bool(each.triggers), -each.level))
    for client in CLIENTS:
        actor, typist = rig.enter(f"Actor{client.lower()}", room, client)
        game.turn(season, world, actor)
        mob = game.mob(proto.id, room.id)
        for line in lines(world, mob):
            game.turn(reset, world, actor, room, things)
            yield client, line, rig.timed(partial(typist, line))
            if not mob.present or mob.room is not room:
                mob = game.mob(proto.id, room.id)
        game.turn(extract, world, actor)


def browse(rig: Rig) -> Timings:
    for path in PAGES:
        rig.game.clock.advance(5)  # The cache and the limits begin afresh.
        yield "website", path, rig.timed(partial(rig.fetch, path))


def hear_intermud_3(rig: Rig) -> Timings:
    game = rig.game
    context = ServiceContext(
        reactor=game.clock, lobby=game.lobby, limiter=None, ports=Ports(), home=Path()
    )
    channels = {"gossip": "chat"}
    service = I3Service(
        context, I3Settings(router="127.0.0.1:1", router_name="*hub", name="Us", channels=channels)
    )
    game.world.part(Networks).all.append(service.muds)
    router, whom = rig.connect(RouterProtocol(service)), bot_name(0).lower()
    packets: list[tuple[Any, ...]] = [
        ("startup-reply", "*hub", 0, [], 1),
        ("mudlist", "*hub", 0, 1, {f"Mud{number}": _MUD for number in range(MUDS)}),
        ("tell", "Mud0", whom, "Ann", "Hello."),
        ("channel-m", "Mud0", 0, "chat", "Ann", "Hello."),
        ("who-req", "Mud0", 0),
        ("finger-req", "Mud0", 0, whom),
        ("locate-req", "Mud0", 0, whom),
    ]
    for kind, mud, user, *fields in packets:
        data = mudmode.encode([kind, 5, mud, "ann", "Us", user, *fields]).encode() + b"\0"
        framed = struct.pack("!I", len(data)) + data
        yield "Intermud-3", kind, rig.timed(partial(router.dataReceived, framed))
    if len(service.muds.peers()) != MUDS:
        raise RuntimeError(f"the router was not understood: {service.trouble}")


def hear_discord(rig: Rig) -> Timings:
    """From the gateway's decoded event onwards."""
    inbound = Inbound(rig.game.world, {"gossip": "1"}, lambda channel, line: None)
    for words in ("Hello.", "!who"):
        event = {"channel_id": "1", "author": {"id": "2", "username": "ann"}, "content": words}
        yield "Discord", words, rig.timed(partial(rig.game.scheduler.run, inbound.receive, event))


def measure(name: str, players: int, things: int) -> Timings:
    folder = DATA / "games" / name
    rig = Rig(game_in(folder) if folder.is_dir() else TestGame(STARTER_WORLD, rule_set=name))
    rooms = [room for room in rig.game.world.rooms.values() if habitable(room)]
    stage = next(room for room in rooms if RoomFlag.PEACEFUL not in room.proto.flags)
    others = [room for room in rooms if room is not stage]
    for number, room in enumerate(islice(cycle(others), players)):
        rig.enter(bot_name(number), stage if number < AUDIENCE else room)
    gc.collect()
    gc.disable()  # A server runs its own collections, which `scale` times.
    yield from browse(rig)
    yield from hear_intermud_3(rig)
    yield from hear_discord(rig)
    yield from play(rig, stage, things)


def main() -> None:
    games = [*(each.name for each in rule_sets([])), "station"]
    parser = argparse.ArgumentParser(prog="python -m benchmarks.features", description=__doc__)
    parser.add_argument("--game", action="append", choices=games)
    parser.add_argument("--players", type=int, default=10_000, help="on-line, in the large game")
    parser.add_argument("--rows", type=int, default=1, help="of the worst, for each interface")
    options = parser.parse_args()
    print(
        "| game | on-line | items | interface | timed | median, ms | worst, ms |\n"
        + "|---" * 7
        + "|"
    )
    for name, (players, things) in product(options.game or games, [(1, 5), (options.players, 500)]):
        costs = defaultdict(list)
        for interface, what, cost in measure(name, players, things):
            costs[interface].append((cost, what))
        for interface, timed in costs.items():
            median = statistics.median(cost for cost, _ in timed)
            worst = sorted(timed, reverse=True)[: options.rows]
            figures = f"{len(timed):,} | {median:.2f} | " + ", ".join(
                f"{cost:.1f} (`{what}`)" for cost, what in worst
            )
            print(f"| {name} | {players:,} | {things} | {interface} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
