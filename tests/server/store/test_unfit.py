"""Stored facets and records whose types have since changed."""

from typing import ClassVar

import msgspec
import pytest
from twisted.logger import capturedLogs, formatEvent

from mudserv.engine.world import Facet
from mudserv.engine.world.facets import SET_ASIDE, UnfitData
from mudserv.game.accounts.records import Password, set_password
from mudserv.game.clients.preferences import Preferences
from mudserv.server.accounts.passwords import Hasher
from mudserv.testing import TestGame
from tests.support.store_world import BAG, SPOON, ZONE, after_crash, load, log_in


class Catch(msgspec.Struct):
    fish: str
    pounds: int = 0


class Creel(Facet):
    key: ClassVar[str] = "creel"

    owner: str = ""
    casts: int = 0
    catches: list[Catch] = []
    best: dict[int, Catch] | None = None


class Licence(Facet):
    key: ClassVar[str] = "licence"

    number: int


OLD_CREEL = (
    b'{"owner":7,"casts":2.6,"catches":[{"fish":"eel","pounds":"two"},{},{"fish":"cod"}],'
    b'"best":{"1":{"fish":"eel"},"x":{"fish":"cod"},"3":null}}'
)
MENDED_CREEL = Creel(casts=3, catches=[Catch("eel"), Catch("cod")], best={1: Catch("eel")})


def stored(key, data):
    """A game that has just started, whose Ann was saved with this facet."""
    game = TestGame(ZONE)
    ann = game.join("Ann").player
    ann.facets[key] = msgspec.Raw(data)
    game.turn(lambda: game.world.save(ann, durable=True))
    return after_crash(game)


def set_aside(facets):
    return [bytes(data) for key, data in facets.items() if key.startswith(SET_ASIDE)]


def test_a_facet_loses_only_what_does_not_fit_and_the_original_is_kept():
    game = stored(Creel.key, OLD_CREEL)
    ann = load(game, "Ann")
    with pytest.warns(UnfitData, match=r"creel of <Player \d+> does not fit .*\$\.owner"):
        assert ann.facet(Creel) == MENDED_CREEL
    game.turn(lambda: game.world.save(ann, durable=True))

    ann = load(after_crash(game), "Ann")
    assert ann.facet(Creel) == MENDED_CREEL
    assert set_aside(ann.facets) == [OLD_CREEL]


@pytest.mark.parametrize("data", [b'{"color":"yes","width":"wide"}', b"[1]", b"null"])
def test_unfit_preferences_lock_nobody_out(data):
    game = stored(Preferences.key, data)
    with pytest.warns(UnfitData):
        seat = log_in(game, "Ann")
    assert "You are carrying" in seat.do("inventory")
    assert set_aside(seat.player.facets) == [data]


def test_a_record_beyond_mending_is_passed_over_and_kept():
    game = TestGame(ZONE)
    game.turn(game.world.records.put, "ann", Licence("A-7"))
    game.turn(game.world.records.put, "bob", Licence(8))

    game = after_crash(game)
    with pytest.warns(UnfitData, match="licence of 'ann'"):
        assert game.world.records.all(Licence) == {"bob": Licence(8)}
    game.turn(game.world.records.put, "ann", Licence(9))

    records = after_crash(game).world.records
    assert records.get(Licence, "ann") == Licence(9)
    assert set_aside(records.tables[SET_ASIDE]) == [b'{"number":"A-7"}']


def damaged(statement, *values):
    """A game that has just started on rows that `statement` spoiled. Ann had a spoon in a bag."""
    game = TestGame(ZONE)
    ann = game.join("Ann")
    game.item(SPOON, ann.player), game.item(BAG, ann.player)
    ann.do("put spoon bag")
    game.turn(game.world.records.put, "Ann", Licence(7))
    game.database._sql.execute(statement, values)
    return TestGame(ZONE, database=game.database)


@pytest.mark.parametrize("junk", ['{"id":', "[]", '{"id":1}', b"\xff\xfe", ""])
def test_an_unreadable_item_is_set_aside_and_what_it_held_is_kept(junk):
    game = damaged("UPDATE items SET data = ? WHERE json_extract(data, '$.proto') = ?", junk, BAG)
    with capturedLogs() as events:
        ann = log_in(game, "Ann")
    [bag] = ann.player.items

    assert f"Item {bag.id}, held by player" in "".join(map(formatEvent, events))
    assert "You get a tin spoon" in ann.do("get spoon thing")
    [kept] = set_aside(after_crash(game).world.records.tables[SET_ASIDE])
    assert msgspec.json.decode(kept) == (junk if isinstance(junk, str) else "\ufffd\ufffd")


@pytest.mark.parametrize("junk", ['{"number":', b'{"\xff'])
def test_an_unparsable_record_is_set_aside(junk):
    game = damaged("UPDATE records SET data = ? WHERE kind = 'licence'", junk)
    with pytest.warns(UnfitData, match="licence of 'Ann'"):
        assert game.world.records.get(Licence, "Ann") is None
    game.turn(game.world.records.put, "Ann", Licence(8))
    assert len(set_aside(after_crash(game).world.records.tables[SET_ASIDE])) == 1


def test_an_unparsable_character_is_refused_in_words():
    game = damaged("UPDATE players SET data = '{'")
    hashed = Hasher(cheap=True).hash_now("sesame-seed")
    set_password(game.world, game.world.roster.id_of("Ann"), Password(hashed))

    assert "record cannot be read" in game.connect().do("connect Ann sesame-seed")
