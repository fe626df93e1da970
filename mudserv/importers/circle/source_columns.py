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
from mudserv.importers.circle.loaders import code, function, nodes, part
from mudserv.importers.dialect import UNKNOWN
from mudserv.importers.source_tables import GameSource

if TYPE_CHECKING:
    from tree_sitter import Node

_LOADERS: Final = {
    "zone": ("load_zones",),
    "room": ("parse_room",),
    "mob": ("parse_mobile", "parse_simple_mob"),
    "item": ("parse_object",),
}
_MEMBERS: Final = {
    "zone": {
        "bottom": "bot|bottom",
        "top": "top",
        "minutes": "lifespan",
        "mode": "reset_mode",
        "flags": "zone_flags",
        "min_level": "min_level",
        "max_level": "max_level",
    },
    "room": {"flags": "room_flags|flags", "sector": "sector_type|sector|sect"},
    "mob": {
        "flags": "flags|act",
        "affects": "aff_flags|eff_flags|affected_by",
        "alignment": "alignment",
        "level": "level|hitdice",
        "thac0": "hitroll|accuracy_mod",
        "armor": "armor|ac",
        "gold": "gold",
        "experience": "exp",
        "position": "position|pos",
        "default_position": "default_pos",
        "sex": "sex|gender",
        "attack": "attack_type|attack",
    },
    "item": {
        "type": "type_flag|type",
        "flags": "extra_flags|extra",
        "wear": "wear_flags|wear",
        "affects": "bitvector|perm|affect|effect_flags",
        "values": "value|val",
        "weight": "weight",
        "cost": "cost",
        "rent": "cost_per_day|rent",
        "level": "level|min_level|minlevel",
        "timer": "timer",
        "chance": "load|load_chance|percent_load|repop",
    },
}
"""For each of our fields, the names of the member or macro that forks keep it in."""
_ANCHORS: Final = {
    "zone": ("top",),
    "room": ("sector",),
    "mob": ("alignment", "level", "gold", "position"),
    "item": ("type", "weight"),
}
"""A field of each line, which tells it from the others."""
_WIDE: Final = ("flags", "affects", "wear", "values")
_USUAL_SUMS: Final = {"thac0": ("20-#",), "armor": ("10*#", "#*10", "10*(10-#)")}
_WORD = re.compile(r"%\*?[0-9]*[hlL]*[a-z](?:[d+]%[0-9]*[hl]*d)*")
_CONVERSION = re.compile(r"%(?!\*)")
_NAME = re.compile(r"(?:^|\.|->)(\w+)(?:\[\w*\])?$|^(?:.*(?:\.|->))?(\w+)\(")
_PREFIX = re.compile("^(?:[gs]et_)?(?:obj_|mob_|real_)?")
_MAX_WORDS: Final = 40


class _Scan(NamedTuple):
    words: list[list[str]]
    """The variables that each word of the line fills. Dice fill three."""
    uses: list[tuple[str, str]]
    """Where the values go until the next line is read: each target, and its expression."""


class SourceColumns:
    def __init__(self, source: GameSource) -> None:
        self.reckoned: dict[str, None] = {}
        """The fields, such as `mob armor`, that the fork changes by a sum of its own."""
        self._forms = {
            kind: [
                form
                for name in names
                for scan in _scans(function(source, name))
                if (form := self._form(kind, scan))
            ]
            for kind, names in _LOADERS.items()
        }
        for name in _LOADERS["mob"]:
            self.reckoned |= dict.fromkeys(_worked_out(function(source, name)))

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
            ours = [name for name in names if name in _MEMBERS[kind]]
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
        for variable in variables if not names else ():
            mention = re.compile(rf"(?<![\w.>]){re.escape(variable)}(?![\w[])")
            for target, expression in uses:
                if mention.search(expression):
                    names.append(name := _field(kind, target))
                    sum_ = mention.sub("#", expression)
                    is_plain = not re.search(r"#\)*[-+*/](?!>)|[-+*/]\(*#", sum_)
                    is_usual = sum_ in _USUAL_SUMS[name] if name in _USUAL_SUMS else is_plain
                    if name in _MEMBERS[kind] and name not in _WIDE and not is_usual:
                        self.reckoned[f"{kind} {name}"] = None
        return [name for name in names if name != UNKNOWN]


def _field(kind: str, target: str) -> str:
    """Ours, or else the fork's own name for it."""
    found = _NAME.search(target)
    name = _PREFIX.sub("", (found[1] or found[2]).lower()) if found else ""
    for field, members in _MEMBERS[kind].items():
        if name in members.split("|"):
            return field
    is_taken = name in _MEMBERS[kind] or name in ("health", "damage", "form", "zone")
    return name if len(name) > 2 and not is_taken else UNKNOWN


def _worked_out(loader: "Node | None") -> Iterator[str]:
    """The figures that a mob's loader takes from its level or from a table, and not from a line."""
    for node in nodes(loader, "assignment_expression"):
        field = _field("mob", part(node, "left"))
        is_figure = field in ("gold", "experience", "thac0", "armor", "damroll", "max_hit")
        if is_figure and re.search("(?i)lev", part(node, "right")):
            yield f"mob {field}"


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
            scans.append(_scan(text_of(arguments[1]), map(_variable, arguments[2:]), uses))
        elif node.type == "assignment_expression":
            if re.search(r"[.(]|->", target := part(node, "left")):
                uses.append((target, part(node, "right")))
        elif re.search(r"(?i)\bset_(?!bit)", called) and arguments:
            uses.append((f"{called}(", ",".join(map(code, arguments))))
        elif called == "asciiflag_conv" and len(arguments) == 2:
            uses.append((code(arguments[1]).lstrip("&"), code(arguments[0])))
    return iter(scans)


def _scan(pattern: str, variables: Iterator[str], uses: list[tuple[str, str]]) -> _Scan:
    specs = _WORD.findall(pattern)[:_MAX_WORDS]
    words = [[next(variables, UNKNOWN) for _ in _CONVERSION.findall(spec)] for spec in specs]
    return _Scan(words, uses)


def _variable(argument: "Node") -> str:
    """`t + 1` and `&t[1]` are both `t[1]`. An array's name alone is its first element."""
    text = re.sub(r"^(\w+)\+([0-9]+)$", r"\1[\2]", code(argument).strip("&()"))
    following = code(argument.next_named_sibling)
    return f"{text}[0]" if text == "t" or following == f"{text}+1" else text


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
