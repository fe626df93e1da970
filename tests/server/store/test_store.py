import dataclasses
from typing import ClassVar

import pytest
from twisted.internet.defer import Deferred

from mudserv.app.operations.administration import Administration
from mudserv.app.operations.requests import Remove, Rename
from mudserv.engine.content.prototypes import Container
from mudserv.engine.content.terms import Condition, ItemFlag, Slot, Stat
from mudserv.engine.world import Affect, Facet, Item, Player, Rights, timer
from mudserv.engine.world.records import Logs
from mudserv.game.accounts.records import Password, account_named, account_of, set_password
from mudserv.game.characters.affects import apply_affect, seconds_left
from mudserv.server.store.rows import PLAIN_PLAYER_FIELDS, ItemRow, PlayerRow
from mudserv.testing import TestGame
from tests.support.store_world import (
    BAG,
    LAMP,
    LOFT,
    SPOON,
    SPOON_PROTO,
    ZONE,
    after_crash,
    load,
    log_in,
    names,
    result_of,
)


class Note(Facet):
    key: ClassVar[str] = "notes"

    text: str = ""


@timer("melt", stored=True)
def melt(world, item, tag):
    world.destroy(item)


@pytest.fixture
def game():
    return TestGame(ZONE, extra=[melt])


@pytest.fixture
def ann(game):
    return game.join("Ann")


def test_every_field_of_a_player_is_stored_or_known_not_to_last():
    passing = {
        *(
            "present",
            "moved_at",
            "rights",
            "outbox",
            "session",
            "items",
            "worn",
            "load",
            "opponent",
        ),
        *("leader", "followers", "group", "busy_until", "stats", "conditions", "senses"),
        *("concealment", "shines", "scripts", "held", "pets", "furniture"),
        "records",  # Each has a row of its own.
    }
    types = {field.name: field.type for field in dataclasses.fields(Player)}
    assert types.keys() - passing == set(PlayerRow.__struct_fields__)
    for name in PLAIN_PLAYER_FIELDS:
        assert PlayerRow.__annotations__[name] == types[name], name


def test_every_field_of_an_item_is_stored_or_known_not_to_last():
    passing = {"present", "moved_at", "items", "load", "held", "durable"}
    fields = {field.name for field in dataclasses.fields(Item)}
    assert fields - passing <= set(ItemRow.__struct_fields__)


def test_a_character_comes_back_as_they_were(game):
    ann = game.join("Ann", "mage", role="builder", room=2)
    player = ann.player
    player.title, player.bank = "the Floury", 70
    set_password(game.world, player.id, Password("secret"))
    player.facet(Note).text = "naïve 😀"
    game.turn(lambda: game.world.pay(12, payer=None, payee=player))

    later = after_crash(game)
    back = load(later, "aNN")
    assert (back.name, back.class_name, back.title) == ("Ann", "mage", "the Floury")
    assert (back.gold, back.bank, back.base) == (player.gold, 70, player.base)
    assert back.room is later.world.rooms[2] and back.rights & Rights.BUILDER
    assert back.facet(Note).text == "naïve 😀" and not back.present
    assert account_named(later.world, "ANN").password.hash == "secret"
    assert later.world.roster == {"ann": "Ann"}


def test_nobody_has_no_row_and_no_password(game):
    assert load(game, "Nobody") is None
    assert account_named(game.world, "Nobody") is None


@pytest.mark.parametrize("freeing", [Rename("Ann", "Cora"), Remove("Ann")])
def test_a_freed_name_leads_to_nobody_and_then_to_its_next_holder(game, ann, freeing):
    set_password(game.world, ann.player.id, Password("the first"))
    ann.do("quit")
    assert not result_of(Deferred.fromCoroutine(Administration(game).handle(freeing))).failed
    assert load(game, "Ann") is account_named(game.world, "Ann") is None

    heir = game.join("Ann")
    set_password(game.world, heir.player.id, Password("the second"))
    heir.do("quit")
    game.wait(3)
    assert account_of(game.world, load(game, "Ann").id).password.hash == "the second"


def test_belongings_keep_their_order_containers_and_slots(game, ann):
    spoon = game.item(SPOON, ann.player)
    bag = game.item(BAG, ann.player)
    game.item(SPOON, bag)
    game.item(LAMP, ann.player, Slot.LIGHT)
    game.turn(game.world.move, spoon, game.world.rooms[1])
    game.turn(game.world.move, spoon, ann.player)
    changes = {"flags": frozenset({ItemFlag.MAGIC}), "container": Container(capacity=9)}
    game.turn(lambda: game.world.alter(bag, **changes))

    back = log_in(after_crash(game), "Ann").player
    assert names(back.items) == ["a flour bag", "a tin spoon"]
    assert next(iter(back.items)).proto == bag.proto
    assert names(next(iter(back.items)).items) == ["a tin spoon"]
    assert back.wearing(Slot.LIGHT).name == "a horn lamp" and back.shines
    assert back.load == ann.player.load


def test_a_gift_is_with_its_receiver_alone(game, ann):
    game.join("Bob")
    game.item(SPOON, ann.player)
    assert "You give a tin spoon to Bob." in ann.do("give spoon bob")

    later = after_crash(game)
    assert names(load(later, "Ann").items) == []
    assert names(load(later, "Bob").items) == ["a tin spoon"]


def test_ids_are_not_used_twice(game, ann):
    spoon = game.item(SPOON, ann.player)
    assert after_crash(game).item(SPOON, 1).id > spoon.id


def test_what_is_destroyed_stays_so(game, ann):
    bag = game.item(BAG, ann.player)
    game.item(SPOON, bag)
    game.turn(game.world.destroy, bag)
    assert game.database.player(ann.player.id)[1] == game.database.floors() == []


def test_a_floor_keeps_its_items_and_their_time_through_any_outage(game, ann):
    bag = game.item(BAG, ann.player)
    game.item(SPOON, bag)
    ann.do("drop bag")
    game.turn(lambda: (game.world.timers.start(melt, bag, 100), game.world.save(bag, durable=True)))
    game.wait(40)
    game.item(LAMP, ann.player)

    later = after_crash(game, extra=[melt])
    [back] = later.world.items_of[BAG]
    assert back.holder is later.world.rooms[1] and names(back.items) == ["a tin spoon"]
    assert later.world.timers.remaining(melt, back) == pytest.approx(60, abs=0.2)
    later.wait(61)
    assert not after_crash(later).world.items_of[BAG]


def test_affects_and_carried_timers_stand_still_while_a_player_is_away(game, ann):
    spoon = game.item(SPOON, ann.player)
    affect = Affect(name="fly", modifiers={Stat.ARMOR: 5}, conditions=frozenset({Condition.FLYING}))
    game.turn(apply_affect, game.world, ann.player, affect, 100)
    game.turn(game.world.timers.start, melt, spoon, 50)
    game.wait(30)
    ann.do("quit")
    game.wait(1000)

    back = log_in(game, "Ann").player
    assert back is not ann.player and Condition.FLYING in back.conditions
    assert seconds_left(game.world, back, "fly") == pytest.approx(70, abs=0.2)
    game.wait(19)
    assert names(back.items) == ["a tin spoon"]
    game.wait(2)
    assert names(back.items) == []


def test_a_step_is_saved_within_seconds_with_nobody_waiting(game, ann):
    ann.do("up")
    assert load(after_crash(game), "Ann").room.id == 1
    for _ in range(3):
        game.wait(1)
    assert load(after_crash(game), "Ann").room.id == 2


@pytest.mark.parametrize(
    ("command", "keeper"),
    [("give spoon miller", "the miller"), ("put spoon chest", "a meal chest")],
)
def test_a_mob_or_a_chest_has_again_what_a_player_left_with_it(game, ann, command, keeper):
    game.item(SPOON, ann.player)
    ann.do(command)

    [spoon] = after_crash(game).world.items_of[SPOON]
    assert spoon.holder.name == keeper


def test_what_a_vanished_mob_held_is_on_the_floor(game, ann):
    game.item(SPOON, ann.player)
    ann.do("give spoon miller")

    later = after_crash(game, ZONE.replace("resets = ", "# "))
    assert names(later.world.rooms[1].items) == ["a tin spoon"]


def test_an_item_outlives_its_prototype(game, ann):
    game.join("Bob")
    game.turn(lambda: game.world.alter(game.item(SPOON, ann.player), cost=77))

    without = after_crash(game, ZONE.replace(SPOON_PROTO, ""))
    ann, _ = log_in(without, "Ann"), log_in(without, "Bob")
    assert "faded from this world" in ann.do("look spoon")
    ann.do("give spoon bob")

    [spoon] = load(after_crash(without), "Bob").items
    assert (spoon.proto.keywords, spoon.proto.cost) == ("spoon", 77)


def test_a_missing_room_gives_way_to_the_start_room(game):
    ann = game.join("Ann", room=2)
    game.item(SPOON, ann.player)
    ann.do("drop spoon")

    later = after_crash(game, ZONE.replace(LOFT, ""))
    assert load(later, "Ann").room is later.world.rooms[1]
    assert "a tin spoon" in names(later.world.rooms[1].items)


def test_the_data_of_an_absent_plugin_is_kept(game, ann):
    ann.player.facet(Note).text = "kept"
    game.turn(game.world.timers.start, melt, game.item(SPOON, ann.player), 50)
    ann.do("quit")

    without = after_crash(game)
    log_in(without, "Ann").do("quit")

    later = after_crash(without, extra=[melt])
    back = load(later, "Ann")
    assert back.facet(Note).text == "kept"
    assert later.world.timers.remaining(melt, next(iter(back.items))) == pytest.approx(50, abs=0.2)


def test_records_come_back_in_order(game):
    records = game.world.records
    for key in ("zed", "gone", "7", "it's"):
        game.turn(records.put, key, Note(key))
    game.turn(records.put, "zed", Note("edited"))
    game.turn(records.delete, Note, "gone")

    found = after_crash(game).world.records.all(Note)
    assert list(found.items()) == [
        ("zed", Note("edited")),
        ("7", Note("7")),
        ("it's", Note("it's")),
    ]


def test_a_log_gives_its_tail_with_what_this_turn_added(game):
    for number in range(5):
        game.turn(lambda n=number: game.world.tracker.append("audit", Note(str(n)), durable=True))
    game.turn(lambda: game.world.tracker.append("other", Note("x"), durable=True))
    later, read = after_crash(game), []

    def append_and_read():
        later.world.tracker.append("audit", Note("5"))
        later.world.port(Logs).tail("audit", Note, 3, read.extend)

    later.turn(append_and_read)
    assert [note.text for note in read] == ["3", "4", "5"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda player: setattr(player, "title", "half a pair \ud83d"),
        lambda player: setattr(player, "title", object()),
        lambda player: setattr(player, "health", 12.5),
        lambda player: setattr(player, "health", float("nan")),
        lambda player: setattr(player, "sex", "unheard of"),
        lambda player: player.base.update({Stat.MANA: 99.5, "luck": 3}),
        lambda player: setattr(player.facet(Note), "text", player),
        lambda player: setattr(player.facet(Note), "text", "\udfff"),
    ],
)
def test_a_bad_value_costs_only_itself(game, ann, spoil):
    bob = game.join("Bob").player
    game.item(SPOON, ann.player)
    game.turn(lambda: game.world.pay(50, payer=None, payee=ann.player))
    gold = ann.player.gold - 20, bob.gold + 20
    ann.session.detach()
    spoil(ann.player)
    game.turn(lambda: game.world.pay(20, payer=ann.player, payee=bob))

    later = after_crash(game)
    back = load(later, "Ann")
    assert (back.gold, load(later, "Bob").gold) == gold
    assert names(back.items) == ["a tin spoon"]
    assert back.base[Stat.HEALTH] == ann.player.base[Stat.HEALTH]
    assert isinstance(back.facet(Note).text, str)


def test_a_bad_record_or_override_holds_up_nothing(game, ann):
    spoon = game.item(SPOON, ann.player)

    def change():
        game.world.records.put("\ud800\0key", Note("\ud800 and more"))
        game.world.alter(spoon, cost=-5, level=3, presence=object())

    game.turn(change)
    later = after_crash(game)
    assert later.world.records.all(Note) == {"key": Note("? and more")}
    assert next(iter(load(later, "Ann").items)).overrides == {"level": 3}
