"""An old game's files, which are only ever read."""

import gzip
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Final

from mudserv.engine.content.decoding import decode_file
from mudserv.engine.content.files import MAX_FILE_BYTES, WorldFiles
from mudserv.engine.content.problems import Place, Unreadable
from mudserv.importers.dialect import UNKNOWN
from mudserv.importers.log import ImportLog
from mudserv.importers.players.records import StaffLevels
from mudserv.importers.reading import Reading

CLASSES: Final = ("mage", "cleric", "thief", "warrior")
"""In the order that all of DikuMUD's descendants share."""

_INITIALS = re.compile(r"\w(?:-\w)?|ZZZ", re.IGNORECASE)
_NUMBERS = re.compile(r"(?:[+-]?[0-9]{1,18}+(?:[\s/]++|$))++")


class OldFolder:
    def __init__(self, reading: Reading, staff: StaffLevels | None = None) -> None:
        self.reading = reading
        self._staff = staff
        self.dialect = reading.dialect_document
        self.files = WorldFiles()
        self.files.encoding = self.dialect.get("encoding") or None
        self.log = ImportLog(self.files)
        self.passed_over: list[str] = []

    def staff_levels(self, first: int, count: int) -> StaffLevels:
        """As the operator has stated them, or else these stock ones."""
        return self._staff or StaffLevels(first, first + count - 1)

    def table(self, name: str) -> dict[int, str]:
        words = self.dialect["tables"].get(name, {})
        return {int(number): word for number, word in words.items() if word != UNKNOWN}

    def find(self, folder: Path, *names: str) -> Path | None:
        """The first of these that exists, in any letter case."""
        return next(filter(None, (self.files.find(folder, name) for name in names)), None)

    def files_under(self, folder: Path | None) -> list[Path]:
        """Those in it, and in its folders for initials. Another, such as `backup`, is not read."""
        paths = list(self.files.listing(folder).values()) if folder else []
        for each in [path for path in paths if path.name[0] != "."]:
            inner = self.files.listing(each).values()
            if _INITIALS.fullmatch(each.name):
                paths += inner
            elif inner:
                self.passed_over.append(f"{each}: is no folder of an initial")
        return [path for path in paths if path.name[0] != "." and not path.is_dir()]

    def by_name(self, folder: Path | None, suffix: str) -> dict[str, Path]:
        paths = self.files_under(folder)
        return {path.stem.lower(): path for path in paths if path.suffix.lower() == suffix}

    def text(self, path: Path) -> str:
        if path.suffix == ".gz":
            return self._unpacked(path)
        try:
            return self.files.read(path)
        except Unreadable:
            if b"\0" in self.files.read_bytes(path):
                raise Unreadable(Place(str(path)), "is damaged: it holds NUL bytes") from None
            return self.log.read(path)

    def _unpacked(self, path: Path) -> str:
        """ROM reads a player's file that has been packed."""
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


@lru_cache(maxsize=16384)  # Most lines of a player's file are in many others.
def numbers_in(text: str) -> tuple[int, ...]:
    """Returns none unless the text is numbers and nothing else."""
    if not _NUMBERS.fullmatch(text.strip()):
        return ()
    return tuple(map(int, text.replace("/", " ").split()))


def too_few(text: str, least: int) -> str:
    return f"expected {'a number' if least == 1 else f'{least} numbers'}, found {text[:40]!r}"


def switches(flags: int, bits: dict[str, int]) -> dict[str, bool]:
    return {name: bool(flags >> bit & 1) for name, bit in bits.items()}
