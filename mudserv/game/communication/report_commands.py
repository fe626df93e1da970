"""Telling the staff of bugs, typos and ideas."""

from functools import partial

from mudserv.engine.dispatch import Command, Turn, commands_under
from mudserv.engine.text import sentence
from mudserv.engine.world import STAFF, Refused, Rights
from mudserv.game.clients.listing import ago, tap
from mudserv.game.communication import reports

command = commands_under("reports")


def _report(kind: str, turn: Turn, text: str) -> None:
    reports.file_report(turn.world, turn.player, kind, text.removeprefix("submit "))
    turn.reply("Thank you. The staff will see that.")


REPORTS = tuple(
    Command(
        verb=kind,
        pattern="<text:text>",
        handler=partial(_report, kind),
        help=f"Tell the staff of {what}. The room that you are in is noted.",
        topic="reports",
        users=Rights.PLAYER,
    )
    for kind, what in (
        ("bug", "something that does not work"),
        ("typo", "a slip in the text"),
        ("idea", "something that would make the game better"),
    )
)


@command("reports [<what:word>] [<number:number>]", users=STAFF)
def reports_(turn: Turn, what: str = "", number: int = 0) -> None:
    """Read what players have reported, newest first.

    <command>reports bug</>, <command>typo</> or <command>idea</> shows one kind, and
    <command>reports close 12</> is done with one.
    """
    world, found = turn.world, reports.open_reports(turn.world)
    if what.lower() == "close":
        if number not in found:
            raise Refused("No open report has that number.")
        world.records.delete(reports.Report, str(number))
        return turn.reply("Report {number} is closed.", number=number)
    lines = [
        sentence(
            "{key} <title>{kind}</> from {author} in room {room}, {when}: {text}",
            key=tap(f"#{key}", f"reports close {key}"),
            kind=each.kind,
            author=world.roster.signature(each.author_id, each.author),
            room=each.room,
            when=ago(world.date() - each.at),
            text=each.text,
        )
        for key, each in reversed(found.items())
        if not what or each.kind == what.lower().removesuffix("s")
    ]
    return turn.page(lines or [sentence("There are no open reports.")])
