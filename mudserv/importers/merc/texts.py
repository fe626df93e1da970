"""Helps and socials."""

import re
from collections.abc import Iterator
from typing import Final

from mudserv.engine.content.problems import Place
from mudserv.engine.content.terms import Position
from mudserv.engine.content.zone import Help
from mudserv.engine.text import markup
from mudserv.importers import diku
from mudserv.importers.assembly import Assembly
from mudserv.importers.merc.fields import Vocabulary
from mudserv.importers.merc.keyed import pairs_in
from mudserv.importers.merc.sections import Passage
from mudserv.importers.prose import reflow
from mudserv.importers.socials import make_social

_HELP = re.compile(
    r"\s*+([+-]?[0-9]{1,9})(?![0-9])(?: [0-9]{10}\b)?\s*+([^~]{0,1000}+)~\s*+([^~]*+)~"
)
"""A level, perhaps the time of the last edit, keywords and a text."""
_FURTHER = re.compile(r"\s*+(?![+-]?[0-9]++\s[^~\n]*+~)([^~]*+)~")
_MAX_TEXTS: Final = 8
_STAFFS_TOPIC = re.compile(r"imotd|olc|m(ob|ud)prog(ram)?s?|ifchecks")
_SYNTAX = re.compile(r"(?i)\b(?:syntax|usage) ?: *(\w+)")
_GREETING = re.compile(r"[0-9]\s+greeting\s*~\s*+([^~]*+)~", re.IGNORECASE)
_NEXT_HELP = re.compile(r"\n-?[0-9]{1,9}[ \t][^~\n]*+~|\Z")
_PAUSE = re.compile(r"\[hit return to continue\]", re.IGNORECASE)
"""It ends ROM's messages of the day, at which the login here does not stop."""
_SOCIAL_LINES: Final = 8
_SOCIAL_KEYS: Final = (
    *("charnoarg", "othersnoarg", "charfound", "othersfound", "victfound", "notfound"),
    *("charauto", "othersauto"),
)


def helps_in(body: Passage, words: Vocabulary, assembly: Assembly) -> Iterator[Help]:
    text, position, end = body.text, 0, len(body.text.rstrip())
    place, counted = body.place, 0
    for_staff = diku.holds_staff_help(place.file)
    above_heroes = words.dialect.hero_level + 1
    staff_level = min(words.dialect.staff_level or above_heroes, above_heroes)
    while position < end:
        found = _HELP.match(text, position)
        start = found.start(1) if found else position
        place, counted = Place(place.file, place.line + text.count("\n", counted, start)), start
        if found is None:
            following = _NEXT_HELP.search(text, position + 1)
            position = following.start() if following else end
            unread = Passage(text[start:position], place)
            failure = unread.failure("a level, keywords~ and a text~")
            assembly.log.leave_out("help", None, failure, unread.text)
            continue
        level, (written, position) = int(found[1]), _text_of(found)
        if position > found.end():
            assembly.log.note(place, "a help's further texts, such as its author, are passed over")
        if not (keywords := diku.help_keywords(found[2], quotes="'\"")):
            assembly.files.report(place, "a help entry with no keywords is left out")
            continue
        # Below 0, a level only asks that the keywords not be shown.
        staff_only = for_staff or max(level, -1 - level) >= staff_level
        prose = reflow(words.colors.markup(_PAUSE.sub("", written.removeprefix("."))), lists=True)
        staff_only = staff_only or _is_about_staffs_work(keywords, prose, words)
        yield Help(keywords=keywords, text=prose, staff_only=staff_only)


def _text_of(entry: re.Match[str]) -> tuple[str, int]:
    """A help's text, and where the help ends. Forks add texts of one line before it or after."""
    texts, end = [entry[3]], entry.end()
    while len(texts) < _MAX_TEXTS and (further := _FURTHER.match(entry.string, end)):
        if "\n" in further[1] and any("\n" in text for text in texts):
            break
        texts, end = [*texts, further[1]], further.end()
    return next((text for text in texts if "\n" in text), texts[0]), end


def _is_about_staffs_work(keywords: tuple[str, ...], text: str, words: Vocabulary) -> bool:
    if any(map(_STAFFS_TOPIC.fullmatch, keywords)):
        return True
    staffs = words.staff_commands.intersection(keywords)
    if len(staffs) * 2 > len(keywords):
        return True
    shown = {word.lower() for word in _SYNTAX.findall(markup.strip(text))} if staffs else set()
    return bool(shown) and shown <= words.staff_commands


def greeting_in(body: Passage, words: Vocabulary) -> str:
    found = _GREETING.search(body.text)
    text = words.colors.markup(found[1].removeprefix(".")) if found else ""
    return reflow(diku.without_login_question(text))


def read_socials(body: Passage, words: Vocabulary, assembly: Assembly) -> None:
    """ROM's: a name and eight lines, of which `$` is an empty one and `#` ends them early."""
    numbered = enumerate(body.text.split("\n"), body.place.line)
    lines = ((number, line.strip()) for number, line in numbered if line.strip())
    for number, heading in lines:
        if heading == "#":
            continue
        said: list[str] = []
        while len(said) < _SOCIAL_LINES and (line := next(lines, (0, "#"))[1]) != "#":
            said.append("" if line == "$" else line)
        name = Passage(heading.split()[0], Place(body.place.file, number))
        _add_social(name, said, words, assembly)


def read_keyed_socials(file: Passage, words: Vocabulary, assembly: Assembly) -> None:
    """SMAUG's `socials.dat`."""
    line = file.place.line
    for block in file.text.split("#SOCIAL"):
        said = {key: value.removesuffix("~") for key, value, _ in pairs_in(block)}
        if said.get("name"):
            name = Passage(said["name"], Place(file.place.file, line))
            _add_social(name, [said.get(key, "") for key in _SOCIAL_KEYS], words, assembly)
        line += block.count("\n")


def _add_social(name: Passage, said: list[str], words: Vocabulary, assembly: Assembly) -> None:
    record = assembly.record(name.place, f"social {name.text!r}")
    lines = [words.colors.markup(line) for line in said]
    assembly.add_social(make_social(record, name.text, Position.RESTING, lines), name.place)
