"""The line on which each value of a TOML document stands, which `tomli` does not tell."""

import re
from collections.abc import Iterator

import tomli

from mudserv.engine.content.references import FieldPath

_TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|"(?:\\.|[^"\\])*"'''
    r"""|'''.*?'{3,5}|'[^']*'|#[^\n]*|[][{}=,.\n]|[^][{}=,.\s#"']+""",
    re.DOTALL,
)


class TomlLines:
    """Only for a document that is known to be valid."""

    def __init__(self, text: str) -> None:
        self._lines: dict[FieldPath, int] = {}
        self._lengths: dict[FieldPath, int] = {}
        self._tokens = _tokens(text)
        self._advance()
        table: FieldPath = ()
        while self._token:
            if self._token == "\n":
                self._advance()
            elif self._token == "[":
                table = self._header()
            else:
                self._pair(table)

    def line_of(self, path: FieldPath) -> int:
        """The line of the value, or else of the nearest table around it."""
        while path and path not in self._lines:
            path = path[:-1]
        return self._lines.get(path, 1)

    def _advance(self) -> None:
        self._token, self._line = next(self._tokens, ("", 0))

    def _note(self, path: FieldPath) -> FieldPath:
        self._lines.setdefault(path, self._line)
        return path

    def _key(self, path: FieldPath) -> FieldPath:
        while self._token not in ("=", "]"):
            if self._token != ".":
                if path in self._lengths:
                    path = (*path, self._lengths[path] - 1)
                quoted = self._token[0] in "\"'"
                name = tomli.loads(f"k={self._token}")["k"] if quoted else self._token
                path = self._note((*path, name))
            self._advance()
        return path

    def _header(self) -> FieldPath:
        self._advance()
        if repeated := self._token == "[":
            self._advance()
        path = self._key(())
        if repeated:
            self._lengths[path] = self._lengths.get(path, 0) + 1
            path = self._note((*path, self._lengths[path] - 1))
        while self._token == "]":
            self._advance()
        return path

    def _pair(self, table: FieldPath) -> None:
        path = self._key(table)
        self._advance()
        self._value(path)

    def _value(self, path: FieldPath) -> None:
        opener = self._token
        if opener not in ("[", "{"):
            while self._token not in ("", "\n", ",", "]", "}"):
                self._advance()
            return
        self._advance()
        index = 0
        while self._token not in ("]", "}"):
            if self._token in ("\n", ","):
                self._advance()
            elif opener == "{":
                self._pair(path)
            else:
                self._value(self._note((*path, index)))
                index += 1
        self._advance()


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    line = 1
    for token in _TOKEN.findall(text):
        if token[0] != "#":
            yield token, line
        line += token.count("\n")
