import itertools

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from mudserv.frontends.telnet.codes import DO, GMCP, NAWS, TTYPE, WILL
from mudserv.frontends.telnet.parser import (
    MAX_SUBNEGOTIATION,
    OptionRequest,
    Parser,
    Subnegotiation,
    TypedLine,
    edited,
)

LOOK = TypedLine(b"look")
PIECES = st.sampled_from(
    [
        b"\xff",
        b"\xff\xfa",
        b"\xff\xf0",
        b"\xff\xfd",
        b"\xff\xf7",
        b"\xff\xfa\x1f",
        b"\xc9",
        b"\x18",
        b"\r",
        b"\n",
        b"\x00",
        b"\r\n",
        b"look",
        b" ",
        b"{",
        b'"',
        b"x" * 30,
    ]
)
NOISE = st.lists(PIECES | st.binary(max_size=3), max_size=25).map(b"".join)


def parse(*reads, longest=64):
    """As the protocol does it: the short way wherever that applies."""
    parser, events = Parser(longest), []
    for data in reads:
        line = parser.plain_line(data) if len(data) <= longest else None
        events += parser.feed(data) if line is None else [TypedLine(line.encode())]
    return events


def window(columns, rows):
    return Subnegotiation(NAWS, columns.to_bytes(2) + rows.to_bytes(2))


@pytest.mark.parametrize(
    ("data", "events"),
    [
        (b"look\r\nlook\nlook\r\0look\rlook\n\rlook\r", [LOOK] * 6),
        (b"\r\n\r\n\n\n", [TypedLine(b"")] * 4),
        (b"look\r\n\xff\xec", [LOOK]),
        (b"lo\xff\xf1\xff\xf0\xff\xed\xff\xfb\x18ok\r\n", [OptionRequest(WILL, TTYPE), LOOK]),
        (b"\xfflook\r\n", [LOOK]),
        (b"\xff\xff\xfa\xc9A\n", [TypedLine(b"\xff\xfa\xc9A")]),
        (b"\xff\xfa\xff\xf0look\r\n", [LOOK]),
        (b"\xff\xfd\xff\xfd\xc9look\n", [OptionRequest(DO, GMCP), LOOK]),
        (bytes.fromhex("fffa1f 00ffff0028 fff0"), [window(255, 40)]),
        (bytes.fromhex("fffa1f 00ff0028 fff0"), [window(255, 40)]),
        (bytes.fromhex("fffa1f 005000ff fff0") + b"look\n", [window(80, 255), LOOK]),
        (bytes.fromhex("fffa1f 005000ffff fff0"), [window(80, 255)]),
        (bytes.fromhex("fffa1f 000d000a fff0"), [window(13, 10)]),
        (bytes.fromhex("fffa1f 00500018") + b"look\n", [LOOK]),
        (b"\xff\xfa\x18\0XTERM\r\nlook\r\n", [LOOK]),
        (b'\xff\xfa\xc9Core.Hello {"a":\r\nlook\r\n', [LOOK]),
        (b"\xff\xfa\x18\0XT\xff\xfd\xc9look\n", [OptionRequest(DO, GMCP), LOOK]),
        (b"\xff\xfa\x18a\xff\xffb\xff\xf0", [Subnegotiation(TTYPE, b"a\xffb")]),
        (b'\xff\xfa\xc9A [\r\n  "b"\n]\n\xff\xf0', [Subnegotiation(GMCP, b'A [\r\n  "b"\n]\n')]),
        (b"x" * 65 + b"\nlook\n", [TypedLine(None), LOOK]),
    ],
)
def test_what_clients_send_whole_or_a_byte_at_a_time(data, events):
    assert parse(data) == events
    assert parse(*[bytes([byte]) for byte in data]) == events


@given(NOISE, st.lists(st.integers(0, 120), max_size=8))
@example(b"look\n\rlook\r\n", [5, 6])
def test_the_result_is_the_same_wherever_the_bytes_are_split(data, cuts):
    edges = [0, *sorted(cuts), len(data) + 120]
    reads = [data[start:end] for start, end in itertools.pairwise(edges)]
    assert parse(*filter(None, reads)) == parse(data)


@given(NOISE)
def test_nothing_swallows_more_than_the_line_that_it_runs_into(noise):
    assert parse(noise + b"score\r\nlook\r\n")[-1] == LOOK


def test_a_subnegotiation_is_taken_up_to_its_limit_and_dropped_beyond():
    most = b"x" * MAX_SUBNEGOTIATION
    assert parse(b"\xff\xfa\xc9" + most + b"\xff\xf0") == [Subnegotiation(GMCP, most)]
    assert parse(b"\xff\xfa\xc9" + most + b"x\xff\xf0look\n") == [LOOK]


@pytest.mark.parametrize("start", [b"", b"\xff\xfa\xc9"])
def test_endless_input_takes_bounded_memory(start):
    parser = Parser(100)
    for data in (start, *[b"x" * 4096] * 100):
        assert parser.feed(data) == []
    held = len(parser.line) + len(parser.unread) + len(parser.subnegotiation or b"")
    assert held <= MAX_SUBNEGOTIATION + 2


@pytest.mark.parametrize(
    "typed", ["lx\book", "lx\x7fook", "\b\bl日\book", "oops\x15look", "lo\x1b[A\x1bOPok", "l\0ook"]
)
def test_editing_keys_are_applied(typed):
    assert edited(typed) == "look"
