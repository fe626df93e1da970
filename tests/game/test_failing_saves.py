"""While the disk refuses writes, nothing is half done and nobody is left without an answer."""

import sqlite3
from itertools import product

import msgspec
import pytest
from twisted.internet.defer import Deferred

from mudserv.app.operations import requests
from mudserv.app.operations.administration import Administration
from mudserv.engine.content.bundled import STARTER_WORLD
from mudserv.engine.content.terms import Position
from mudserv.engine.world import Item, Player, Rights
from mudserv.game.characters.positions import set_position
from mudserv.game.characters.progress import set_level
from mudserv.game.fights.engagement import withdraw
from mudserv.game.followers.pets import adopt_pet
from mudserv.game.staff.bans import Bans
from mudserv.game.staff.sanctions import sanctions_on
from mudserv.importers import load_world
from mudserv.server.sessions import held_output
from mudserv.server.store import Database
from mudserv.server.store.store import READ_TIMEOUT
from mudserv.testing import TestGame
from tests.support.audit import Audit
from tests.support.mayhem import BAG, LANTERN
from tests.support.store_world import after_crash, load, result_of
from tests.support.village import VILLAGE
from tests.support.yard import now

MUST_WAIT = "so that must wait"
LEAVING = {"quit", "shutdown", "restart"}


class FillableDatabase(Database):
    full = False

    def commit(self, batch):
        if self.full:
            raise sqlite3.OperationalError("database or disk is full")
        super().commit(batch)


class Game(TestGame):
    def __init__(self, source=VILLAGE):
        database = FillableDatabase()
        database.upgrade()
        super().__init__(source, database=database)

    def fill_disk(self):
        self.scheduler.checkpoint()
        self.database.full = True
        self.scheduler.checkpoint()
        self.settle()
        assert self.world.tracker.failure

    def free_disk(self):
        self.database.full = False
        for _ in range(4):  # A retry, and then what had no hurry.
            self.wait(1)
        assert not self.world.tracker.failure

    def with_password(self, name):
        seat = self.connect()
        seat.do(f"create {name} correct-horse")
        return seat


@pytest.fixture
def game():
    return Game()


def test_a_pet_makes_no_coins_by_being_refused(game, ann, make):
    pet = make("postman", 1)
    game.turn(adopt_pet, game.world, ann.player, pet)
    ann.player.gold = 1000
    ann.do("drop 1000 coins")
    game.fill_disk()

    for _ in range(5):
        assert "cannot do that" in now(ann, "order postman get coins")
    assert pet.gold == 0


def test_a_command_that_has_changed_something_runs_to_its_end(game, ann, make):
    postman = make("postman", 1)
    ann.player.gold = 1000
    ann.do("drop 1000 coins")
    admin = game.join("Ada", role="admin")
    game.fill_disk()

    assert "You will hear the rest once it can." in admin.do(*["force postman get coins"] * 5)
    assert postman.gold == 1000
    assert not any(item.proto.coins for item in postman.room.items)


def particulars(entity):
    facets = {key: msgspec.json.encode(each) for key, each in (entity.facets or {}).items()}
    facets = {key: data for key, data in facets.items() if data != b"{}"}  # Made by being read.
    if isinstance(entity, Item):
        return entity.proto, entity.holder, entity.slot, facets
    names = ("room", "gold", "health", "mana", "moves", "position", "level", "leader", "group")
    names += ("bank", "experience", "title", "role") if isinstance(entity, Player) else ()
    return [getattr(entity, name) for name in names], {**entity.base}, [*entity.affects], facets


def state_of(world, room):
    nearby = (each for each in world.entities.values() if each.room is room)
    records = msgspec.json.encode(world.records.tables)
    return {each: particulars(each) for each in nearby}, len(world.entities), room.exits, records


@pytest.fixture(scope="module")
def starter():
    return load_world(STARTER_WORLD)


def bring_back(game, room, *characters):
    """Whatever the last command led to, the next starts in the same place, on their feet."""
    for each in characters:
        each.busy_until = 0
        if each.room is not room or each.position != "standing" or each.opponent:
            game.turn(withdraw, game.world, each)
            game.turn(set_position, game.world, each, Position.STANDING)
            game.turn(game.world.place, each, room)


def well_off(game, room_id, role):
    """A player and a pet, each with coins and goods, and with more of both on the floor."""
    world, ann = game.world, game.join("Ann", "cleric", room=room_id, role=role)
    game.join("Bob", room=room_id)
    game.turn(set_level, world, ann.player, 30)
    cat = next(proto for proto in world.catalog.mobs.values() if "cat" in proto.keywords.split())
    pet = game.mob(cat.id, room_id)
    game.turn(adopt_pet, world, ann.player, pet)
    game.turn(lambda: world.pay(9000, payer=None, payee=ann.player))
    for proto_id, holder in product((LANTERN, BAG), (ann.player, pet, ann.player.room)):
        game.turn(world.move, game.item(proto_id, ann.player), holder)
    ann.do("drop 100 coins", "give 500 coins cat", "deposit 50", "mail ann", "Hi.", "/s")
    return ann, pet


def attempt(game, actor, line):
    """Returns whether the command was carried out."""
    outcomes = []
    game.scheduler.run_for(
        actor, lambda: outcomes.append(game.scheduler.dispatcher.perform(actor, line))
    )
    game.settle()
    return outcomes[0]


# The rooms have a shop, a pet shop, a post office and a bank.
@pytest.mark.parametrize(
    ("role", "room_id"),
    [
        ("player", 209),
        ("owner", 209),
        *[pytest.param("player", room, marks=pytest.mark.soak) for room in (212, 218, 219)],
    ],
)
def test_no_verb_changes_anything_when_it_is_refused(role, room_id, starter):
    game = Game(starter)
    world, room, dispatcher = game.world, game.world.rooms[room_id], game.scheduler.dispatcher
    ann, pet = well_off(game, room_id, role)
    stray = game.mob(pet.proto.id, room_id)
    audit = Audit(world)
    game.fill_disk()
    lamp, bag = (world.catalog.items[each].keywords.split()[0] for each in (LANTERN, BAG))
    phrases = ["", "all", "coins", "1", "bob", "cat", "5 coins", "5 coins bob", "bob gold 5"]
    phrases += [lamp, bag, f"{lamp} bob", f"all {bag}", "'create food'", f"obj {BAG}"]
    commands = [each for each in dispatcher.verbs(ann.player.rights).commands if not each.minor]
    verbs = {each.verb for each in commands if (role == "player") == (Rights.PLAYER in each.users)}
    actors = (ann.player, pet, stray) if role == "player" else (ann.player,)

    for verb in sorted(verbs - LEAVING):
        for phrase, actor in product(phrases, actors):
            bring_back(game, room, *actors)
            before = state_of(world, room)
            if not attempt(game, actor, f"{verb} {phrase}"):
                assert state_of(world, room) == before, f"{actor.name}: {verb} {phrase}"
        if role == "player":  # Staff may make things out of nothing.
            audit.check()
    assert ann.read().count(MUST_WAIT) > 10


def test_quitting_is_answered_and_saved_later(game):
    ann = game.with_password("Ann")
    ann.do("north")
    room = ann.player.room
    game.fill_disk()

    assert "as soon as it can" in ann.do("quit")
    assert ann.closed
    assert "still waiting for the disk" in game.connect().do("connect Ann correct-horse")
    game.free_disk()
    assert load(after_crash(game, VILLAGE), "Ann").room.id == room.id


def test_one_whose_output_is_held_can_still_leave(game, ann, make):
    make("sword", ann)
    game.database.full = True
    assert "You drop" not in ann.do("drop sword")
    game.wait(0.2)
    assert "You will hear the rest once it can." in ann.read()
    assert "You drop" not in ann.do("quit")
    assert ann.closed


def test_one_who_was_saved_can_log_in(game):
    game.with_password("Ann").do("quit")
    game.fill_disk()
    assert "Exits" in game.connect().do("connect Ann correct-horse")


def test_a_login_gives_up_on_a_disk_that_does_not_answer(game):
    game.with_password("Ann").do("quit")
    game.store._offload = lambda *_: Deferred()
    seat = game.connect()
    assert seat.do("connect Ann correct-horse") == ""
    game.wait(READ_TIMEOUT + 1)
    assert "does not answer" in seat.read()


def test_staff_can_freeze_and_ban_and_it_is_saved_later(game, ann, bob, cy):
    admin = game.join("Ada", role="admin")
    cy.do("quit")
    game.fill_disk()

    assert admin.do("freeze ann").startswith("Ann is frozen.\nThat is in force")
    assert "frozen" in ann.do("say hi")
    assert "bob is banned." in admin.do("ban bob")
    assert "banned" in bob.read() and bob.closed
    assert "Cy is frozen." in admin.do("freeze cy")
    assert MUST_WAIT in admin.do("audit")

    game.free_disk()
    later = after_crash(game, VILLAGE)
    assert later.world.part(Bans).on_name("Bob")
    assert sanctions_on(load(later, "Ann")).frozen and sanctions_on(load(later, "Cy")).frozen


def test_other_changes_to_an_absent_player_are_refused(game, cy):
    admin = game.join("Ada", role="admin")
    cy.do("quit")
    game.fill_disk()
    assert MUST_WAIT in admin.do("set cy gold 5")


def test_the_operator_can_ban(game, bob):
    game.fill_disk()
    handling = Administration(game, game.lobby).handle(requests.AddBan("bob"))
    assert "in force" in result_of(Deferred.fromCoroutine(handling)).text
    assert "banned" in bob.read() and bob.closed


def test_held_output_is_capped_and_the_gap_is_named(game, ann, monkeypatch):
    monkeypatch.setattr(held_output, "MAX_HELD", 20)
    game.fill_disk()

    def windfall(number):
        game.world.pay(1, payer=None, payee=ann.player)
        ann.player.tell("Coin {number}.", number=number)

    for number in range(100):
        game.turn(windfall, number)
    assert "Coin" not in ann.read()
    assert len(game.scheduler._holding) == 1

    game.free_disk()
    gap, *lines = ann.read().splitlines()
    assert "is not shown" in gap
    assert lines == [f"Coin {number}." for number in range(90, 100)]
