"""A player's state as typed values, for GMCP, MSDP and the browser.

A view holds only what its character could know. Clients choose the views that they watch, and
are sent one when it has changed. Names are plain text.
"""

from collections.abc import Callable
from typing import Final

from msgspec import Struct

from mudserv.engine.content.terms import (
    Direction,
    DoorState,
    ItemKind,
    Position,
    Slot,
    Stat,
    Terrain,
)
from mudserv.engine.text import markup, plain_text
from mudserv.engine.world import Character, Item, Player, World, topics
from mudserv.game.characters.affects import seconds_left
from mudserv.game.characters.figures import Fact, Gauges, Sheet
from mudserv.game.features import has
from mudserv.game.rooms.exits import is_closed, obvious_exits
from mudserv.game.rooms.explored import Explored
from mudserv.game.targets import pinned

_HEALTH: Final = Stat.HEALTH
"""Every blow reads it, and a global is found faster than an enum's member."""


class View(Struct, frozen=True):
    topics: int
    """It can change only when one of these does."""
    look: Callable[[World, Player], object]


def view(on: int) -> Callable[[Callable[[World, Player], object]], View]:
    return lambda look: View(on, look)


class Vitals(Struct, frozen=True):
    gauges: Gauges
    amounts: tuple[int, ...]
    opponent: str
    opponent_percent: int

    @property
    def pools(self) -> list[tuple[Stat, int, int]]:
        """Each with what is left in it, and the most that it holds."""
        return list(self.gauges.by_pool(self.amounts))


class Status(Struct, frozen=True):
    name: str
    position: Position
    role: str
    sheet: Sheet
    values: list[int | str | None]

    @property
    def facts(self) -> list[Fact]:
        return self.sheet.facts(self.values)


class ExitView(Struct, frozen=True):
    direction: Direction
    short: str
    to: int | None
    """Unknown behind a closed door."""
    door: DoorState | None
    """A locked door looks merely closed."""


class RoomView(Struct, frozen=True):
    id: int | None
    """None, with the rest empty, when it is too dark to tell."""
    name: str = ""
    zone: str = ""
    terrain: Terrain | None = None
    exits: tuple[ExitView, ...] = ()


class ItemView(Struct, frozen=True):
    id: int
    name: str
    handle: str
    kind: ItemKind
    wearable: bool
    slot: Slot | None


class Belongings(Struct, frozen=True):
    carried: tuple[ItemView, ...]
    worn: tuple[ItemView, ...]


class Affects(Struct, frozen=True):
    ends_at: tuple[tuple[str, int | None], ...]
    """Each one's name, and when it ends by the world's clock."""


class Member(Struct, frozen=True):
    name: str
    level: int | None
    """None in a game without levels."""
    percents: tuple[tuple[Stat, int], ...]
    """How full each pool is."""
    room: int | None
    """None unless the watcher has explored it."""


class Party(Struct, frozen=True):
    members: tuple[Member, ...]
    """The leader first."""


def body_of(player: Player) -> Character:
    """Themselves, or the mob that staff have switched into."""
    return (player.session and player.session.actor) or player


def _percent(amount: int, most: int) -> int:
    return max(0, min(100, 100 * amount // max(1, most)))


@view(topics.VITALS)
def vitals(world: World, player: Player) -> Vitals:
    body = body_of(player)
    gauges, foe = world.part(Gauges), body.opponent
    if foe is None:
        return Vitals(gauges, gauges.read(body), "", 0)
    name = plain_text(foe.described("", body.senses))
    return Vitals(gauges, gauges.read(body), name, _percent(foe.health, foe.stat(_HEALTH)))


@view(topics.STATUS)
def status(world: World, player: Player) -> Status:
    sheet = world.part(Sheet)
    return Status(player.name, player.position, player.role, sheet, sheet.read(world, player))


@view(topics.ROOM)
def surroundings(world: World, player: Player) -> RoomView:
    body = body_of(player)
    room = body.room
    if not body.can_see(room):
        return RoomView(None)
    exits = []
    for direction, way in obvious_exits(world, room):
        short = world.terms.short(direction)
        if is_closed(way):
            exits.append(ExitView(direction, short, None, DoorState.CLOSED))
        else:
            exits.append(ExitView(direction, short, way.to, DoorState.OPEN if way.door else None))
    name, zone = markup.strip(room.proto.name), markup.strip(room.zone.proto.name)
    return RoomView(room.id, name, zone, room.proto.terrain, tuple(exits))


@view(topics.ITEMS)
def belongings(world: World, player: Player) -> Belongings:
    body = body_of(player)
    return Belongings(
        tuple([item_view(item) for item in body.items if body.can_see(item)]),
        tuple([item_view(item) for item in body.worn if body.can_see(item)]),
    )


def item_view(item: Item) -> ItemView:
    """Always pinned, since a namesake may turn up in the room without changing this view."""
    word = pinned(item)
    return ItemView(item.id, item.name, word, item.proto.kind, bool(item.proto.slots), item.slot)


@view(topics.AFFECTS)
def affects(world: World, player: Player) -> Affects:
    body = body_of(player)
    left = {name: seconds_left(world, body, name) for name in body.affects}
    now = world.clock()
    return Affects(
        tuple((name, None if rest is None else round(now + rest)) for name, rest in left.items())
    )


@view(topics.GROUP)
def party(world: World, player: Player) -> Party:
    members = player.group.members if player.group else ()
    known = [each for each in members if each.known_to(player.senses)]
    return Party(tuple([_member(world, each, player) for each in known]))


def _member(world: World, member: Character, watcher: Player) -> Member:
    gauges = world.part(Gauges)
    pools = gauges.by_pool(gauges.read(member))
    percents = [(pool, _percent(left, most)) for pool, left, most in pools]
    return Member(
        member.name,
        member.level if has(world, "levels") else None,
        tuple(percents),
        member.room.id if watcher.facet(Explored).has(member.room.id) else None,
    )
