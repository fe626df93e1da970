"""The layouts that a fork's own loaders read, from the order of their calls of `fread_*`.

In `mob->act = fread_flag(fp)`, the member names the field. A loader has a layout for each way
through its `if` and `#if` statements, and the world's records show which of them is in use.
"""

import re
from collections.abc import Iterator
from itertools import dropwhile, islice, product
from typing import Final, NamedTuple

from tree_sitter import Node

from mudserv.importers.c_source import MAX_DEPTH, descendants, parse, text_of
from mudserv.importers.merc.field_names import fields_called
from mudserv.importers.merc.layouts import MAX_FIELDS, Layout, names_in
from mudserv.importers.merc.source_rules import functions_in
from mudserv.importers.source_tables import GameSource

MAX_LAYOUTS: Final = 64
"""Of one kind of record."""

_LOADER = re.compile(r"(?i)(?:load|read)_\w{0,8}?(mob|obj|room)")
_READER = re.compile(r"(?:const +)?char\s*+\*\s*+fread_(\w+)")
_KINDS: Final = {"mob": "mob", "obj": "item", "room": "room"}
_NEEDED: Final = {
    "mob": {"keywords", "short", "act", "level"},
    "item": {"keywords", "short", "type", "wear", "value0"},
    "room": {"name", "description", "flags", "sector"},
}
_AS_A_NUMBER: Final = {"condition": "quality", "race": "race_number"}
"""Fields that are words in the stock games, and mean something else as numbers."""
_READ = re.compile(r"\b(?:fread_|read_(?=string|number|flag|word|letter|long))(\w+)")
_MEMBER = re.compile(r"\w\s*(?:->|\.)\s*(\w+(?:\s*\[\s*\w+\s*\])*)")
_ASSIGNED = re.compile(r"\s*+(?:[\w*]++\s++)*?\*?(\w++)\s*+(\[\s*+\w++\s*+\])?\s*+=[^=]")
_SCAN = re.compile(r'sscanf\s*\(\s*\w+\s*,\s*"[^"]*"\s*,([^;]*?)\)\s*[;=!<>)]')
_LOOK_AHEAD: Final = 2000
"""In bytes: how far after a call the member that takes its result is looked for."""
_MAX_IN_UNUSED_LINE: Final = 12
_COUNTED = re.compile(r"for\s*\((?:\s*int)?\s*(\w+)\s*=([^;]+);\s*\1\s*<(=?)([^;]+);")
_LOOPS: Final = ("for_statement", "while_statement", "do_statement")
_BRANCHES: Final = ("if_statement", "preproc_if", "preproc_ifdef", "preproc_elif")
_BLOCKS: Final = ("compound_statement", "else_clause", "preproc_else", "case_statement")


class _Read(NamedTuple):
    member: str
    """For a whole line, the members that `sscanf` fills, with commas between them."""
    what: str
    """What follows `fread_`."""


Reads = tuple[_Read, ...]


def source_layouts(source: GameSource) -> dict[str, list[Layout]]:
    """For each kind of record, with the longest first."""
    found: dict[str, dict[Layout, None]] = {kind: {} for kind in _NEEDED}
    functions = list(functions_in(source))
    readers = (_READER.match(text) for _, text in functions if "'~'" in text)
    string_readers = {reader[1] for reader in readers if reader} - {"word"}
    for name, text in functions:
        if "read_string" in text and (loader := _LOADER.search(name)):
            kind = _KINDS[loader[1].lower()]
            for reads in _Loader(source, text, string_readers).ways():
                layout = _layout(kind, reads)
                if _NEEDED[kind] <= set(names_in(layout)):
                    found[kind][layout] = None
                    # Any character will do for a condition, but elsewhere only a letter tells.
                    found[kind][tuple("_" if f == "condition" else f for f in layout)] = None
    return {kind: sorted(found[kind], key=len, reverse=True)[:MAX_LAYOUTS] for kind in found}


class _Loader:
    def __init__(self, source: GameSource, text: str, string_readers: set[str]) -> None:
        self._string_readers = string_readers
        self._source = source
        self._text = text
        self._bytes = text.encode()

    def ways(self) -> list[Reads]:
        """Through the innermost block that reads both the record's strings and its numbers."""
        blocks = [
            node
            for node in descendants(parse(self._text))
            if node.type == "compound_statement"
            and sum("read_string" in text_of(each) for each in node.named_children) >= 2
        ]
        return self._sequence(blocks[0].named_children, 0) if blocks else []

    def _sequence(self, statements: list[Node], depth: int) -> list[Reads]:
        ways: list[Reads] = [()]
        for node in statements:
            if node.type == "comment" or not _READ.search(text := text_of(node)):
                continue
            if node.type in _LOOPS and not _COUNTED.match(text):
                break  # The entries that follow the head.
            joined = (before + own for before, own in product(ways, self._ways(node, depth + 1)))
            ways = list(islice(dict.fromkeys(way[:MAX_FIELDS] for way in joined), MAX_LAYOUTS))
        return ways

    def _ways(self, node: Node, depth: int) -> list[Reads]:
        if depth > MAX_DEPTH:
            return [()]
        if node.type in _BLOCKS:
            return self._sequence(node.named_children, depth)
        if node.type in _BRANCHES:
            otherwise = node.child_by_field_name("alternative")
            then = [each for each in node.named_children[1:] if each != otherwise]
            test = tuple(self._reads(node.named_children[0]))
            either = then, [otherwise] if otherwise else []
            return [test + way for branch in either for way in self._sequence(branch, depth)]
        body = node.child_by_field_name("body")
        if node.type == "switch_statement" and body:
            # Each case reads the same fields, and differs only in what they mean.
            cases = [self._sequence([case], depth)[0] for case in body.named_children]
            return [tuple(self._reads(node.named_children[0])) + max(cases, key=len, default=())]
        if body and (counted := _COUNTED.match(text_of(node))):
            return [self._repeated(counted, self._sequence([body], depth)[0])]
        return [tuple(self._reads(node))]

    def _repeated(self, loop: re.Match[str], reads: Reads) -> Reads:
        first, last = (self._source.constant(loop[group]) or 0 for group in (2, 4))
        counter = re.compile(rf"\[\s*{loop[1]}\s*\]")
        return tuple(
            _Read(counter.sub(f"[{index}]", read.member), read.what)
            for index in range(first, last + len(loop[3]))[:MAX_FIELDS]
            for read in reads
        )

    def _reads(self, statement: Node) -> Iterator[_Read]:
        text = text_of(statement)
        for call in islice(_READ.finditer(text), MAX_FIELDS):
            after = self._bytes[statement.end_byte : statement.end_byte + _LOOK_AHEAD]
            following = _READ.split(after.decode(errors="ignore"), maxsplit=1)[0]
            if call[1] == "line":
                yield _Read(_scanned(following), "line")
            elif call[1] != "to_eol":
                what = "string" if call[1] in self._string_readers else call[1]
                yield _Read(_member(text[: call.start()], following), what)


def _member(before_call: str, following: str) -> str:
    """The member that the statement stores into, or that its variable is next stored into."""
    if member := _MEMBER.search(before_call):
        return member[1]
    if not (variable := _ASSIGNED.match(before_call + " ")):
        macro = re.match(r"\s*+(\w++)\s*+\(.*\)\s*+=[^=]", before_call + " ")
        return macro[1] if macro else ""
    if variable[2]:
        return variable[1] + variable[2]
    return _stored_in(variable[1], following) or variable[1]


def _stored_in(variable: str, code: str) -> str:
    stored = re.search(rf"{_MEMBER.pattern}\s*=(?!=)[^;]*?\b{re.escape(variable)}\b", code)
    return stored[1] if stored else ""


def _scanned(following: str) -> str:
    """SMAUG reads a line, scans it into `x1`, `x2` and so on, and then stores those."""
    if (scan := _SCAN.search(following)) is None:
        return "," * (_MAX_IN_UNUSED_LINE - 1)
    targets = [target.strip().lstrip("&( ") for target in scan[1].split(",")]
    code = following[scan.end() :]
    members = ((_MEMBER.search(target), target) for target in targets)
    return ",".join(found[1] if found else _stored_in(name, code) for found, name in members)


def _field_name(kind: str, read: _Read) -> str:
    known = fields_called(kind, read.member)
    name = known[0] if known else re.sub(r"\W+", "_", read.member).strip("_").lower() or "_"
    return _AS_A_NUMBER.get(name, name) if read.what == "number" else name


def _layout(kind: str, reads: Reads) -> Layout:
    fields: list[str] = []
    reads = tuple(dropwhile(lambda read: "string" not in read.what, reads))
    while reads:
        first = reads[0]
        members = first.member.split(",")
        what = "number" if first.what == "line" else first.what
        name = ",".join(_field_name(kind, _Read(member, what)) for member in members)
        if first.what == "letter" and kind == "item" and "weight" in fields:
            name = "_" if "condition" in fields else "condition"
        elif name == "letter" and ("level" in fields or kind == "room"):
            break  # It only looks whether an entry follows.
        elif name.startswith("value") and name in names_in(tuple(fields)):
            break  # SMAUG's spells, which only some items have, are read as an entry.
        is_dice = [read.what == "letter" for read in reads[:5]] == [False, True, False, True, False]
        is_dice = is_dice and not reads[1].member
        if name in ("health", "mana", "damage") and not (is_dice or first.what == "dice"):
            name += "_number"
        name = "dice" if is_dice and name == "_" else name
        fields.append(name + "~" if "string" in first.what else name)
        reads = reads[5 if is_dice else 1 :]
    return tuple(fields)
