"""Prepares a home whose characters exist already, so that they log in where they are wanted."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from benchmarks.bots import Crowd, TelnetBot
from mudserv.app.home import Home
from mudserv.app.operations.opening import open_database
from mudserv.engine.content.terms import RoomFlag, Terrain
from mudserv.engine.world import Player, Room
from mudserv.game.accounts.records import Password, set_password
from mudserv.game.arrival import enter_game
from mudserv.game.characters.creation import new_player
from mudserv.game.characters.presence import extract
from mudserv.game.characters.progress import set_level
from mudserv.game.characters.vitals import restore
from mudserv.importers import load_world
from mudserv.server.accounts.passwords import Hasher
from mudserv.testing import TestGame

PASSWORD = "Open-sesame"
_HASH = Hasher(cheap=True).hash_now(PASSWORD)
_LEVEL = 50
"""High enough to outlive most fights, so that the dead do not gather in one room."""
_AT_ONCE = 20
_UNWELCOMING = {RoomFlag.DEATH_TRAP, RoomFlag.STAFF_ONLY, RoomFlag.SOLITARY, RoomFlag.PRIVATE}
_UNWALKABLE = {Terrain.DEEP_WATER, Terrain.UNDERWATER, Terrain.AIR}


@contextmanager
def preparing(home: Path, world: Path, rules: str = "standard") -> Iterator[TestGame]:
    """A game in this process. Whoever is in it at the end is saved in `home`."""
    Home(home).create()
    with closing(open_database(Home(home))) as database:
        game = TestGame(load_world(world), database=database, rule_set=rules)
        yield game
        for player in list(game.world.players.values()):
            game.scheduler.run(extract, game.world, player)
        game.scheduler.checkpoint()


def settle(game: TestGame, name: str, room: Room) -> Player:
    """A seasoned warrior with a new character's belongings."""
    world = game.world
    player = new_player(world, name, "warrior")
    player.room = room
    set_password(world, player.id, Password(_HASH))
    game.scheduler.run(lambda: enter_game(world, player, new=True))
    game.scheduler.run(set_level, world, player, _LEVEL)
    game.scheduler.run(restore, world, player)
    return player


def habitable(room: Room) -> bool:
    return room.proto.flags.isdisjoint(_UNWELCOMING) and room.proto.terrain not in _UNWALKABLE


def log_in(crowd: Crowd, arrivals: list[tuple[TelnetBot, str]]) -> None:
    """A few at a time, and each until they can play. Each rule set has its own prompt."""
    for first in range(0, len(arrivals), _AT_ONCE):
        waiting = dict(arrivals[first : first + _AT_ONCE])
        for bot, name in waiting.items():
            bot.type(f"connect {name} {PASSWORD}")
            bot.type("inventory")
        while waiting:
            for bot in crowd.readable():
                if bot.count("You are carrying".encode(bot.encoding)):
                    waiting.pop(bot, None)
