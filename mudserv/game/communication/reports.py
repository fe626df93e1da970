"""Bugs, typos and ideas, from players to staff."""

from typing import ClassVar, Final

from mudserv.engine.world import STAFF, Facet, Player, Refused, World, reaction
from mudserv.game.characters.presence import Entered
from mudserv.game.clients.listing import counted
from mudserv.game.communication.channels import announce

MAX_OPEN: Final = 2000
MAX_OPEN_FROM_ONE: Final = 50
MAX_LENGTH: Final = 1000


class Report(Facet):
    key: ClassVar[str] = "reports"

    kind: str
    author: str
    room: int
    text: str
    at: float
    author_id: int | None = None


class _Numbering(Facet):
    """So that the number of a closed report never comes to mean another."""

    key: ClassVar[str] = "report numbering"

    last: int = 0


def open_reports(world: World) -> dict[int, Report]:
    return dict(sorted((int(key), each) for key, each in world.records.all(Report).items()))


def file_report(world: World, author: Player, kind: str, text: str) -> None:
    reports = world.records.all(Report).values()
    if len(text) > MAX_LENGTH:
        raise Refused("Please keep it within {most:,} characters.", most=MAX_LENGTH)
    mine = sum(each.author_id == author.id for each in reports)
    if len(reports) >= MAX_OPEN or mine >= MAX_OPEN_FROM_ONE:
        raise Refused("The staff have yet to catch up with the earlier reports. Please try later.")
    number = (world.records.get(_Numbering, "last") or _Numbering()).last + 1
    world.records.put("last", _Numbering(number))
    report = Report(kind, author.name, author.room.id, text, world.date(), author.id)
    world.records.put(str(number), report)
    words = "Report {number}, from {author}: {kind}: {text}"
    announce(world, "wiznet", words, number=number, author=author.name, kind=kind, text=text)


@reaction(Entered)
def remind_staff(world: World, entered: Entered) -> None:
    if entered.actor.rights & STAFF and (count := len(world.records.tables.get(Report.key, ()))):
        entered.actor.tell("<command>reports</> has {count} open.", count=counted(count, "report"))
