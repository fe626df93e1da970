"""Keeping the game and its files in step."""

from itertools import islice
from typing import Final

from msgspec import Struct

from mudserv.building.edits import history
from mudserv.building.edits.deleting import delete_entry
from mudserv.building.edits.plans import Plan, acknowledge, apply_plan
from mudserv.building.edits.validation import validated
from mudserv.building.files.pending_edits import Clash, PendingEdit
from mudserv.building.files.reloading import Reload
from mudserv.building.files.sync import ZoneFileSync
from mudserv.building.model.describing import difference
from mudserv.building.model.entries import Address, Change, current, differences
from mudserv.building.model.merging import merge
from mudserv.engine.dispatch import REST, Turn, commands_under, resolver
from mudserv.engine.text import Line, sentence
from mudserv.engine.world import Refused, Rights, Started, World, reaction
from mudserv.game.clients.listing import counted, tap
from mudserv.game.staff.grants import check_may_build

command = commands_under("files")

_MAX_SHOWN: Final = 40


@command("reload", users=Rights.ADMIN, whole=True)
def reload(turn: Turn) -> None:
    """Read the world's files again, to take in changes that were made by hand.

    If any file is broken, its line is reported and nothing changes.
    """
    file_sync = turn.world.port(ZoneFileSync)
    if file_sync.restarting:
        raise Refused("A restart is under way. Try again when it is over.")
    file_sync.run_exclusively(Reload(file_sync, turn.actor).run)
    turn.reply("Reading the world's files.")


@command("clashes", users=Rights.BUILDER)
def clashes(turn: Turn) -> None:
    """Show the edits that have not reached their files, and why."""
    file_sync = turn.world.port(ZoneFileSync)
    lines = [sentence("{error}", error=each) for each in file_sync.errors.values()]
    for clash in islice(file_sync.clashes.values(), _MAX_SHOWN):
        lines += _described(turn, clash)
    if waiting := len(turn.world.records.tables.get(PendingEdit.key, ())):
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


class _Choice(Struct, frozen=True):
    clash: Clash
    plan: Plan


@resolver(max_words=REST)
def clash_choice(turn: Turn, typed: str) -> _Choice:
    name, _, side = typed.lower().rpartition(" ")
    found = (c for a, c in turn.world.port(ZoneFileSync).clashes.items() if str(a) == name)
    if (clash := next(found, None)) is None or side not in ("game", "file"):
        raise Refused("Choose as <command>clashes</> offers: <command>resolve room 301 game</>.")
    address: Address = clash.address
    check_may_build(turn, address.part)
    waiting = turn.world.records.get(PendingEdit, address.key)
    assert waiting is not None
    plan = Plan(turn.world, f"kept the {side}'s version of {address}")
    merged = merge(waiting.bases, waiting.latest, clash.theirs, prefer_ours=side == "game")
    # With no field in dispute, it is the entry's number or zone that the files have no room for.
    kept = merged.value if merged.clashes or side == "game" else clash.theirs
    if kept is None and plan.get(address) is not None:
        delete_entry(plan, address)
    else:
        plan.put(address, kept)
    return _Choice(clash, validated(turn, plan))


@command("resolve <choice:clash_choice>", users=Rights.BUILDER)
def resolve(turn: Turn, choice: _Choice) -> None:
    """Settle a clash between a file and the game: <command>resolve room 301 game</> or
    <command>file</>.

    Fields that only one side changed are kept, and the other version stays in the history.
    """
    world, address, theirs = turn.world, choice.clash.address, choice.clash.theirs
    kept = choice.plan.get(address)
    insisted = address.kind == "zone" and kept is None and theirs is not None
    world.records.put(address.key, PendingEdit(address, [theirs], kept, insisted))
    if address.kind == "zone" and theirs is None and kept is not None:
        _write_whole_zone(world, address.part)
    file_sync = world.port(ZoneFileSync)
    del file_sync.clashes[address]
    file_sync.write_soon()
    if kept != theirs:
        summary = f"wrote over the file's version of {address}"
        edit = history.record(world, turn.actor.name, summary, [Change(address, theirs, kept)])
        acknowledge(turn, edit)
    if choice.plan.changes:
        apply_plan(turn, choice.plan)
    turn.reply("The clash over {entry} is settled.", entry=str(address))


def _write_whole_zone(world: World, zone_id: int) -> None:
    """Its file is gone, and one with only the edited entries would lose the rest."""
    for change in differences(None, world.catalog.zones.get(zone_id), zone_id):
        world.records.put(change.address.key, PendingEdit(change.address, [None], change.after))


@reaction(Started)
def finish_writing(world: World, event: Started) -> None:
    if world.records.tables.get(PendingEdit.key):
        world.port(ZoneFileSync).write_soon()
