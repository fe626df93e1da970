"""Finding out who is here and what they do."""

from datetime import UTC, datetime
from itertools import islice
from typing import Final

from mudserv.engine.dispatch import Turn, commands_under
from mudserv.engine.text import sentence
from mudserv.engine.world import BaseSession, Character, Mob, Player, Refused, Rights, Role, World
from mudserv.engine.world.records import Logs
from mudserv.game.clients.listing import Cell, counted, table
from mudserv.game.staff import surveillance
from mudserv.game.staff.audit import AUDIT, AuditEntry
from mudserv.game.staff.ports import StaffService
from mudserv.game.staff.sanctions import is_muted, sanctions_on

command = commands_under("watching")

MAX_ROWS: Final = 200
MAX_SEARCHED: Final = 5000
"""Entries of the audit log."""
_USUAL_ENTRIES: Final = 20


@command("snoop [<player:junior>]", users=Rights.ADMIN)
def snoop(turn: Turn, player: Player | None = None) -> None:
    """See all that a player of lower rank is shown, but nothing that they type. Alone, stop."""
    snoops = turn.world.part(surveillance.Snoops)
    if player is not None:
        snoops.start(turn.player, player)
        turn.reply("You are snooping {name}. <command>snoop</> alone stops.", name=player.name)
    elif not snoops.stop(turn.player):
        raise Refused("You are not snooping anyone.")


@command("switch <mob:subordinate>", users=Rights.ADMIN, in_fight=False)
def switch(turn: Turn, mob: Character) -> None:
    """Play a mob, with only a mob's rights, until you <command>return</> or it dies."""
    if not isinstance(mob, Mob):
        raise Refused("You can switch only into a mob.")
    surveillance.switch_into(turn.world, turn.player, mob)


@command("return", users=Rights.POSSESSED | Rights.ADMIN)
def return_(turn: Turn) -> None:
    """Go back to your own body, after <command>switch</>."""
    if (owner := turn.world.port(StaffService).possessor(turn.actor)) is None:
        raise Refused("You are in your own body.")
    surveillance.return_to_body(turn.world, owner)


def _span(seconds: float) -> str:
    minutes = max(0, int(seconds // 60))
    return f"{minutes // 60}h{minutes % 60:02}m" if minutes >= 60 else f"{minutes}m"


def _notes(world: World, session: BaseSession, player: Player) -> str:
    body, sanctions = world.port(StaffService).body(player), sanctions_on(player)
    notes = {
        player.role.value: player.role != Role.PLAYER,
        "leaving": not player.present,
        "link lost": not session.connected,
        "invis": player.staff_invisible,
        "frozen": sanctions.frozen,
        "muted": is_muted(world, player),
        f"as {body.name}": body is not player,
    }
    return ", ".join(note for note, holds in notes.items() if holds)


def _user(world: World, session: BaseSession) -> tuple[Cell, ...]:
    now, player = world.clock(), world.port(StaffService).player_on(session)
    times = _span(now - session.connected_at), _span(now - session.last_input_at)
    if player is None:
        return "-", session.address, *times, "", "logging in"
    return player.name, session.address, *times, str(player.room.id), _notes(world, session, player)


@command("users [<start:word>]", aliases=("sockets",), users=Rights.ADMIN)
def users(turn: Turn, start: str = "") -> None:
    """List connections. With a word, only those whose name or address starts with it."""
    found = turn.world.port(StaffService).sessions(start.lower())
    rows = [_user(turn.world, session) for session in islice(found, MAX_ROWS)]
    words = "{count}." if len(found) == len(rows) else "{count}, of which {most} are shown."
    total = sentence(words, count=counted(len(found), "connection"), most=MAX_ROWS)
    turn.page([*table(turn, ("Name", "Address", "On", "Idle", "Room", ""), rows), total])


@command("audit [<count:number>] [<words:text>]", users=Rights.ADMIN)
def audit(turn: Turn, count: int = _USUAL_ENTRIES, words: str = "") -> None:
    """Show the latest things that staff and the operator have done. Times are in UTC.

    <command>audit 50</> shows more, and <command>audit ann freeze</> only entries with both words.
    """
    if not 1 <= count <= MAX_ROWS:
        raise Refused("Give a number from 1 to {most}.", most=MAX_ROWS)
    wanted = words.lower().split()

    def matches(entry: AuditEntry) -> bool:
        text = f"{entry.by} {entry.deed}".lower()
        return not entry.deed.startswith("audit ") and all(word in text for word in wanted)

    def show(entries: list[AuditEntry]) -> None:
        lines = [
            sentence(
                "<dim>{when}</> {by}: {deed}",
                when=f"{datetime.fromtimestamp(each.at, UTC):%Y-%m-%d %H:%M:%S}",
                by=each.by,
                deed=each.deed,
            )
            for each in (list(filter(matches, entries)) if wanted else entries)[-count:]
        ]
        turn.page(lines or [sentence("No recent entry has those words.")])

    turn.world.port(Logs).tail(AUDIT, AuditEntry, MAX_SEARCHED if wanted else count, show)
