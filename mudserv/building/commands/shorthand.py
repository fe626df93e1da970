"""tbaMUD's verbs for what the editors do here, and its list of a zone's ways out."""

from functools import partial
from typing import Final

from mudserv.building.model.entry_lookup import kind_named, zone_named
from mudserv.engine.content.zone import Zone
from mudserv.engine.dispatch import Command, Dispatcher, Turn, commands_under
from mudserv.engine.text import markup, sentence
from mudserv.engine.world import Refused, Rights
from mudserv.game.clients.listing import Cell, table, tap

command = commands_under("editors")

_EDITORS: Final = {
    "mob": "medit",
    "item": "oedit",
    "room": "redit",
    "shop": "sedit",
    "trigger": "trigedit",
}


def _edit(turn: Turn, editor: str, words: str) -> None:
    turn.world.part(Dispatcher).perform(turn.actor, f"{editor} {words}", turn.rights)


def _copy(editor: str, turn: Turn, source: int, target: int) -> None:
    _edit(turn, editor, f"{source} copy {target}")


COPIES: Final = tuple(
    Command(
        verb=f"{editor[0]}copy",
        pattern="<source:number> <target:number>",
        handler=partial(_copy, editor),
        help=f"Copy one {kind} to a free number, as <command>{editor} ID copy</> does.",
        topic="editors",
        users=Rights.BUILDER,
    )
    for kind, editor in _EDITORS.items()
)


@command("vdelete <kind:word> <number:number>", users=Rights.BUILDER, whole=True)
def vdelete(turn: Turn, kind: str, number: int) -> None:
    """Delete a prototype, as its editor's <command>delete</> does: <command>vdelete mob 901</>."""
    if (editor := _EDITORS.get(kind_named(kind) or "")) is None:
        raise Refused("Give one of: {kinds}.", kinds=", ".join(_EDITORS))
    _edit(turn, editor, f"{number} delete")


@command("links [<zone:any_zone>]", topic="inspecting", users=Rights.BUILDER)
def links(turn: Turn, zone: Zone | None = None) -> None:
    """List the exits that lead out of this zone, or another."""
    zone = zone or zone_named(turn, "")
    rows: list[tuple[Cell, ...]] = [
        (
            tap(str(room.id), f"goto {room.id}"),
            str(direction),
            tap(str(beyond.id), f"goto {beyond.id}"),
            markup.strip(beyond.zone.proto.name),
        )
        for room in zone.rooms
        for direction, way in room.exits.items()
        if (beyond := turn.world.room(way.to)) and beyond.zone.id != zone.id
    ]
    turn.page(table(turn, ("From", "", "To", ""), rows) or [sentence("No exit leads out of it.")])
