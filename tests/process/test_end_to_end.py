"""A telnet player, a browser, an intermud peer and a driver, in one real server and world."""

import json
import socket
from contextlib import closing

from harness.browser import Tab, chromium
from harness.server import TIMEOUT, Server, mudserv
from mudserv.engine.world.world import MADE_IN_PLAY
from mudserv.importers import load_world
from mudserv.server.store import Database
from mudserv.testing import TestGame
from tests.networks.intermud.test_processes import Driver
from tests.support.shared import WORLDS, needs_worlds

CIRCLE = WORLDS / "circle31"


def tell_from_a_peer(server, player, words):
    """Returns the acknowledgement."""
    with socket.socket(type=socket.SOCK_DGRAM) as peer:
        peer.settimeout(TIMEOUT)
        peer.connect(("127.0.0.1", server.ports["intermud"]))
        peer.send(b"1000|%d|Faraway|4000|1|3.0|0.55|F8000000|" % peer.getsockname()[1])
        peer.send(f"2000|{player}|Here|Zed|Faraway|{words}|".encode())
        while not (answer := peer.recv(2000)).startswith(b"2010"):
            pass
    return answer.decode()


def leave_a_gift(home, source, room):
    """As an earlier player might have. The world's own loose items are a dangerous walk away."""
    home.mkdir()
    with closing(Database(home / "mudserv.db")) as database:
        database.upgrade()
        game = TestGame(source, database=database)
        giver = game.join("Giver", room=room)
        words = {"name": "a tin whistle", "keywords": "whistle"}
        game.turn(lambda: game.world.create(MADE_IN_PLAY, giver.player, **words))
        gift = next(reversed(giver.player.items))
        giver.do("drop whistle")
    return gift


@needs_worlds
def test_everyone_meets_and_a_gift_survives_a_kill(home):
    counts = json.loads((CIRCLE / "expected.json").read_text())["counts"]
    source = load_world(CIRCLE / "lib")
    rooms = {room.id: room for zone in source.zones for room in zone.rooms}
    start, next_room = rooms[3001], rooms[rooms[3001].exits["south"].to]
    options = ("--world", CIRCLE / "lib", "--name", "Here", "--as-bootmaster")
    gift = leave_a_gift(home, source, start.id)

    with Server(home, *options, benchmark=False) as server, chromium() as browser:
        loaded = json.loads(mudserv("status", "--json", "--home", home).stdout)["world"]
        assert loaded == {kind: counts[kind] for kind in ("zones", "rooms", "mobs", "objects")}

        ann, bob = server.create("Ann"), Tab(browser, server.url).create("Bob")
        assert start.name in ann.text
        bob.expect_room(start.name)
        ann.command(f"get {gift.keywords}", "You get")
        ann.command("south", next_room.name)
        bob.send("south")
        bob.expect_room(next_room.name)

        ann.send("say can you hear me")
        bob.expect("can you hear me")
        bob.send("say loud and clear")
        ann.expect("loud and clear")

        ann.command(f"give {gift.keywords} bob", "You give")
        bob.expect(f"Ann gives you {gift.name}")

        assert "has been delivered" in tell_from_a_peer(server, "Ann", "greetings from afar")
        ann.expect('Zed@Faraway tells you, "greetings from afar"')
        with closing(Driver(server)) as driver:
            assert driver.mudlist() == ["Faraway", "Here"]

        bob.page.close()
        server.kill()
        server.start()
        assert gift.name in carried(server, "Bob") and gift.name not in carried(server, "Ann")


def carried(server, name):
    return server.connect(name).command("balance", "Your account")
