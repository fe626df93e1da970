"""Numbers for the names of commands. They depend on the order of adding, so a table is sent."""

from collections.abc import Iterable, Iterator
from typing import Final

from mudserv.comm.codec import CommError

UNKNOWN: Final = "unknownCode"
_MAX: Final = 256


class Opcodes:
    def __init__(self, names: Iterable[str] = ()) -> None:
        self._names: list[str] = []
        self._codes: dict[str, int] = {}
        for name in names:
            self.add(name)

    def add(self, name: str) -> int:
        """The code of `name`, which is the lowest unused one if the name is new."""
        if name not in self._codes:
            if len(self._names) == _MAX:
                raise CommError(f"no opcode is left for {name!r}: all {_MAX} are taken")
            self._codes[name] = len(self._names)
            self._names.append(name)
        return self._codes[name]

    def convert(self, code: int) -> str:
        return self._names[code] if 0 <= code < len(self._names) else UNKNOWN

    def __getitem__(self, name: str) -> int:
        return self._codes[name]

    def __iter__(self) -> Iterator[tuple[int, str]]:
        return enumerate(self._names)

    def __len__(self) -> int:
        return len(self._names)
