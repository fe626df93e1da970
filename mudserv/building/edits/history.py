"""Who changed what, kept so that it can be shown and taken back."""

from collections.abc import Iterator
from typing import Final

import msgspec

from mudserv.building.model.entries import Address, Change
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import Event, Facet, World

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
    subject: Address | None = None
    """The entry that the edit was about, which for a mob's placing is not the one it changed."""

    def changes(self) -> list[Change]:
        """An entry that was there both before and after has only the fields that differ."""
        return msgspec.json.decode(self.packed, type=list[Change])


class Trail(Facet):
    """The latest edits to one entry, in one zone, by one author, or of all."""

    key = "edit_trails"

    numbers: list[int] = []


@dataclass(slots=True)
class EditRecorded(Event):
    number: int
    parts: set[int]
    """The zones that the edit changed or was about."""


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


def latest_number(world: World) -> int:
    return next((edit.number for edit in edits_in(world, EVERYTHING)), 0)


def edits_to(world: World, address: Address) -> Iterator[Edit]:
    """The edits to one entry, newest first. A zone's trail also has those to all that is in it."""
    for edit in edits_in(world, trail_of(address)):
        if address.kind != "zone" or address in _addresses(edit):
            yield edit


def _addresses(edit: Edit) -> list[Address]:
    changes = msgspec.json.decode(edit.packed, type=list[tuple[Address, msgspec.Raw, msgspec.Raw]])
    return [address for address, _, _ in changes]


def is_cut_short(world: World, address: Address, since: int) -> bool:
    """Whether some edit to the entry after number `since` may have been forgotten."""
    numbers = (world.records.get(Trail, trail_of(address)) or Trail()).numbers
    dropped = len(numbers) == MAX_IN_TRAIL and numbers[0] > since
    return dropped or latest_number(world) - since > MAX_EDITS


def record(
    world: World,
    author: str,
    summary: str,
    changes: list[Change],
    *,
    undoes: Edit | None = None,
    subject: Address | None = None,
    personal: bool = True,
) -> Edit:
    """An edit that is not `personal` is passed over by a bare `undo`."""
    number = latest_number(world) + 1
    packed = msgspec.Raw(msgspec.json.encode(list(map(_trimmed, changes))))
    edit = Edit(number, author, world.clock(), summary, packed, subject=subject)
    if undoes is not None:
        edit.undoes, edit.subject = undoes.number, undoes.subject
        _mark(world, undoes, undone=True)
    world.records.put(str(number), edit)
    if number > MAX_EDITS:
        world.records.delete(Edit, str(number - MAX_EDITS))
    trails = {EVERYTHING, trail_by(world.roster.id_of(author))} if personal else {EVERYTHING}
    addresses = [*(change.address for change in changes), *filter(None, [edit.subject])]
    for address in addresses:
        trails |= {trail_of(address), trail_in(address.part)}
    for trail in trails:
        numbers = (world.records.get(Trail, trail) or Trail()).numbers
        world.records.put(trail, Trail([*numbers, number][-MAX_IN_TRAIL:]))
    world.emit(EditRecorded(number, {address.part for address in addresses}))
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
