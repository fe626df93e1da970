"""Compiles DG. Any text compiles: what is wrong is noted, and does what tbaMUD would do.

tbaMUD matches `if` with `end`, and `while` or `switch` with `done`, each without regard to the
other, and real scripts interleave them. So there are two stacks here, and not one.
"""

import re
import zlib
from collections.abc import Iterable
from dataclasses import field
from functools import lru_cache
from typing import Final

from mudserv.engine.content.terms import Language
from mudserv.engine.content.zone import Trigger
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.game.scripts import ScriptProblem
from mudserv.scripting.language.expressions import Expression, TooDeep, parse_expression
from mudserv.scripting.language.mobprog import translate
from mudserv.scripting.language.program import (
    Do,
    Instruction,
    Jump,
    Program,
    Repeat,
    Switch,
    Unless,
)
from mudserv.scripting.language.substitution import parse_text
from mudserv.scripting.language.values import MAX_TEXT, source_line

MAX_LINES: Final = 2000

# As in tbaMUD, the second group need only begin a line: `endif` is `end`, and `else if` is `else`.
_KEYWORD = re.compile(
    r"(if|elseif|while|switch|case)(?= |\(|$)|(else|end|done|break|default|halt)",
    re.IGNORECASE | re.ASCII,
)
_HARMLESS_AFTER: Final = ("", "if", "*")


def program_of(trigger: Trigger) -> Program:
    return compile_script(trigger.script, trigger.language)


@lru_cache(maxsize=4096)
def compile_script(source: str, language: Language = Language.DG) -> Program:
    problems: list[ScriptProblem] = []
    rows = source.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    lines = [(at, line) for at, row in enumerate(rows, 1) if (line := source_line(row))]
    if len(lines) > MAX_LINES:
        problems.append(ScriptProblem(0, f"a script may have {MAX_LINES:,} lines; it will not run"))
        lines = []
    if overlong := [at for at, line in lines if len(line) > MAX_TEXT]:
        message = f"a line may have {MAX_TEXT:,} characters; the script will not run"
        problems.append(ScriptProblem(overlong[0], message))
        lines = []
    if language != Language.DG:
        lines = translate(lines, language, problems)
    instructions = _Compiler(problems).compile(lines)
    fingerprint = zlib.crc32(source.encode(errors="replace"))
    return Program(instructions, tuple(sorted(problems)), fingerprint)


@dataclass(slots=True)
class _Block:
    keyword: str
    line: int
    start: int
    test: Unless | Switch | None
    """The jump that still lacks a place to go."""
    exits: list[Jump] = field(default_factory=list)


class _Compiler:
    def __init__(self, problems: list[ScriptProblem]) -> None:
        self._problems = problems
        self._code: list[Instruction] = []
        self._ifs: list[_Block] = []
        self._loops: list[_Block] = []
        self._line = 0

    def compile(self, lines: Iterable[tuple[int, str]]) -> tuple[Instruction, ...]:
        for self._line, text in lines:
            if keyword := _KEYWORD.match(text):
                self._control(keyword[0].lower(), text[keyword.end() :].strip())
            elif not text.startswith("*"):
                self._code.append(Do(self._line, parse_text(text)))
        for block in (*self._ifs, *self._loops):
            closer = "end" if block.keyword == "if" else "done"
            self._problems.append(ScriptProblem(block.line, f"{block.keyword} has no {closer}"))
        return tuple(self._code)

    def _control(self, keyword: str, rest: str) -> None:
        if keyword == "else" and rest not in _HARMLESS_AFTER and not rest.startswith("*"):
            self._note("what follows else is ignored; for another condition, write elseif")
        if keyword in ("if", "while", "switch"):
            self._open(keyword, rest)
        elif keyword == "halt":
            self._code.append(Jump(self._line))
        elif keyword in ("elseif", "else", "end"):
            if self._ifs:
                self._branch(keyword, rest)
            else:
                self._note(f"{keyword} has no if")
        elif not self._loops:
            self._note(f"{keyword} has no switch or while")
        elif keyword == "done":
            self._close(self._loops.pop())
        elif keyword == "break":
            self._leave(self._loops[-1])
        elif isinstance(switch := self._loops[-1].test, Switch):
            switch.cases.append((parse_text(rest) if keyword == "case" else None, len(self._code)))
        else:
            self._note(f"{keyword} has no switch")

    def _open(self, keyword: str, rest: str) -> None:
        test = (Switch if keyword == "switch" else Unless)(self._line, self._expression(rest))
        blocks = self._ifs if keyword == "if" else self._loops
        blocks.append(_Block(keyword, self._line, len(self._code), test))
        self._code.append(test)

    def _branch(self, keyword: str, rest: str) -> None:
        if keyword == "end":
            self._close(self._ifs.pop())
            return
        block = self._ifs[-1]
        self._leave(block)
        if block.test is None:
            self._note(f"{keyword} comes after else, and is never reached")
        else:
            block.test.to = len(self._code)
            block.test = None
            if keyword == "elseif":
                block.test = Unless(self._line, self._expression(rest))
                self._code.append(block.test)

    def _leave(self, block: _Block) -> None:
        block.exits.append(Jump(self._line))
        self._code.append(block.exits[-1])

    def _close(self, block: _Block) -> None:
        if block.keyword == "while":
            self._code.append(Repeat(self._line, block.start))
        for jump in block.exits:
            jump.to = len(self._code)
        if block.test is not None:
            block.test.to = len(self._code)

    def _expression(self, source: str) -> Expression:
        if not source:
            self._note("a condition is missing")
        try:
            return parse_expression(source)
        except TooDeep as error:
            self._note(str(error))
            return ()

    def _note(self, message: str) -> None:
        self._problems.append(ScriptProblem(self._line, message))
