"""A connection from end to end, including each kind of fault that real clients have met."""

import pytest
from msgspec.structs import replace
from zope.interface.verify import verifyObject

from mudserv.engine.text import sentence
from mudserv.frontends.telnet.codes import CHARSET, MSSP, NAWS, NEW_ENVIRON, TTYPE, subnegotiation
from mudserv.frontends.telnet.msdp import pairs
from mudserv.frontends.telnet.terminal import ASK_TYPE
from mudserv.game.accounts.records import Password, set_password
from mudserv.game.clients.preferences import Preferences
from mudserv.game.communication.notices import Notice
from mudserv.game.staff.bans import Ban, Bans
from mudserv.server.accounts.passwords import Hasher
from mudserv.server.limits import Limits
from mudserv.server.sessions.client import IClient
from mudserv.testing import TestGame
from tests.support.wire import YARD, Wire, factory_for, payloads, text_of

GA, EOR = b"\xff\xf9", b"\xff\xef"
HIDE, SHOW = b"\xff\xfb\x01", b"\xff\xfc\x01"
WILL_TTYPE = b"\xff\xfb\x18"


def types(*names):
    return [WILL_TTYPE, *[subnegotiation(TTYPE, b"\0" + name.encode()) for name in names]]


def size(columns, rows):
    return subnegotiation(NAWS, columns.to_bytes(2) + rows.to_bytes(2))


def test_the_greeting_waits_for_no_answer_and_its_prompt_is_marked(dial):
    wire = dial()
    assert verifyObject(IClient, wire.protocol)
    assert wire.greeting.endswith(b"Name: " + GA)
    assert b"\x1b" not in wire.greeting


@pytest.mark.parametrize(
    ("answer", "mark"), [(b"\xff\xfe\x19", GA), (b"\xff\xfd\x19", EOR), (b"\xff\xfd\x03", b"> ")]
)
def test_only_the_prompt_is_marked(dial, answer, mark):
    wire = dial()
    wire.send(answer)
    wire.enter("Ann")
    said = wire.send("say hi")
    assert said.endswith(mark) and said.count(b"\xff") == mark.count(b"\xff")


def test_what_interrupts_a_prompt_starts_on_a_new_line(dial):
    ann, bob = dial(), dial()
    ann.enter("Ann"), bob.enter("Bob"), ann.read()
    assert text_of(bob.send("say hi")).startswith('You say, "hi"\n\n')
    assert text_of(ann.read()).startswith('\nBob says, "hi"\n\n')


def test_a_password_is_hidden_even_from_a_client_that_never_answers(dial):
    first = dial()
    first.enter("Ann")
    wire = dial()
    assert wire.send("ann") == HIDE + b"Password: " + GA
    assert SHOW not in wire.send("not-the-one")
    entered = wire.send("sesame-seed")
    assert entered.startswith(b"\r\n") and SHOW in entered and b"sesame" not in entered


def test_echo_is_never_argued_over(dial):
    wire = dial()
    assert wire.send(*[b"\xff\xfe\x01"] * 5) == b""
    assert wire.send(b"\xff\xfd\x01") == SHOW


def test_keys_sent_one_by_one_are_edited_and_not_echoed(dial):
    wire = dial()
    wire.enter("Ann")
    assert wire.send(*[bytes([key]) for key in "say hé".encode() + b"\x08ix\x7f"]) == b""
    assert 'You say, "hi"' in text_of(wire.send(b"\r", b"\0"))


def test_a_login_may_come_before_the_negotiation(dial):
    dial().enter("Ann")
    wire = dial()
    answer = wire.send(b"ann\r\nsesame-seed\r\nsay back\r\n" + WILL_TTYPE)
    assert ASK_TYPE in answer and 'You say, "back"' in text_of(answer)


def test_text_long_after_half_a_sequence_is_not_taken_for_its_rest(game, dial):
    wire = dial()
    wire.enter("Ann")
    wire.send(b"\xff\xfa\xc9Core.Hello {")
    game.wait(3)
    assert 'You say, "hi"' in text_of(wire.send("say hi"))


@pytest.mark.parametrize(
    ("names", "asked", "depth"),
    [
        (["MUDRAMMER", "XTERM", "ANSI", "ANSI"], 4, 8),
        (["TINTIN++", "xterm-256color", "MTTS 271"], 3, 24),
        (["SOME", "XTERM", "MTTS 0"], 3, 0),
        (["DUMB", "DUMB"], 2, 0),
        (["VT100", "VT100"], 2, 4),
        (["ANSI"], 1, 4),
        ([f"T{n}" for n in range(9)], 6, 4),
    ],
)
def test_terminal_types_are_asked_until_they_repeat(dial, names, asked, depth):
    wire = dial()
    assert wire.send(*types(*names)).count(ASK_TYPE) == asked
    assert wire.protocol.profile.format.color_depth == depth


def test_new_environ_is_asked_for_and_its_updates_are_followed(dial):
    wire = dial()
    assert payloads(wire.send(b"\xff\xfb\x27"), NEW_ENVIRON)
    wire.send(subnegotiation(NEW_ENVIRON, b"\0\0MTTS\x019\0CHARSET\x01ISO-8859-1"))
    assert wire.protocol.profile.format[:3:2] == (8, "latin-1")
    wire.send(subnegotiation(NEW_ENVIRON, b"\x02\0MTTS\x0168"))
    assert wire.protocol.screen_reader


def test_windows_telnet_is_not_asked_for_variables(dial):
    assert not payloads(dial().send(WILL_TTYPE, b"\xff\xfb\x27", *types("ANSI")), NEW_ENVIRON)


def test_a_charset_is_agreed_in_either_role(dial):
    wire = dial()
    assert payloads(wire.send(b"\xff\xfd\x2a"), CHARSET) == [b"\x01;UTF-8"]
    assert payloads(wire.send(subnegotiation(CHARSET, b"\x01utf-8")), CHARSET) == [b"\x03"]

    wire = dial()
    assert wire.send(b"\xff\xfb\x2a") == b"\xff\xfd\x2a"
    answer = wire.send(subnegotiation(CHARSET, b"\x01 KOI8-R ISO-8859-1"))
    assert payloads(answer, CHARSET) == [b"\x02ISO-8859-1"]
    wire.enter("Ann")
    assert b'"caf\xe9"' in text_of(wire.send(b"say caf\xe9\r\n"), "latin-1").encode("latin-1")


@pytest.mark.parametrize(
    ("name", "answer", "shown"),
    [
        ("TINYFUGUE", b"", "cafe U[2J"),
        ("TINYFUGUE", b"\x02UTF-8", "café Û[2J"),
        ("KildClient", b"", "cafe U[2J"),
        ("mushclient", b"\x03", "cafe U[2J"),
        ("mushclient", b"\x02UTF-8", "café Û[2J"),
    ],
)
def test_a_client_that_cannot_show_utf8_gets_ascii(game, dial, name, answer, shown):
    wire = dial()
    wire.send(WILL_TTYPE, b"\xff\xfd\x2a", subnegotiation(CHARSET, answer), *types(name))
    wire.enter("Ann")
    game.join("Bob").do("say café Û[2J")
    assert shown in text_of(wire.read())


def test_the_operator_and_then_the_player_may_choose_the_charset_and_color(game):
    wire = Wire(game, factory_for(game, charset="cp1252"))
    wire.enter("Ann")
    assert b"\x80" in wire.send(b"say \x80\r\n")
    wire.send("terminal charset utf-8")
    assert "Charset: utf-8. Color: 256." in text_of(wire.send("terminal color 256"))
    assert "\x1b[97m€".encode() in wire.send("say €")
    assert "Choose utf-8" in text_of(wire.send("terminal charset klingon"))


def test_a_line_in_the_wrong_charset_is_not_run_and_the_player_is_told_how_to_mend_that(game, dial):
    wire, bob = dial(), game.join("Bob")
    wire.enter("Ann"), bob.read()

    assert "terminal charset latin-1" in " ".join(text_of(wire.send(b"say h\xe9llo\r\n")).split())
    assert bob.read() == ""
    wire.send("terminal charset ISO-8859-1", b"say h\xe9llo\r\n")
    assert bob.read() == 'Ann says, "héllo"'


def test_undecodable_bytes_never_become_part_of_a_password(game, dial):
    wire = dial()
    assert "could not be read" in text_of(wire.send(b"create Ann m\xfcller99\r\n"))
    assert "could not be read" in text_of(wire.send("Ann", "yes", b"m\xfcller99\r\n"))
    assert not game.world.roster

    dial().send("terminal charset latin1", b"create Ann m\xfcller99\r\n", "quit")
    latin = "terminal charset latin-1"
    assert b"not the password" in dial().send(latin, b"connect Ann m\xf6ller99\r\n")
    assert b"Yard" in dial().send("connect Ann müller99")


def test_a_password_that_was_stored_with_undecodable_bytes_still_works(game, dial):
    first = dial()
    first.enter("Ann")
    hashed = Hasher(cheap=True).hash_now("m\ufffdller99")
    set_password(game.world, game.world.roster.id_of("ann"), Password(hashed))
    first.send("quit")

    assert b"Yard" in dial().send(b"connect Ann m\xfcller99\r\n")


@pytest.mark.parametrize(
    ("columns", "width"), [(40, 39), (255, 254), (0, 79), (1, 20), (9999, 500)]
)
def test_prose_follows_the_window_within_reason(dial, columns, width):
    wire = dial()
    wire.send(size(columns, 0))
    wire.enter("Ann")
    *rows, _prompt = text_of(wire.send("say " + "x" * 1000)).split("\n")
    assert max(map(len, rows)) == width


def test_long_output_is_paged_by_rows_on_the_screen(game, dial):
    wire = dial()
    wire.send(size(30, 10))
    wire.enter("Ann")
    lines = [sentence("{n} is long enough to need a second row", n=n) for n in range(12)]
    game.turn(wire.protocol.session.page, lines)

    def page(*typed):
        return [row.split()[0] for row in text_of(wire.send(*typed)).split("\n") if " is " in row]

    assert page() == page("r") == ["0", "1", "2", "3"]
    assert page("") == ["4", "5", "6", "7"]
    assert page("b") == ["0", "1", "2", "3"]
    assert page("3") == ["8", "9", "10", "11"]
    game.turn(wire.protocol.session.page, lines)
    assert 'You say, "enough"' in text_of(wire.send("say enough"))


@pytest.mark.parametrize("charset", ["utf-8", "latin-1"])
def test_nothing_typed_reaches_another_screen_as_a_code(game, charset):
    factory = factory_for(game, charset=charset)
    ann, bob = Wire(game, factory), Wire(game, factory)
    ann.enter("Ann"), bob.enter("Bob"), ann.read()
    bob.send(b"say \xff\xff\xfa\xc9\r\nsay a\x1b]0;b\x07\xc2\x9b2J \x1b[31m<red>z\r\n")
    heard = ann.read().replace(GA, b"")
    assert b"<red>z" in heard
    assert not set(heard) & {0x07, 0x1B, 0x9B, 0xFF}


@pytest.mark.parametrize("choice", [types("A", "B", "MTTS 69"), ["reader"]])
def test_a_screen_reader_gets_no_art_and_no_repeated_prompt(game, dial, choice):
    game.turn(game.world.records.put, "greeting", Notice("<art>/\\/\\</art>Hello."))
    sighted, reader = dial(), dial()
    assert b"Hello." in reader.greeting and b"/\\" not in reader.greeting
    assert b"/\\/\\" in sighted.enter("Bob")

    reader.send(*choice)
    entered = reader.enter("Ann")
    assert b"/\\" not in entered and b"\x1b" not in entered and entered.endswith(b"> " + GA)
    assert reader.send("say " + "x " * 99 + "y") == b'You say, "' + b"x " * 99 + b'y"\r\n'
    game.world.players["ann"].health -= 1
    game.turn(game.world.refresh, game.world.players["ann"])
    assert reader.send("say ow").endswith(b"> " + GA)


def test_a_screen_reader_is_heeded_by_a_command_in_the_same_packet(dial):
    wire = dial()
    wire.enter("Ann")
    assert b"You are at" in wire.send(b"exits\r\ntoggle screenreader\r\nmap\r\n")


def test_the_choice_of_a_screen_reader_is_remembered(game, dial):
    wire = dial()
    wire.send("reader"), wire.enter("Ann"), wire.send("quit")
    wire = dial()
    wire.send("connect ann sesame-seed")
    assert wire.protocol.screen_reader
    assert game.world.players["ann"].facet(Preferences).screen_reader


def test_compression_starts_in_one_piece_covers_everything_and_ends_cleanly(dial):
    wire = dial()
    assert wire.send(b"\xff\xfd\x56") == b"\xff\xfa\x56\xff\xf0"
    wire.enter("Ann")
    wire.protocol.dataReceived(b"say " + b"hello " * 50 + b"\r\n" + WILL_TTYPE)
    assert b"hello" not in wire.transport.value()
    assert ASK_TYPE in wire.read()

    assert wire.send(b"\xff\xfe\x56") == b"\xff\xfc\x56"
    wire.protocol.dataReceived(b"\xff\xfd\x19")
    assert b"plain" in wire.send("say plain")
    wire.send(b"\xff\xfd\x56")
    assert b"Farewell" in wire.send("quit") and wire.closed


def test_mssp_has_live_figures_and_leaves_out_hidden_staff(game):
    factory = factory_for(game, mssp={"genre": "Fantasy\x01"})
    factory.advertise(port=4000, tls_port=4001)
    game.join("Ann")
    game.join("Boss", role="owner").player.staff_invisible = True

    def status():
        return dict(pairs(*payloads(Wire(game, factory).send(b"\xff\xfd\x46"), MSSP)))

    wanted = {"PLAYERS": ["1"], "ROOMS": ["2"], "SSL": ["4001"], "GENRE": ["Fantasy"]}
    assert wanted.items() <= status().items()
    game.join("Bob")
    assert status()["PLAYERS"] == ["2"]


def test_players_with_like_clients_share_a_profile(dial):
    ann, bob, cy = dial(), dial(), dial()
    cy.send(size(100, 40))
    assert ann.protocol.profile is bob.protocol.profile is not cy.protocol.profile


def test_a_line_past_the_limit_is_refused_and_the_next_runs(dial):
    wire = dial()
    wire.enter("Ann")
    for length in (5000, 50_000):
        answer = text_of(wire.send(b"say " + b"x" * length + b"\r\nsay hi\r\n"))
        assert "too long" in answer and "xxx" not in answer and 'You say, "hi"' in answer


@pytest.mark.parametrize("flood", [b"x" * 4096, b"\n" * 100, b"\xff\xfd\x63" * 100])
def test_a_flood_is_cut_off(flood):
    game = TestGame(YARD, limits=Limits())
    wire = Wire(game, factory_for(game))
    wire.send(*[flood] * 10)
    assert not wire.closed
    assert b"too much" in wire.send(*[flood] * 200) and wire.closed


def test_the_gate_turns_away_with_a_reason_and_counts_who_leaves():
    game = TestGame(YARD, limits=replace(Limits(), connections=4, connections_per_address=2))
    factory = factory_for(game)
    game.turn(game.world.part(Bans).add, "192.0.2.0/24", Ban(reason="spam"))

    def greeting(address):
        wire = Wire(game, factory, address)
        if wire.closed:
            wire.send("create Sly sesame-seed")
            wire.drop()
        return text_of(wire.greeting)

    assert "banned from this game: spam" in greeting("::ffff:192.0.2.7")
    first = Wire(game, factory, "2001:db8::1")
    assert "Name:" in greeting("2001:db8::2")
    assert "too many connections" in greeting("2001:db8::3")
    assert "Name:" in greeting("2001:db8:0:1::1") and "Name:" in greeting("198.51.100.1")
    assert "full" in greeting("198.51.100.2")
    first.drop()
    assert "Name:" in greeting("2001:db8::3")
    assert not game.world.players
