"""What a character sees on looking about."""

from collections import Counter
from collections.abc import Iterable

from mudserv.content.prototypes import Exit
from mudserv.content.terms import Direction, DoorState
from mudserv.text import ROLES, Line, Span, document, markup, sentence
from mudserv.world import Character, Item, Mob, Room, World


def obvious_exits(world: World, room: Room) -> list[tuple[Direction, Exit]]:
    return [
        (direction, way)
        for direction in Direction
        if (way := room.exits.get(direction))
        and way.to in world.rooms
        and not (way.door and way.door.hidden and way.door.state != DoorState.OPEN)
    ]


def show_room(world: World, viewer: Character, *, arriving: bool = False) -> None:
    if viewer.outbox is None:
        return
    room = viewer.room
    if not viewer.can_see(room):
        viewer.tell("It is too dark to see.")
        return
    viewer.send(
        sentence("<title>{room}</>", room=room),
        *document(room.proto.description),
        _exits_line(world, room),
        *[markup.line(item.proto.presence) for item in room.items if viewer.can_see(item)],
        *[_presence(one) for one in room.characters if one is not viewer and viewer.can_see(one)],
    )


def item_list(viewer: Character, items: Iterable[Item]) -> list[Line]:
    counts = Counter(item.proto.name for item in items if viewer.can_see(item))
    return [
        markup.line(f"  {name}" if count == 1 else f"  {name} ({count})")
        for name, count in counts.items()
    ]


def _exits_line(world: World, room: Room) -> Line:
    spans: list[Span] = [("Exits:", ROLES["dim"])]
    for direction, _ in obvious_exits(world, room):
        spans += [(" ", ROLES["dim"]), (direction, ROLES["exit"]._replace(actions=(direction,)))]
    return Line(tuple(spans))


def _presence(character: Character) -> Line:
    if isinstance(character, Mob) and character.proto.presence:
        return markup.line(f"<mob>{character.proto.presence}</>")
    return sentence("<player>{character}</> is here.", character=character)
