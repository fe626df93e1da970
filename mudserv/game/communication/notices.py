"""The greeting, the message of the day and the news."""

from typing import ClassVar, Final

from mudserv.engine.content.bundled import bundled_rules
from mudserv.engine.text import Line, document
from mudserv.engine.world import Facet, World

DEFAULTS: Final = bundled_rules("notices", dict[str, str])


class Notice(Facet):
    """An operator's own text, in markup."""

    key: ClassVar[str] = "notices"

    text: str = ""


def notice_source(world: World, name: str) -> str:
    if (own := world.records.get(Notice, name)) is not None:
        return own.text
    return (name == "greeting" and world.catalog.manifest.greeting) or DEFAULTS[name]


def notice(world: World, name: str) -> tuple[Line, ...]:
    return document(notice_source(world, name))
