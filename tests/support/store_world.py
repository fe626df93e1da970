"""A small world for the store's tests, and ways to stop and start a game in it."""

from mudserv.testing import TestGame

SPOON, BAG, CHEST, LAMP = 1, 2, 3, 4
SPOON_PROTO = """
[[items]]
id = 1
name = "a tin spoon"
keywords = "spoon"
"""
LOFT = """
[[rooms]]
id = 2
name = "The Loft"
exits.down.to = 1
"""
ZONE = f"""
id = 1
name = "The Mill"
resets = [{{ do = "mob", mob = 1, room = 1 }}, {{ do = "item", item = 3, room = 1 }}]

[[rooms]]
id = 1
name = "The Mill Floor"
exits.up.to = 2
{LOFT}
[[mobs]]
id = 1
name = "the miller"
keywords = "miller"
flags = ["sentinel"]
{SPOON_PROTO}
[[items]]
id = 2
name = "a flour bag"
keywords = "bag"
kind = "container"
container.capacity = 50

[[items]]
id = 3
name = "a meal chest"
keywords = "chest"
kind = "container"
flags = ["fixed"]
container.capacity = 50

[[items]]
id = 4
name = "a horn lamp"
keywords = "lamp"
kind = "light"
slots = ["light"]
"""


def after_crash(game, zone=ZONE, **options):
    return TestGame(zone, database=game.database, **options)


def result_of(deferred):
    results = []
    deferred.addCallback(results.append)
    [result] = results
    return result


def load(game, name):
    return result_of(game.store.load_player(name))


def log_in(game, name):
    seat = game.connect()
    player = load(game, name)
    game.turn(lambda: game.lobby.admit(seat.session, player, new=False))
    return seat


def names(items):
    return [item.name for item in items]
