"""The settings of this family's dialects, and how they are inferred from a world's files."""

import re
from collections.abc import Callable, Collection
from typing import Annotated, Any, Final, Literal

from msgspec import Meta

from mudserv.engine.content.fields import Count, Id
from mudserv.importers.chances import CHANCE_RULES, infer_chance
from mudserv.importers.circle.folder import Kind, WorldFolder
from mudserv.importers.circle.layouts import Outline, leading_numbers, parse_layout, written
from mudserv.importers.circle.learning import MIN_TEXTS, learn, sample
from mudserv.importers.colors import infer_colors
from mudserv.importers.dialect import UNKNOWN, Dialect, Layer, built_in
from mudserv.importers.log import ImportLog

Tilde = Literal["first", "last", "last_character"]

_COLOR_MARKS: Final[dict[str, str | tuple[str, ...]]] = {
    "@": "tbamud",
    "\t": "tbamud",
    "&": ("letters", "digits", "signed", "numbered"),
    "^": "letters",
    "/c": "letters",
    "\\c": ("letters", "numbered"),
    "`": ("letters", "digits", "shifted"),
    "{": "rom",
    "$c": "silly",
}
_LOADING_LINE = re.compile(r"\n([MOGEP])((?:[ \t]+-?[0-9]{1,30}){3,})")
_FIFTH_NUMBER = re.compile(r"\n[MOGEP](?:[ \t]++-?[0-9]++){5}")
_NEGATIVE_LIMIT = re.compile(r"\n[MOGEP][ \t]++-?[0-9]++[ \t]++-?[0-9]++[ \t]++-")
_KEYED_RECORD = re.compile(r"(?m)^#[0-9]+\s*\n[A-Z]\w*:[\t $][^~\n]*\n")


class CircleDialect(Dialect, frozen=True, kw_only=True):
    tilde: Tilde = "first"
    """Which tilde ends a text: the first, or one that ends a line, with or without spaces after."""
    room_0_is_nowhere: bool = False
    shifts_narrow_affects: bool = False
    """Affects written as one word of letters are from before every bit was moved up by one."""
    dot_hides: bool = False
    """A mob or item whose line in the room begins with a dot is not listed there."""
    timers_only_trigger: bool = False
    """An item outlasts its timer."""
    keyed: tuple[Literal["room", "mob", "item"], ...] = ()
    """The kinds of record that are written as `Key: value` lines, and have no layout."""
    chance_in: Annotated[str, Meta(pattern="^[MOGEP]*$")] = "MOGEP"
    """The resets that `chance` holds for."""
    files: dict[Kind, tuple[str, ...]] = {}
    """Where the records of a kind are, from the `lib` folder. A file's name may have a `*`."""
    limit_in: Annotated[str, Meta(pattern="^[MOGEP]*$")] = "MOGEP"
    """The resets whose limit counts."""
    zero_is_no_limit: bool = False
    one_item_to_a_room: bool = False
    """No item is loaded into a room where a copy lies."""
    door_bits: bool = False
    """An exit's first number is a set of `exit_flags`, and not one of the `doors`."""
    staff_level: Count = 31
    start_room: Id = 3001
    doubtful_from: dict[str, int] = {}


class Survey:
    """What a world's own files show of its dialect."""

    def __init__(self, folder: WorldFolder) -> None:
        self._folder = folder
        self._keyed = [kind for kind in ("room", "mob", "item") if self._is_keyed(kind)]
        self._samples = {
            kind: [] if kind in self._keyed else sample(kind, folder.texts[kind])
            for kind in MIN_TEXTS
        }
        self._top_only = not _most(self._samples["zone"], _has_bottom)

    def _is_keyed(self, kind: str) -> bool:
        return any(_KEYED_RECORD.search(text, 0, 500) for _, text in self._folder.texts[kind][:5])

    def base(self) -> str:
        """The built-in dialect that is most like the world."""
        texts, samples = self._folder.texts, self._samples
        if self._folder.side_by_side and self._top_only:
            return "diku"
        wide = _most(samples["mob"] or samples["room"], lambda each: len(each.rows[0]) >= 6)
        long_zones = any(len(each.rows[0]) == 10 for each in samples["zone"])
        if not self._top_only and (texts["quest"] or wide or long_zones):
            return "tbamud"
        builders = any(len(each.texts) > 1 for each in samples["zone"])
        return "circle-olc" if texts["trigger"] or builders else "circle"

    def layer(self, base: str) -> Layer:
        stock = built_in(base)
        layouts = {kind: parse_layout(stock["layouts"][kind]) for kind in MIN_TEXTS}
        layer: dict[str, Any] = {"keyed": self._keyed, **self._chance()}
        if self._top_only and base.startswith("circle") and self._samples["zone"]:
            layer["title"] = "CircleMUD 3.0 with OLC" if base == "circle-olc" else "CircleMUD 3.0"
            # Editors for 3.0 put the builders after the name, and later ones before it.
            layouts["zone"] = ((("name",), ("name", "builders")), *layouts["zone"][1:])
        layer["layouts"] = {
            kind: learn(kind, self._samples[kind], layouts[kind]) for kind in layouts
        }
        kinds = ("room", "mob", "item")
        texts = (text for kind in kinds for _, text in self._folder.texts[kind])
        return layer | {"colors": infer_colors(texts, _COLOR_MARKS)}

    def _chance(self) -> Layer:
        zones = "".join(text for _, text in self._folder.texts["zone"])
        further = _FIFTH_NUMBER.findall(zones)
        if len(further) * 10 < zones.count("\nO ") and not _NEGATIVE_LIMIT.search(zones):
            return {"chance": "none"}
        lines = [(letter, numbers.split()) for letter, numbers in _LOADING_LINE.findall(zones)]

        def rule(letters: str) -> str:
            steps = [numbers for letter, numbers in lines if letter in letters]
            return infer_chance([int(n[2]) for n in steps], [int(n[4]) for n in steps if n[4:]])

        # On a mob's line, some forks use the last number for a limit in the room.
        for_items, for_mobs = rule("OGEP"), rule("M")
        if for_items == "none":
            return {
                "chance": for_mobs if for_mobs != "none" and rule("MOGEP") != "none" else "none"
            }
        return {"chance": for_items, "chance_in": "MOGEP" if for_mobs == for_items else "OGEP"}


def _most(records: list[Outline], fits: Callable[[Outline], bool]) -> bool:
    return sum(map(fits, records)) * 2 > len(records)


def _has_bottom(zone: Outline) -> bool:
    numbers = leading_numbers(" ".join(zone.rows[0]))
    return len(numbers) > 3 and numbers[0] <= numbers[1]


def without_doubtful(dialect: CircleDialect, tables: Collection[str]) -> Layer:
    """A layer that takes from these tables the meanings that forks most often change."""
    dropped = {
        name: {number: UNKNOWN for number in dialect.table(name) if number >= first}
        for name, first in dialect.doubtful_from.items()
        if name in tables
    }
    return {"tables": dropped}


def guessed_layouts(dialect: CircleDialect, stated: Layer) -> dict[str, str]:
    """By kind of record: its layout, if that has forms which the built-in dialect lacks."""
    guessed = {}
    for kind in ("room", "mob", "item"):
        stock = parse_layout(built_in(dialect.base)["layouts"][kind])
        known = {form for forms in stock for form in forms}
        lines = parse_layout(dialect.layouts[kind])
        is_stock = all(form in known for forms in lines for form in forms)
        if not is_stock and kind not in stated.get("layouts", ()):
            own = ([form for form in forms if form not in known] or forms[:1] for forms in lines)
            guessed[kind] = " / ".join(map(written, list(own)[lines[0] == stock[0] :]))
    return guessed


def tell_assumptions(dialect: CircleDialect, stated: Layer, log: ImportLog) -> None:
    """`stated` is what the operator's file says, which is no assumption."""
    for kind, forms in guessed_layouts(dialect, stated).items():
        log.assume(f"{kind}s have a layout of their own, read as: {forms}")
    if dialect.chance != "none" and "chance" not in stated:
        log.assume(CHANCE_RULES[dialect.chance])
