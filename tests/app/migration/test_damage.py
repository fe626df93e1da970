"""However a file is spoilt, the others' characters come, and everyone who comes can log in."""

import re
from random import Random

import pytest

from mudserv.server.store.loading import revive_player

JUNK = (b"", b"~", b"\n", b"-1", b"9" * 17, b"9" * 5000, b"'", b"#", b"End\n", b"\xff\xfe", b"\t")


def spoilt(data, rng):
    pieces = re.split(rb"(\s+)", data)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(pieces))
        pieces[at : at + rng.choice((0, 1, 1, 1, 9))] = [rng.choice((*JUNK, rng.choice(pieces)))]
    return b"".join(pieces)


@pytest.mark.parametrize("family", ["tbamud", "rom"])
def test_every_character_is_accounted_for(move, family):
    old, rng = getattr(move, family)(), Random(7)
    more = {
        "tbamud": "Affs:\n1 4 -20 17 0 0 0 0\n0 0\nAlis: 1\n k\n kill\n0\nVars: 1\nrank 0 2\n",
        "rom": "Sk 5 'kick'\nAffc 'armor' 0 9 3 -20 17 0\nAlias k kill~\nProm %h%c~\nClan sea~\n",
    }[family]
    old.add("Brann", more)
    for number in range(150):
        path = old.add(name := f"Za{number}", more, Pass="Za0123456789a~"[: 13 + (family == "rom")])
        path = old.rent(name) if family == "tbamud" and number % 2 else path
        path.write_bytes(spoilt(path.read_bytes(), rng))
    assert re.search(r"^characters +151 ", move.run(), re.MULTILINE)
    game = move.play()
    assert move.login("Brann").player.level == 10
    for player_id, name in game.database.roster():
        if name != "Brann":
            player = revive_player(game.world, *game.database.player(player_id))
            seat = game.connect()
            game.turn(lambda: game.lobby.admit(seat.session, player, new=False))  # noqa: B023
            assert seat.do("score", "inventory", "quit")
