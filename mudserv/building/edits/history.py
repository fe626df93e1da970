"""Who changed what, kept so that it can be shown and taken back."""

from collections.abc import Iterator
from typing import Final

import msgspec

from mudserv.building.model.entries import Address, Change
from mudserv.engine.world import Facet, World

MAX_EDITS: Final = 20_000
MAX_IN_TRAIL: Final = 200
EVERYTHING: Final = "all"


class Edit(Facet):
    key = "edits"

    number: int
    author: str
    at: float
    summary: str
    packed: msgspec.Raw = msgspec.field(name="changes")
    """Left as JSON, which is far smaller, and which a list of edits need not read."""
    undoes: int | None = None
    undone: bool = False

    def changes(self) -> list[Change]:
        """An entry that was there both before and after has only the fields that differ."""
        return msgspec.json.decode(self.packed, type=list[Change])


class Trail(Facet):
    """The latest edits to one entry, in one zone, by one author, or of all."""

    key = "edit_trails"

    numbers: list[int] = []


def trail_of(address: Address) -> str:
    return str(address)


def trail_in(zone_id: int) -> str:
    return f"zone {zone_id}"


def trail_by(author_id: int | None) -> str:
    return f"by #{author_id}"


def edit_numbered(world: World, number: int) -> Edit | None:
    return world.records.get(Edit, str(number))


def has_edits(world: World, trail: str) -> bool:
    """Edits that have been forgotten count too."""
    return world.records.get(Trail, trail) is not None


def edits_in(world: World, trail: str) -> Iterator[Edit]:
    """The trail's edits, newest first."""
    numbers = (world.records.get(Trail, trail) or Trail()).numbers
    return filter(None, (edit_numbered(world, number) for number in reversed(numbers)))


def record(
    world: World,
    author: str,
    summary: str,
    changes: list[Change],
    *,
    undoes: Edit | None = None,
    personal: bool = True,
) -> Edit:
    """An edit that is not `personal` is passed over by a bare `undo`."""
    latest = next(edits_in(world, EVERYTHING), None)
    number = latest.number + 1 if latest else 1
    packed = msgspec.Raw(msgspec.json.encode(list(map(_trimmed, changes))))
    edit = Edit(number, author, world.clock(), summary, packed)
    if undoes is not None:
        edit.undoes = undoes.number
        _mark(world, undoes, undone=True)
    world.records.put(str(number), edit)
    if number > MAX_EDITS:
        world.records.delete(Edit, str(number - MAX_EDITS))
    trails = {EVERYTHING, trail_by(world.roster.id_of(author))} if personal else {EVERYTHING}
    for change in changes:
        trails |= {trail_of(change.address), trail_in(change.address.part)}
    for trail in trails:
        numbers = (world.records.get(Trail, trail) or Trail()).numbers
        world.records.put(trail, Trail([*numbers, number][-MAX_IN_TRAIL:]))
    return edit


def _mark(world: World, edit: Edit | None, *, undone: bool) -> None:
    """Undoing an undo puts the edit before it back in force."""
    while edit is not None:
        edit.undone = undone
        world.records.put(str(edit.number), edit)
        edit, undone = edit_numbered(world, edit.undoes or 0), not undone


def _trimmed(change: Change) -> Change:
    before, after = change.before, change.after
    if before is None or after is None:
        return change
    return Change(
        change.address,
        {name: value for name, value in before.items() if after.get(name) != value},
        {name: value for name, value in after.items() if before.get(name) != value},
    )
