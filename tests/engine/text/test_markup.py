import pytest
from hypothesis import given
from hypothesis import strategies as st

from mudserv.engine.text import Layout, document, markup, plain_text, printable, sentence, template
from mudserv.engine.text.style import BOLD, PALETTE, TRUE_COLOR, Style

PIECES = ["<red>", "</>", "<lt>", "<", ">", "<pre>", "</pre>", "<br>", "{x}", "{", "}", "\n", " a"]
markup_like = st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join)


def test_tags_nest():
    assert markup.spans("<red>a<bold>b</>c</><on-#010203>d") == (
        ("a", Style(PALETTE["red"])),
        ("b", Style(PALETTE["red"], emphasis=BOLD)),
        ("c", Style(PALETTE["red"])),
        ("d", Style(background=TRUE_COLOR | 0x010203)),
    )


def test_what_is_not_a_known_tag_is_text():
    assert plain_text(markup.spans("<== <mill> <lt>red>")) == "<== <mill> <red>"


def test_prose_reflows_and_signs_keep_their_shape():
    lines = document("One\r\n  line.\n\nTwo<br>three\n<pre>\n a  b\n</pre>\n<art>*</art>")

    assert [(str(line), line.layout) for line in lines if line.spans] == [
        ("One line.", Layout.PROSE),
        ("Two", Layout.PROSE),
        ("three", Layout.PROSE),
        (" a  b", Layout.FIXED),
        ("*", Layout.ART),
    ]


@pytest.mark.parametrize("code", ["\x1b", "\x00", "\x9b", "\u202e", "\ud800", "\x7f"])
def test_control_codes_are_dropped(code):
    assert printable(f"a{code}b") == "ab"


@given(markup_like)
def test_escaped_text_reads_as_itself(text):
    assert markup.strip(markup.escape(printable(text))) == printable(text)
    assert str(sentence(template.escape(printable(text)))) == printable(text)


@given(markup_like)
def test_a_value_is_never_markup_or_a_template(text):
    assert str(sentence("<red>{x}</>!", x=text)) == f"{printable(text)}!"


@given(markup_like)
def test_no_document_holds_a_control_code(text):
    for line in document(text):
        assert printable(plain_text(line.spans)) == plain_text(line.spans)
