"""Names the columns of a fork's lines of figures from its loaders.

A loader scans a line into variables, and then assigns each to a member:

    sscanf(line, "%d %d %d %d", t, t + 1, t + 2, t + 3);
    GET_OBJ_TIMER(obj) = t[3];

The files alone cannot tell that this fourth number is a timer here and a level elsewhere.
"""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Final, NamedTuple

from mudserv.importers.c_source import elements, text_of
from mudserv.importers.circle.layouts import Form, Forms, parse_layout, written
from mudserv.importers.circle.loaders import Functions, code, nodes, part, variable
from mudserv.importers.circle.members import MEMBERS, field_in, member_in
from mudserv.importers.dialect import UNKNOWN

if TYPE_CHECKING:
    from tree_sitter import Node

_LOADERS: Final = {
    "zone": ("load_zones",),
    "room": ("parse_room",),
    "mob": ("parse_mobile", "parse_simple_mob"),
    "item": ("parse_object",),
}
_ANCHORS: Final = {
    "zone": ("top",),
    "room": ("sector",),
    "mob": ("alignment", "level", "gold", "position"),
    "item": ("type", "weight"),
}
"""A field of each line, which tells it from the others."""
_WIDE: Final = ("flags", "affects", "wear", "values")
_WORD = re.compile(r"%\*?[0-9]*[hlL]*[a-z](?:[d+]%[0-9]*[hl]*d)*")
_CONVERSION = re.compile(r"%(?!\*)")
_MAX_WORDS: Final = 40
_MAX_SCANS: Final = 50


class _Scan(NamedTuple):
    words: list[list[str]]
    """The variables that each word of the line fills. Dice fill three."""
    uses: list[tuple[str, str]]
    """Where the values go until the next line is read: each target, and its expression."""


class SourceColumns:
    def __init__(self, functions: Functions) -> None:
        self._forms = {
            kind: [
                form
                for name in names
                for scan in _scans(functions.parsed(name))
                if (form := self._form(kind, scan))
            ]
            for kind, names in _LOADERS.items()
        }

    def corrected(self, kind: str, learned: Sequence[str]) -> list[str]:
        """The files show which line is which, and the source what each line holds."""
        texts, *lines = parse_layout(learned)
        for anchor in _ANCHORS[kind]:
            for index, forms in enumerate(lines):
                starts = {form[0] for form in forms if anchor in form}
                known = {form for form in self._forms[kind] if anchor in form}
                if known := {form for form in known if starts & {form[0], UNKNOWN}}:
                    lines[index] = _merged(forms, known)
        return [written(forms) for forms in (texts, *lines)]

    def _form(self, kind: str, scan: _Scan) -> Form:
        """Empty if a word goes to different fields, by a condition that is not followed here."""
        form: list[str] = []
        for variables in scan.words:
            names = self._fields_of(kind, variables, scan.uses)
            ours = [name for name in names if name in MEMBERS[kind]]
            if len(set(names if set(ours) & {*_WIDE} else ours)) > 1:
                return ()
            name = "form" if "letter" in "".join(variables) else [*ours, *names, UNKNOWN][0]
            if len(variables) > 1 and name != "gold":
                name = "damage" if "health" in form else "health"
            form.append(UNKNOWN if name in form and name not in _WIDE else name)
        if kind == "room" and form[:1] == [UNKNOWN]:
            form[0] = "zone"
        while form and form[-1] == UNKNOWN:
            form.pop()
        return tuple(form)

    def _fields_of(self, kind: str, variables: list[str], uses: list[tuple[str, str]]) -> list[str]:
        names = [_field(kind, each) for each in variables if re.search(r"\.|->", each)]
        for name in variables if not names else ():
            mention = re.compile(rf"(?<![\w.>]){re.escape(name)}(?![\w[])")
            names += [_field(kind, target) for target, value in uses if mention.search(value)]
        return [name for name in names if name != UNKNOWN]


def _field(kind: str, target: str) -> str:
    """Ours, or else the fork's own name for it."""
    name = member_in(target)
    if field := field_in(kind, target):
        return field
    is_taken = name in MEMBERS[kind] or name in ("health", "damage", "form", "zone")
    return name if len(name) > 2 and not is_taken else UNKNOWN


def _scans(loader: "Node | None") -> Iterator[_Scan]:
    uses: list[tuple[str, str]] = []
    scans = []
    for node in nodes(loader, "call_expression", "assignment_expression"):
        called = part(node, "function")
        arguments = elements(node.child_by_field_name("arguments") or node)
        if called == "get_line":
            uses = []
        elif called == "sscanf" and len(arguments) > 2:
            # A scan that is tried when another has failed shares the uses that follow both.
            if uses:
                uses = []
            scans.append(_scan(text_of(arguments[1]), map(variable, arguments[2:]), uses))
        elif node.type == "assignment_expression":
            if re.search(r"[.(]|->", target := part(node, "left")):
                uses.append((target, part(node, "right")))
        elif re.search(r"(?i)\bset_(?!bit)", called) and arguments:
            uses.append((f"{called}(", ",".join(map(code, arguments))))
        elif called == "asciiflag_conv" and len(arguments) == 2:
            uses.append((code(arguments[1]).lstrip("&"), code(arguments[0])))
    return iter(scans[:_MAX_SCANS])


def _scan(pattern: str, variables: Iterator[str], uses: list[tuple[str, str]]) -> _Scan:
    specs = _WORD.findall(pattern)[:_MAX_WORDS]
    words = [[next(variables, UNKNOWN) for _ in _CONVERSION.findall(spec)] for spec in specs]
    return _Scan(words, uses)


def _merged(learned: Forms, known: set[Form]) -> Forms:
    if len(set(map(len, known))) < len(known):
        return learned
    longest = max(known, key=len)
    # A learned form stays unless the source's begins it, since the world may be in a later format.
    forms = {
        len(form): form for form in learned if form[: len(longest)] != longest or "form" in form
    }
    for form in sorted(known, key=len, reverse=True):
        # A scan also reads a line that is shorter, so each of its beginnings is a form.
        needed = max(
            column for column, name in enumerate(form, 1) if name in learned[0] or column == 1
        )
        for count in range(max(len(learned[0]), needed), len(form)):
            is_whole = form[count - 1] != form[count]
            if is_whole and forms.get(count, form)[:3] == form[:3]:
                forms[count] = form[:count]
        forms[len(form)] = form
    return tuple(forms.values())
