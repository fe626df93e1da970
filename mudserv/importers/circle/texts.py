"""What lies beside a world: help files, socials and the operator's own texts."""

from collections.abc import Iterator
from typing import Final

from mudserv.engine.content.problems import Place, Unreadable
from mudserv.engine.content.terms import Position
from mudserv.engine.content.zone import Help
from mudserv.importers import diku
from mudserv.importers.circle.folder import WorldFolder
from mudserv.importers.circle.layouts import leading_number, leading_numbers
from mudserv.importers.circle.lines import Context, Lines
from mudserv.importers.prose import reflow
from mudserv.importers.socials import make_social

_NOTICES: Final = {
    "motd": "motd",
    "news": "news",
    "policy": "policies",
    "wizlist": "wizlist",
    "info": "info",
    "imotd": "imotd",
    "handbook": "handbook",
}
"""The file of each."""
_FURTHER_TEXTS: Final = {"background": False, "immlist": False, "handbook": True, "imotd": True}
"""These become help entries. The value tells whether one is only for staff."""


def screen(folder: WorldFolder, context: Context, name: str) -> str:
    text = "".join(text for _, text in folder.text_beside(f"text/{name}", name))
    text = text.lstrip("\n").removeprefix(f"(lib/text/{name})")
    return context.prose(diku.without_login_question(text) if name == "greetings" else text)


def notices(folder: WorldFolder, context: Context) -> dict[str, str]:
    screens = {name: screen(folder, context, file) for name, file in _NOTICES.items()}
    return {name: text for name, text in screens.items() if text}


def read_helps_and_socials(folder: WorldFolder, context: Context) -> None:
    assembly = context.assembly
    index = folder.beside("text/help/index")
    listed = folder.read_all(assembly.files.listed_in(index, "warning")) if index else []
    for text in listed or folder.text_beside("help_table", "text/help_table", "text/help/help.hlp"):
        for_staff = diku.holds_staff_help(text.file)
        assembly.helps.extend(_helps(Lines(text, context), for_staff=for_staff))
    for name, staff_only in _FURTHER_TEXTS.items():
        if words := screen(folder, context, name):
            assembly.helps.append(Help(keywords=(name,), text=words, staff_only=staff_only))
    for text in folder.text_beside("misc/socials.new", "misc/socials", "actions"):
        lines = Lines(text, context)
        if leading_numbers(lines.peek()) and not context.tables["socials"]:
            message = "these socials are not read, since only the game's source has their names"
            assembly.files.report(Place(text.file), message, "note")
        else:
            _socials(lines)


def _helps(lines: Lines, *, for_staff: bool) -> Iterator[Help]:
    context = lines.context
    while (title := lines.raw()) is not None and not title.startswith("$"):
        place, body, line = lines.place, lines.before("#"), lines.raw()
        if not title.strip() and body and body[0].isupper():  # A blank line before the keywords.
            title = body.pop(0)
        keywords = diku.help_keywords(title, quotes='"')
        if not keywords and any(body):
            failure = Unreadable(place, "it has no keywords")
            context.assembly.log.leave_out("help", None, failure, "\n".join(body))
        if keywords:
            level = leading_number((line or "")[1:])
            yield Help(
                keywords=keywords,
                text=reflow(context.colors.markup("\n".join(body)), lists=True),
                staff_only=for_staff or level >= context.dialect.staff_level,
            )


def _socials(lines: Lines) -> None:
    """After one that cannot be read, the next starts after a blank line."""
    while (header := lines.peek()) and not header.startswith(("$", "-1")):
        lines.skip()
        start = lines.taken - 1
        try:
            _social(lines, header)
        except Unreadable as failure:
            while (lines.raw() or "").strip():
                pass
            lines.context.assembly.log.leave_out("social", None, failure, lines.since(start))


def _social(lines: Lines, header: str) -> None:
    """Either of `socials`, or of tbaMUD's `socials.new`, whose entries start with a tilde."""
    name, *words = header.split()
    assembly, place = lines.context.assembly, lines.place
    record = assembly.record(place, f"social {name.lstrip('~')!r}")
    if name.startswith("~") and name != "~":
        numbers = leading_numbers(" ".join(words[1:]))
        if len(numbers) < 4:
            lines.fail("a social's name, its sort name and four numbers")
        said = _messages(lines, 13)
        if any(said[8:11]):
            record.note("a social's messages about a part of the body are left out")
        position = lines.context.tables["positions"].get(numbers[1])
        # A social that the dead or the sleeping may use is still used awake here.
        stays = numbers[1] > 5 and position in (Position.SITTING, Position.STANDING)
        least = position if stays else Position.RESTING
        social = make_social(record, name[1:], least, said[:8] + said[11:])
    else:
        if len(leading_numbers(header if name.isdecimal() else " ".join(words))) < 2:
            lines.fail("a social's name and two numbers")
        said = _messages(lines, 3)
        said += _messages(lines, 5) if said[2] else []
        if name.isdecimal():  # DikuMUD gives the number of its command.
            name = record.pick(lines.context.tables["socials"], leading_number(name), "command", "")
        if not name:
            return
        social = make_social(record, name, Position.RESTING, said)
    assembly.add_social(social, place)


def _messages(lines: Lines, count: int) -> list[str]:
    said = []
    for _ in range(count):
        line = lines.raw()
        if line is None:
            lines.fail("more of the social's messages")
        said.append("" if line.startswith("#") else lines.context.colors.markup(line.strip()))
    return said
