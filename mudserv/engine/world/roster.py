"""Every character that exists, in the game or not.

A name can change, and can pass to someone else. An id does neither, so all that is kept about a
character is kept by id, and a name is looked up here only as it is typed or shown.
"""

from collections.abc import Iterator, Mapping
from typing import Final

_LOOK_ALIKE: Final = str.maketrans("I10", "llo")


class Roster(Mapping[str, str]):
    """As a mapping, it gives a name as its bearer spells it, by that name in lower case."""

    def __init__(self) -> None:
        self._names: dict[int, str] = {}
        self._ids: dict[str, int] = {}
        self._by_shape: dict[str, tuple[int, ...]] = {}

    def __getitem__(self, key: str) -> str:
        return self._names[self._ids[key]]

    def __iter__(self) -> Iterator[str]:
        return iter(self._ids)

    def __len__(self) -> int:
        return len(self._ids)

    def id_of(self, name: str) -> int | None:
        """The name may be in any letter case."""
        return self._ids.get(name.lower())

    def name_of(self, character_id: int | None) -> str | None:
        return None if character_id is None else self._names.get(character_id)

    def signature(self, character_id: int | None, signed: str) -> str:
        """What to call the author of something, who was called `signed` when they wrote it."""
        return self.name_of(character_id) or f"{signed} (gone)"

    def resembling(self, name: str) -> list[str]:
        """The names that a reader could take this one for, as `AIice` is taken for `Alice`."""
        return [self._names[each] for each in self._by_shape.get(_shape(name), ())]

    def enter(self, character_id: int, name: str) -> None:
        """Add a character, or give one a new name."""
        if self._names.get(character_id) != name:
            self.discard(character_id)
            self._names[character_id], self._ids[name.lower()] = name, character_id
            shape = _shape(name)
            self._by_shape[shape] = (*self._by_shape.get(shape, ()), character_id)

    def discard(self, character_id: int) -> None:
        if (name := self._names.pop(character_id, None)) is not None:
            del self._ids[name.lower()]
            shape = _shape(name)
            if others := tuple(each for each in self._by_shape.pop(shape) if each != character_id):
                self._by_shape[shape] = others


def _shape(name: str) -> str:
    """The first letter is always a capital, so `Ian` does not look like `Lan`."""
    rest = name[1:].translate(_LOOK_ALIKE).lower()
    return name[:1] + rest.replace("rn", "m").replace("vv", "w")
