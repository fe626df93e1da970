"""Long output, a windowful at a time."""

from collections.abc import Sequence

from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.text import Line, Prompt, sentence
from mudserv.engine.world import BaseSession, Dialogue


@dataclass(slots=True)
class Pager(Dialogue):
    session: BaseSession
    pages: list[Sequence[Line]]
    shown: int = 0

    def prompt(self) -> Prompt:
        words = "<dim>[Page {page} of {pages}: Return, q, r, b or a number]</> "
        return Prompt(sentence(words, page=self.shown + 1, pages=len(self.pages)).spans, "pager")

    def answer(self, line: str) -> Dialogue | None:
        choice = line.strip().lower()
        steps = {"": 1, "r": 0, "b": -1}
        if choice in steps:
            wanted = self.shown + steps[choice]
        elif choice.isdecimal() and len(choice) < 6:
            wanted = int(choice) - 1
        else:
            if choice != "q":  # They have lost interest, and typed a command.
                self.session.put_back(line)
            return None
        self.shown = max(0, min(wanted, len(self.pages) - 1))
        self.session.outbox.send(*self.pages[self.shown])
        return self if self.shown < len(self.pages) - 1 else None
