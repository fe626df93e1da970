"""The snapshot's encoding, and a whole busy world through it, in process."""

import dataclasses
import io
import sys
import weakref
from collections import deque
from dataclasses import dataclass, field
from enum import Enum
from functools import partial
from random import Random
from types import ModuleType

import msgspec
import pytest

from mudserv.app.restart.entities import EntityRestorer, snapshot_entities
from mudserv.app.restart.packing import Packer, Unpacker
from mudserv.app.restart.sessions import session_codecs
from mudserv.app.startup.game import assemble
from mudserv.engine.content.bundled import STARTER_WORLD
from mudserv.engine.world import Entity
from mudserv.engine.world.output import Outbox
from mudserv.engine.world.world import MADE_IN_PLAY
from mudserv.game.characters.progress import set_level
from mudserv.game.rooms.resets import reset_zone
from mudserv.importers import load_world
from mudserv.server.accounts.passwords import Hasher
from mudserv.server.sessions.assembly import open_lobby
from mudserv.server.sessions.session import Session
from mudserv.testing import TestGame
from tests.support.store_world import log_in


def packed(root, codecs=()):
    file = io.BytesIO()
    Packer(file, codecs).pack(root)
    return io.BytesIO(file.getvalue())


@pytest.fixture
def code(monkeypatch):
    """Makes a module of these classes, in place of any earlier one."""

    def install(*classes, name="changing"):
        module = ModuleType(name)
        for each in classes:
            each.__module__, each.__qualname__ = name, each.__name__
            setattr(module, each.__name__, each)
        monkeypatch.setitem(sys.modules, name, module)

    return install


def test_fields_are_matched_by_name(code):
    class Inner(msgspec.Struct):
        dropped: int
        kept: int

    @dataclass(slots=True, frozen=True)
    class Outer:
        inner: Inner
        dropped: int

    code(Inner, Outer)
    file = packed(Outer(Inner(1, 2), 3))

    class Inner(msgspec.Struct):
        kept: int
        added: int = 9

    @dataclass(slots=True, frozen=True)
    class Outer:
        inner: Inner
        added: list = field(default_factory=list)

    code(Inner, Outer)
    assert Unpacker(file, ()).unpack() == Outer(Inner(2, 9), [])


def test_what_no_longer_exists_costs_only_itself(code):
    Color = Enum("Color", "RED GREEN")
    Gone = dataclasses.make_dataclass("Gone", [])
    Grown = dataclasses.make_dataclass("Grown", [])
    Box = dataclasses.make_dataclass("Box", [("held", object, None)])
    code(Color, Gone, Grown, Box)
    colors = {Color.RED: 1, Color.GREEN: 2}
    file = packed([Box(Gone()), Box(colors), Box(lambda: 0), deque([Grown(), 5]), (Gone(), 6)])

    Color = Enum("Color", "BLUE GREEN")
    code(Color, dataclasses.make_dataclass("Grown", ["needed"]), Box)
    assert Unpacker(file, ()).unpack() == [Box(), Box({Color.GREEN: 2}), Box(), deque([5])]


def test_a_class_may_move_and_with_its_tag_be_renamed(code):
    Moved, Old = (dataclasses.make_dataclass(name, ["held"]) for name in ("Moved", "Old"))
    code(Moved, Old)
    file = packed([Moved(1), Old(2)])

    Moved = dataclasses.make_dataclass("Moved", ["held"])
    New = dataclasses.make_dataclass("New", ["held"], namespace={"__restart_tag__": "Old"})
    code()
    code(Moved, New, name="changing.elsewhere")
    assert Unpacker(file, ()).unpack() == [Moved(1), New(2)]


def test_unpacking_leaves_nothing_for_the_collector(code):
    Box = dataclasses.make_dataclass("Box", [])
    code(Box)
    box = weakref.ref(Unpacker(packed(Box()), ()).unpack())
    assert box() is None


def plain(value, top=False):
    """Every field, derived ones too, with other entities by their ids."""
    if isinstance(value, Entity) and not top:
        return type(value).__name__, value.id
    if isinstance(value, Session | Outbox):
        return getattr(value, "reader", value).token
    if dataclasses.is_dataclass(value):
        fields = {each.name: getattr(value, each.name) for each in dataclasses.fields(value)}
        fields["facets"] = msgspec.json.encode(fields.get("facets") or {})
        fields["feeds"] = {senses: feed.size for senses, feed in fields.get("feeds", {}).items()}
        for name in ("stats", "exits", "feeds"):
            fields[name] = sorted(fields.get(name, {}).items())
        return {name: plain(fields[name]) for name in fields.keys() - {"moved_at", "scripts"}}
    if isinstance(value, dict):
        return [(plain(key), plain(each)) for key, each in value.items()]
    return list(map(plain, value)) if isinstance(value, list | tuple) else value


def portrait(world):
    groups = {each.group for each in world.players.values() if each.group}
    entities = (world.sky, *world.rooms.values(), *world.entities.values(), *groups)
    return {plain(each): plain(each, top=True) for each in entities}


def restarted(game, source):
    """The same game in a new world, short of its first turn."""
    codecs = [*EntityRestorer(game.world).codecs(), *session_codecs(game.lobby)]
    file = packed(snapshot_entities(game.world), codecs)
    new = assemble(
        source,
        game.database,
        game.clock,
        limits=game.scheduler.limits,
        rng=Random(1),
        on_fault=pytest.fail,
        floors=False,
    )
    entities = EntityRestorer(new.world)
    entities.settle(
        Unpacker(
            file, [*entities.codecs(), *session_codecs(open_lobby(new.scheduler, Hasher()))]
        ).unpack()
    )
    return new


def test_stored_items_that_are_alike_share_a_prototype_before_and_after():
    source = load_world(STARTER_WORLD)
    game = TestGame(source)
    ann = game.join("Ann")
    for name in ("a pin", "a pin", "a peg"):
        game.turn(partial(game.world.create, MADE_IN_PLAY, ann.player, name=name))
    ann.do("quit")
    log_in(game, "Ann")
    for world in (game.world, restarted(game, source).world):
        *_, pin, twin, peg = world.players["ann"].items
        assert pin.proto is twin.proto and (pin.name, peg.name) == ("a pin", "a peg")


def test_a_busy_starter_world_comes_out_field_for_field():
    source, dice = load_world(STARTER_WORLD), Random(1)
    game = TestGame(source)
    game.wait(1)  # A zone that was last reset at time 0 counts as never stocked.
    for zone in game.world.zones.values():
        game.turn(reset_zone, game.world, zone)
    lairs = [mob.room.id for mobs in game.world.mobs_of.values() for mob in mobs]
    seats = []
    for number, letter in enumerate("abcdefghijkl"):
        room = seats[-1].player.room.id if number % 2 else dice.choice(lairs)
        seats.append(game.join(f"Hero{letter}", ("cleric", "mage")[number % 2], room=room))
        game.turn(set_level, game.world, seats[-1].player, 20)
    for leader, follower in zip(seats[::2], seats[1::2], strict=True):
        follower.do(f"follow {leader.player.name}")
        leader.do("group all")
    for _ in range(25):
        for seat in seats:
            room = seat.player.room
            verbs = ["cast armor", "get all", "wear all", "drop all", "get all corpse"]
            verbs += [f"kill {mob.keywords.split()[0]}" for mob in room.mobs] * 3
            verbs += [f"{verb} {way}" for way in room.exits for verb in ("", "open")]
            seat.do(dice.choice(verbs))
        game.wait(2)
    before = portrait(game.world)
    assert all(any(each.get(name) for each in before.values()) for name in ("opponent", "affects"))

    new = restarted(game, source)
    after = portrait(new.world)
    assert after.keys() == before.keys()
    for key, fields in before.items():
        assert after[key] == fields

    new.scheduler.start(restarted=True)
    assert new.world.entities.keys() == game.world.entities.keys()
