"""How a feature or plugin adds a page to the website."""

import re
from collections.abc import Awaitable, Callable, Mapping
from pathlib import Path
from typing import Final

from msgspec import Struct

from mudserv.engine.world import Player, World
from mudserv.engine.world.rulebook import Declaration

_NAME: Final = re.compile(r"[a-z][a-z0-9-]*")
_RESERVED: Final = ("api", "plugins", "site", "ws")

Facts = Mapping[str, object]


class Visit(Struct, frozen=True):
    """All that a page is told of a request, so that one answer serves everyone who asks."""

    path: str
    """What follows `/NAME/`."""
    query: str
    """The parameter `q`."""
    page: int
    """The parameter `page`, from 1."""
    load_player: Callable[[str], Awaitable[Player | None]]
    """Finds a character who may be absent. Only read from the result."""


Gather = Callable[[World, Visit], Facts | Awaitable[Facts | None] | None]


class WebPage(Declaration, Struct, frozen=True):
    name: str
    gather: Gather
    template: Path | None
    label: str
    feature: str

    def __post_init__(self) -> None:
        if not _NAME.fullmatch(self.name) or self.name in _RESERVED:
            raise ValueError(
                f"a page cannot be called {self.name!r}: use a-z, 0-9 and -, "
                f"and none of {', '.join(_RESERVED)}"
            )


def web_page(
    name: str, template: Path | None = None, *, label: str = "", feature: str = ""
) -> Callable[[Gather], WebPage]:
    """Declare `/NAME` and `/api/NAME`, by a function that gives their facts, or None for a 404.

    Anyone may read the facts. With no template there is only the JSON. A `label` puts the page in
    the menu, and a game that lacks the `feature` lacks the page.
    """
    return lambda gather: WebPage(name, gather, template, label, feature)
