"""The operator's own texts, such as the greeting, the message of the day and the news."""

from typing import ClassVar, Final

from mudserv.engine.text import Line, document
from mudserv.engine.world import Facet, World
from mudserv.engine.world.tables import Table

defaults: Final = Table("notices", dict[str, str])


class Notice(Facet):
    """An operator's own text, in markup."""

    key: ClassVar[str] = "notices"

    text: str = ""


def notice_source(world: World, name: str) -> str:
    if (own := world.records.get(Notice, name)) is not None:
        return own.text
    manifest = world.catalog.manifest
    of_the_world = manifest.greeting if name == "greeting" else manifest.notices.get(name)
    return of_the_world or defaults(world).get(name, "")


def notice(world: World, name: str) -> tuple[Line, ...]:
    return document(notice_source(world, name))
