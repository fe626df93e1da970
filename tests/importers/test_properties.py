import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mudserv.engine.content import toml_reading, toml_writing
from mudserv.engine.content.files import WorldFiles
from mudserv.engine.text import Layout, document, markup
from mudserv.importers import read_world
from mudserv.importers.colors import Colors
from mudserv.importers.prose import reflow
from tests.importers.samples import CIRCLE, ENVY, MERC, ROM_OLC, TBAMUD, read_area, write_circle

pytestmark = pytest.mark.soak

WORDS = st.sampled_from(["", "-1", "0", "-7", "99", "65535", "9" * 12, "zZ", *"~#$SE\né²|"])
DAMAGE = st.lists(st.tuples(st.integers(0, 10**4), WORDS), min_size=1, max_size=2)


def damaged(text, damage):
    pieces = re.split(r"(\s+)", text)
    for position, word in damage:
        pieces[position * 2 % (len(pieces) + 1)] = word
    return "".join(pieces)


def assert_sound(reading):
    """It is refused with a place, or else it is a valid world that our own files can hold."""
    assert all(error.line or "no rooms" in error.message for error in reading.errors)
    if not reading.errors:
        for part in (reading.source.manifest, *reading.source.zones):
            assert toml_reading.decode(toml_writing.encode(part), type(part), "") == part


@settings(max_examples=400)
@given(st.sampled_from([MERC, ENVY, ROM_OLC]), DAMAGE)
def test_a_damaged_area_is_refused_or_read_soundly(tmp_path_factory, text, damage):
    assert_sound(read_area(tmp_path_factory.mktemp("area"), damaged(text, damage)))


@settings(max_examples=300)
@given(st.sampled_from([(w, name) for w in (CIRCLE, TBAMUD) for name in w]), DAMAGE)
def test_a_damaged_circle_file_is_refused_or_read_soundly(tmp_path_factory, chosen, damage):
    files, name = chosen
    files = files | {name: damaged(files[name], damage)}
    assert_sound(read_world(write_circle(tmp_path_factory.mktemp("lib"), files)))


@given(st.lists(st.sampled_from([*"ab.|-+*/ \n\t", "   ", "word " * 13, "<red>", "<br>", "<pre>"])))
def test_reflowing_changes_nothing_but_white_space(pieces):
    text = "".join(pieces)
    shown = "".join(map(str, document(reflow(markup.escape(text)))))

    assert "".join(shown.split()) == "".join(text.split())


@given(st.lists(st.sampled_from(["<", "red", ">", "@0", "{*", "/", "x"])).map("".join))
def test_a_code_that_prints_nothing_cannot_make_a_tag(text):
    for colors, code in ((Colors({"@": "tbamud"}), "@0"), (Colors({"{": "rom"}), "{*")):
        assert markup.strip(colors.markup(text)) == text.replace(code, "")


def layouts(text):
    return [(line.layout, str(line)) for line in document(reflow(text)) if line.spans]


def test_prose_flows_and_an_indent_starts_a_paragraph():
    first = "The towpath follows the canal past warehouses whose doors have not\nbeen opened."

    assert layouts(f"   {first}\n   A heron waits.\n") == [
        (Layout.PROSE, first.replace("\n", " ")),
        (Layout.PROSE, "A heron waits."),
    ]


def test_a_sign_keeps_its_shape_and_can_be_read_aloud():
    sign = ["+-----------+", "| NO  BOATS |", "+-----------+"]

    assert layouts("\n".join(sign)) == [(Layout.FIXED, row) for row in sign]


def test_a_map_is_art():
    drawing = ["O--O--O", "|     |", "O--X--O"]

    assert layouts("\n".join(drawing)) == [(Layout.ART, row) for row in drawing]


@given(
    st.text("aé ñß£©½’—…\n", max_size=30),  # noqa: RUF001
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_a_file_reads_the_same_in_any_encoding(tmp_path_factory, words, encoding):
    text = f"#1\n{' '.join(words)}~\n"
    path = tmp_path_factory.getbasetemp() / "encoded"
    path.write_bytes(text.encode(encoding))

    assert WorldFiles().read(path) == text
