import pytest
from msgspec.structs import replace

from mudserv.game.houses.records import house_in
from mudserv.game.items.handling import take_all
from tests.support.audit import Audit
from tests.support.clans import found_iron
from tests.support.site import Site
from tests.support.store_world import after_crash, load, log_in, names
from tests.support.village import VILLAGE

STORE = 5
"""West of where everyone starts."""
TWO_DAYS = 2 * 24 * 3600
PRIVATE = "That is private property."


@pytest.fixture
def olga(game, trio):
    return game.join("Olga", role="admin")


@pytest.fixture
def house(game, olga):
    assert olga.do(f"houses give {STORE} ann") == "Store (5) belongs to Ann."
    return game.world.rooms[STORE]


def furnish(world, item):
    """Saves it, as if a player had dropped it there."""
    item.durable = True
    world.save(item, durable=True)


def pass_time(game, seconds):
    """In leaps, since nothing but the timers of items matters here."""
    for _ in range(4):
        game.clock.advance(seconds / 4)
        game.wait(1)


def test_only_the_owner_guests_and_admins_get_in(game, ann, bob, olga, house):
    assert bob.do("west") == PRIVATE
    assert "Store" in ann.do("west") and "Store" in olga.do("west")
    assert ann.do("house bob") == "Bob is now your guest."
    assert "Store" in bob.do("west")
    assert "no house" in bob.do("house cy")
    assert ann.do("house") == "Store (5) belongs to Ann. Guests: Bob."
    assert log_in(after_crash(game, VILLAGE), "Cy").do("west") == PRIVATE


def test_a_builder_gets_in_only_as_a_guest(game, ann, house):
    bea = game.join("Bea", role="builder")
    ann.do("west")
    for line in ("west", f"goto {STORE}", "goto ann", f"at {STORE} look", "at ann get all"):
        assert bea.do(line) == PRIVATE
    ann.do("house bea")
    assert "Store" in bea.do("goto ann")


def test_a_former_guest_is_shown_out_now_or_on_their_return(game, ann, bob, cy, house):
    ann.do("house bob", "house guest cy")
    bob.do("west"), cy.do("west", "quit")
    ann.do("house bob", "house cy")

    assert "shown out" in bob.read() and "shown out" in log_in(game, "Cy").read()
    assert not house.characters


def test_nothing_rots_or_perishes_there_until_it_is_a_house_no_more(game, ann, olga, house, make):
    ann.player.gold = 9
    for keyword in ("bag", "sword", "toadstool", "loaf"):
        make(keyword, ann)
    audit = Audit(game.world)
    ann.do("drop loaf", "west", "put sword bag", "drop bag", "drop toadstool", "drop 9 coins")
    pass_time(game, TWO_DAYS)
    audit.check()

    kept = ["a leather bag", "a toadstool", "9 coins"]
    assert names(house.items) == kept and not game.world.items_of[5]
    later = after_crash(game, VILLAGE).world.rooms[STORE]
    assert names(later.items) == kept and names(next(iter(later.items)).items) == ["a long sword"]

    olga.do(f"houses free {STORE}")
    pass_time(game, 2 * TWO_DAYS)
    assert not house.items


def test_a_stranger_who_is_put_there_can_take_nothing(game, ann, bob, house, make, put_in):
    make("sword", ann)
    ann.do("west", "drop sword")
    put_in(STORE, bob)
    game.turn(take_all, game.world, make("rat", STORE), list(house.items))

    assert bob.do("get sword") == PRIVATE and names(house.items) == ["a long sword"]
    assert ann.do("get sword") == "You get a long sword."


def test_a_house_whose_owner_has_gone_stays_shut_with_its_contents(
    game, ann, bob, olga, house, make
):
    game.turn(furnish, game.world, make("sword", STORE))
    ann.do("house bob", "quit")
    game.turn(game.world.delete_player, load(game, "Ann"))

    assert bob.do("west") == PRIVATE and "belongs to nobody" in olga.do("houses")
    assert names(after_crash(game, VILLAGE).world.rooms[STORE].items) == ["a long sword"]


def test_contents_wait_for_a_room_that_the_world_has_lost(game, house, make):
    game.turn(furnish, game.world, make("sword", STORE))
    zones = [
        replace(zone, rooms=tuple(room for room in zone.rooms if room.id != STORE))
        for zone in VILLAGE.zones
    ]
    without = after_crash(game, replace(VILLAGE, zones=tuple(zones)))
    assert not without.world.items_of[1]
    pass_time(without, TWO_DAYS)

    assert names(after_crash(game, VILLAGE).world.rooms[STORE].items) == ["a long sword"]


def test_a_builder_cannot_delete_a_house(tmp_path):
    site = Site(tmp_path / "world")
    olga = site.game.join("Olga", role="admin")
    olga.do("houses give 202 olga")

    assert "is a house" in olga.do("redit 202 delete")
    site.by_hand('[[rooms]]\nid = 202\nname = "Loft"\nexits.down = { to = 201 }\n', "")
    assert "is a house" in olga.do("reload") and 202 in site.world.rooms


def test_staff_are_kept_from_mistakes(olga, house):
    assert "has an owner" in olga.do(f"houses give {STORE} bob")
    assert "Everyone must be able to enter" in olga.do("houses give 1 bob")
    assert olga.do("houses give 999 bob") == "There is no room 999."
    assert olga.do("houses free 2") == "Room 2 is no house."
    assert olga.do("houses give").startswith("Try:")


def test_nobody_is_given_what_everyone_donates(game, olga):
    catalog = game.world.catalog
    catalog.manifest = replace(catalog.manifest, donation_room=STORE)

    assert "Everyone must be able to enter" in olga.do(f"houses give {STORE} bob")


def test_a_hall_is_for_the_members_of_the_day(game, ann, bob, cy, olga):
    found_iron(ann, bob)
    assert "no hall" in bob.do("hall")
    olga.do(f"houses hall {STORE} iron")

    assert cy.do("west") == PRIVATE
    assert "Store" in bob.do("hall") and "Store" in ann.do("clan hall")
    ann.do("clan expel bob")
    assert "shown out" in bob.read()
    assert "shown out" in ann.do("clan disband iron")


def test_one_with_two_houses_invites_to_the_one_that_they_are_in(game, ann, olga, house, put_in):
    olga.do("houses give 8 ann")
    assert ann.do("house bob").startswith("You have several houses.")
    put_in(8, ann)
    assert ann.do("house ann") == "It is your own house."
    ann.do("house bob")
    assert "Booth (8) belongs to Ann. Guests: Bob." in olga.do("houses")


def test_a_dump_or_a_death_trap_is_no_house(olga):
    assert olga.do("houses give 10 ann") == "Nothing would be safe in Pit."
    assert olga.do("houses give 11 ann") == "Nothing would be safe in Midden."


def test_a_hall_is_listed_under_its_clans_name(ann, olga):
    found_iron(ann)
    assert olga.do(f"houses hall {STORE} iron") == "Store (5) belongs to The Iron Hand."


def test_a_deleted_guest_frees_their_place(game, ann, bob, house):
    ann.do("house bob")
    bob.do("quit")
    game.turn(game.world.delete_player, load(game, "Bob"))
    assert house_in(game.world, house).guests == []
