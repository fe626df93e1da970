"""The files of one world: finds and decodes them, and remembers what it read and what was wrong."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

from mudserv.engine.content.decoding import TextFile, decode_file
from mudserv.engine.content.problems import Place, Problem, Severity, Unreadable

MAX_FILE_BYTES: Final = 64 * 2**20

Stamp = tuple[int, int]


def stamp(path: str | Path) -> Stamp:
    """Differs once a file has been edited, or a folder has gained or lost an entry."""
    try:
        status = os.stat(path)
    except OSError:
        return (-1, -1)
    return (status.st_size, status.st_ctime_ns)


def replace_file(path: Path, data: bytes, seen: Stamp | None = None) -> None:
    """Whole or not at all. Raises `Unreadable` if it is no longer as it was `seen`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # The file worker of a server that was killed may still be at work on a draft of its own.
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        if seen not in (None, stamp(path)):
            raise Unreadable(Place(str(path)), "was changed while it was being rewritten")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(path.parent)


def sync_folder(path: Path) -> None:
    """A file's new name survives a power cut only once its folder is on the disk."""
    folder = os.open(path, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


class WorldFiles:
    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.stamps: dict[str, Stamp] = {}
        """Of every file and folder that the result depends on."""
        self.encoding: str | None = None
        """Of every file, where a dialect names it."""
        self.encodings: dict[str, str] = {}
        """What each file that is not plain ASCII was read as."""
        self._listings: dict[Path, dict[str, Path]] = {}

    def report(self, place: Place, message: str, severity: Severity = "warning") -> None:
        self.problems.append(Problem(place.file, place.line, severity, message))

    @contextmanager
    def one_file(self) -> Iterator[None]:
        """An unreadable file is an error, but the others are still checked."""
        try:
            yield
        except Unreadable as failure:
            self.problems.append(failure.problem)

    def listing(self, folder: Path) -> dict[str, Path]:
        """A folder's entries by name, or none if it is not a folder."""
        if folder not in self._listings:
            self.stamps[str(folder)] = stamp(folder)
            try:
                entries = sorted(os.listdir(folder))
            except (FileNotFoundError, NotADirectoryError):
                entries = []
            except OSError as error:
                raise Unreadable(Place(str(folder)), f"cannot be read: {error.strerror}") from None
            self._listings[folder] = {name: folder / name for name in entries}
        return self._listings[folder]

    def find(self, folder: Path, relative: str) -> Path | None:
        """A path below `folder`: as written, or else in any letter case, as after DOS."""
        for name in relative.replace("\\", "/").split("/"):
            if name in ("", "."):
                continue
            entries = self.listing(folder) if name != ".." else {name: folder.parent}
            alike = (path for entry, path in entries.items() if entry.lower() == name.lower())
            found = entries.get(name) or next(alike, None)
            if found is None:
                return None
            folder = found
        return folder

    def listed_in(self, index: Path, missing: Severity = "error") -> list[Path]:
        """The files that an index names, up to a `$`."""
        paths: dict[Path, None] = {}
        with self.one_file():
            lines = enumerate(self.read(index).split("\n"), 1)
            for number, name in [(number, name) for number, line in lines for name in line.split()]:
                if name.startswith("$"):
                    break
                if path := self.find(index.parent, name):
                    paths[path] = None
                else:
                    message = f"{name} is listed, but there is no such file"
                    self.report(Place(str(index), number), message, missing)
        return list(paths)

    def read(self, path: Path) -> str:
        """The file's text, with lines that end in LF alone. Raises `Unreadable`."""
        return self.decode(path).text

    def decode(self, path: Path) -> TextFile:
        data = self.read_bytes(path)
        decoded = decode_file(data, str(path), self.encoding)
        if not data.isascii():
            self.encodings[str(path)] = decoded.encoding
        return decoded

    def read_bytes(self, path: Path) -> bytes:
        place = Place(str(path))
        self.stamps[place.file] = stamp(path)
        if not path.is_file():
            raise Unreadable(place, "expected a file")
        try:
            with path.open("rb") as file:
                data = file.read(min(self.stamps[place.file][0], MAX_FILE_BYTES) + 1)
        except OSError as error:
            raise Unreadable(place, f"cannot be read: {error.strerror}") from None
        if len(data) > MAX_FILE_BYTES:
            raise Unreadable(place, f"is larger than {MAX_FILE_BYTES // 2**20} MB")
        return data
