"""What a character sees on looking about.

Every step shows a room, so its lines are cached by what they say, and are encoded only once.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Final, NamedTuple

from mudserv.engine.content.prototypes import Exit, RoomProto
from mudserv.engine.content.terms import Direction
from mudserv.engine.text import ROLES, Line, Span, document, markup, sentence
from mudserv.engine.world import Character, Player, Room, World
from mudserv.engine.world.senses import SIGHT
from mudserv.game.clients.preferences import Preferences
from mudserv.game.items.item_lines import floor_lines
from mudserv.game.rooms.additions import added_lines, additions
from mudserv.game.rooms.character_lines import mob_lines, player_lines
from mudserv.game.rooms.exits import is_closed, obvious_exits

_ORDINARY_PREFERENCES: Final = Preferences()


def darkness(viewer: Character) -> str:
    """Why they cannot see the room that they are in."""
    if not viewer.awake:
        return "You see only the backs of your eyelids."
    return "It is too dark to see." if viewer.senses & SIGHT else "You cannot see a thing."


class _Scene(NamedTuple):
    proto: RoomProto
    exits: dict[Direction, Exit]
    revision: int
    title: Line
    description: tuple[Line, ...]
    ways_out: Line


class _Scenes:
    """The lines of each visited room that do not depend on who looks."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._scenes: dict[Room, _Scene] = {}
        self.has_additions = bool(world.part(additions))
        self.passer_by: Character | None = None
        """Whoever is told only the name of the room that they come to."""

    def of(self, room: Room) -> _Scene:
        proto, exits, revision = room.proto, room.exits, self._world.catalog.revision
        scene = self._scenes.get(room)
        if scene and scene.proto is proto and scene.exits is exits and scene.revision == revision:
            return scene
        ways = tuple((name, is_closed(way)) for name, way in obvious_exits(self._world, room))
        title = sentence("<title>{room}</>", room=room)
        scene = self._scenes[room] = _Scene(
            proto, exits, revision, title, document(proto.description), _exits_line(ways)
        )
        return scene


@lru_cache(maxsize=2048)
def _exits_line(ways: tuple[tuple[Direction, bool], ...]) -> Line:
    spans: list[Span] = [("Exits: ", ROLES["dim"])]
    for index, (direction, closed) in enumerate(ways):
        actions = (f"open {direction}" if closed else direction.value, f"look {direction}")
        if index:
            spans.append((", ", ROLES["dim"]))
        spans.append((direction.value, ROLES["exit"]._replace(actions=actions)))
        if closed:
            spans.append((" (closed)", ROLES["dim"]))
    return Line(tuple(spans if ways else [*spans, ("none", ROLES["dim"])]))


@contextmanager
def passing_through(world: World, walker: Character | None) -> Iterator[None]:
    scenes = world.part(_Scenes)
    scenes.passer_by = walker
    try:
        yield
    finally:
        scenes.passer_by = None


def show_room(world: World, viewer: Character, *, arriving: bool = False) -> None:
    if viewer.outbox is None:
        return
    room = viewer.room
    if room.visible_to(viewer.senses):
        scenes = world.part(_Scenes)
        scene = scenes.of(room)
        if scenes.passer_by is viewer:
            viewer.outbox.send(scene.title)
            return
        wishes = viewer.facet(Preferences) if isinstance(viewer, Player) else _ORDINARY_PREFERENCES
        lines = [scene.title] if arriving and wishes.brief else [scene.title, *scene.description]
        if scenes.has_additions:
            lines += added_lines(world, viewer, room)
        if wishes.autoexit:
            lines.append(scene.ways_out)
    else:
        lines = [markup.line(darkness(viewer))]
    if room.items and viewer.senses & SIGHT:
        lines += floor_lines(viewer, room)
    if room.mobs:
        lines += mob_lines(world, viewer, room)
    if len(room.characters) > 1:
        lines += player_lines(viewer, room)
    viewer.outbox.send(*lines)
