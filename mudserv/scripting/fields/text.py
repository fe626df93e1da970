"""The fields of any text."""

from typing import Final

from mudserv.scripting.fields.answer import Fields
from mudserv.scripting.finding import command_called
from mudserv.scripting.language.expressions import contains
from mudserv.scripting.language.values import INERT, first_word, inert, number, plain
from mudserv.scripting.run import Run


def _like(original: str, text: str) -> str:
    """A part of inert text is inert."""
    return inert(text) if INERT in original else text


def character_at(run: Run, value: str, argument: str) -> str:
    index = number(argument)
    return _like(value, plain(value)[index - 1 : index]) if index > 0 else ""


def _capitalized(run: Run, value: str, argument: str) -> str:
    text = plain(value)
    return _like(value, text[:1].upper() + text[1:])


def _command(run: Run, value: str, argument: str) -> str:
    """A word that is no command here stands for itself, since it may be one in tbaMUD."""
    command = command_called(run.world, value)
    return _like(value, command.verb) if command else value


TEXT_FIELDS: Final[Fields[str]] = {
    "car": lambda run, value, _: first_word(value)[0],
    "cdr": lambda run, value, _: first_word(value)[1],
    "charat": character_at,
    "contains": lambda run, value, part: contains(value, part),
    "mudcommand": _command,
    "strlen": lambda run, value, _: len(plain(value)),
    "toupper": _capitalized,
    "trim": lambda run, value, _: value.strip(),
}
