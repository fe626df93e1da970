"""Writing a longer text, a line at a time: for mail, boards, descriptions and builders."""

import textwrap
from abc import abstractmethod
from dataclasses import field
from typing import ClassVar, Final

from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.text import Line, Prompt, document, literal, markup, row, sentence
from mudserv.engine.world import Dialogue, Player, Refused, World
from mudserv.game.targets import row_index

_WIDTH: Final = 78
_HELP: Final = """<pre>
<command>/s</>           save and finish
<command>/a</>           abandon the changes
<command>/l</>           list the text, with line numbers
<command>/c</>           clear it
<command>/f</>           fill its paragraphs to 78 columns
<command>/d N</>         delete line N; the last one, without N
<command>/e N TEXT</>    replace line N
<command>/i N TEXT</>    insert before line N
<command>//TEXT</>       add a line that starts with a slash
</pre>"""


def as_lines(text: str) -> list[Line]:
    """A player's saved text, in which nothing is markup."""
    return [Line(literal(each)) for each in text.split("\n")] if text else []


@dataclass()
class TextEditor(Dialogue):
    """Subclass it as a dataclass, define `save`, and call `open`."""

    max_characters: ClassVar[int] = 4000
    max_lines: ClassVar[int] = 200

    world: World
    player: Player
    lines: list[str] = field(default_factory=list, kw_only=True)

    @abstractmethod
    def save(self, text: str) -> Dialogue | None:
        """Returns what takes the next line. If it raises `Refused`, the editor stays open."""

    def abandon(self) -> Dialogue | None:
        self.player.tell("Abandoned. Nothing was saved.")
        return None

    def open(self, text: str = "") -> "TextEditor":
        if self.player.session is None:
            raise Refused
        self.lines = text.strip("\n").split("\n") if text.strip() else []
        self.player.tell(
            "Type your text. <command>/s</> saves, <command>/a</> abandons, <command>/h</> helps."
        )
        if self.lines:
            self._list()
        self.player.session.begin(self)
        return self

    def prompt(self) -> Prompt:
        return Prompt(sentence("<dim>{line:>2}]</> ", line=len(self.lines) + 1).spans, "editor")

    def answer(self, line: str) -> Dialogue | None:
        order, _, rest = line.strip().partition(" ")
        try:
            if order.lower() == "/s":
                return self.save("\n".join(self.lines).strip("\n"))
            if order.lower() == "/a":
                return self.abandon()
            if line.startswith("/") and not line.startswith("//"):
                self._obey(order.lower(), rest)
            else:
                self._become([*self.lines, line.removeprefix("/").rstrip()])
        except Refused as refusal:
            refusal.tell(self.player)
        return self

    def _obey(self, order: str, rest: str) -> None:
        match order:
            case "/l" | "/n":
                self._list()
            case "/c":
                self.lines = []
                self.player.tell("Cleared.")
            case "/f" | "/fi":
                self._become(_filled(self.lines))
                self._list()
            case "/d" | "/e" | "/i":
                self._amend(order, rest)
            case "/h" | "/?":
                self.player.send(*document(_HELP))
            case _:
                raise Refused("The editor has no {order}. Try <command>/h</>.", order=order[:20])

    def _amend(self, order: str, rest: str) -> None:
        number, _, text = (rest or str(len(self.lines))).partition(" ")
        if (at := row_index(number, len(self.lines))) is None:
            raise Refused("There is no line {number}.", number=number[:20])
        before, after = self.lines[:at], self.lines[at + 1 :]
        middle, done = {
            "/d": ([], "deleted"),
            "/e": ([text], "replaced"),
            "/i": ([text, self.lines[at]], "inserted"),
        }[order]
        self._become([*before, *middle, *after])
        self.player.tell("Line {number} {done}.", number=number, done=done)

    def _become(self, lines: list[str]) -> None:
        # A text that was already over a limit can still be cut down.
        size = sum(map(len, lines))
        if size > max(self.max_characters, sum(map(len, self.lines))):
            raise Refused("That would pass {most:,} characters.", most=self.max_characters)
        if len(lines) > max(self.max_lines, len(self.lines)):
            raise Refused("That would pass {most:,} lines.", most=self.max_lines)
        self.lines = lines

    def _list(self) -> None:
        rows = [
            row("<dim>{number:>2}]</> {text}", number=number, text=text)
            for number, text in enumerate(self.lines, 1)
        ]
        self.player.send(*rows or [markup.line("There is no text yet.")])


def _filled(lines: list[str]) -> list[str]:
    filled: list[str] = []
    for paragraph in "\n".join(lines).split("\n\n"):
        if words := " ".join(paragraph.split()):
            filled += ["", *textwrap.wrap(words, _WIDTH, break_long_words=False)]
    return filled[1:]
