"""`misc/messages`, which tells how spells, skills and weapons miss, hit and kill."""

from typing import Final

from mudserv.engine.content.problems import Unreadable
from mudserv.engine.content.zone import FightMessage, Wording
from mudserv.importers.circle.folder import WorldFolder
from mudserv.importers.circle.layouts import leading_numbers
from mudserv.importers.circle.lines import Context, Lines
from mudserv.importers.socials import act_template

_FIRST_ATTACK: Final = 300
_LINES: Final = 12
"""Three each for a kill, a miss, a hit, and a blow at a god, which is never struck here."""


def read_fight_messages(
    folder: WorldFolder, context: Context
) -> dict[str, tuple[FightMessage, ...]]:
    found: dict[str, list[FightMessage]] = {}
    for text in folder.text_beside("misc/messages", "messages"):
        lines = Lines(text, context)
        while (line := lines.raw()) is not None and not line.startswith("$"):
            start = lines.taken - 1
            try:
                if line.strip() == "M":
                    _read_entry(lines, found)
            except Unreadable as failure:
                context.assembly.log.leave_out("fight message", None, failure, lines.since(start))
    return {name: tuple(messages) for name, messages in found.items()}


def _read_entry(lines: Lines, found: dict[str, list[FightMessage]]) -> None:
    context = lines.context
    numbers = leading_numbers(lines.raw() or "")
    if not numbers:
        lines.fail("the number of a spell, skill or attack")
    number, tables = numbers[0], context.tables
    record = context.assembly.record(lines.place, f"fight message {number}")
    said = []
    for _ in range(_LINES):
        if (line := lines.raw()) is None:
            lines.fail(f"{_LINES} messages")
        words = "" if line.startswith("#") else context.colors.markup(line.strip())
        said.append(words and act_template(record, words, "target", item="item"))
    attack = tables["attacks"].get(number - _FIRST_ATTACK)
    name = attack or tables["spells"].get(number) or tables["skills"].get(number)
    if not name:
        record.note("a fight message is for a spell, skill or attack that has no name here")
        return
    kill, miss, hit = (_wording(*said[first : first + 3]) for first in (0, 3, 6))
    # A weapon's ordinary hit is told by how hard it is, in the server's own words.
    found.setdefault(name, []).append(
        FightMessage(miss=miss, hit=None if attack else hit, kill=kill)
    )


def _wording(actor: str, target: str, others: str) -> Wording | None:
    return Wording(actor=actor, target=target, others=others) if actor or target or others else None
