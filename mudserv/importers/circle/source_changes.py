"""Finds the fields that a fork's loaders do not leave as its files have them.

    GET_GOLD(mob) = t[0];           as read
    GET_HITROLL(mob) = 20 - t[1];   by the sum that every game has, which is followed here
    GET_GOLD(mob) = t[0] / 2;       changed
    GET_GOLD(mob) = 0;              changed, unless it is a default that a read value replaces

No code of a fork's is run, so such a change cannot be followed. It can be named.
"""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Final

from mudserv.importers.c_source import elements
from mudserv.importers.circle.loaders import MAX_NESTING, Functions, code, part, variable
from mudserv.importers.circle.members import MEMBERS, field_in
from mudserv.importers.meanings import meaning
from mudserv.importers.records import Inert

if TYPE_CHECKING:
    from tree_sitter import Node

_NOUNS: Final = {"room": "world|room|rp", "mob": "mob|ch", "item": "obj", "shop": "shop"}
"""A variable that holds a record has one of these in its name, or is just its initial."""
_LOADERS: Final = {
    "room": "parse_room|load_one_room|boot_world|load_rooms?",
    "mob": "(?:parse|read|load|boot)_(?:simple_)?mob(?:ile)?s?",
    "item": "(?:parse|read|load|boot)_obj(?:ect)?s?",
    "shop": "boot_the_shops",
}
_NOT_LOADERS = re.compile("(?i)clear|free|reset|init|extract|log|equip|affect|_to_|_from_(?!file)")
_UNUSED: Final = ("default_position", "rent")
_USUAL: Final = {
    "thac0": r"20-#|MAX\(1,GET_LEVEL\([^(),]*\)-3\)",
    "armor": r"10\*#|#\*10|10\*\(10-#\)",
    "health": r"#|0|dice\([^(),]*,[^(),]*\)\+(?:#|[\w>.-]*hp\w*)|\w*number\(#,#\)",
    "applies": "#|0",
    "weight": r"#|GET_OBJ_VAL\([^,]*,1\)\+5|[^,]*value\[1\]\+5",
}
"""What the stock games do. A `#` is a value from the file."""
_FLAG_TABLES: Final = {
    "ROOM": "room_flags",
    "MOB": "mob_flags",
    "ACT": "mob_flags",
    "AFF": "affects",
    "ITEM": "item_flags",
}
_STOCK_REMOVALS = re.compile("AFF_(?:CHARM|POISON|SLEEP)|MOB_AGGR_(?:GOOD|EVIL|NEUTRAL)")
_BITS = re.compile(r"(?:SET|REMOVE|TOGGLE)_BIT(?:_AR)?")
_READ = re.compile(
    r"\b(?:fread_\w+|ato[ilf]|asciiflag_conv\w*)\([\w#]*\)"
    r"|\bGET_(?:HIT|MANA|MOVE)\(\w*\)|\b\w+->points\.(?:hit|mana|move)\b"
)
_HARMLESS = re.compile(r"\((?:unsigned)?(?:int|long|sh_int|s?byte|float)\)|^MAX\(0,(?=#\)$)")
_TOKEN = re.compile(r"(?<![\w.])(?<!->)[A-Za-z_]\w*+(?:\[\w*+\])?")
_MEMBER = re.compile(r"\w*proto(?:[\w.[\]]|->)*")
_CONSTANT = re.compile(r"[-+|.A-Z0-9_]+")
_MAX_STATEMENT_BYTES: Final = 2000
_INDEX = re.compile(r"(?:\[|,)(\w+)[])]$")


def changed_fields(functions: Functions) -> dict[str, list[str] | None]:
    """By kind of record. None if no function was seen to read any of its fields."""
    found: dict[str, list[str] | None] = {}
    for kind, loaders in _LOADERS.items():
        # A copy is made of what was parsed, so those that parse come first.
        names = sorted(
            functions.named(rf"(?:[a-z0-9]+_)?(?:{loaders})"),
            key=lambda n: ("read" in n, "simple" in n),
        )
        trace = _Trace(kind, functions)
        for name in (*names, "reset_zone"):
            trace.enter(name, trace.read, 0)
        changed = trace.changed | (trace.defaults - {field for field, _ in trace.read})
        fields = [each for each in MEMBERS[kind] if each in changed and each not in _UNUSED]
        found[kind] = fields if trace.read or fields else None
    return found


_Read = set[tuple[str, str]]
"""The fields that hold a value from the file, each with its index if it is an array."""


class _Trace:
    """Goes through the loaders of one kind of record, and the functions that they pass it to."""

    def __init__(self, kind: str, functions: Functions) -> None:
        self.read: _Read = set()
        self.changed: set[str] = set()
        self.defaults: set[str] = set()
        self._kind = kind
        self._noun = re.compile(rf"(?i)(?<![a-z])(?:{_NOUNS[kind]}|[mor](?:->|\)))")
        self._functions = functions
        self._entered: set[str] = set()
        self._scanned: dict[str, bool] = {}
        """The variables that were read from the file, and whether each is still as it was read."""

    def enter(self, name: str, read: _Read, depth: int) -> None:
        if name not in self._entered and (body := self._functions.parsed(name)):
            self._entered.add(name)
            outer, self._scanned = self._scanned, {}
            self._visit(body, read, "", depth)
            self._scanned = outer

    def _visit(self, node: "Node", read: _Read, condition: str, depth: int) -> None:
        if depth > MAX_NESTING or (node.type == "preproc_if" and part(node, "condition") == "0"):
            return
        if node.type == "if_statement":
            condition = part(node, "condition")
        # Of an `if` and its `else`, or of two cases, neither sees what the other has read.
        before = set(read) if node.type in ("if_statement", "compound_statement") else read
        for child in node.named_children:
            seen = set(before) if child.type in ("else_clause", "case_statement") else read
            self._visit(child, seen, condition, depth + 1)
            read |= seen
        if node.end_byte - node.start_byte > _MAX_STATEMENT_BYTES:
            return
        if node.type == "assignment_expression":
            sign = part(node, "operator").removesuffix("=")
            value = f"@{sign}" * bool(sign) + part(node, "right")
            self._assign(part(node, "left"), value, read, condition)
        elif node.type == "call_expression":
            self._call(node, read, condition, depth)

    def _call(self, node: "Node", read: _Read, condition: str, depth: int) -> None:
        name = part(node, "function")
        given = elements(node.child_by_field_name("arguments") or node)
        arguments = [code(each) for each in given]
        if name in ("sscanf", "fscanf", "read_line"):
            for each in map(variable, given[2:]):
                self._assign(each, "#", read, "")
        elif _BITS.fullmatch(name) and len(arguments) == 2:
            is_stock = name.startswith("REMOVE") and _STOCK_REMOVALS.fullmatch(arguments[1])
            if not is_stock and not all(map(_is_inert, arguments[1].split("|"))):
                self._assign(arguments[0], f"@|{arguments[1]}", read, condition)
        elif re.search(r"(?i)(?:^|[.>])set_", name) and field_in(self._kind, f"{name}(") and given:
            is_method = "." in name or "->" in name
            *holder, value = arguments[:1] if is_method else arguments
            self._assign(f"{name}({','.join(holder)})", value, read, condition)
        elif not _NOT_LOADERS.search(name) and self._noun.search(",".join((name, *arguments))):
            self.enter(name, read, depth)

    def _assign(self, target: str, value: str, read: _Read, condition: str) -> None:
        value = self._marked(value)
        if _TOKEN.fullmatch(target):
            if value == "#":
                self._scanned[target] = True
            elif target in self._scanned and "#" in value + self._marked(condition):
                # A number beyond its table is put right here too, with a warning.
                self._scanned[target] &= ">NUM_" in condition
        elif self._noun.search(target) and (field := field_in(self._kind, target)):
            place = field, "".join(_INDEX.findall(target))
            is_copy = _MEMBER.fullmatch(value) and field_in(self._kind, value) == field
            if is_copy or re.fullmatch(_USUAL.get(field, "#"), value):
                read.add(place)
            elif not _CONSTANT.fullmatch(value) or place in read:
                self.changed.add(field)
            elif field in ("thac0", "armor", "gold", "experience"):
                self.defaults.add(field)

    def _marked(self, expression: str) -> str:
        """With a `#` for each value that is as the file has it."""
        text = _TOKEN.sub(lambda name: "#" if self._is_read(name[0]) else name[0], expression)
        return re.sub(r"^\(?([#0])\)$", r"\1", _HARMLESS.sub("", _READ.sub("#", text)))

    def _is_read(self, name: str) -> bool:
        # A loop takes `t[j]` from an array that was scanned element by element.
        return self._scanned.get(name, self._scanned.get(re.sub(r"\[.*", "[0]", name), False))


def _is_inert(flag: str) -> bool:
    prefix, _, name = flag.partition("_")
    if prefix not in _FLAG_TABLES or name.startswith("WEAR_"):
        return False
    return isinstance(meaning(_FLAG_TABLES[prefix], name.lower()), Inert | None)


def remarks_on_changes(functions: Functions) -> Iterator[str]:
    found = changed_fields(functions)
    if changed := [f"{kind}s ({', '.join(fields)})" for kind, fields in found.items() if fields]:
        yield f"changes {', '.join(changed)} as it loads them"
    unknown = [f"{kind}s" for kind, fields in found.items() if fields is None and kind != "shop"]
    if unknown:
        yield f"loads {', '.join(unknown)} with code that was not examined"
