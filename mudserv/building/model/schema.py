"""The content schema as the editors see it: one tree of shapes, for commands, help and forms."""

from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Final, Literal, Union, get_args, get_origin, get_type_hints

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from mudserv.building.model.entries import LISTS, RECORDS
from mudserv.engine.content.docstrings import field_docstrings
from mudserv.engine.content.fields import Multiline, Record, Refers
from mudserv.engine.content.resets import Loading, Step
from mudserv.engine.content.terms import Direction
from mudserv.engine.content.toml_writing import plain
from mudserv.engine.content.vocabulary import SECTIONS, Terms

Form = Literal[
    "text", "prose", "dice", "int", "float", "bool", "choice", "pair",
    "list", "set", "map", "record", "union",
]  # fmt: skip

TAG: Final = "do"
_SELDOM_SET: Final = ("behaviors", "triggers", "foreign")
_SCALARS: Final[dict[type, Form]] = {str: "text", int: "int", float: "float", bool: "bool"}
_WORDS: Final = {
    "text": "text",
    "prose": "long text",
    "dice": "dice, such as 2d6+3",
    "int": "a whole number",
    "float": "a number",
    "bool": "yes or no",
    "pair": "two numbers, such as 1-20",
}


class Shape(Struct, frozen=True, omit_defaults=True):
    form: Form
    refers: str = ""
    choices: tuple[str, ...] = ()
    """The values of a choice, or the keys that a map may have."""
    terms: str = ""
    """The section of the rules' terms that the choices come from, if one does."""
    short: dict[str, str] = {}
    """Abbreviations of choices."""
    member: "Shape | None" = None
    fields: "dict[str, Shape]" = {}
    """A record's fields, the required ones first; or a union's records, by tag."""

    # Of a field.
    about: str = ""
    required: bool = False
    default: Any = None

    @property
    def each(self) -> "Shape":
        assert self.member is not None
        return self.member

    def __str__(self) -> str:
        if self.refers:
            article = "an" if self.refers == "item" else "a"
            return f"the {'number' if self.form == 'int' else 'name'} of {article} {self.refers}"
        match self.form:
            case "choice":
                return f"one of {', '.join(self.choices)}"
            case "set":
                return f"any of {', '.join(self.each.choices)}"
            case "list":
                return f"a list, each {self.each}"
            case "map":
                return f"for any of {', '.join(self.choices) or 'your keys'}: {self.each}"
            case "record":
                return f"with {', '.join(self.fields)}"
            case "union":
                return f"one of {', '.join(self.fields)}"
        return _WORDS[self.form]


def shape_of(kind: str, terms: Terms | None = None) -> Shape:
    """Returns an entry's shape. With a game's `terms`, it offers the words that they declare."""
    return _entry(kind) if terms is None else _under(terms, _entry(kind))


def _under(terms: Terms, shape: Shape) -> Shape:
    if shape.terms:
        shape = replace(shape, choices=tuple(map(str, getattr(terms, shape.terms))))
    if shape.terms == SECTIONS[Direction]:
        shape = replace(shape, short={terms.short(way): str(way) for way in terms.directions})
    fields = {name: _under(terms, field) for name, field in shape.fields.items()}
    return replace(shape, member=shape.member and _under(terms, shape.member), fields=fields)


@cache
def _entry(kind: str) -> Shape:
    """Without its id, and without the entries in it that have editors of their own."""
    whole = _record(RECORDS[kind])
    hidden = {"id", *(() if kind in LISTS else LISTS.values())}
    return replace(whole, fields={k: v for k, v in whole.fields.items() if k not in hidden})


def _shape(hint: Any) -> Shape:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _annotated(_shape(arguments[0]), arguments[1:])
    if origin in (Union, UnionType):
        options = [option for option in arguments if option is not NoneType]
        if len(options) == 1:
            return _shape(options[0])
        return Shape(
            "union", fields={each.__struct_config__.tag: _record(each) for each in options}
        )
    if origin is tuple:
        return Shape("list" if arguments[-1] is ... else "pair", member=_shape(arguments[0]))
    if origin is frozenset:
        return Shape("set", member=_shape(arguments[0]))
    if origin is dict:
        return replace(_shape(arguments[0]), form="map", member=_shape(arguments[1]))
    if origin is Literal:
        return Shape("choice", choices=arguments)
    if issubclass(hint, Enum):
        return Shape("choice", choices=tuple(map(str, hint)), terms=SECTIONS.get(hint, ""))
    return _record(hint) if issubclass(hint, Record) else Shape(_SCALARS[hint])


def _annotated(shape: Shape, marks: tuple[Any, ...]) -> Shape:
    for mark in marks:
        if isinstance(mark, Refers):
            shape = replace(shape, refers=mark.kind)
        elif isinstance(mark, Multiline):
            shape = replace(shape, form="prose")
        elif isinstance(mark, Meta) and mark.pattern:
            shape = replace(shape, form="dice")
    return shape


@cache
def _record(record: type[Record]) -> Shape:
    hints = get_type_hints(record, include_extras=True)
    about = field_docstrings(record)
    last = Loading.__struct_fields__ if issubclass(record, Step) else _SELDOM_SET
    fields = {}
    for field in sorted(
        msgspec.structs.fields(record), key=lambda f: (not f.required, f.name in last)
    ):
        default = None if field.default is msgspec.NODEFAULT else plain(field.default)
        fields[field.name] = replace(
            _shape(hints[field.name]),
            about=about.get(field.name, ""),
            required=field.required,
            default=default,
        )
    return Shape("record", fields=fields, about=" ".join((record.__doc__ or "").split()))
