"""What was changed, and taking it back."""

from typing import Final

from mudserv.building.edits import history
from mudserv.building.edits.history import Edit
from mudserv.building.edits.plans import Plan, apply_plan
from mudserv.building.edits.validation import validated
from mudserv.building.model.describing import difference
from mudserv.building.model.entry_lookup import entry, is_number, kind_named
from mudserv.building.model.merging import merge
from mudserv.engine.dispatch import REST, Turn, commands_under, resolver
from mudserv.engine.text import sentence
from mudserv.engine.world import (
    CharacterRemoved,
    Refused,
    Rights,
    World,
    reaction,
)
from mudserv.game.clients.listing import Cell, ago, counted, table, tap

command = commands_under("revisions")

_MAX_SHOWN: Final = 40
"""Entries in one diff."""


@resolver(max_words=REST)
def trail(turn: Turn, typed: str) -> str:
    word, _, rest = typed.lower().partition(" ")
    if word == "all":
        return history.EVERYTHING
    if word == "by" and rest:
        return history.trail_by(turn.world.roster.id_of(rest))
    if is_number(rest) or (rest and kind_named(word) == "help"):
        return f"{kind_named(word)} {rest}"  # It may have been deleted.
    return history.trail_of(entry.resolve(turn, typed))


@resolver(max_words=REST)
def past_edit(turn: Turn, typed: str) -> Edit:
    """By its number, or the latest to an entry, or their own latest."""
    if is_number(number := typed.removeprefix("#")):
        found = history.edit_numbered(turn.world, int(number))
    else:
        name = trail.resolve(turn, typed) if typed else history.trail_by(turn.actor.id)
        found = next(history.edits_in(turn.world, name), None)
    if found is None:
        raise Refused("There is no such edit. See <command>edits</>.")
    return found


@resolver()
def undo_plan(turn: Turn, typed: str) -> Plan:
    if typed:
        edit = past_edit.resolve(turn, typed)
    else:
        own = history.edits_in(turn.world, history.trail_by(turn.actor.id))
        edit = next((each for each in own if not each.undone and each.undoes is None), None)
        if edit is None:
            raise Refused("You have nothing left to undo.")
    if edit.undone:
        raise Refused("Edit {number} has already been undone.", number=edit.number)
    what = f" ({edit.summary})" if edit.undoes is None else ""
    plan = Plan(turn.world, f"undid edit {edit.number}{what}", undoes=edit, restocks=True)
    for change in edit.changes():
        merged = merge([change.after], change.before, plan.get(change.address))
        if merged.clashes:
            raise Refused(
                "{what} has been changed since. Undo that first: <command>edits {entry}</>.",
                what=f"The {merged.clashes[0] or 'rest'} of {change.address}",
                entry=str(change.address),
            )
        plan.put(change.address, merged.value)
    return validated(turn, plan)


@command("edits [<of:trail>]", users=Rights.BUILDER)
def edits(turn: Turn, of: str = "") -> None:
    """List the latest edits in this zone, or <command>edits room 301</>,
    <command>edits zone 3</>, <command>edits by NAME</> or <command>edits all</>.

    <command>history room 301</> and the like do the same.
    """
    rows: list[list[Cell]] = [
        [
            tap(str(edit.number), f"diff {edit.number}", f"undo {edit.number}"),
            ago(turn.world.clock() - edit.at),
            edit.author,
            edit.summary + " (undone)" * edit.undone,
        ]
        for edit in history.edits_in(turn.world, of or history.trail_in(turn.actor.room.zone.id))
    ]
    turn.page(table(turn, ("Edit", "When", "By", "What"), rows) or [sentence("No edits yet.")])


@command("diff [<edit:past_edit>]", users=Rights.BUILDER)
def diff(turn: Turn, edit: Edit | None = None) -> None:
    """Show what your latest edit changed, or <command>diff 12</>, or <command>diff mob 301</>."""
    shown: Edit = edit or past_edit.resolve(turn, "")
    lines = [
        sentence(
            "Edit {number} by {author}, {when}: {what}.",
            number=shown.number,
            author=shown.author,
            when=ago(turn.world.clock() - shown.at),
            what=shown.summary,
        )
    ]
    changes = shown.changes()
    for change in changes[:_MAX_SHOWN]:
        lines += difference(change)
    if rest := changes[_MAX_SHOWN:]:
        lines.append(sentence("... and {more}.", more=counted(len(rest), "more change")))
    turn.page(lines)


@command("undo [<edit:undo_plan>]", users=Rights.BUILDER, whole=True)
def undo(turn: Turn, edit: Plan | None = None) -> None:
    """Take back your latest edit, or the one with this number. Again goes further back.

    An undo is an edit too, so undoing it by its number puts the change back.
    """
    apply_plan(turn, edit or undo_plan.resolve(turn, ""))


@reaction(CharacterRemoved)
def forget_author(world: World, removal: CharacterRemoved) -> None:
    world.records.delete(history.Trail, history.trail_by(removal.id))
