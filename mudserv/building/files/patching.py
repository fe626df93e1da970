"""Changes a TOML document to hold other data, touching only the statements that must differ.

tomlkit edits within a statement. Where a new statement goes is decided here, since tomlkit would
put it below the comment that introduces the next table.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import field
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any

import tomli
import tomlkit
from tomlkit.items import Array, Item

from mudserv.engine.content.references import FieldPath
from mudserv.engine.content.toml_writing import inline, key_for, pair_lines, table_lines
from mudserv.engine.lazy_dataclasses import dataclass

_NAME = r"""[\w-]+|"(?:\\.|[^"\\])*"|'[^']*'"""
_START = re.compile(rf"([ \t]*)(\[*)[ \t]*((?:{_NAME})(?:[ \t]*\.[ \t]*(?:{_NAME}))*)[ \t]*=?")
_COMMENTED = re.compile(r".*?},(?=\s*#)")
_MAY_END = re.compile(r"""[]}]|\"\"\"|'''""")


@dataclass()
class _Statement:
    """A header, or a key with its value."""

    lead: str
    """The comments and blank lines above it."""
    text: str
    path: FieldPath
    table: FieldPath
    """The path of the header that the statement stands under, or is."""
    pairs: list[str] = field(default_factory=list)
    sections: list[tuple[int, str]] = field(default_factory=list)
    """Like `pairs`, new text to follow it; each with the depth of its table."""

    def __str__(self) -> str:
        sections = sorted(self.sections, key=lambda section: -section[0])
        return "".join([self.lead, self.text, *self.pairs, *(text for _, text in sections)])


def patched(text: str, old: dict[str, Any], new: dict[str, Any]) -> str:
    """`text` is valid, ends its lines in LF, and holds `old`, give or take default values."""
    document = _Document(text if text.endswith("\n") else f"{text}\n")
    document.change((), old, new)
    result = "".join([*map(str, document.statements), document.tail])
    return result if text.endswith("\n") else result.removesuffix("\n")


class _Document:
    def __init__(self, text: str) -> None:
        self.statements: list[_Statement] = []
        self.tail = ""
        self._within: dict[FieldPath, list[_Statement]] = defaultdict(list)
        self._lengths: dict[FieldPath, int] = {}
        lines = (f"{line}\n" for line in text.split("\n")[:-1])
        for line in lines:
            if start := _START.match(line):
                self._take(start, line if start[2] else _completed(line, lines))
            else:
                self.tail += line

    def _take(self, start: re.Match[str], text: str) -> None:
        table = self.statements[-1].table if self.statements and not start[2] else ()
        path = table
        for name in re.findall(_NAME, start[3]):
            if path in self._lengths:
                path = (*path, self._lengths[path] - 1)
            path = (*path, next(iter(tomli.loads(f"{name}=0"))))
        if start[2] == "[[":
            self._lengths[path] = self._lengths.get(path, 0) + 1
            path = (*path, self._lengths[path] - 1)
        statement = _Statement(self.tail, text, path, path if start[2] else table)
        self.tail = ""
        self.statements.append(statement)
        for length in range(len(path) + 1):
            self._within[path[:length]].append(statement)

    def change(self, path: FieldPath, old: Any, new: Any) -> None:
        within = self._within[path]
        if old == new:
            return
        if new is None:
            self._delete(path)
        elif not within:
            self._insert(path, new)
        elif within[0].path == path != within[0].table:
            within[0].text = _rewritten(within[0].text, old, new)
        elif isinstance(new, list):
            self._change_sections(path, old, new)
        elif new or within[0].table == path:
            for name in {**(old or {}), **new}:
                self.change((*path, name), (old or {}).get(name), new.get(name))
        else:
            self._delete(path)
            self._insert(path, new)

    def _delete(self, path: FieldPath) -> None:
        for statement in self._within[path]:
            statement.text = ""
            if statement.lead.isspace():
                statement.lead = ""

    def _insert(self, path: FieldPath, value: Any) -> None:
        parent = path[:-1]
        table = parent
        while table and not any(each.path == each.table == table for each in self._within[table]):
            table = table[:-1]
        key = _key(path[len(table) :])
        if table == parent and isinstance(value, list):
            lines = list(table_lines({key: value}, f"{_key(table)}.".lstrip(".")))
            if lines[0].startswith("\n[["):
                self._within[table][-1].sections.append((len(table), _text(lines)))
                return
        beside = [each for each in self._within[parent] if each.table == table]
        beside = beside or [each for each in self._within[table] if each.table == table]
        beside[-1].pairs.append(_text(pair_lines(key, value)))

    def _change_sections(self, path: FieldPath, old: list[Any], new: list[Any]) -> None:
        first = self.statements.index(self._within[path][0])
        last = self.statements[first - 1]
        for index, member in _aligned(old, new):
            if index is None:
                lines = [f"\n[[{_key(path)}]]", *table_lines(member, f"{_key(path)}.")]
                last.sections.append((len(path) - 1, _text(lines)))
            else:
                self.change((*path, index), old[index], member)
                last = self._within[(*path, index)][-1]


def _completed(text: str, lines: Iterator[str]) -> str:
    """A statement runs on until it parses."""
    while True:
        try:
            tomli.loads(text)
        except tomli.TOMLDecodeError:
            text += (line := next(lines))
            while not _MAY_END.search(line.replace("},", "")):
                text += (line := next(lines))
        else:
            return text


def _aligned(old: list[Any], new: list[Any]) -> Iterator[tuple[int | None, Any]]:
    """Each place in `old` with what it becomes. None on either side is a member added or gone."""
    numbered = all(isinstance(member, dict) and "id" in member for member in old)
    ours, theirs = [
        [member["id"] if numbered else json.dumps(member, sort_keys=True) for member in side]
        for side in (old, new)
    ]
    for tag, start, end, low, high in SequenceMatcher(
        None, ours, theirs, autojunk=False
    ).get_opcodes():
        if numbered and tag == "replace":
            yield from ((index, None) for index in range(start, end))
            start = end
        yield from zip_longest(range(start, end), new[low:high])


def _rewritten(statement: str, old: Any, new: Any) -> str:
    start = _START.match(statement)
    assert start is not None
    value = tomlkit.parse(f"k ={statement[start.end() :]}").item("k")
    assert isinstance(value, Item)
    if isinstance(value, Array) and "\n" in value.as_string() and old and len(old) == len(value):
        before = value.as_string()
        _change_members(value, old, new)
        lines = [f"{start[0]} {_with_moved_comments(before, value.as_string())}"]
    else:
        lines = [start[1] + line for line in pair_lines(start[3], new)]
    return _text([*lines[:-1], lines[-1] + value.trivia.comment_ws + value.trivia.comment])


def _with_moved_comments(before: str, after: str) -> str:
    """A member that has only moved keeps the comment at the end of its line."""
    lines = after.split("\n")
    for line in before.split("\n"):
        if (member := _COMMENTED.match(line)) and line not in lines and member[0] in lines:
            lines[lines.index(member[0])] = line
    return "\n".join(lines)


def _change_members(array: Array, old: list[Any], new: list[Any]) -> None:
    place = 0
    for index, member in _aligned(old, new):
        if member is None:
            del array[place]
            continue
        if index is None:
            array.insert(place, tomlkit.value(inline(member)))
        elif member != old[index]:
            array[place] = tomlkit.value(inline(member))
        place += 1


def _key(path: FieldPath) -> str:
    return ".".join(key_for(step) for step in path if isinstance(step, str))


def _text(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
