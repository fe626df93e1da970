"""How a rule says no."""

from typing import Protocol

from mudserv.engine.text import Message, Value
from mudserv.engine.text.template import template


class _Asker(Protocol):
    senses: int

    def send(self, *messages: Message) -> None: ...


class Refused(Exception):
    """Ends a command, with a template for whoever gave it. Raise it before changing anything."""

    def __init__(self, reason: str = "", /, **values: Value) -> None:
        self.reason = reason
        self.values = values

    def tell(self, asker: _Asker) -> None:
        if self.reason:
            asker.send(template(self.reason).line(self.values, asker.senses))

    def __str__(self) -> str:
        return str(template(self.reason).line(self.values))
