"""All that a form shows of one entry."""

from collections import Counter
from itertools import accumulate, islice
from typing import Any, Final

from msgspec import Struct

from mudserv.building.edits import history
from mudserv.building.edits.exits import door_states
from mudserv.building.edits.history import Edit
from mudserv.building.edits.placing import placements
from mudserv.building.edits.plans import flaws_of
from mudserv.building.files.sync import ZoneFileSync
from mudserv.building.forms.script_examples import EXAMPLES
from mudserv.building.model.describing import EDITORS, editing, name_in
from mudserv.building.model.entries import Address, Data, current, id_of, to_record
from mudserv.building.model.reset_groups import groups_in
from mudserv.building.model.schema import Shape, shape_of
from mudserv.building.model.zone_lint import lint_entry
from mudserv.engine.content.references import TABLES, references_in
from mudserv.engine.content.resets import Give
from mudserv.engine.dispatch import Turn
from mudserv.engine.text import markup
from mudserv.engine.world import World
from mudserv.game.behavior import Behavior
from mudserv.game.clients.listing import ago
from mudserv.game.magic.book import Book
from mudserv.game.rooms.exits import door_name
from mudserv.game.scripts import Scripts
from mudserv.game.staff.grants import may_build

_MAX_HISTORY: Final = 20

Names = dict[str, dict[int | str, str]]
"""By kind, and then by id."""


class PastEdit(Struct):
    number: int
    author: str
    when: str
    summary: str
    undone: bool


class Form(Struct):
    address: Address
    kind: str
    id: int | str
    zone: int
    editor: str
    """How the entry's commands begin."""
    editors: dict[str, str]
    item_kinds: tuple[str, ...]
    editable: bool
    revision: int
    """The number of the world's latest edit."""
    shape: Shape
    data: Data | None
    """None if the entry has been deleted."""
    entries: Names
    """All that is in its zone, and the zones."""
    names: Names
    """Whatever else it names or may name."""
    notes: list[str]
    extras: Data
    """What only the form of this kind shows."""
    history: list[PastEdit]
    undo: int | None
    redo: int | None
    """The edits to undo for the builder to go one step back, and one forward again."""


def form_of(turn: Turn, address: Address) -> Form:
    world = turn.world
    data = current(world.catalog, address)
    edits = list(history.edits_to(world, address))
    own = [edit for edit in edits if edit.author == turn.actor.name and not edit.undone]
    if address.kind != "zone":  # Undoing the making of its zone would take far more than the entry.
        own = [edit for edit in own if not (edit.subject and edit.subject.kind == "zone")]
    extras = {} if data is None else _extras(world, address, data)
    zone = address.part if address.part in world.zones else turn.actor.room.zone.id
    return Form(
        address=address,
        kind=address.kind,
        id=address.id,
        zone=zone,
        editor=editing(address),
        editors=EDITORS,
        item_kinds=shape_of("item").fields["kind"].choices,
        editable=world.port(ZoneFileSync).folder is not None and may_build(turn, address.part),
        revision=history.latest_number(world),
        shape=shape_of(address.kind, world.terms),
        data=data,
        entries=_entries(world, zone),
        names=_names(world, address, data, extras),
        notes=[] if data is None else _notes(world, address, data),
        extras=extras,
        history=[
            PastEdit(e.number, e.author, ago(world.clock() - e.at), e.summary, e.undone)
            for e in islice(edits, _MAX_HISTORY)
        ],
        undo=next((edit.number for edit in own if edit.undoes is None), None),
        redo=_redo(world, own),
    )


def _redo(world: World, in_force: list[Edit]) -> int | None:
    """The latest undo, unless something new has been done since."""
    for edit in in_force:
        if edit.undoes is None:
            break
        if (undone := history.edit_numbered(world, edit.undoes)) and undone.undoes is None:
            return edit.number
    return None


def _entries(world: World, zone_id: int) -> Names:
    catalog, zone = world.catalog, world.catalog.zones[zone_id]
    names: Names = {
        kind: {each.id: name_in(catalog, kind, each.id) for each in getattr(zone, table)}
        for kind, table in TABLES.items()
    }
    names["help"] = {id_of(each): str(id_of(each)) for each in zone.helps}
    names["zone"] = {each.id: markup.strip(each.name) for each in catalog.outlines.values()}
    return names


def _names(world: World, address: Address, data: Data | None, extras: Data) -> Names:
    named: list[tuple[str, Any]] = [("room", room) for room in extras.get("places", ())]
    named += [("item", each["item"]) for each in extras.get("gear", ())]
    if data is not None:
        named += [each[1:] for each in references_in(to_record(address.kind, data), *TABLES)]
    behaviors = [each for each in world.rulebook.all(Behavior) if address.kind in each.owners]
    names: Names = {kind: {} for kind in TABLES}
    names["spell"] = {name: name for name in world.part(Book).all}
    names["behavior"] = {each.name: each.name for each in behaviors}
    for kind, number in dict.fromkeys(named):
        names[kind][number] = name_in(world.catalog, kind, number)
    return names


def _notes(world: World, address: Address, data: Data) -> list[str]:
    if address.kind == "trigger":  # Its problems are shown at their lines.
        return []
    record = to_record(address.kind, data)
    return [*flaws_of(world, address, data), *lint_entry(world, address.kind, record)]


def _extras(world: World, address: Address, data: Data) -> Data:
    match address.kind:
        case "room":
            room = world.rooms[int(address.id)]
            doors = {
                direction: {"name": door_name(room.proto.exits[direction]), "state": state}
                for direction, state in door_states(room).items()
            }
            return {"doors": doors}
        case "mob" | "item":
            return _whereabouts(world, address)
        case "trigger":
            problems = world.port(Scripts).check(to_record("trigger", data))
            return {"problems": list(map(tuple, problems)), "examples": EXAMPLES}
        case "zone":
            groups = groups_in(world.catalog.zones[address.part].resets)
            return {"heads": [0, *accumulate(map(len, groups))]}
    return {}


def _whereabouts(world: World, address: Address) -> Data:
    placed = [each for each in placements(world.catalog, address) if each[1].room is not None]
    gear = Counter(
        gift
        for _, _, group in (placed if address.kind == "mob" else ())
        for gift in dict.fromkeys((s.item, s.slot) for s in group if isinstance(s, Give))
    )
    return {
        "places": [step.room for _, step, _ in placed],
        "gear": [{"item": item, "slot": slot, "copies": n} for (item, slot), n in gear.items()],
    }
