import json
import math
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mudserv.comm import UNKNOWN, CommError, In, Opcodes, Out

VECTORS = json.loads((Path(__file__).parent / "vectors.json").read_text())


def method(kind):
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", kind).lower()


def test_every_vector_of_the_original_codec():
    for vector in VECTORS["values"]:
        name = method(vector["type"])
        pack = getattr(Out(), f"pack_{name}")
        if "error" in vector:
            with pytest.raises(CommError, match=vector["error"]):
                pack(vector["value"])
            continue
        packed = bytes(pack(vector["value"]))
        assert packed.hex() == vector["hex"], vector
        fields = In(packed)
        assert getattr(fields, f"unpack_{name}")() == vector["unpacked"], vector
        assert not fields.is_more_data_available()


def test_fields_back_to_back():
    out = Out()
    for kind, value in VECTORS["back_to_back"]["fields"]:
        getattr(out, f"pack_{method(kind)}")(value)
    assert bytes(out).hex() == VECTORS["back_to_back"]["hex"]


@pytest.mark.parametrize("value", [math.nan, math.inf, -math.inf])
def test_what_is_not_finite_packs_as_zero(value):
    assert bytes(Out().pack_int8(value).pack_float(value).pack_rad(value)) == bytes(5)


def test_a_fixed_size_overflows_and_sends_only_what_was_written():
    out = Out(4).pack_int16(1)
    with pytest.raises(CommError, match="Buffer overflow"):
        out.pack_string("ab")
    assert bytes(out) == b"\1\0"


def test_a_string_too_long_for_its_count():
    with pytest.raises(CommError, match="256 units"):
        Out().pack_string("😀" * 128)


def test_a_count_is_not_believed():
    with pytest.raises(CommError, match="2 are left"):
        In(b"\xff\xff\xff\xffa\0").unpack_very_long_string()


@given(st.text(), st.data())
def test_text_returns_whole_or_not_at_all(text, data):
    packed = bytes(Out().pack_long_string(text))
    assert In(packed).unpack_long_string() == text.replace("\0", "")
    with pytest.raises(CommError):
        In(packed[: data.draw(st.integers(0, len(packed) - 1))]).unpack_long_string()


def test_opcodes_are_numbered_in_order_until_none_is_left():
    opcodes = Opcodes(["table", "ping"])
    assert (opcodes.add("pong"), opcodes.add("table")) == (2, 0)
    assert (opcodes.convert(1), opcodes.convert(3)) == ("ping", UNKNOWN)
    assert [opcodes.add(str(number)) for number in range(253)][-1] == 255
    with pytest.raises(CommError, match="all 256 are taken"):
        opcodes.add("one more")
