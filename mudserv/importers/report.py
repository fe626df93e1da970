"""What `mudserv world check` prints, and what `world import` keeps of the unread text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Final

import tomlkit

from mudserv.engine.content.problems import Place, Problem
from mudserv.engine.text import printable
from mudserv.importers.counts import in_words
from mudserv.importers.reading import Reading

MAX_ALIKE: Final = 20
"""In the full list. What a fork adds to each of its records would bury all else."""
_MAX_KINDS: Final = 5
_MAX_UNGROUPED: Final = 10
"""This few errors or warnings are simply listed."""

_PARTICULARS = re.compile(r"'[^']*'|\"[^\"]*\"|\(.*?\)|\S+:[0-9]+|-?[0-9][0-9,]*")
_TOLD_ONCE = re.compile(r" \(here and in ([0-9,]+) more\)$")
_GRAVE = re.compile(
    r"^(?:(?:room|mob|item|zone|shop) [0-9]+|this file|this section) is left out"
    r"|^no file of|no such file$"
)
"""These come first, however few they are."""


def first_screen(reading: Reading, counts: Mapping[str, int]) -> Iterator[str]:
    """Whether the world will run, how much of it is understood, and what most needs attention."""
    encodings = f", read as {' and '.join(reading.encodings)}" if reading.encodings else ""
    yield f"{reading.root}: {reading.format}{encodings}"
    tally = Counter(problem.severity for problem in reading.problems)
    totals = ", ".join(f"{n:,} {severity}{'s' * (n > 1)}" for severity, n in sorted(tally.items()))
    yield f"It {'cannot' if reading.errors else 'can'} run: {totals or 'no problems'}."
    if held := {kind: count for kind, count in counts.items() if count}:
        yield f"It holds {in_words(held)}."
    if not reading.editable and not reading.errors:
        # Rounded down, so that 100% means all.
        percent = int(reading.understood * 100)
        yield f"{percent}% of its rooms, mobs and objects are understood in full."
    if reading.left_out:
        yield f"Left out: {reading.left_out}."
    yield from _section("Assumed:", reading.assumptions)
    serious = reading.errors or [each for each in reading.problems if each.severity == "warning"]
    yield from _section("Most worth attention:", list(_attention(serious)))


def _section(title: str, lines: list[str] | tuple[str, ...]) -> Iterator[str]:
    if lines:
        yield from ("", title, *(f"  {line}" for line in lines))


def _attention(problems: list[Problem]) -> Iterator[str]:
    if len(problems) <= _MAX_UNGROUPED:
        yield from map(str, problems)
        return
    groups = _grouped(problems)
    groups.sort(key=lambda alike: (not _GRAVE.search(alike[0].message), -_cases(alike)))
    for alike in groups[:_MAX_KINDS]:
        first, more = _TOLD_ONCE.sub("", str(alike[0])), _cases(alike) - 1
        yield f"{first} (and {more:,} like it)" if more else first


def _grouped(problems: Iterable[Problem]) -> list[list[Problem]]:
    """Those that differ only in their names and numbers."""
    groups: defaultdict[str, list[Problem]] = defaultdict(list)
    for problem in problems:
        groups[" ".join(_PARTICULARS.sub("", problem.message).split())].append(problem)
    return list(groups.values())


def _cases(problems: Iterable[Problem]) -> int:
    counts = (_TOLD_ONCE.search(problem.message) for problem in problems)
    return sum(1 + (int(found[1].replace(",", "")) if found else 0) for found in counts)


def every_problem(reading: Reading) -> Iterator[str]:
    """Errors come last, where they are seen."""
    for severity in ("note", "warning"):
        for alike in _grouped(each for each in reading.problems if each.severity == severity):
            yield from map(str, alike[:MAX_ALIKE])
            if len(alike) > MAX_ALIKE:
                yield f"and {len(alike) - MAX_ALIKE:,} more like it, listed by --json"
    yield from map(str, reading.errors)


def unread_text(reading: Reading) -> str:
    """All that was not read and has no place in a zone file. Empty if there is none."""
    parts = [
        *((each.file, each.line, str(each), each.text) for each in reading.omissions),
        *((each.file, each.line, each.subject, each.text) for each in reading.unread),
    ]
    return "".join(
        f"==== {Place(file, line)}: {title}\n{text}\n\n"
        for file, line, title, text in sorted(parts)
    )


def dialect_text(reading: Reading) -> str:
    """The dialect file, headed by what it rests on."""
    remarks = [
        f"The dialect of {reading.root}: {reading.format}.",
        "Correct it, keep only the lines that you changed if you like, and name it with --dialect.",
        *(f"Assumed: {each}." for each in reading.assumptions),
    ]
    document = reading.dialect_document
    layouts = {
        name: tomlkit.item(lines).multiline(True) for name, lines in document["layouts"].items()
    }
    heading = "".join(f"# {printable(line)}\n" for line in remarks)
    return f"{heading}\n{tomlkit.dumps(document | {'layouts': layouts})}"
