import codecs

import pytest

from mudserv.engine.content.decoding import decode_file
from mudserv.engine.content.problems import Unreadable

LATIN_COMMENT = "# Müller".encode("latin-1")


@pytest.mark.parametrize("word", ["Café", "—", "Привет", "東京", "🗡"])
@pytest.mark.parametrize("ending", [b"\n", b"\r\n", b"\r"])
def test_a_latin_1_line_in_a_utf_8_file_is_named(word, ending):
    data = ending.join([b"id = 1", f"name = '{word}'".encode(), b"", LATIN_COMMENT])

    with pytest.raises(Unreadable, match=r"a\.toml:4: this line is not UTF-8, but .* in line 2 is"):
        decode_file(data, "a.toml")


@pytest.mark.parametrize("start", ["name = 'Café' ".encode(), codecs.BOM_UTF8])
def test_both_encodings_on_one_line_are_named(start):
    with pytest.raises(Unreadable, match=r"a\.toml:1: this line is not UTF-8"):
        decode_file(start + LATIN_COMMENT, "a.toml")


@pytest.mark.parametrize("text", ["„Er ist groß“", "“Au café…”", "«É»"])
def test_windows_text_that_is_partly_utf_8_by_accident_is_read(text):
    assert decode_file(text.encode("cp1252"), "a").text == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_file_is_encoded_as_it_was_read(encoding):
    data = "\ufeffCafé\r\n".encode(encoding)
    file = decode_file(data, "a")

    assert (file.text, file.encode()) == ("Café\n", data)


def test_a_named_encoding_is_used_and_its_mistakes_are_named():
    assert decode_file("──┐ Привет".encode("cp866"), "a", "cp866").text == "──┐ Привет"
    with pytest.raises(Unreadable, match="a:2: this line is not utf-8"):
        decode_file(b"\n" + LATIN_COMMENT, "a", "utf-8")
    with pytest.raises(Unreadable, match="'klingon' is not an encoding"):
        decode_file(b"x", "a", "klingon")
