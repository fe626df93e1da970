"""What reading a foreign world could not take in, and what it had to assume."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from mudserv.engine.content.files import WorldFiles
from mudserv.engine.content.problems import Place, Unreadable
from mudserv.importers.reading import Omission

T = TypeVar("T")

Progress = Callable[[Sequence[Any], str], Iterable[Any]]
"""Wraps the steps of a long job, which the second argument names."""


def no_progress(steps: Sequence[T], job: str) -> Sequence[T]:
    return steps


class ImportLog:
    """Nothing told to it is an error: a foreign world runs with whatever could be read."""

    def __init__(self, files: WorldFiles, progress: Progress = no_progress) -> None:
        self.files = files
        self.progress = progress
        self.omissions: list[Omission] = []
        self.assumptions: dict[str, None] = {}
        self.doubted: set[str] = set()
        """The subjects, such as `room 12`, that hold something which was not understood."""
        self.unknown: defaultdict[str, set[str]] = defaultdict(set)
        """By the kind of value, such as `sector`: the subjects with one that no table names."""
        self._notes: dict[str, tuple[Place, int]] = {}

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

    def note(self, place: Place, message: str) -> None:
        """What is harmless and common is told once, at its first place, with a count."""
        first, count = self._notes.get(message, (place, 0))
        self._notes[message] = first, count + 1

    def publish_notes(self) -> None:
        for message, (place, count) in self._notes.items():
            others = f" (here and in {count - 1:,} more)" if count > 1 else ""
            self.files.report(place, message + others, "note")
        self._notes.clear()
