import pytest
from hypothesis import given
from hypothesis import strategies as st
from wcwidth import wcswidth

from mudserv.engine.text import Bell, Layout, Line, markup
from mudserv.engine.text.style import PLAIN, ROLES, Style, plain_text
from mudserv.frontends.telnet.profile import Format, TelnetProfile
from mudserv.frontends.telnet.wrapping import wrapped

FAMILY = "👨\u200d👩\u200d👧"


def shown(line, *, depth=0, width=0, charset="utf-8", reader=False):
    line = markup.line(line) if isinstance(line, str) else line
    return TelnetProfile(Format(depth, width, charset, reader, frozenset())).encode(line)


def rows(line, width):
    return shown(line, width=width).decode().split("\r\n")[:-1]


@pytest.mark.parametrize(
    ("source", "depth", "parameters"),
    [
        ("<#ff8700>", 24, "38;2;255;135;0"),
        ("<#ff8700>", 8, "38;5;208"),
        ("<#808080>", 8, "38;5;244"),
        ("<#ff4040>", 4, "1;31"),
        ("<on-#0000b0>", 4, "44"),
        ("<bright-red>", 4, "1;31"),
        ("<bright-red>", 8, "91"),
        ("<underline><green><on-blue>", 24, "4;32;44"),
    ],
)
def test_color_is_as_near_as_the_client_can_show(source, depth, parameters):
    assert shown(f"a{source}b", depth=depth) == f"a\x1b[{parameters}mb\x1b[0m\r\n".encode()


def test_no_color_means_no_escape_and_sixteen_colors_no_black_on_black():
    assert shown("<bold><red>a") == shown("<dim>a", depth=4) == b"a\r\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("one two three four", ["one two", "three four"]),
        ("<red>one </>two<blue> three</> four  five", ["one two", "three four", "five"]),
        ("abcdefghijklm no", ["abcdefghij", "klm no"]),
        ("  abcdefghijkl", ["  abcdefgh", "ijkl"]),
        ("ab 日本語の文章です", ["ab 日本語", "の文章です"]),
        (FAMILY * 6, [FAMILY * 5, FAMILY]),
        ("e\u0301" * 11, ["e\u0301" * 10, "e\u0301"]),
    ],
)
def test_prose_wraps_by_display_width(text, expected):
    assert rows(text, 10) == expected


@given(st.lists(st.text(st.sampled_from("ab  é日😀"), max_size=15), max_size=6), st.integers(2, 25))
def test_wrapping_loses_only_spaces_and_overfills_no_row(texts, width):
    line = Line(tuple((text, ROLES["item"] if n % 2 else PLAIN) for n, text in enumerate(texts)))
    shown_rows = rows(line, width)
    assert "".join(shown_rows).replace(" ", "") == str(line).replace(" ", "")
    assert all(wcswidth(row.rstrip()) <= width for row in shown_rows)


@given(st.lists(st.text(st.sampled_from("ab   日"), max_size=6), max_size=12), st.integers(2, 12))
def test_rows_break_alike_however_the_text_is_styled_and_each_letter_keeps_its_style(texts, width):
    spans = tuple((text, Style(color=n)) for n, text in enumerate(texts))
    broken = wrapped(spans, width)
    assert plain_text(broken) == plain_text(wrapped((("".join(texts), PLAIN),), width))
    assert [("".join(text.split()), style) for text, style in broken] == [
        (text.replace(" ", ""), style) for text, style in spans
    ]


@given(st.text(st.sampled_from("ab  é日😀"), max_size=90), st.integers(4, 25))
def test_later_rows_of_speech_are_indented_within_the_width(text, width):
    shown_rows = rows(Line(((text, PLAIN),), speaker="Ann"), width)
    assert "".join(shown_rows).replace(" ", "") == text.replace(" ", "")
    assert all(row.startswith("  ") for row in shown_rows[1:])
    assert all(wcswidth(row.rstrip()) <= width for row in shown_rows)


def test_signs_and_art_keep_their_shape_and_art_is_not_read_aloud():
    sign, art = (markup.line("+--  --" * 4, layout) for layout in (Layout.FIXED, Layout.ART))
    assert rows(sign, 10) == rows(art, 10) == [str(sign)]
    assert shown(sign, reader=True) and not shown(art, reader=True)


@pytest.mark.parametrize(
    ("charset", "expected"),
    [
        ("ascii", b'"cafe" y +-'),
        ("latin-1", b'"caf\xe9" y +-'),
        ("cp437", b'"caf\x82" \x98 \xda\xc4'),
    ],
)
def test_older_charsets_get_stand_ins_and_never_the_byte_of_iac(charset, expected):
    assert shown("“café” ÿ ┌─", charset=charset) == expected + b"\r\n"


def test_a_bell_rings():
    assert shown(Bell()) == b"\a"
