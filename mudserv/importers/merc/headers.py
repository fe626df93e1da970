"""The header of an area: its name, its builders, and its ranges of levels and numbers."""

import re
from typing import Any, Final

from msgspec.structs import replace

from mudserv.engine.content.zone import Zone
from mudserv.engine.text import markup
from mudserv.importers.log import ImportLog
from mudserv.importers.merc.fields import Vocabulary
from mudserv.importers.merc.keyed import pairs_in
from mudserv.importers.merc.sections import Section
from mudserv.importers.prose import one_line

_CREDIT_LINE = re.compile(r"[{\[]+([^}\]]{0,12})[}\]]\s*(\S+)\s+(.+)")
_ROMS = re.compile(r"[^~\n]*+\s*+[^~\n]*+~([^~\n]*+\n?[^~\n]*+)~([^~]*+)~\s*+([-0-9 \t]*+)")
_KEYED = re.compile(r"\s*(?i:name|version|vnums|builders)\b:?[ \t]")
_NUMBER = re.compile(r"[0-9]{1,9}")
_TEXTS: Final = {"name": "name", "builders": "builders", "author": "builders", "credits": "credits"}


def read_header(section: Section, words: Vocabulary, log: ImportLog) -> Zone:
    """Its id is settled when its rooms are known."""
    text = section.body.text
    zone = blank_header("", words)
    texts: dict[str, str] = {}
    if section.name == "AREA" and not _KEYED.match(text):
        if (found := _ROMS.match(text)) and found[3]:
            texts = {"name": found[1], "credits": found[2]}
            zone = with_setting(zone, "vnums", found[3], words)
        else:
            texts = {"credits": text.partition("~")[0]}
    else:
        for key, value, _ in pairs_in(text):
            if key in _TEXTS:
                texts[_TEXTS[key]] = value.removesuffix("~")
            elif (changed := with_setting(zone, key, value, words)) is not zone:
                zone = changed
            elif key != "end":
                log.note(section.body.place, f"area key {key[:30]!r} has no effect here")
    return replace(zone, **_named(texts, words))


def blank_header(name: str, words: Vocabulary) -> Zone:
    return Zone(
        id=0,
        name=markup.escape(name),
        reset_minutes=words.dialect.reset_minutes,
        empty_reset_minutes=words.dialect.empty_reset_minutes,
    )


def with_setting(zone: Zone, key: str, value: str, words: Vocabulary) -> Zone:
    """Returns the same zone for a key that has no effect."""
    first, second = [*map(int, _NUMBER.findall(value)), 0, 0][:2]
    if key == "author":
        return replace(zone, builders=words.line(value.partition("~")[0]))
    if key == "vnums":
        return replace(zone, numbers=(first, second) if first < second else None)
    if key in ("ranges", "levels"):
        return replace(zone, levels=(first, second) if first < second else None)
    if key == "recall":
        return replace(zone, recall_room=first or None)
    if key == "resetfreq" and first:
        return replace(zone, reset_minutes=first, empty_reset_minutes=None)
    return zone


def _named(texts: dict[str, str], words: Vocabulary) -> dict[str, Any]:
    name, credits = (_line(texts.get(key, ""), words) for key in ("name", "credits"))
    builders = words.line(texts.get("builders", ""))
    # OLC for Merc keeps the whole of an old #AREA line as the name.
    if parts := _CREDIT_LINE.fullmatch(markup.strip(credits or name)):
        levels = [int(level) for level in _NUMBER.findall(parts[1])]
        return {
            "name": name if name and credits else markup.escape(parts[3]),
            "builders": markup.escape(parts[2]),
            **({"levels": (levels[0], levels[1])} if len(levels) == 2 else {}),
        }
    builders = credits if name and credits not in ("", name) else builders
    return {"name": name or credits, "builders": "" if builders.lower() == "none" else builders}


def _line(text: str, words: Vocabulary) -> str:
    """The brace of a range of levels, as in `{10 20}`, is not a colour code."""
    if re.match(r"\s*\{+(?:[ 0-9]{3}| ?All|None)", text, re.IGNORECASE):
        return markup.escape(one_line(text))
    return words.line(text)
