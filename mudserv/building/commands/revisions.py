"""What was changed, taking it back, and keeping the game and its files in step."""

from dataclasses import dataclass
from itertools import chain, islice
from typing import Final

from mudserv.building import history
from mudserv.building.borrowing import Borrowings
from mudserv.building.describing import difference, root_of
from mudserv.building.entries import RECORDS, Address, Change, current, records_in
from mudserv.building.history import Edit
from mudserv.building.merging import merge
from mudserv.building.plans import Plan, carry_out
from mudserv.building.reloading import Reload
from mudserv.building.subjects import entry, is_number, kind_named
from mudserv.building.unwritten import Clash, Unwritten
from mudserv.building.vetting import vetted
from mudserv.building.workshop import Workshop
from mudserv.dispatch import REST, Turn, command, resolver
from mudserv.game.characters.presence import Entered
from mudserv.game.characters.roles import Appointed
from mudserv.game.clients.listing import Cell, ago, counted, table, tap
from mudserv.game.staff.grants import check_may_build
from mudserv.text import Line, sentence
from mudserv.world import (
    CharacterRemoved,
    CharacterRenamed,
    Event,
    Refused,
    Rights,
    Started,
    World,
    reaction,
)

_MOST_SHOWN: Final = 40
"""Entries in one diff."""


@resolver(most_words=REST)
def trail(turn: Turn, typed: str) -> str:
    word, _, rest = typed.lower().partition(" ")
    if word == "all":
        return history.EVERYTHING
    if word == "by" and rest:
        return history.trail_by(rest)
    if is_number(rest) or (rest and kind_named(word) == "help"):
        return f"{kind_named(word)} {rest}"  # It may have been deleted.
    return history.trail_of(entry.resolve(turn, typed))


@resolver(most_words=REST)
def past_edit(turn: Turn, typed: str) -> Edit:
    """By its number, or the latest to an entry, or their own latest."""
    if is_number(number := typed.removeprefix("#")):
        found = history.edit_numbered(turn.world, int(number))
    else:
        name = trail.resolve(turn, typed) if typed else history.trail_by(turn.actor.name)
        found = next(history.edits_in(turn.world, name), None)
    if found is None:
        raise Refused("There is no such edit. See <command>edits</>.")
    return found


@resolver()
def reversal(turn: Turn, typed: str) -> Plan:
    if typed:
        edit = past_edit.resolve(turn, typed)
    else:
        own = history.edits_in(turn.world, history.trail_by(turn.actor.name))
        edit = next((each for each in own if not each.undone and each.undoes is None), None)
        if edit is None:
            raise Refused("You have nothing left to undo.")
    if edit.undone:
        raise Refused("Edit {number} has already been undone.", number=edit.number)
    what = f" ({edit.summary})" if edit.undoes is None else ""
    plan = Plan(turn.world, f"undid edit {edit.number}{what}", undoes=edit)
    for change in edit.changes:
        merged = merge([change.after], change.before, plan.get(change.address))
        if merged.clashes:
            raise Refused(
                "{what} has been changed since. Undo that first: <command>edits {entry}</>.",
                what=f"The {merged.clashes[0] or 'rest'} of {change.address}",
                entry=str(change.address),
            )
        plan.put(change.address, merged.value)
    for change in plan.changes:
        if change.address.kind == "zone" and change.after is None:
            _check_emptied(plan, change.address.part)
    return vetted(turn, plan)


def _check_emptied(plan: Plan, zone: int) -> None:
    if any(plan.get(each) for each in records_in(plan.world.catalog.zones[zone], zone)):
        raise Refused("More has been built in zone {zone} since.", zone=zone)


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
        for edit in history.edits_in(turn.world, of or f"zone {turn.actor.room.area.id}")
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
    for change in islice(shown.changes, _MOST_SHOWN):
        lines += difference(change)
    if rest := shown.changes[_MOST_SHOWN:]:
        lines.append(sentence("... and {more}.", more=counted(len(rest), "more change")))
    turn.page(lines)


@command("undo [<edit:reversal>]", users=Rights.BUILDER, whole=True)
def undo(turn: Turn, edit: Plan | None = None) -> None:
    """Take back your latest edit, or the one with this number. Again goes further back.

    An undo is an edit too, so undoing it by its number puts the change back.
    """
    carry_out(turn, edit or reversal.resolve(turn, ""))


@command("reload", users=Rights.ADMIN, whole=True)
def reload(turn: Turn) -> None:
    """Read the world's files again, to take in changes that were made by hand.

    If any file is broken, its line is reported and nothing changes.
    """
    workshop = turn.world.port(Workshop)
    workshop.in_turn(Reload(workshop, turn.actor).run)
    turn.reply("Reading the world's files.")


@command("clashes", users=Rights.BUILDER)
def clashes(turn: Turn) -> None:
    """Show the edits that have not reached their files, and why."""
    workshop = turn.world.port(Workshop)
    lines = [sentence("{trouble}", trouble=each) for each in workshop.troubles.values()]
    for clash in islice(workshop.clashes.values(), _MOST_SHOWN):
        lines += _described(turn, clash)
    if waiting := len(turn.world.records.tables.get(Unwritten.key, ())):
        lines.append(sentence("Waiting to be written: {count}.", count=counted(waiting, "change")))
    turn.page(lines or [sentence("Every edit is in its file.")])


def _described(turn: Turn, clash: Clash) -> list[Line]:
    address = clash.address
    return [
        sentence("<title>{entry}</> in its file (-) and in the game (+):", entry=str(address)),
        *difference(Change(address, clash.theirs, current(turn.world.catalog, address)))[1:],
        sentence(
            "Choose {game} or {file}.",
            game=tap(f"resolve {address} game"),
            file=tap(f"resolve {address} file"),
        ),
    ]


@dataclass(frozen=True)
class _Choice:
    clash: Clash
    plan: Plan


@resolver(most_words=REST)
def clash_choice(turn: Turn, typed: str) -> _Choice:
    name, _, side = typed.lower().rpartition(" ")
    found = (c for a, c in turn.world.port(Workshop).clashes.items() if str(a) == name)
    if (clash := next(found, None)) is None or side not in ("game", "file"):
        raise Refused("Choose as <command>clashes</> offers: <command>resolve room 301 game</>.")
    address: Address = clash.address
    check_may_build(turn, address.part)
    waiting = turn.world.records.get(Unwritten, address.key)
    assert waiting is not None
    plan = Plan(turn.world, f"kept the {side}'s version of {address}")
    merged = merge(waiting.bases, waiting.latest, clash.theirs, prefer_ours=side == "game")
    # With no field in dispute, it is the entry's number or zone that the files have no room for.
    plan.put(address, merged.value if merged.clashes or side == "game" else clash.theirs)
    return _Choice(clash, vetted(turn, plan))


@command("resolve <choice:clash_choice>", users=Rights.BUILDER)
def resolve(turn: Turn, choice: _Choice) -> None:
    """Settle a clash between a file and the game: <command>resolve room 301 game</> or
    <command>file</>.

    Fields that only one side changed are kept, and the other version stays in the history.
    """
    world, address, theirs = turn.world, choice.clash.address, choice.clash.theirs
    kept = choice.plan.get(address)
    world.records.put(address.key, Unwritten(address, [theirs], kept))
    workshop = world.port(Workshop)
    del workshop.clashes[address]
    workshop.write_soon()
    if kept != theirs:
        summary = f"wrote over the file's version of {address}"
        edit = history.record(world, turn.actor.name, summary, [Change(address, theirs, kept)])
        turn.reply("<good>Edit {number}:</> {what}.", number=edit.number, what=summary)
    if choice.plan.changes:
        carry_out(turn, choice.plan)
    turn.reply("The clash over {entry} is settled.", entry=str(address))


@reaction(Started)
def finish_writing(world: World, event: Started) -> None:
    if world.records.tables.get(Unwritten.key):
        world.port(Workshop).write_soon()


def _survey(world: World, event: Event) -> None:
    """Once there is a builder in the game, learn what their first edits would have to."""
    present = [event.actor] if isinstance(event, Entered | Appointed) else world.players.values()
    if any(each.rights & Rights.BUILDER for each in present) and world.port(Workshop).folder:
        shapes = (root_of(kind, None) for kind in RECORDS)
        world.port(Workshop).gradually(chain(shapes, world.part(Borrowings).survey()))


SURVEYS: Final = tuple(reaction(kind)(_survey) for kind in (Started, Entered, Appointed))


@reaction(CharacterRemoved)
def forget_author(world: World, removal: CharacterRemoved) -> None:
    world.records.delete(history.Trail, history.trail_by(removal.name))


@reaction(CharacterRenamed)
def follow_author(world: World, renaming: CharacterRenamed) -> None:
    if trail := world.records.get(history.Trail, history.trail_by(renaming.old)):
        world.records.delete(history.Trail, history.trail_by(renaming.old))
        world.records.put(history.trail_by(renaming.new), trail)
