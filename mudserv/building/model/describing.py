"""Entries, their fields and their changes, put into words."""

import difflib
import json
from collections.abc import Iterator
from itertools import islice
from typing import Any, Final

from mudserv.building.model.entries import Address, Change, Data
from mudserv.building.model.paths import Node
from mudserv.building.model.schema import TAG, Shape, shape_of
from mudserv.engine.content.catalog import Catalog
from mudserv.engine.content.references import TABLES
from mudserv.engine.content.vocabulary import Terms
from mudserv.engine.text import Layout, Line, literal, markup, sentence, with_actions
from mudserv.game.clients.listing import tap

EDITORS: Final = {
    "room": "redit",
    "mob": "medit",
    "item": "oedit",
    "shop": "sedit",
    "quest": "qedit",
    "recipe": "recedit",
    "trigger": "trigedit",
    "help": "hedit",
    "zone": "zedit",
    "world": "wedit",
}
MAX_ROWS: Final = 400


def editing(address: Address) -> str:
    """How a command that edits this entry begins."""
    if address.kind == "world":
        return EDITORS["world"]
    return f"{EDITORS[address.kind]} {json.dumps(address.id, ensure_ascii=False)}"


def root_of(kind: str, data: Data | None, terms: Terms | None = None) -> Node:
    return Node((), shape_of(kind, terms), data or {})


def name_in(catalog: Catalog, kind: str, number: Any) -> str:
    found = getattr(catalog, TABLES[kind]).get(number)
    if found is None:
        return "missing"
    if kind == "shop":
        return name_in(catalog, "mob", found.keeper) if found.keeper is not None else "no keeper"
    return markup.strip(found.name)


def sheet(catalog: Catalog, address: Address, node: Node) -> list[Line]:
    """The values as they would be typed, each under its path."""
    leaves = list(islice(_leaves(node), MAX_ROWS + 1))
    width = max((len(str(leaf)) for leaf in leaves), default=0)
    lines = []
    for leaf in leaves[:MAX_ROWS]:
        label = with_actions(tap(f"{leaf!s:<{width}}"), f"{editing(address)} {leaf} ")
        first, *more = _typed(leaf, catalog).split("\n")
        if more or len(first) > 72:
            lines += [Line(label, Layout.FIXED), *(_indented(each) for each in (first, *more))]
        else:
            lines.append(Line((*label, *literal(f"  {first}")), Layout.FIXED))
    if rest := leaves[MAX_ROWS:]:
        lines.append(sentence("... and more, from {at}.", at=str(rest[0])))
    return lines


def _indented(text: str) -> Line:
    return Line(literal(f"  {text}"))


def _leaves(node: Node) -> Iterator[Node]:
    """What is set, down to values that fit on one line."""
    form, value = node.shape.form, node.value
    if value is None:
        return
    if form == "list" and node.shape.each.form in ("record", "union"):
        for index in range(len(value)):
            yield from _leaves(node.inner(index))
    elif form == "map" or (form == "record" and (not node.path or _has_prose(node))):
        for name in [name for name in node.fields if name in value] if node.fields else value:
            yield from _leaves(node.inner(name))
    else:
        yield node


def _has_prose(node: Node) -> bool:
    return any(node.fields[name].form in ("prose", "record") for name in node.value)


def _typed(node: Node, catalog: Catalog | None = None) -> str:
    """With a catalog, numbers are followed by the names of what they stand for."""
    shape, value = node.shape, node.value
    if shape.form in ("record", "union"):
        parts = [value[TAG]] if shape.form == "union" else []
        for name in [name for name in node.fields if name in value]:
            text = _typed(inner := node.inner(name), catalog)
            quoted = inner.shape.form == "text" and " " in text
            parts.append(f"{name}={json.dumps(text, ensure_ascii=False) if quoted else text}")
        return " ".join(parts) or "(plain)"
    if shape.form in ("list", "set"):
        return ", ".join(_typed(node.inner(index), catalog) for index in range(len(value)))
    if shape.form == "pair":
        return f"{value[0]}-{value[1]}"
    if shape.form == "bool":
        return "yes" if value else "no"
    if catalog and shape.refers in TABLES:
        return f"{value} ({name_in(catalog, shape.refers, value)})"
    return f"{value:.12g}" if shape.form == "float" else str(value).rstrip("\n")


def explanation(node: Node) -> list[Line]:
    """What may be typed for it, or for each of its fields."""
    shape = node.shape
    while shape.member and shape.member.form in ("record", "union"):
        shape = shape.member
    lines = [_explained(str(node), node.shape)] if node.path else []
    return lines + [
        _explained(name, inner) for name, inner in (node.fields or shape.fields).items()
    ]


def _explained(name: str, shape: Shape) -> Line:
    usual = ""
    if shape.default not in (None, "", [], {}):
        usual = f" Unless set, {_typed(Node((name,), shape, shape.default))}."
    return sentence(
        "<command>{name}</>: {what}.<dim>{usual}</>{about}",
        name=name,
        what=str(shape),
        usual=usual,
        about=f" {shape.about}".rstrip(),
    )


def difference(change: Change) -> list[Line]:
    address = change.address
    did = "made" if change.before is None else "deleted" if change.after is None else "changed"
    lines = [sentence("<title>{entry}</> {did}", entry=str(address), did=did)]
    old, new = (list(_rows(address.kind, data)) for data in _differing(change))
    # A list's members are compared without their numbers, which all move when one is added.
    matcher = difflib.SequenceMatcher(None, [key for key, _ in old], [key for key, _ in new])
    for tag, start, end, low, high in matcher.get_opcodes():
        if tag != "equal":
            lines += [sentence("<harm>- {text}</>", text=text) for _, text in old[start:end]]
            lines += [sentence("<good>+ {text}</>", text=text) for _, text in new[low:high]]
    return lines


def _differing(change: Change) -> tuple[Data, Data]:
    """With None for the tables that both versions of a list begin or end with."""
    before, after = dict(change.before or {}), dict(change.after or {})
    for name in before.keys() & after.keys():
        if isinstance(before[name], list):
            old, new = before[name], after[name] = list(before[name]), list(after[name])
            shared = range(min(len(old), len(new)))
            for places in (shared, (~place for place in shared)):
                for place in places:
                    if not isinstance(old[place], dict) or old[place] != new[place]:
                        break
                    old[place] = new[place] = None
    return before, after


def _rows(kind: str, data: Data | None) -> Iterator[tuple[tuple[object, ...], str]]:
    for leaf in _leaves(root_of(kind, data)):
        names = [step for step in leaf.path if isinstance(step, str)]
        for line in _typed(leaf).split("\n"):
            yield (*names, line), f"{leaf}: {line}"
