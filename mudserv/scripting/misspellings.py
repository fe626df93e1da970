"""Finds the stats, pools, currencies and conditions that a script names, and the rules lack."""

from collections.abc import Collection, Iterator
from typing import Final

from mudserv.engine.content.toml_reading import hint
from mudserv.engine.content.vocabulary import Terms
from mudserv.game.magic.book import Ability, abbreviates
from mudserv.game.scripts import ScriptProblem
from mudserv.scripting import vocabulary
from mudserv.scripting.language.program import Do, Program, Switch, Unless
from mudserv.scripting.language.substitution import Field, Text
from mudserv.scripting.language.values import folded

_SECTIONS: Final = {"stat": "stats", "pool": "pools", "currency": "currencies"}
_VARIABLE: Final = "%"


def misspellings(
    program: Program, terms: Terms, abilities: Collection[Ability]
) -> Iterator[ScriptProblem]:
    """A name that a variable supplies is taken on trust."""
    for each in program.instructions:
        messages = []
        match each:
            case Do(text=found) | Unless(condition=found) | Switch(subject=found):
                messages = [_of_field(field, terms, abilities) for field in _fields_in(found)]
        if isinstance(each, Do):
            messages.append(_of_affect(_words(each.text), terms))
        yield from (ScriptProblem(each.line, message) for message in messages if message)


def _fields_in(part: object) -> Iterator[Field]:
    """Texts, lookups and expressions are all tuples."""
    if isinstance(part, Field):
        yield part
    if isinstance(part, tuple):
        for member in part:
            yield from _fields_in(member)


def _words(text: Text) -> list[str]:
    return folded("".join(part if isinstance(part, str) else _VARIABLE for part in text)).split()


def _of_field(field: Field, terms: Terms, abilities: Collection[Ability]) -> str:
    if field.name in _SECTIONS and (words := _words(field.argument)):
        section = _SECTIONS[field.name]
        return _unless_among(words[0], f"the {section}", getattr(terms, section))
    if field.name == "affect" and (words := _words(field.argument)):
        known = [*terms.conditions, *vocabulary.CONDITIONS]
        if not any(abbreviates(words, each) for each in abilities):
            return _unless_among(" ".join(words), "the conditions or spells", known)
    return ""


def _of_affect(words: list[str], terms: Terms) -> str:
    if len(words) < 3 or words[0] != "dg_affect":
        return ""
    own = [*vocabulary.CONDITIONS, *vocabulary.APPLIES, *vocabulary.COSMETIC_APPLIES]
    known = [*terms.conditions, *terms.stats, *own]
    return _unless_among(words[2], "the conditions or stats", known)


def _unless_among(name: str, what: str, known: Collection[str]) -> str:
    if _VARIABLE in name or name in known:
        return ""
    return f"{name!r} is not among {what}: {hint(name, [*map(str, known)])}"
