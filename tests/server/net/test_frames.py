import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.uri import parse_uri

from mudserv.server.net.frames import Closing, FrameReader, binary


def masked(opcode, data, fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


@given(st.lists(st.lists(st.binary(max_size=200), min_size=1, max_size=3)), st.integers(1, 300))
def test_messages_survive_any_fragmenting_and_any_reads(messages, read_size):
    stream = b"".join(
        masked(Opcode.CONT if index else Opcode.BINARY, part, index == len(parts) - 1)
        + masked(Opcode.PING, b"")
        for parts in messages
        for index, part in enumerate(parts)
    )
    reader = FrameReader(1000)
    reads = [stream[start : start + read_size] for start in range(0, len(stream), read_size)]
    frames = [frame for data in reads for frame in reader.feed(data)]
    whole = [frame.data for frame in frames if frame.opcode == Opcode.BINARY]
    assert whole == [b"".join(parts) for parts in messages]


@given(st.binary(max_size=64))
def test_noise_is_read_or_refused_with_a_code(noise):
    try:
        frames = list(FrameReader(1000).feed(noise))
    except Closing as closing:
        assert 1000 <= closing.code < 5000
    else:
        assert sum(len(frame.data) + 6 for frame in frames) <= len(noise)


def test_what_looks_like_a_message_inside_another_is_not_one():
    inner = masked(Opcode.BINARY, b"look")
    reader = FrameReader(1000)
    assert reader.lone_message(inner) == b"look"
    assert not list(reader.feed(b"\x82\xa0"))
    assert reader.lone_message(inner) is None


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"\x82\xff" + (1 << 40).to_bytes(8), 1009),
        (masked(Opcode.BINARY, bytes(600), False) + masked(Opcode.CONT, bytes(600)), 1009),
        (masked(Opcode.TEXT, b"look"), 1003),
        (b"\x82\x01x", 1002),
        (masked(Opcode.CONT, b"x"), 1002),
        (masked(Opcode.BINARY, b"x", False) + masked(Opcode.BINARY, b"x"), 1002),
        (masked(Opcode.CLOSE, (1001).to_bytes(2)), 1001),
    ],
    ids=["huge", "fragments", "text", "unmasked", "stray", "interleaved", "close"],
)
def test_each_fault_has_its_code(data, code):
    with pytest.raises(Closing) as raised:
        list(FrameReader(1000).feed(data))
    assert raised.value.code == code


@pytest.mark.parametrize("size", [0, 125, 126, 65535, 65536])
def test_a_client_reads_what_is_written(size):
    client = ClientProtocol(parse_uri("ws://localhost"), state=State.OPEN)
    client.receive_data(binary([bytes(size)]))
    assert client.events_received() == [Frame(Opcode.BINARY, bytes(size))]
