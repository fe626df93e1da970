from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mudserv.networks.i3.mudmode import MAX_DEPTH, Malformed, decode, encode

_PLAIN = st.integers(-(2**63), 2**63) | st.text(st.characters(exclude_characters="\0"))
VALUES = st.recursive(
    _PLAIN, lambda inner: st.lists(inner) | st.dictionaries(_PLAIN, inner), max_leaves=10
)


@given(VALUES)
def test_any_value_reads_back(value):
    assert decode(encode(value)) == value


@given(
    st.lists(
        st.sampled_from(["({", "})", "([", "])", ",", ":", '"', "\\", "-", "1", ".", "٣", "a"])
    )
)
def test_any_text_is_a_value_or_is_refused(tokens):
    with suppress(Malformed):
        assert isinstance(decode("".join(tokens)), int | float | str | list | dict)


def test_the_forms_that_routers_insist_on():
    assert encode(['a\\"', 0, {"who": 1}, []]) == r'({"a\\\"",0,(["who":1,]),({}),})'
    assert decode('({1.5,-1,"})"})') == [1.5, -1, "})"]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("({" * (MAX_DEPTH + 1), "nests"),
        ('({"open', "not a value"),
        ("({1,", "ends too soon"),
        ("({1 2})", "comma"),
        ("([({}):1,])", "plain key"),
        ("1 2", "more after"),
        ("9" * 5000, "more after"),
        ('"' + '\\"' * 100_000, "not a value"),
    ],
    ids=lambda text: text[:12],
)
def test_what_is_malformed_says_why(text, why):
    with pytest.raises(Malformed, match=why):
        decode(text)
