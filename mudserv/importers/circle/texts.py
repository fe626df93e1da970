"""Help files and socials, which are read line by line."""

from collections.abc import Iterator

from mudserv.engine.content.terms import Position
from mudserv.engine.content.zone import Help
from mudserv.importers import diku
from mudserv.importers.circle import tables
from mudserv.importers.circle.lines import Lines, leading_number, leading_numbers
from mudserv.importers.prose import reflow
from mudserv.importers.socials import make_social


def read_helps(lines: Lines) -> Iterator[Help]:
    while (title := lines.raw()) is not None and not title.startswith("$"):
        place, body = lines.place, []
        while (line := lines.raw()) is not None and not line.startswith("#"):
            body.append(line)
        keywords = diku.help_keywords(title, quotes='"')
        if not keywords and any(body):
            lines.assembly.files.report(place, "a help entry with no keywords is left out")
        if keywords:
            level = leading_number((line or "")[1:])
            yield Help(
                keywords=keywords,
                text=reflow(lines.colors.markup("\n".join(body))),
                staff_only=level >= tables.FIRST_STAFF_LEVEL,
            )


def read_socials(lines: Lines) -> None:
    """Either `socials` or tbaMUD's `socials.new`, whose entries start with a tilde."""
    while (header := lines.peek()) and not header.startswith("$"):
        name, *words = lines.data("a social").split()
        record = lines.assembly.record(lines.place, f"social {name.lstrip('~')!r}")
        place = record.place
        if name.startswith("~") and name != "~":
            numbers = leading_numbers(" ".join(words[1:]))
            if len(numbers) < 4:
                lines.fail("a social's name, its sort name and four numbers")
            said = _messages(lines, 13)
            if any(said[8:11]):
                record.note("a social's messages about a part of the body are left out")
            position = diku.POSITIONS.get(max(numbers[1], 5), Position.RESTING)
            social = make_social(record, name[1:], position, said[:8] + said[11:])
        else:
            if len(leading_numbers(" ".join(words))) < 2:
                lines.fail("a social's name and two numbers")
            said = _messages(lines, 3)
            said += _messages(lines, 5) if said[2] else []
            social = make_social(record, name, Position.RESTING, said)
        lines.assembly.add_social(social, place)


def _messages(lines: Lines, count: int) -> list[str]:
    said = []
    for _ in range(count):
        line = lines.raw()
        if line is None:
            lines.fail("more of the social's messages")
        said.append("" if line.startswith("#") else lines.colors.markup(line.strip()))
    return said
