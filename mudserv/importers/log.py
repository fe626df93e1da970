"""What reading a foreign world could not take in, and what it had to assume."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from mudserv.engine.content.decoding import TextFile
from mudserv.engine.content.files import WorldFiles
from mudserv.engine.content.problems import Place, Severity, Unreadable
from mudserv.importers.reading import Omission, UnreadText

T = TypeVar("T")

Progress = Callable[[Sequence[Any], str], Iterable[Any]]
"""Wraps the steps of a long job, which the second argument names."""


def no_progress(steps: Sequence[T], job: str) -> Sequence[T]:
    return steps


def _decoded(line: bytes, encoding: str) -> str:
    try:
        return line.decode(encoding)
    except UnicodeDecodeError:
        return line.decode("latin_1")


class ImportLog:
    """Nothing told to it is an error: a foreign world runs with whatever could be read."""

    def __init__(self, files: WorldFiles, progress: Progress = no_progress) -> None:
        self.files = files
        self.progress = progress
        self.omissions: list[Omission] = []
        self.unread: list[UnreadText] = []
        self.assumptions: dict[str, None] = {}
        self.doubted: set[str] = set()
        """The subjects, such as `room 12`, that hold something which was not understood."""
        self.unknown: defaultdict[str, set[str]] = defaultdict(set)
        """By the kind of value, such as `sector`: the subjects with one that no table names."""
        self.applies: dict[str, list[tuple[int, int]]] = {}
        """See `Reading.applies`."""
        self._notes: dict[str, tuple[Place, int, Severity]] = {}

    def read(self, path: Path) -> str:
        """As `WorldFiles.read`, but a stray byte costs only its own line."""
        try:
            return self.files.read(path)
        except Unreadable as failure:
            data = self.files.read_bytes(path).replace(b"\0", b"")
            cause, encoding = failure.problem, self.files.encoding or "utf_8"
        message = f"{cause.message}. For now, each line that is not {encoding} is read as Latin-1"
        self.files.report(Place(cause.file, cause.line), message)
        self.files.encodings[str(path)] = "latin_1"
        text = "\n".join(_decoded(line, encoding) for line in data.split(b"\n"))
        return TextFile(text, encoding, has_bom=False).text

    def checkpoint(self) -> tuple[int, int]:
        """To be taken before any record is read."""
        return len(self.files.problems), len(self.omissions)

    def rewind(self, checkpoint: tuple[int, int]) -> None:
        """Forget a reading of the records, so that another can take its place."""
        del self.files.problems[checkpoint[0] :], self.omissions[checkpoint[1] :]
        for told in (self.unread, self.doubted, self.unknown, self.applies, self._notes):
            told.clear()

    def keep(self, place: Place, subject: str, text: str) -> None:
        """For what is not understood in a record that has no `foreign` field, such as a shop."""
        self.unread.append(UnreadText(subject, place.file, place.line, text))

    def leave_out(self, kind: str, number: int | None, failure: Unreadable, text: str) -> None:
        """A record, reset, section or file cannot be read. Its `text` is kept."""
        cause = failure.problem
        omission = Omission(kind, number, cause.file, cause.line, cause.message, text)
        self.omissions.append(omission)
        self.files.report(Place(cause.file, cause.line), str(omission))

    @contextmanager
    def one_file(self) -> Iterator[None]:
        """A file that cannot be read costs only itself."""
        try:
            yield
        except Unreadable as failure:
            self.leave_out("file", None, failure, "")

    def assume(self, assumption: str) -> None:
        """One line about the whole world, for the first screen of the report."""
        self.assumptions[assumption] = None

    def note(self, place: Place, message: str, severity: Severity = "note") -> None:
        """What is common is told once, at its first place, with a count."""
        first, count, _ = self._notes.get(message, (place, 0, severity))
        self._notes[message] = first, count + 1, severity

    def publish_notes(self) -> None:
        for message, (place, count, severity) in self._notes.items():
            others = f" (here and in {count - 1:,} more)" if count > 1 else ""
            self.files.report(place, message + others, severity)
        self._notes.clear()
