"""One server's opcodes: ours, and then its plugins'."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Final, TypeVar

from twisted.logger import Logger

from mudserv.comm import Opcodes, Out
from mudserv.engine.text import ROLES, Data, Line, Message, Style
from mudserv.engine.text.style import DEFAULT
from mudserv.engine.world.rulebook import Rulebook, declared_in
from mudserv.frontends.web import incoming, outgoing, tools
from mudserv.game.display.browser import ClientOpcode, ServerOpcode

N = TypeVar("N", ServerOpcode, incoming.Handler)

_OURS: Final = Rulebook(declared_in(outgoing, incoming, tools))

_SUGGESTED: Final = Style(emphasis=outgoing.SUGGESTED)

_log = Logger()


class Vocabulary:
    def __init__(self, rulebook: Rulebook) -> None:
        self.opcodes = Opcodes()
        self.sent = self._numbered(_OURS.all(ServerOpcode))
        self.received = self._numbered(_OURS.all(incoming.Handler))
        self.sent |= self._numbered(rulebook.all(ServerOpcode))
        self.received |= self._numbered(map(incoming.plugin_handler, rulebook.all(ClientOpcode)))
        self.views = [opcode.view for opcode in self.sent.values() if opcode.view]
        self.command = self.opcodes["command"]
        self.colored = CommProfile(self.sent, color=True)
        self.colorless = CommProfile(self.sent, color=False)

    def _numbered(self, declared: Iterable[N]) -> dict[int, N]:
        numbered = {}
        for opcode in declared:
            fresh = len(self.opcodes)
            if self.opcodes.add(opcode.name) != fresh:
                raise ValueError(f"two opcodes are named {opcode.name!r}")
            numbered[fresh] = opcode
        return numbered

    def reference(self) -> str:
        """The tables in `docs/comm.md`."""
        sides: dict[str, Mapping[int, ServerOpcode | incoming.Handler]] = {
            "From the server": self.sent,
            "From the browser": self.received,
        }
        rows = []
        for title, side in sides.items():
            rows += [f"### {title}", "", "| opcode | fields | meaning |", "|---|---|---|"]
            for opcode in side.values():
                summary, _, fields = opcode.about.partition("\n\n")
                rows.append(" ".join(f"| `{opcode.name}` | {fields} | {summary} |".split()))
            rows.append("")
        return "\n".join(rows)


class CommProfile:
    """Encodes messages for browsers. Any number of the results, joined, are one message."""

    def __init__(self, opcodes: Mapping[int, ServerOpcode], *, color: bool) -> None:
        self._color = color
        self._by_kind: dict[type, list[tuple[bytes, ServerOpcode]]] = defaultdict(list)
        for code, opcode in opcodes.items():
            self._by_kind[opcode.kind].append((bytes([code]), opcode))

    def encode(self, message: Message) -> bytes:
        value = message.value if isinstance(message, Data) else message
        if not self._color and isinstance(value, Line):
            value = _without_color(value)
        packed = b""
        opcodes = self._by_kind.get(type(value)) or self._inherited(type(value))
        if not opcodes and value is message:  # `Data` is only for the profiles that know its type.
            _log.critical("No opcode carries a {kind}", kind=type(message).__name__)
        for code, opcode in opcodes:
            out = Out(opcode.size).pack_bytes(code)
            try:
                opcode.write(out, value)
            except Exception:  # A plugin's fault must not cost a player the rest of a flush.
                _log.failure("Cannot write the opcode {name}", name=opcode.name)
            else:
                packed += bytes(out)
        return packed

    def _inherited(self, kind: type) -> list[tuple[bytes, ServerOpcode]]:
        return next((self._by_kind[base] for base in kind.__mro__ if base in self._by_kind), [])


def _without_color(line: Line) -> Line:
    spans = tuple([(text, _colorless(style)) for text, style in line.spans])
    return type(line)(spans, line.layout, line.channel)


def _colorless(style: Style) -> Style:
    if style == ROLES["command"]:
        return _SUGGESTED
    return style._replace(color=DEFAULT, background=DEFAULT)
