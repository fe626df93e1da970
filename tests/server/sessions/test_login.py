import os
import sys

import pytest
from msgspec.structs import replace
from twisted.internet import reactor
from twisted.internet.defer import Deferred
from twisted.logger import capturedLogs, formatEvent

from mudserv.engine.world import Refused
from mudserv.game.accounts.records import Password, account_of
from mudserv.game.clients.links import THRONG
from mudserv.game.staff.bans import Ban, Bans
from mudserv.server.accounts.accounts import Accounts
from mudserv.server.accounts.passwords import Hasher
from mudserv.server.limits import Limits
from mudserv.server.sessions.results import Goodbye, LoginResult, ResumeToken
from mudserv.testing import TestGame
from tests.support.wire import YARD

LIMITS = Limits()


class SlowHasher(Hasher):
    """Finishes only when told to."""

    def __init__(self, game):
        super().__init__(self._later, cheap=True)
        self.jobs = []
        game.lobby.accounts = Accounts(
            game.world,
            game.store,
            game.scheduler.limits,
            self,
            game.lobby.accounts.hosts,
            ["Gandalf"],
        )

    def _later(self, work, *arguments):
        self.jobs.append(Deferred().addCallback(lambda _: work(*arguments)))
        return self.jobs[-1]

    def finish(self):
        while self.jobs:
            self.jobs.pop(0).callback(None)


def test_the_classic_dialogue_makes_a_character_and_finds_it_again(game):
    seat = game.connect()
    steps = [("bRAN", "confirm"), ("y", "password"), ("two words", "password")]
    steps += [("two words", "class"), ("bard", "class"), ("ma", "race")]
    steps += [("", "pronouns"), ("2", "")]
    for typed, question in steps:
        seat.do(typed)
        assert (seat.prompt.question, seat.prompt.secret) == (question, question == "password")
    assert (seat.player.name, seat.player.class_name) == ("Bran", "mage")
    assert account_of(game.world, seat.player.id).password.hash.startswith("$argon2id$")
    seat.do("quit")
    assert seat.closed and not game.lobby.sessions

    seat = game.connect()
    assert "not the password" in seat.do("bran", "two birds")
    assert "Yard" in seat.do("two words")


def test_a_new_password_must_be_typed_the_same_twice(game):
    seat = game.connect()
    assert "6 to 256" in seat.do("Marian", "yes", "short")
    assert "cannot be your name" in seat.do("marian")
    assert "differ" in seat.do("first try", "second try")
    assert str(seat.prompt) == "New password: "
    seat.do("")
    assert seat.prompt.question == "name"


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("create A open-sesame", "2 to 20"),
        ("create Zoë open-sesame", "2 to 20"),
        ("create 9lives open-sesame", "2 to 20"),
        ("create Someone open-sesame", "reserved"),
        ("create ANN open-sesame", "taken"),
        ("create Bob open-sesame bard", "choose from warrior"),
        ("create Bob", "create NAME PASSWORD"),
        ("connect Bob open-sesame", "no character"),
        ("connect Ann open-sesame!", "not the password"),
        ("conect Ann open-sesame", "2 to 20"),
    ],
)
def test_a_refusal_gives_its_reason_and_never_the_password(game, ann, typed, reason):
    seat = game.connect()
    with capturedLogs() as events:
        answer = seat.do(typed)
    assert reason in answer and seat.prompt.question == "name"
    assert "sesame" not in answer + "".join(map(formatEvent, events))


def test_bang_cannot_repeat_a_login(ann):
    assert ann.do("!") == ""
    assert ann.do("say hi", "!").count("hi") == 2


def test_lines_typed_ahead_wait_out_of_the_hubs_sight_and_run_in_order(game):
    hasher = SlowHasher(game)
    seat = game.connect()
    seat.read()
    assert seat.do("create Bot17 open-sesame thief", "say one", "say two") == ""
    assert seat.session.queue is None
    hasher.finish()
    assert seat.read().endswith('You say, "one"\nYou say, "two"')
    assert "reserved" in game.connect().do("gandalf")


def test_of_two_who_make_one_name_at_once_only_one_has_it(game):
    hasher = SlowHasher(game)
    first, second, classic = game.connect(), game.connect(), game.connect()
    first.do("create Ann first-one"), second.do("create ann second-one")
    classic.do("Ann", "y", "third-one")
    hasher.finish()
    classic.do("third-one")
    hasher.finish()
    assert "Yard" in first.read()
    assert "taken" in second.read() and "taken" in classic.do("", "", "")
    assert classic.prompt.question == "name"


def test_two_logins_at_once_end_with_one_character(game, ann):
    ann.do("quit")
    hasher = SlowHasher(game)
    first, second = game.connect(), game.connect()
    first.do("connect ann open-sesame"), second.do("connect ann open-sesame")
    hasher.finish()
    game.settle()
    assert first.closed and second.player is game.world.players["ann"]
    assert len(game.world.rooms[1].characters) == 1


def test_one_who_hangs_up_while_waiting_makes_no_character(game):
    hasher = SlowHasher(game)
    seat = game.connect()
    seat.do("create Ann open-sesame")
    game.lobby.disconnect(seat)
    hasher.finish()
    assert not game.world.roster and not game.lobby.sessions


def test_the_line_for_hashing_is_bounded_in_all_and_for_each_address():
    game = TestGame(YARD, limits=replace(LIMITS, waiting_passwords=3, connections_per_address=2))
    SlowHasher(game)
    addresses = ["192.0.2.1"] * 3 + ["192.0.2.2"] * 2
    answers = [game.connect(address).do("create Ann open-sesame") for address in addresses]
    assert ["at once" in answer for answer in answers] == [False, False, True, False, True]


def test_a_form_gets_a_result_that_names_the_field(game):
    seat = game.connect()

    def submit(action, *fields):
        action(seat.session, *fields)
        result = seat.state(LoginResult)
        return result.ok, result.field

    assert submit(game.lobby.create, "A", "a pass phrase") == (False, "name")
    assert submit(game.lobby.create, "Ann", "tiny") == (False, "password")
    assert submit(game.lobby.create, "Ann", "a pass phrase", "bard") == (False, "class")
    assert submit(game.lobby.log_in, "Ann", "a pass phrase") == (False, "name")
    assert submit(game.lobby.resume, "") == (False, "token")
    assert submit(game.lobby.create, " Ann ", "cafe\u0301 au lait\ud800") == (True, "")
    assert submit(game.lobby.create, "Bob", "a pass phrase") == (False, "")
    assert "reconnected" in game.connect().do("connect Ann café au lait")


def test_logging_in_again_takes_the_character_over(game, ann):
    player, bob = ann.player, game.join("Bob")
    again = game.connect("192.0.2.9")
    assert again.do("connect ann open-sesame", "say me").endswith('You say, "me"')
    assert again.player is player and player.session.address == "192.0.2.9"
    assert ann.closed and "taken over" in ann.state(Goodbye).reason
    ann.do("say ghost")
    game.lobby.disconnect(ann)
    assert bob.read() == 'Ann has reconnected.\nAnn says, "me"'
    assert player.session.connected and len(game.lobby.sessions) == 2


def test_a_dead_link_is_resumed_once_by_token_with_what_it_missed(game, ann):
    bob, token = game.join("Bob"), ann.state(ResumeToken).token
    game.lobby.disconnect(ann)
    assert "link lost" in bob.read()
    bob.do("say where are you")
    game.wait(LIMITS.linger_seconds - 1)

    back = game.connect()
    back.read()
    game.lobby.resume(back.session, token)
    assert 'Bob says, "where are you"' in back.read()
    assert back.state(ResumeToken).token != token
    game.wait(10)
    assert back.player.present

    thief = game.connect()
    game.lobby.resume(thief.session, token)
    assert thief.state(LoginResult).field == "token"


def test_a_lost_link_goes_unnoticed_in_a_throng():
    game = TestGame(YARD)
    first, second, *_ = [game.join(f"Bot{number}") for number in range(THRONG + 1)]
    game.lobby.disconnect(first)
    assert second.read() == ""


def test_a_dead_link_leaves_in_the_end_with_its_belongings(game, ann):
    token = ann.state(ResumeToken).token
    game.item(1, ann.player)
    game.lobby.disconnect(ann)
    game.wait(LIMITS.linger_seconds + 1)
    assert not game.world.players and not game.lobby.sessions

    seat = game.connect()
    game.lobby.resume(seat.session, token)
    assert not seat.state(LoginResult).ok
    assert "a long rake" in seat.do("connect ann open-sesame", "inventory")


def test_slow_logins_and_idle_players_are_sent_away_but_not_idle_staff():
    game = TestGame(YARD, limits=replace(LIMITS, login_seconds=10, idle_seconds=100))
    waiting, idle, busy = game.connect(), game.join("Ann"), game.join("Bob")
    boss = game.join("Boss", role="owner")
    game.wait(9)
    waiting.do("help")
    game.wait(2)
    assert waiting.closed and "too long to log in" in waiting.read()
    busy.do("look")
    game.wait(95)
    assert [seat.closed for seat in (idle, busy, boss)] == [True, False, False]
    assert "idle" in idle.read() and "ann" not in game.world.players


def test_an_address_that_keeps_guessing_must_wait(game, ann):
    guesser = game.connect("2001:db8::1")
    guesser.do(*["connect ann guess"] * LIMITS.failed_logins_per_address)
    assert "too many" in game.connect("2001:db8::2").do("connect ann open-sesame")
    game.wait(LIMITS.failed_login_seconds + 1)
    assert "reconnected" in guesser.do("connect ann open-sesame")


def test_guesses_side_by_side_learn_no_more(game, ann):
    hasher = SlowHasher(game)
    seats = [game.connect() for _ in range(LIMITS.failed_logins_per_address + 1)]
    for seat in seats:
        seat.do(f"connect ann {'open-sesame' if seat is seats[-1] else 'guess'}")
    hasher.finish()
    assert "too many" in seats[-1].read()


def test_an_attack_on_a_name_slows_the_attackers_and_not_its_owner(game, ann):
    for number in range(LIMITS.failed_logins_per_name):
        game.connect(f"192.0.2.{number}").do("connect ann guess")
    assert "too many" in game.connect("192.0.2.1").do("connect ann guess")
    assert "reconnected" in game.connect("198.51.100.1").do("connect ann open-sesame")


def test_one_address_makes_only_so_many_characters():
    game = TestGame(YARD, limits=replace(LIMITS, new_characters_per_hour=2))
    answers = [game.connect().do(f"create Bot{number} open-sesame") for number in range(3)]
    assert ["Too many" in answer for answer in answers] == [False, False, True]


def test_bans_and_the_wizlock_hold_at_login(game, ann):
    bans, token = game.world.part(Bans), ann.state(ResumeToken).token
    game.turn(bans.add, "ANN", Ban(reason="rude", until=game.clock.seconds() + 60))
    game.turn(bans.add, "Rude", Ban())
    seat = game.connect()
    assert "Ann is banned from this game: rude" in seat.do("connect ann open-sesame")
    assert "not allowed" in seat.do("create rude open-sesame")
    game.lobby.resume(seat.session, token)
    assert "banned" in seat.state(LoginResult).message

    game.wait(61)
    game.turn(bans.set_wizlock, True)
    assert "closed" in seat.do("connect ann open-sesame")
    assert "closed" in seat.do("create Bob open-sesame")
    ann.player.rights = ann.player.role.BUILDER.rights
    assert "reconnected" in seat.do("connect ann open-sesame")


def test_bans_cover_networks_and_survive_a_restart(game):
    for target in ("192.0.2.77/24", "2001:db8::5", "198.51.100.1"):
        game.turn(game.world.part(Bans).add, target, Ban())
    bans = TestGame(YARD, database=game.database).world.part(Bans)
    assert set(bans.all()) == {"192.0.2.0/24", "2001:db8::/64", "198.51.100.1/32"}
    assert all(map(bans.on_address, ["192.0.2.1", "2001:db8::ffff", "::ffff:198.51.100.1"]))
    assert not any(map(bans.on_address, ["192.0.3.1", "2001:db8:0:1::5", "198.51.100.2", ""]))
    bans.remove("192.0.2.0/24")
    assert not bans.on_address("192.0.2.1")
    for attempt in (lambda: bans.remove("nobody"), lambda: bans.add("1.2.3", Ban())):
        with pytest.raises(Refused):
            attempt()


def test_the_password_command_asks_in_secret_and_is_durable(game, ann):
    ann.do("password")
    assert ann.prompt.secret
    assert "not the password" in ann.do("guess")
    assert "has been changed" in ann.do("open-sesame", "a new one", "a new one")
    assert "unchanged" in ann.do("!", "")

    seat = TestGame(YARD, database=game.database).connect()
    assert "not the password" in seat.do("connect ann open-sesame")
    assert "Yard" in seat.do("connect ann a new one")


def test_a_half_changed_password_is_not_left_for_the_next_connection(game, ann):
    ann.do("password", "open-sesame")
    back = game.connect()
    game.lobby.resume(back.session, ann.state(ResumeToken).token)
    assert 'You say, "hello there"' in back.do("say hello there")


def test_a_paste_runs_at_once_a_flood_at_the_rate_and_the_excess_is_dropped(game, ann):
    game.wait(10)
    answer = ann.do(*["say x"] * (LIMITS.command_burst + LIMITS.queued_commands + 50))
    assert answer.count("You say") == LIMITS.command_burst and answer.count("Too many") == 1
    game.wait(2)
    assert ann.read().count("You say") == pytest.approx(2 * LIMITS.commands_per_second, abs=2)


def test_staff_hear_of_concerns_as_they_log_in(game):
    game.lobby.concerns += [lambda: None, lambda: "The certificate is old."]
    game.connect().do("create Ann open-sesame")
    assert "certificate" not in game.connect().do("connect ann open-sesame")
    player = game.world.players["ann"]
    player.rights = player.role.ADMIN.rights
    assert "The certificate is old." in game.connect().do("connect ann open-sesame")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a priority for each thread")
async def test_hashing_gives_way_to_the_reactor(monkeypatch):
    monkeypatch.setattr(Hasher, "hash_now", lambda self, password: os.nice(0))
    hasher, own = Hasher.threaded(reactor), os.nice(0)
    assert {await hasher.hash("open-sesame") for _ in range(5)} == {min(own + 10, 19)}
    assert os.nice(0) == own


async def test_the_real_hasher_is_argon2id_at_full_cost():
    hasher = Hasher.threaded(reactor)
    hashed = await hasher.hash("open-sesame")
    assert hashed.startswith("$argon2id$v=19$m=19456,t=2,p=1$")
    assert await hasher.verify(Password(hashed), "open-sesame")
    assert not await hasher.verify(Password(hashed), "open-sesamE")
    assert not await hasher.verify(Password(""), "x")


@pytest.mark.parametrize("line", ["connect Ann open-sesame", "create Bob open-sesame"])
def test_a_ban_covers_a_connection_that_was_already_at_the_first_prompt(game, ann, line):
    waiting = game.connect("192.0.2.7")
    game.turn(game.world.part(Bans).add, "192.0.2.0/24", Ban())
    assert "Your address is banned" in waiting.do(line)
    assert waiting.session.player is None


@pytest.mark.parametrize("line", ["say " + "x" * 4000, "drone " + "x" * 40])
def test_long_speeches_cannot_bury_a_listener(game, ann, line):
    bob = game.join("Bob")
    ann.do("alias drone say " + "$*" * 100)
    ann.do(*[line] * 50)
    assert 2 <= bob.read().count("Ann says") <= 4
    game.wait(10)
    assert 5 <= bob.read().count("Ann says") <= 8
    game.wait(90)
    assert "Ann says" in bob.read() and ann.session.queue is None
