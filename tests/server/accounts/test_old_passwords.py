"""An old game's password works as it did, and what that game stored is never kept."""

import hashlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from passlib.hash import des_crypt, md5_crypt, sha256_crypt, sha512_crypt

from mudserv.game.accounts.records import account_named, set_password
from mudserv.server.accounts.old_passwords import stores_plain_text, wrap
from mudserv.server.accounts.passwords import Hasher
from mudserv.testing import TestGame
from tests.support.store_world import ZONE, after_crash, result_of

DES = des_crypt.using(salt="An").hash("longhammer")
MD5 = md5_crypt.hash("longhammer")
SHA256 = hashlib.sha256(b"longhammer").hexdigest()
HASHES = {
    "DES": DES,
    "DES as CircleMUD cuts it": DES[:10],
    "MD5": MD5,
    "MD5 as tbaMUD cuts it": MD5[:30],
    "SHA-256 crypt": sha256_crypt.using(rounds=5000).hash("longhammer"),
    "SHA-512 crypt with rounds": sha512_crypt.using(rounds=1000).hash("longhammer"),
    "SHA-256": SHA256,
    "SHA-256 in capitals": SHA256.upper(),
}


def migrated(password):
    game = TestGame(ZONE)
    ann = game.join("Ann")
    game.turn(set_password, game.world, ann.player.id, password)
    ann.do("quit")
    return after_crash(game)


def opens(password, typed):
    return result_of(Hasher(cheap=True).verify(password, typed)) is not None


def stored_text(game):
    game.wait(5)
    return "\n".join(game.database._sql.iterdump())


@pytest.mark.parametrize("stored", HASHES.values(), ids=HASHES)
def test_each_kind_of_hash_opens_with_its_password_alone(stored):
    game = migrated(wrap(stored))

    assert stored[-8:].lower() not in stored_text(game).lower()
    for wrong in ("lonGhammer", stored, stored[2:]):
        assert game.connect().do(f"connect Ann {wrong}") == "That is not the password."
    assert "comes from the old game" in game.connect().do("connect Ann longhammer")


def test_plain_text_works_however_short_and_is_not_stored():
    assert "The Mill" in migrated(wrap("a", plain=True)).connect().do("connect Ann a")
    assert "longhammer" not in stored_text(migrated(wrap("longhammer", plain=True)))
    assert not opens(wrap("longhammer", plain=True), "Longhammer")


def test_a_dollar_is_doubled_where_the_old_game_doubled_it():
    stored = des_crypt.hash("pa$$s")

    assert opens(wrap(stored, doubles_dollars=True), "pa$s")
    assert not opens(wrap(stored), "pa$s")


def test_the_first_login_raises_the_cost_and_a_slip_past_the_eighth_letter_locks_nobody_out():
    light = wrap(DES)
    full = result_of(Hasher().verify(light, "longhammXX"))

    assert "m=2048,t=1" in light.hash and "m=19456,t=2" in full.hash
    assert opens(full, "longhammer") and not opens(full, "longhamX")


def test_the_new_hash_is_saved_and_a_new_password_is_urged_until_there_is_one():
    game = migrated(light := wrap(DES))
    game.connect().do("connect Ann longhammer", "quit")
    game = after_crash(game)
    assert account_named(game.world, "Ann").password.hash != light.hash

    ann = game.connect()
    assert "choose a new one" in ann.do("connect Ann longhammer")
    assert "has been changed" in ann.do("password", "longhammer", "new-sesame", "new-sesame")
    ann.do("quit")

    assert "not the password" in game.connect().do("connect Ann new-sesa")
    assert "old game" not in (greeting := game.connect().do("connect Ann new-sesame"))
    assert "The Mill" in greeting


def test_two_first_logins_at_once_both_get_in():
    game = migrated(wrap(DES))
    seats = game.connect(), game.connect()
    for seat in seats:
        seat.session.receive("connect Ann longhammer")

    assert ["taken over" in seat.read() for seat in seats] == [True, False]


@pytest.mark.parametrize(
    "stored",
    ["", "*", "An", DES[:9], MD5[:14], "$2b$12$" + "a" * 53, "$6$rounds=999999999$a$" + "a" * 86],
    ids=["blank", "star", "salt", "cut DES", "cut MD5", "bcrypt", "endless rounds"],
)
def test_a_blank_short_or_unknown_hash_locks(stored):
    assert wrap(stored) is None


def test_a_locked_account_holds_its_name():
    game = migrated(wrap("", plain=True))

    assert "is locked" in game.connect().do("connect Ann anything")
    assert game.connect().do("create Ann open-sesame") == "That name is taken."


def test_a_game_without_crypt_is_told_by_its_salts():
    assert stores_plain_text({"Ann": "longhammer", "Bob": "tinder42", "Cy": ""})
    assert not stores_plain_text({"Ann": DES[:10], "Renamed": DES, "Cy": SHA256, "Di": ""})


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.sampled_from(["", "$1$", "$5$", "$6$rounds=1000$", "$5$rounds=0$", "$1$ab$", "$6$$"]),
    st.text("aZ9./$", max_size=30) | st.text("aZ9./", min_size=8, max_size=14),
    st.text(max_size=12),
)
def test_no_field_and_no_password_is_a_fault(start, rest, typed):
    password = wrap(start + rest)

    assert password is None or not opens(password, typed)
