"""How a rule says no."""

from mudserv.engine.text import Value
from mudserv.engine.text.template import template
from mudserv.engine.world.rights import IPrincipal


class Refused(Exception):
    """Ends a command, with a template for whoever gave it. Raise it before changing anything."""

    def __init__(self, reason: str = "", /, **values: Value) -> None:
        self.reason = reason
        self.values = values

    def tell(self, principal: IPrincipal) -> None:
        if self.reason:
            principal.send(template(self.reason).line(self.values, principal.senses))

    def __str__(self) -> str:
        return str(template(self.reason).line(self.values))
