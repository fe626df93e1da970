"""An edit that has been worked out and not yet made, and the making of it."""

from dataclasses import field
from typing import Final

from mudserv.building.edits import history, live
from mudserv.building.files import pending_edits
from mudserv.building.files.sync import ZoneFileSync
from mudserv.building.model.entries import (
    LISTS,
    RECORDS,
    WORLD,
    Address,
    Change,
    Data,
    Parts,
    amended,
    current,
    id_of,
    part_of,
    to_record,
)
from mudserv.engine.content.checking import flaws_in
from mudserv.engine.content.fields import Record
from mudserv.engine.content.toml_reading import convert
from mudserv.engine.content.toml_writing import plain
from mudserv.engine.content.zone import Help, Zone
from mudserv.engine.dispatch import Turn
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import Refused, Rights, World
from mudserv.game.scripts import Scripts
from mudserv.game.staff.grants import Leash, unassign_everyone, zones_of

_MAX_NOTED: Final = 20
"""The flaws of a larger edit, such as a zone's copy, are left to `zcheck`."""


@dataclass()
class Plan:
    """The entries that one edit changes. Filling a plan in changes nothing in the world."""

    world: World
    summary: str
    subject: Address | None = None
    """What the builder is working on afterwards."""
    undoes: history.Edit | None = None
    restocks: bool = False
    """Whether the mobs, items and doors in play follow the changed resets at once."""
    copies: dict[Address, Address] = field(default_factory=dict)
    """What each new entry was copied from."""
    _changes: dict[Address, Change] = field(default_factory=dict)
    """An entry that has only been read is here too, unchanged."""

    def __post_init__(self) -> None:
        self.world.port(ZoneFileSync).editable()

    @property
    def changes(self) -> list[Change]:
        return [change for change in self._changes.values() if change.before != change.after]

    def get(self, address: Address) -> Data | None:
        return self._change(address).after

    def need(self, address: Address) -> Data:
        """Like `get`, for an entry that is known to exist."""
        data = self.get(address)
        assert data is not None, address
        return data

    def put_copy(self, address: Address, record: Record, original: Address) -> None:
        """A record is known to be sound, and checking a whole zone's again would be slow."""
        self._changes[address] = Change(address, None, plain(record))
        self.copies[address] = original

    def put(self, address: Address, data: Data | None) -> Address:
        """Returns where it went, which for a help entry follows from its keywords."""
        if data is not None:
            try:
                record = convert(data, RECORDS[address.kind])
            except ValueError as error:
                raise Refused("That will not do: {why}.", why=str(error)) from None
            data = plain(record)
            if isinstance(record, Help) and not all(record.keywords or [""]):
                raise Refused("Its keywords cannot be empty.")
            if isinstance(record, Help) and id_of(record) != address.id:
                self.put(address, None)
                address = Address(address.part, "help", id_of(record))
                if self.get(address) is not None:
                    raise Refused("There is already {entry}.", entry=str(address))
        self._changes[address] = Change(address, self._change(address).before, data)
        return address

    def parts(self) -> Parts:
        """The zones, or the manifest, as they would be after the edit."""
        entries: dict[int, dict[Address, Data | None]] = {}
        for change in self.changes:
            entries.setdefault(change.address.part, {})[change.address] = change.after
        catalog = self.world.catalog
        return {part: amended(part_of(catalog, part), own) for part, own in entries.items()}

    def _change(self, address: Address) -> Change:
        if address not in self._changes:
            data = current(self.world.catalog, address)
            self._changes[address] = Change(address, data, data)
        return self._changes[address]


def apply_plan(turn: Turn, plan: Plan) -> None:
    """The edit is live at once, and nobody hears of it until it is in the database."""
    world, changes = turn.world, plan.changes
    if not changes:
        turn.reply("That changes nothing.")
        return
    parts = plan.parts()
    noted = changes if len(changes) <= _MAX_NOTED else []
    known = {flaw for each in noted for flaw in flaws_of(world, each.address, each.before)}
    world.tracker.begin_durable()
    world.tracker.commit_to()
    edit = history.record(
        world, turn.actor.name, plan.summary, changes, undoes=plan.undoes, subject=plan.subject
    )
    for change in changes:
        pending_edits.note(world, change)
        if change.address.kind == "trigger":
            _leash(turn, plan, change)
        elif change.address.kind == "zone" and change.before is None and plan.undoes is None:
            unassign_everyone(world, change.address.part)  # An earlier zone had this number.
    world.port(ZoneFileSync).write_soon()
    acknowledge(turn, edit)
    old = {part_id: part_of(world.catalog, part_id) for part_id in parts}
    live.install(world, parts, [change.address for change in changes])
    for part_id in parts if plan.restocks else ():
        live.restock(world, old[part_id], parts[part_id])
    for change in noted:
        for flaw in flaws_of(world, change.address, change.after):
            if flaw not in known:
                turn.reply("<warning>Note:</> {flaw}.", flaw=flaw)


def acknowledge(turn: Turn, edit: history.Edit) -> None:
    turn.reply("<good>Edit {number}:</> {what}.", number=edit.number, what=edit.summary)


def _leash(turn: Turn, plan: Plan, change: Change) -> None:
    key, records = str(change.address.id), turn.world.records
    original = plan.copies.get(change.address)
    if not turn.rights & Rights.ADMIN:
        records.put(key, Leash(zones_of(turn.world, turn.actor.name)))
    elif original and records.get(Leash, str(original.id)):
        records.put(key, Leash([change.address.part]))  # To copy a script is not to have read it.
    elif change.before is None and plan.undoes is None:
        records.delete(Leash, key)  # That of an earlier trigger with this number.


def flaws_of(world: World, address: Address, data: Data | None) -> list[str]:
    """What is allowed, since the next edit may put it right, but will not work as it stands."""
    if data is None or address.part == WORLD:
        return []
    record = to_record(address.kind, data)
    if address.kind == "trigger":
        return [
            f"line {line}: {message}" if line else message
            for line, message in world.port(Scripts).check(record)
        ]
    if address.kind in LISTS:
        alone: Data = {LISTS[address.kind]: (record,)}
        record = Zone(id=address.part, name="", **alone)
    return [flaw.message for flaw in flaws_in(record, world.catalog, {})]
