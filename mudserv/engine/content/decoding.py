"""Turns a file's bytes into text, and remembers how, so that it can be saved in the same way."""

import codecs
import re
from typing import Final, NamedTuple

import charset_normalizer

from mudserv.engine.content.problems import Place, Unreadable

_ENCODINGS: Final = ["utf_8", "utf_16", "cp1252", "latin_1"]
_BOM: Final = "\ufeff"
_DOS_END: Final = "\x1a"

_SURELY_UTF_8: Final = re.compile(
    "[\xa0-\u017f\u2000-\u2bff\ufeff\U0001f000-\U0001ffff]|[^\0-\x7f\ufffd]{2}"
)
"""A Latin letter, a symbol, or a word in any script. Latin-1 text such as `groß»` can be valid
UTF-8 by accident, but then spells a single character of some other kind."""


class TextFile(NamedTuple):
    verbatim: str
    """With its own line ends, and without its byte-order mark."""
    encoding: str
    has_bom: bool

    @property
    def text(self) -> str:
        """Lines end in LF alone. Old files mix CRLF with LFCR, so every CR is dropped."""
        verbatim = self.verbatim
        return verbatim.replace("\r", "" if "\n" in verbatim else "\n").rstrip(_DOS_END)

    def encode(self) -> bytes:
        return (_BOM * self.has_bom + self.verbatim).encode(self.encoding)


def decode_file(data: bytes, file: str, encoding: str | None = None) -> TextFile:
    """Raises `Unreadable`. Unless `encoding` names a codec, it is told from the bytes."""
    chosen = encoding or _detect(data, file)
    try:
        text = data.decode(chosen)
    except UnicodeDecodeError as error:
        raise Unreadable(_place(file, data, error), f"this line is not {chosen}") from None
    except LookupError:
        raise Unreadable(Place(file), f"{chosen!r} is not an encoding") from None
    if "\0" in text:
        raise Unreadable(Place(file), "expected text: save it as UTF-8")
    return TextFile(text.removeprefix(_BOM), chosen, text.startswith(_BOM))


def _detect(data: bytes, file: str) -> str:
    # With next to no sample, the library goes by what decodes, not by what looks like a language.
    match = charset_normalizer.from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        threshold=1e9,
        steps=1,
        chunk_size=1,
        preemptive_behaviour=False,
    ).best()
    encoding = "utf_8" if match is None else match.encoding
    if encoding == "utf_16":
        return "utf_16_be" if data.startswith(codecs.BOM_UTF16_BE) else "utf_16_le"
    if encoding != "utf_8":
        _refuse_mixture(data, file)
    return encoding


def _refuse_mixture(data: bytes, file: str) -> None:
    """One stray byte makes a UTF-8 file pass for Latin-1, which would garble all the rest."""
    try:
        data.decode()
    except UnicodeDecodeError as error:
        text = data.decode(errors="replace")
        if found := _SURELY_UTF_8.search(text):
            line = _line_at(data, data.index(found[0].encode()))
            raise Unreadable(
                _place(file, data, error),
                f"this line is not UTF-8, but {found[0]!r} in line {line} is: "
                "save the whole file in one encoding",
            ) from None


def _place(file: str, data: bytes, error: UnicodeDecodeError) -> Place:
    return Place(file, _line_at(data, error.start))


def _line_at(data: bytes, offset: int) -> int:
    return data.count(b"\n" if b"\n" in data else b"\r", 0, offset) + 1
