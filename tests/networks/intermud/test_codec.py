import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mudserv.engine.text import printable
from mudserv.networks.intermud import grammar, messages, signing
from mudserv.networks.intermud.grammar import Malformed, Packet
from mudserv.networks.intermud.messages import FROM_DRIVERS, FROM_PEERS, Mud
from mudserv.networks.intermud.signing import Part, Receipt

GRAMMAR = re.compile(rb"[0-9]{4}\|(?:[ -{}~\xa0-\xfe]+\|)*")
KEY = b"sixteen or more characters"

names = st.text("abcXYZé_-1", min_size=1, max_size=49)
words = st.text("abc XYZ<>{}%é", min_size=1, max_size=19)
muds = st.builds(
    Mud,
    name=names,
    udp_port=st.integers(1, 65535),
    login_port=st.integers(0, 65535).map(str),
    kind=st.integers(1, 4),
    driver_version=words,
    intermud_version=words,
    services=st.integers(0, 2**32 - 1).map("{:08X}".format),
)
introductions = (messages.Startup, messages.Ping, messages.PingReply, messages.Update)
any_message = st.one_of(
    *(st.builds(kind, muds) for kind in introductions),
    *(
        st.builds(kind, names, names, names, names, words)
        for kind in (messages.Tell, messages.Page, messages.TellReply)
    ),
    st.builds(messages.ListRequest, names),
    st.builds(messages.MudList, st.lists(st.tuples(st.just("127.0.0.9"), muds), max_size=3)),
    st.builds(messages.Who, names, names, names),
    st.builds(messages.WhoReply, names, names, names, st.lists(words)),
    st.builds(messages.Wiz, names, names, words),
)
numbers = st.integers(0, 2**64 - 1)
sealed_content = st.builds(
    Part, numbers, numbers, numbers, st.booleans(), st.binary(min_size=1, max_size=600)
) | st.builds(Receipt, numbers, numbers, numbers)


def read(data):
    return messages.parse(grammar.split(data), FROM_PEERS)


@given(any_message)
def test_every_message_survives_the_wire(message):
    assert read(grammar.datagram(message.packet())) == message


@given(st.lists(st.text(st.characters())))
def test_any_text_keeps_to_the_grammar_and_adds_no_field(fields):
    data = grammar.datagram(Packet(2000, fields))
    assert GRAMMAR.fullmatch(data)
    assert data.count(b"|") == len(fields) + 1


@pytest.mark.parametrize("write", [grammar.datagram, grammar.frame])
def test_no_text_can_begin_a_telnet_command(write):
    assert write(Packet(2000, ["ÿú"])).endswith(b"2000|y\xfa|")


@given(
    st.sampled_from([*FROM_PEERS, *FROM_DRIVERS]),
    st.lists(st.binary(max_size=6) | st.sampled_from([b"Ann", b"4000", b"F0000000", b"-1", b""])),
)
def test_any_bytes_are_refused_or_read_as_safe_text(code, fields):
    packet = grammar.split(b"|".join([b"%d" % code, b"", *fields]).replace(b"||", b"|", 1) + b"|")
    assert all(field == printable(field) for field in packet.fields)
    for vocabulary in (FROM_PEERS, FROM_DRIVERS):
        try:
            message = messages.parse(packet, vocabulary)
        except Malformed:
            continue
        assert message is None or message.code == code


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (b"2010|Ann|Alder|Server|Cedar|no closing bar", "no closing bar"),
        (b"2040|Ann|Alder|Bob|Cedar||", ""),
        (b"2000|Ann|Alder|Bob|Cedar|this | or || that|", "this | or || that"),
        (b"2000|Ann|Alder|Bob|Cedar|caf\xe9|\0", "café"),
        (b"3000|Bob|Cedar|\x1b[31mred\x1b[0m\a\r\nnext|", "red  next"),
    ],
)
def test_what_the_original_sends(data, text):
    assert read(data).text == text


def test_short_forms():
    mud = Mud(name="Cedar", udp_port=8989, login_port="4000", services="F8000000")
    assert read(b"1070|Cedar|4000|8989|F8000000|") == messages.Update(mud)
    assert read(b"1020|8989|Cedar|4000|f8000000|") == messages.Ping(mud)


@pytest.mark.parametrize("name", ["FIRST", "first", "two words", "a@b", "x" * 50, ""])
def test_names_that_no_mud_may_have(name):
    with pytest.raises(Malformed):
        read(f"1070|{name}|4000|8989|F8000000|".encode())


def test_a_bad_entry_in_a_mudlist_costs_only_itself():
    entries = [("A", "127.0.0.1"), ("B b", "127.0.0.1"), ("C", "255.255.255.255"), ("D", "x")]
    listed = "".join(f"{name}|4000|{host}|8989|1|3|0.55|F8000000|" for name, host in entries)
    assert [mud.name for _, mud in read(f"1050|{listed}".encode()).entries] == ["A"]
    assert read(b"1050|FIRST|").entries == []


@given(st.lists(st.lists(words, max_size=3)), st.data())
def test_frames_may_be_split_and_joined_anywhere(frames, data):
    stream = b"".join(grammar.frame(Packet(2030, fields)) for fields in frames)
    cuts = sorted(data.draw(st.lists(st.integers(0, len(stream)))))
    buffer, found = bytearray(), []
    for start, end in zip([0, *cuts], [*cuts, len(stream)], strict=True):
        buffer += stream[start:end]
        while (body := grammar.take_frame(buffer)) is not None:
            found.append(grammar.split(body).fields)
    assert found == frames


@given(st.text("ab é", min_size=1, max_size=400), st.integers(30, 90))
def test_pieces_fit_and_lose_nothing(text, most):
    pieces = grammar.pieces(Packet(3000, ["Ann", "Alder", text]), most)
    assert all(len(grammar.datagram(piece)) <= most for piece in pieces)
    assert "".join(piece.fields[-1] for piece in pieces) == text


@given(st.lists(st.tuples(words, words)))
def test_portions_hold_whole_entries(entries):
    portions = list(grammar.portions(Packet(1050, ["Ann"]), entries, 60))
    assert all(len(grammar.datagram(each)) <= 60 and len(each.fields) % 2 for each in portions)
    flat = [field for entry in entries for field in entry]
    assert [field for each in portions for field in each.fields[1:]] == flat


@given(sealed_content, names, st.data())
def test_a_seal_opens_only_unchanged_and_for_its_receiver(content, sender, data):
    keys = {sender.lower(): KEY}
    sealed = signing.seal(content, sender, "Birch", KEY)
    assert GRAMMAR.fullmatch(sealed)
    assert signing.unseal(sealed, "birch", keys) == (sender.lower(), content)
    changed = bytearray(sealed)
    changed[data.draw(st.integers(0, len(sealed) - 1))] ^= data.draw(st.integers(1, 255))
    for attempt in [
        (bytes(changed), "Birch", keys),
        (sealed, "Cedar", keys),
        (sealed, "Birch", {sender.lower(): KEY + b"!"}),
    ]:
        with pytest.raises(Malformed):
            signing.unseal(*attempt)


def test_the_largest_part_fits_a_datagram():
    part = Part(2**64 - 1, 2**64 - 1, 2**64 - 1, True, bytes(signing.PART_BYTES))
    assert len(signing.seal(part, "x" * 49, "Birch", KEY)) <= grammar.MAX_DATAGRAM
