"""An old game's files, which are only ever read."""

import gzip
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

from mudserv.engine.content.decoding import decode_file
from mudserv.engine.content.files import MAX_FILE_BYTES, WorldFiles
from mudserv.engine.content.problems import Place, Unreadable
from mudserv.importers.dialect import UNKNOWN
from mudserv.importers.log import ImportLog
from mudserv.importers.reading import Reading

CLASSES: Final = ("mage", "cleric", "thief", "warrior")
"""In the order that all of DikuMUD's descendants share."""

_NUMBERS = re.compile(r"(?:[+-]?[0-9]{1,18}(?:[\s/]+|$))+")


class OldFolder:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.dialect = reading.dialect_document
        self.files = WorldFiles()
        self.files.encoding = self.dialect.get("encoding") or None
        self.log = ImportLog(self.files)
        self.passed_over: list[str] = []

    def table(self, name: str) -> dict[int, str]:
        words = self.dialect["tables"].get(name, {})
        return {int(number): word for number, word in words.items() if word != UNKNOWN}

    def find(self, folder: Path, *names: str) -> Path | None:
        """The first of these that exists, in any letter case."""
        return next(filter(None, (self.files.find(folder, name) for name in names)), None)

    def files_under(self, folder: Path | None) -> list[Path]:
        """Those in it and one folder down, since most games file players by their initial."""
        entries = list(self.files.listing(folder).values()) if folder else []
        inner = [path for each in entries for path in self.files.listing(each).values()]
        return [path for path in (*entries, *inner) if path.name[0] != "." and not path.is_dir()]

    def by_name(self, folder: Path | None, suffix: str) -> dict[str, Path]:
        paths = self.files_under(folder)
        return {path.stem.lower(): path for path in paths if path.suffix.lower() == suffix}

    def text(self, path: Path) -> str:
        if path.suffix != ".gz":
            return self.log.read(path)
        try:
            with gzip.open(path) as file:
                data = file.read(MAX_FILE_BYTES)
        except (OSError, EOFError, zlib.error) as error:
            raise Unreadable(Place(str(path)), f"cannot be unpacked: {error}") from None
        return decode_file(data, str(path), self.files.encoding).text

    def string(self, field: bytes) -> str:
        """Of a C struct, where junk follows the NUL."""
        text = field.partition(b"\0")[0].decode(self.files.encoding or "latin_1", errors="replace")
        return text.replace("\r", "")

    @contextmanager
    def one_file(self) -> Iterator[None]:
        """A file that is no character's costs only what is left unread in it."""
        try:
            yield
        except Unreadable as failure:
            self.passed_over.append(cause_of(failure))


def cause_of(failure: Unreadable) -> str:
    cause = failure.problem
    return f"{cause.file}{f':{cause.line}' if cause.line else ''}: {cause.message}"


def keys(words: str) -> frozenset[str]:
    return frozenset(words.split())


def class_numbered(number: int) -> str:
    return CLASSES[number] if 0 <= number < len(CLASSES) else f"class{number}"


def numbers_in(text: str, least: int, place: Place) -> list[int]:
    """Raises `Unreadable` unless it is that many numbers or more, and nothing else."""
    words = text.replace("/", " ").split()
    if len(words) < least or not _NUMBERS.fullmatch(text.strip()):
        wanted = "a number" if least == 1 else f"{least} numbers"
        raise Unreadable(place, f"expected {wanted}, found {text[:40]!r}")
    return [int(word) for word in words]


def switches(flags: int, bits: dict[str, int]) -> dict[str, bool]:
    return {name: bool(flags >> bit & 1) for name, bit in bits.items()}
