"""The account of a migration: what was brought, what was not, and why."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Final

from mudserv.engine.text import printable

STAFF: Final = "Staff"
SHUT_OUT: Final = "Shut out"
HELD: Final = "Names held, with nothing else (mend the file, and run this again)"
NOT_BROUGHT: Final = "Not brought"
CHANGED: Final = "Brought with a difference"
ADDED: Final = "Added to the rules"
FILES: Final = "Files that were not read, or not in full"
EVERYONE: Final = "Characters brought"

_SECTIONS: Final = (STAFF, SHUT_OUT, HELD, NOT_BROUGHT, CHANGED, ADDED, FILES)
_SHOWN: Final = 15
"""Lines of each section in a short report."""
_BROUGHT: Final = ""


class MigrationReport:
    def __init__(self) -> None:
        self.heading: list[str] = []
        self.totals: dict[str, Counter[str]] = {
            what: Counter() for what in ("characters", "items", "coins")
        }
        """For each kind of thing, how many were left for each reason."""
        self.sections: dict[str, list[str]] = defaultdict(list)
        self._inert: dict[str, Counter[str]] = defaultdict(Counter)

    def brought(self, what: str, count: int = 1) -> None:
        self.left(what, _BROUGHT, count)

    def left(self, what: str, why: str, count: int = 1) -> None:
        if count:
            self.totals.setdefault(what, Counter())[why] += count

    def add(self, section: str, line: str) -> None:
        self.sections[section].append(line)

    def inert(self, kind: str, name: str) -> None:
        """Count something that is kept, but has no effect here."""
        self._inert[kind][name] += 1

    def lines(self, *, in_full: bool) -> Iterator[str]:
        return map(printable, self._lines(in_full))

    def _lines(self, in_full: bool) -> Iterator[str]:
        yield from self.heading
        yield f"{'':16}{'found':>16}{'brought':>16}"
        for what, counts in self.totals.items():
            yield f"{what:16}{counts.total():16,}{counts[_BROUGHT]:16,}"
            yield from (f"    {count:,} not: {why}" for why, count in counts.items() if why)
        sections = {title: self.sections[title] for title in _SECTIONS}
        for kind, counts in self._inert.items():
            sections[f"{kind} that are kept, but have no effect here"] = [
                f"{name} ({count:,})" for name, count in counts.most_common()
            ]
        sections[EVERYONE] = self.sections[EVERYONE] if in_full else []
        for title, lines in sections.items():
            shown = lines if in_full else lines[:_SHOWN]
            yield from ("", f"{title}:", *[f"  {line}" for line in shown]) if lines else ()
            if len(shown) < len(lines):
                yield f"  and {len(lines) - len(shown):,} more"
