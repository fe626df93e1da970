"""The editors as a browser's forms, which are made from the schema and send the same commands."""

from dataclasses import dataclass
from pathlib import Path
from typing import Final

import msgspec

from mudserv.building.files.sync import ZoneFileSync
from mudserv.building.model.describing import EDITORS, editing, name_in
from mudserv.building.model.entries import WORLD, Address, Data, current, id_of, part_of, record_at
from mudserv.building.model.entry_lookup import kind_named, latest, subject
from mudserv.building.model.schema import Shape, shape_of
from mudserv.building.model.values import MAX_CHARACTERS, split_word
from mudserv.comm import In, Out
from mudserv.engine.content.references import TABLES, references_in
from mudserv.engine.dispatch import Dispatcher, Turn, commands_under
from mudserv.engine.text import Data as Sent
from mudserv.engine.text import printable
from mudserv.engine.world import Refused, Rights
from mudserv.game.display.browser import BrowserModule, Request, client_opcode, server_opcode
from mudserv.game.staff.grants import may_build

command = commands_under("forms")

MODULE: Final = BrowserModule("building", Path(__file__).parent.parent / "static" / "building.js")


@dataclass(frozen=True)
class Form:
    kind: str
    id: int | str
    zone: int
    editor: str
    """How its commands begin."""
    editors: dict[str, str]
    editable: bool
    accepted: bool
    """Whether the command that it answers was carried out."""
    shape: Shape
    data: Data | None
    names: dict[str, dict[int | str, str]]
    """By kind: all that is in its zone, and whatever else it names."""


@server_opcode("form", Form)
def write_form(out: Out, form: Form) -> None:
    """An entry for a builder to edit, with its schema.

    VeryLongString JSON
    """
    out.pack_very_long_string(msgspec.json.encode(form).decode())


@client_opcode("edit")
def read_edit(fields: In) -> Request:
    """Runs a builder's command, which may be longer than a typed line, and asks for a `form`.

    LongString entry, such as `room 301`; VeryLongString command, or none
    """
    return Request(
        "form", {"entry": fields.unpack_long_string(), "line": fields.unpack_very_long_string()}
    )


@command("form [<entry:text>]", users=Rights.BUILDER)
def form(turn: Turn, entry: str = "room", line: str = "") -> None:
    """In a browser, edit this room in a form; or <command>form mob 301</>, and so on."""
    world = turn.world
    if len(line) > 3 * MAX_CHARACTERS:
        raise Refused("A text may have {most:,} characters.", most=MAX_CHARACTERS)
    if not line:
        address, accepted = _address(turn, entry), True
    else:
        accepted = world.part(Dispatcher).perform(turn.actor, printable(line), turn.rights)
        try:
            address = _address(turn, entry)
        except Refused:  # The command deleted it.
            address = _address(turn, "room")
    shown = Form(
        kind=address.kind,
        id=address.id,
        zone=turn.actor.room.zone.id if address.part == WORLD else address.part,
        editor=editing(address),
        editors=EDITORS,
        editable=world.port(ZoneFileSync).folder is not None and may_build(turn, address.part),
        accepted=accepted,
        shape=shape_of(address.kind),
        data=current(world.catalog, address),
        names=_names(turn, address),
    )
    turn.actor.send(Sent(shown))


def _address(turn: Turn, entry: str) -> Address:
    word, rest = split_word(printable(entry))
    if word == "latest":
        return latest(turn, kind_named(rest))
    return subject(turn, kind_named(word), rest)[0]


def _names(turn: Turn, address: Address) -> dict[str, dict[int | str, str]]:
    catalog = turn.world.catalog
    part = part_of(catalog, address.part)
    record = record_at(part, address)
    assert part is not None and record is not None
    named = [(kind, each.id) for kind, name in TABLES.items() for each in getattr(part, name, ())]
    named += [(kind, number) for _, kind, number in references_in(record, *TABLES)]
    names: dict[str, dict[int | str, str]] = {kind: {} for kind in TABLES}
    for kind, number in dict.fromkeys(named):
        names[kind][number] = name_in(catalog, kind, number)
    return names | {"help": {id_of(each): str(id_of(each)) for each in part.helps}}
