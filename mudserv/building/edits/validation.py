"""Whether a plan may be carried out: by this builder, and without breaking the world.

The builders' resolvers end in `validated`, so no handler sees a plan that its actor may not make.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from mudserv.building.edits.plans import Plan
from mudserv.building.files.sync import ZoneFileSync
from mudserv.building.model.entries import (
    WORLD,
    Address,
    Change,
    Data,
    Parts,
    header_of,
    part_of,
    records_in,
    to_record,
)
from mudserv.building.model.paths import dotted
from mudserv.engine.content.checking import subject_of
from mudserv.engine.content.references import TABLES, Reference, dangling, references_in
from mudserv.engine.content.resets import Reset
from mudserv.engine.content.searching import borrowers, zone_holding, zones_given
from mudserv.engine.content.terms import Owner
from mudserv.engine.content.zone import Zone
from mudserv.engine.dispatch import Turn
from mudserv.engine.world import Refused, Rights, World
from mudserv.game.behavior import behavior_problem
from mudserv.game.help.manual import manual_for
from mudserv.game.houses.records import all_houses
from mudserv.game.magic.book import Book
from mudserv.game.staff.grants import check_may_build, may_build

MAX_FILL: Final = 100

_MAX_NEEDS: Final = 4
"""How many of the references that prevent a deletion are listed."""
_EVERY_KIND: Final = (*TABLES, "spell", "behavior")
_ADMINS_FIELDS: Final = ("closed", "numbers")
_ONLY_LOOKED_AT: Final = frozenset({"key", "after", "needs_item", "target"})
"""Fields that name a thing without making it, moving it or sending anyone to it."""


def validated(turn: Turn, plan: Plan) -> Plan:
    world, changes = turn.world, plan.changes
    admin = bool(turn.rights & Rights.ADMIN)
    planned = _Planned(world, changes)
    if not admin:
        for change in changes:
            _check_rights(turn, change)
    for change in changes:
        if change.after is not None:
            _check_values(world, change.address, change.before or {}, change.after)
            _check_has_file(world, change)
            if change.before is None:
                _check_vacant(world, change.address, planned)
            if not (admin and change.address in plan.copies):  # It names what its original does.
                _check_references(turn, plan, change, planned)
        elif change.address.kind == "zone":
            _check_emptied(plan, change.address.part)
    if planned.deleted:
        _check_unneeded(world, plan.parts(), planned)
    return plan


class _Planned:
    """What would exist afterwards."""

    def __init__(self, world: World, changes: list[Change]) -> None:
        self._catalog = world.catalog
        self.made = {(c.address.kind, c.address.id): c.address.part for c in changes if c.after}
        self.deleted = {
            (change.address.kind, change.address.id): change
            for change in changes
            if change.after is None and (change.address.kind, change.address.id) not in self.made
        }

    def has(self, kind: str, number: int) -> bool:
        there = number in getattr(self._catalog, TABLES[kind])
        return (kind, number) in self.made or (there and (kind, number) not in self.deleted)

    def zone_of(self, kind: str, number: int) -> int:
        """The zone of an entry that would exist."""
        if (kind, number) in self.made:
            return self.made[kind, number]
        zone = zone_holding(self._catalog, kind, number)
        assert zone is not None
        return zone.id


def _check_rights(turn: Turn, change: Change) -> None:
    address, before, after = change.address, change.before, change.after
    if address.part == WORLD:
        raise Refused("Only an admin may change what belongs to the whole world.")
    if address.kind == "zone" and (before is None or after is None):
        raise Refused("Only an admin may make or delete a zone.")
    check_may_build(turn, address.part)
    if address.kind == "zone" and before and after:
        for name in _ADMINS_FIELDS:
            if before.get(name) != after.get(name):
                raise Refused("Only an admin may change a zone's '{name}'.", name=name)
    if address.kind == "help" and after:
        _check_keywords(turn, address, after["keywords"])


def _check_keywords(turn: Turn, address: Address, keywords: list[str]) -> None:
    """A zone's entry would hide the game's own."""
    manual = manual_for(turn.world, turn.rights)
    own = turn.world.catalog.zones[address.part].helps
    for keyword in keywords:
        taken = keyword.lower() in manual.beginning_with(keyword.lower())
        if taken and not any(entry in own for entry in manual.find(keyword)):
            raise Refused("There is help on '{word}' outside this zone.", word=keyword)


def _check_references(turn: Turn, plan: Plan, change: Change, planned: _Planned) -> None:
    restoring = plan.undoes is not None and plan.undoes.author == turn.actor.name
    anywhere = restoring or bool(turn.rights & Rights.ADMIN)
    for reference in _new_references(change):
        _check_exists(turn.world, change.address, reference, planned)
        path, kind, value = reference
        if anywhere or isinstance(value, str) or path[-1] in _ONLY_LOOKED_AT:
            continue
        if not may_build(turn, home := planned.zone_of(kind, value)):
            raise Refused(
                "{kind} {number} belongs to zone {zone}, which is not assigned to you. "
                "An admin can make that edit.",
                kind=kind.capitalize(),
                number=value,
                zone=home,
            )


def _check_values(world: World, address: Address, before: Data, after: Data) -> None:
    for name in ("name", "keywords", "types"):
        if address.kind != "world" and after.get(name) in ("", []) and before.get(name) != "":
            raise Refused("Its {name} cannot be empty.", name=name)
    for _, problem in world.terms.problems(to_record(address.kind, after)):
        raise Refused("That will not do: {problem}", problem=problem)
    if address.kind != "zone":
        return
    for step in after.get("resets", ()):
        if step.get("fill_to", 0) > MAX_FILL and step not in before.get("resets", ()):
            raise Refused("A reset may fill a container with {most} at most.", most=MAX_FILL)
    if (numbers := after.get("numbers")) and numbers != before.get("numbers"):
        if numbers[0] > numbers[1]:
            raise Refused("Give the lower number first.")
        for other in zones_given(world.catalog, *numbers):
            if other.id != address.part:
                raise Refused("Zone {zone} has some of those numbers.", zone=other.id)


def _check_has_file(world: World, change: Change) -> None:
    new_zone = change.address.kind == "zone" and change.before is None
    needs_folder = new_zone or change.address.part == WORLD
    if needs_folder and world.port(ZoneFileSync).editable().root.is_file():
        raise Refused(
            "This world is a single file. Put it in a world folder to add zones or settings."
        )


def _check_vacant(world: World, address: Address, planned: _Planned) -> None:
    zone = header_of(address.part)
    if part_of(world.catalog, address.part) is None and (zone.kind, zone.id) not in planned.made:
        raise Refused("There is no {zone} any more.", zone=str(zone))
    if address.kind in TABLES and address.id in getattr(world.catalog, TABLES[address.kind]):
        raise Refused("There is already {entry}.", entry=str(address))


def _check_emptied(plan: Plan, zone: int) -> None:
    if any(map(plan.get, records_in(plan.world.catalog.zones[zone], zone))):
        raise Refused("More has been built in zone {zone} since.", zone=zone)


def _new_references(change: Change) -> Iterator[Reference]:
    """What an imported entry got wrong need not be mended before anything else in it can be."""
    kind, after = change.address.kind, change.after or {}
    if change.before is None:
        yield from references_in(to_record(kind, after), *_EVERY_KIND)
        return
    old = Counter(mark for mark, _ in _marked(kind, change.before))
    for mark, references in _marked(kind, after):
        old[mark] -= 1
        if old[mark] < 0:
            yield from references


def _marked(kind: str, data: Data) -> Iterator[tuple[object, Iterable[Reference]]]:
    """An entry's references, by what makes them the same ones after an edit.

    A reset step that changes at all is a new step.
    """
    record = to_record(kind, data)
    if isinstance(record, Zone):
        for index, step in enumerate(record.resets):
            yield step, _references_of_step(index, step)
        record = replace(record, resets=())
    for reference in references_in(record, *_EVERY_KIND):
        names = [step for step in reference.path if isinstance(step, str)]
        yield (*names, reference.kind, reference.value), [reference]


def _references_of_step(index: int, step: Reset) -> Iterator[Reference]:
    for path, kind, value in references_in(step, *_EVERY_KIND):
        yield Reference(("resets", index, *path), kind, value)


def _check_exists(world: World, address: Address, reference: Reference, planned: _Planned) -> None:
    path, kind, value = reference
    if isinstance(value, str):
        problem = name_problem(world, kind, value, address.kind)
    else:
        # A quest's goal may be set before its target or after it. Meanwhile the two get a note.
        kinds = ("room", "mob", "item") if path == ("target",) else (kind,)
        there = any(planned.has(each, value) for each in kinds)
        problem = None if there else f"there is no {kind} {value}"
    if problem:
        raise Refused("That will not do: {field}: {why}.", field=dotted(path), why=problem)


def name_problem(world: World, kind: str, name: str, owner: str) -> str | None:
    if kind == "behavior":
        return behavior_problem(world.rulebook, name, Owner(owner))
    return None if world.part(Book).named(name) else f"no spell or skill is called {name!r}"


class _Survivors(Struct, frozen=True):
    kind: str
    planned: _Planned

    def __contains__(self, number: object) -> bool:
        return (self.kind, number) not in self.planned.deleted


def _check_unneeded(world: World, parts: Parts, planned: _Planned) -> None:
    rooms = [change for (kind, _), change in planned.deleted.items() if kind == "room"]
    if rooms and len(rooms) >= len(world.rooms):
        raise Refused("The world must keep at least one room.")
    if houses := [each for each in all_houses(world) if ("room", each) in planned.deleted]:
        words = "Room {room} is a house. An admin must <command>houses free {room}</> first."
        raise Refused(words, room=str(houses[0]))
    others: Parts = {WORLD: world.catalog.manifest}
    others |= {zone.id: zone for zone in borrowers(world.catalog, planned.deleted)}
    known = {kind: _Survivors(kind, planned) for kind, _ in planned.deleted if kind in TABLES}
    needs = (
        f"{subject_of(part, path)} names {kind} {value}"
        for part in (others | parts).values()
        if part is not None
        for path, kind, value in dangling(part, known)
    )
    if listed := "; ".join(dict.fromkeys(islice(needs, _MAX_NEEDS))):
        raise Refused("It is still needed: {needs}.", needs=listed)
