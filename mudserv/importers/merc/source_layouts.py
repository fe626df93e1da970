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
from mudserv.importers.merc.layouts import MAX_FIELDS, Layout, name_of
from mudserv.importers.source_tables import GameSource

MAX_LAYOUTS: Final = 32
"""Of one kind of record."""

_LOADER = re.compile(
    r"^(?:\w[\w :*]{0,60}?)??(?:load|read)_\w{0,8}?(mob|obj|room)\w*\s*\([^;{}]{0,200}\{.*?^\}",
    re.M | re.S | re.I,
)
_KINDS: Final = {"mob": "mob", "obj": "item", "room": "room"}
_NEEDED: Final = {
    "mob": {"keywords", "short", "act", "level"},
    "item": {"keywords", "short", "type", "wear", "value0"},
    "room": {"name", "description", "flags", "sector"},
}
_READ = re.compile(r"\bfread_(\w+)")
_MEMBER = re.compile(r"\w\s*(?:->|\.)\s*(\w+(?:\s*\[\s*\w+\s*\])*)")
_ASSIGNED = re.compile(r"\s*(?:[\w*]+\s+)*?\*?(\w+)\s*(\[\s*\w+\s*\])?\s*=[^=]")
_COUNTED = re.compile(r"for\s*\((?:\s*int)?\s*(\w+)\s*=([^;]+);\s*\1\s*<(=?)([^;]+);")
_LOOPS: Final = ("for_statement", "while_statement", "do_statement")
_BRANCHES: Final = ("if_statement", "preproc_if", "preproc_ifdef", "preproc_elif")
_BLOCKS: Final = ("compound_statement", "else_clause", "preproc_else", "case_statement")


class _Read(NamedTuple):
    member: str
    what: str
    """What follows `fread_`."""


Reads = tuple[_Read, ...]


def source_layouts(source: GameSource) -> dict[str, list[Layout]]:
    """For each kind of record, with the longest first."""
    found: dict[str, dict[Layout, None]] = {kind: {} for kind in _NEEDED}
    for text in source.code:
        for loader in _LOADER.finditer(text) if "fread_" in text else ():
            kind = _KINDS[loader[1].lower()]
            for reads in _Loader(source, loader[0]).ways():
                layout = _layout(kind, reads)
                if _NEEDED[kind] <= set(map(name_of, layout)):
                    found[kind][layout] = None
    return {kind: sorted(found[kind], key=len, reverse=True)[:MAX_LAYOUTS] for kind in found}


class _Loader:
    def __init__(self, source: GameSource, text: str) -> None:
        self._source = source
        self._text = text
        self._bytes = text.encode()

    def ways(self) -> list[Reads]:
        """Through the innermost block that reads both the record's strings and its numbers."""
        blocks = [
            node
            for node in descendants(parse(self._text))
            if node.type == "compound_statement"
            and sum("fread_string" in text_of(each) for each in node.named_children) >= 2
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
        for call in _READ.finditer(text):
            if call[1] != "to_eol":
                yield _Read(self._member(text[: call.start()], statement.end_byte), call[1])

    def _member(self, before_call: str, end: int) -> str:
        """The member that the statement stores into, or that its variable is next stored into."""
        if member := _MEMBER.search(before_call):
            return member[1]
        if not (variable := _ASSIGNED.match(before_call + " ")):
            return ""
        if variable[2]:
            return variable[1] + variable[2]
        following = self._bytes[end : end + 400].decode(errors="ignore").partition("fread_")[0]
        stored = re.search(rf"{_MEMBER.pattern}\s*=[^=;][^;]*?\b{variable[1]}\b", following)
        return stored[1] if stored else variable[1]


def _layout(kind: str, reads: Reads) -> Layout:
    """Empty for a loader that reads whole lines, since its calls do not show the fields."""
    if any(read.what == "line" for read in reads):
        return ()
    fields: list[str] = []
    reads = tuple(dropwhile(lambda read: not read.what.startswith("string"), reads))
    while reads:
        first = reads[0]
        known = fields_called(kind, first.member)
        name = known[0] if known else re.sub(r"\W+", "_", first.member).strip("_").lower() or "_"
        if first.what == "letter" and kind == "item" and "weight" in fields:
            name = "_" if "condition" in fields else "condition"
        elif name == "letter" and ("level" in fields or kind == "room"):
            break  # It only looks whether an entry follows.
        elif name == "condition" and first.what == "number":
            name = "quality"
        is_dice = [read.what == "letter" for read in reads[:5]] == [False, True, False, True, False]
        is_dice = is_dice and not reads[1].member
        if name in ("health", "mana", "damage") and not (is_dice or first.what == "dice"):
            name += "_number"
        fields.append(name + "~" if first.what.startswith("string") else name)
        reads = reads[5 if is_dice else 1 :]
    return tuple(fields)
