"""What a character sees on looking about.

Every step shows a room, so its lines are cached by what they say, and are encoded only once.
"""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from itertools import islice
from typing import Final, NamedTuple

from mudserv.content.prototypes import Exit, RoomProto
from mudserv.content.terms import (
    Condition,
    Direction,
    DoorState,
    ItemFlag,
    ItemKind,
    MobFlag,
    Position,
)
from mudserv.game.characters.attributes import leaning
from mudserv.game.clients.listing import listed
from mudserv.game.clients.preferences import Preferences
from mudserv.game.targets import T, handle, handle_within_reach, lying, overshadowed, pinned
from mudserv.game.town.shop_terms import keeps_shop
from mudserv.text import (
    PLAIN,
    ROLES,
    Line,
    Span,
    Spans,
    capitalized,
    document,
    literal,
    markup,
    sentence,
    with_actions,
)
from mudserv.text.template import template
from mudserv.world import Character, Item, Mob, Player, Room, World
from mudserv.world.senses import SIGHT

MOST_LINES: Final = 50
"""Of items, and of mobs, in one room's description."""
MOST_DESCRIBED: Final = 12
"""Players who get a line each. A larger crowd is a list of names."""
MOST_NAMED: Final = 40

_DIRECTIONS: Final = tuple(Direction)
_ORDINARY_PREFERENCES: Final = Preferences()

# Each mark: what bears it, what it takes to notice, and its words.
_ITEM_MARKS: Final = (
    (ItemFlag.INVISIBLE, None, "<dim> (invisible)</>"),
    (ItemFlag.GLOWING, None, "<bright-yellow> (glowing)</>"),
    (ItemFlag.HUMMING, None, "<dim> (humming)</>"),
    (ItemFlag.MAGIC, Condition.DETECT_MAGIC, "<magic> (magical)</>"),
    (ItemFlag.BLESSED, Condition.DETECT_ALIGNMENT, "<good> (blessed)</>"),
    (ItemFlag.EVIL, Condition.DETECT_ALIGNMENT, "<harm> (evil)</>"),
)
_CHARACTER_MARKS: Final = {
    Condition.INVISIBLE: "<dim> (invisible)</>",
    Condition.HIDDEN: "<dim> (hiding)</>",
    Condition.FLYING: "<magic> (flying)</>",
    Condition.SANCTUARY: "<bright-white> (haloed)</>",
    Condition.OUTLINED: "<magic> (outlined)</>",
}
_AURAS: Final = {"good": "<good> (good)</>", "evil": "<harm> (evil)</>", "neutral": ""}
# What a tap on a mob offers.
_HARMLESS: Final = ("look {}", "talk {}")
_KEEPER: Final = ("list", *_HARMLESS)
_FAIR_GAME: Final = ("look {}", "consider {}", "kill {}", "talk {}")
_POSTURES: Final = {
    Position.STUNNED: "lies here, stunned.",
    Position.SLEEPING: "is asleep here.",
    Position.RESTING: "is resting here.",
    Position.SITTING: "is sitting here.",
    Position.STANDING: "is here.",
}
USES: Final = {
    ItemKind.LIGHT: "hold",
    ItemKind.WEAPON: "wield",
    ItemKind.ARMOR: "wear",
    ItemKind.WORN: "wear",
    ItemKind.FOOD: "eat",
    ItemKind.PILL: "eat",
    ItemKind.POTION: "quaff",
    ItemKind.SCROLL: "recite",
    ItemKind.WAND: "hold",
    ItemKind.STAFF: "hold",
    ItemKind.DRINK_CONTAINER: "drink",
    ItemKind.CONTAINER: "look in",
}
_USES_WHERE_IT_LIES: Final = {
    ItemKind.FOUNTAIN: ("drink",),
    ItemKind.PORTAL: ("enter",),
    ItemKind.CONTAINER: ("look in", "open", "get all from"),
    ItemKind.CORPSE: ("get all from", "sacrifice"),
}


def is_closed(way: Exit) -> bool:
    return way.door is not None and way.door.state != DoorState.OPEN


def is_secret(way: Exit) -> bool:
    return way.door is not None and way.door.hidden and is_closed(way)


def obvious_exits(world: World, room: Room) -> list[tuple[Direction, Exit]]:
    return [
        (direction, way)
        for direction in _DIRECTIONS
        if (way := room.exits.get(direction)) and way.to in world.rooms and not is_secret(way)
    ]


def darkness(viewer: Character) -> str:
    """Why they cannot see the room that they are in."""
    if not viewer.awake:
        return "You see only the backs of your eyelids."
    return "It is too dark to see." if viewer.senses & SIGHT else "You cannot see a thing."


# Rooms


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


def show_room(world: World, viewer: Character, *, arriving: bool = False) -> None:
    if viewer.outbox is None:
        return
    room = viewer.room
    if room.visible_to(viewer.senses):
        scene = world.part(_Scenes).of(room)
        wishes = viewer.facet(Preferences) if isinstance(viewer, Player) else _ORDINARY_PREFERENCES
        lines = [scene.title] if arriving and wishes.brief else [scene.title, *scene.description]
        if wishes.autoexit:
            lines.append(scene.ways_out)
    else:
        lines = [markup.line(darkness(viewer))]
    if room.items and viewer.senses & SIGHT:
        lines += _floor(viewer, room)
    if room.mobs:
        lines += _mobs(world, viewer, room)
    if len(room.characters) > 1:
        lines += _players(viewer, room)
    viewer.outbox.send(*lines)


@lru_cache(maxsize=4096)
def _times(line: Line, count: int) -> Line:
    return Line((*line.spans, (f" ({count})", PLAIN)))


@lru_cache(maxsize=1024)
def _repointed(line: Line, old: str, new: str) -> Line:
    """The same words, with another handle in their taps."""
    spans: list[Span] = []
    for text, style in line.spans:
        actions = [f"{each} ".replace(f" {old} ", f" {new} ", 1)[:-1] for each in style.actions]
        spans.append((text, style._replace(actions=tuple(actions))))
    return Line(tuple(spans))


def _counted(
    lines: Mapping[T, Line], rivals: Iterable[Character | Item], most: int | None = None
) -> list[Line]:
    """Like things share a line. `rivals` are all that a tap could find, in the order searched."""
    alike: dict[Line, list[T]] = {}
    for thing, line in lines.items():
        alike.setdefault(line, []).append(thing)
    hidden = overshadowed(rivals)
    counted = []
    for line, things in alike.items():
        if (first := things[0]) in hidden:
            line = _repointed(line, handle(first.keywords), pinned(first))
        counted.append(line if len(things) == 1 else _times(line, len(things)))
    if most is not None and len(counted) > most + 1:
        rest = sum(map(len, islice(alike.values(), most, None)))
        counted[most:] = [sentence("<dim>There are {rest:,} more besides.</>", rest=rest)]
    return counted


def _tappable(spans: Spans, name: str, *verbs: str) -> Spans:
    return with_actions(spans, *[f"{verb} {name}" for verb in verbs if verb])


# Items


def _item_marks(flags: frozenset[ItemFlag], noticing: frozenset[Condition]) -> Spans:
    return markup.spans(
        "".join(
            words
            for flag, needed, words in _ITEM_MARKS
            if flag in flags and (needed is None or needed in noticing)
        )
    )


def _floor(viewer: Character, room: Room) -> list[Line]:
    senses, noticing = viewer.senses, viewer.conditions
    items = lying(room)
    lines = {
        item: _on_floor(like.name, like.presence, like.keywords, like.kind, like.flags, noticing)
        for item in items
        if ((like := item.proto).presence or ItemFlag.FIXED not in like.flags)
        and item.visible_to(senses)
    }
    return _counted(lines, (*room.mobs, *viewer.items, *items), MOST_LINES) if lines else []


@lru_cache(maxsize=8192)
def _on_floor(
    name: str,
    presence: str,
    keywords: str,
    kind: ItemKind,
    flags: frozenset[ItemFlag],
    noticing: frozenset[Condition],
) -> Line:
    words = capitalized(markup.spans(f"<item>{presence or f'{name} lies here.'}"))
    get = "" if ItemFlag.FIXED in flags or kind == ItemKind.CORPSE else "get"
    verbs = (get, *_USES_WHERE_IT_LIES.get(kind, ()), "look")
    return Line(_tappable(words, handle(keywords), *verbs) + _item_marks(flags, noticing))


def item_list(viewer: Character, items: Collection[Item], source: Item | None = None) -> list[Line]:
    """What the viewer carries, or what is in the container `source`."""
    senses, noticing = viewer.senses, viewer.conditions
    inside = handle_within_reach(viewer, source) if source else None
    lines = {
        item: _listed(
            (like := item.proto).name, like.keywords, like.kind, like.flags, noticing, inside
        )
        for item in items
        if item.visible_to(senses)
    }
    return _counted(lines, items)


@lru_cache(maxsize=8192)
def _listed(
    name: str,
    keywords: str,
    kind: ItemKind,
    flags: frozenset[ItemFlag],
    noticing: frozenset[Condition],
    inside: str | None,
) -> Line:
    words = markup.spans(f"<item>{name}")
    if inside is None:
        words = _tappable(words, handle(keywords), USES.get(kind, ""), "look", "drop")
    else:
        words = with_actions(words, f"get {handle(keywords)} from {inside}")
    return Line((("  ", PLAIN), *words, *_item_marks(flags, noticing)))


def item_name(viewer: Character, item: Item, *verbs: str) -> Spans:
    """With its marks, and offering these commands."""
    if not viewer.can_see(item):
        return literal("something")
    words = markup.spans(f"<item>{item.proto.name}")
    if verbs:
        words = _tappable(words, handle_within_reach(viewer, item), *verbs)
    return words + _item_marks(item.proto.flags, viewer.conditions)


# Characters


def _mobs(world: World, viewer: Character, room: Room) -> list[Line]:
    senses = viewer.senses
    seen = [mob for mob in room.mobs if mob is not viewer and mob.visible_to(senses)]
    lines = {mob: _presence(viewer, mob, keeps_shop(world, mob)) for mob in seen}
    namesakes = filter(None, [world.players.get(handle(mob.keywords)) for mob in seen])
    return _counted(lines, (*namesakes, *seen), MOST_LINES)


def _players(viewer: Character, room: Room) -> list[Line]:
    senses = viewer.senses
    others = (one for one in room.characters if isinstance(one, Player) and one is not viewer)
    seen = list(islice((one for one in others if one.visible_to(senses)), MOST_NAMED + 1))
    if len(seen) <= MOST_DESCRIBED:
        return _counted({one: _presence(viewer, one) for one in seen}, (*room.mobs, *seen))
    return [_crowd(tuple([one.name for one in seen]))]


@lru_cache(maxsize=256)
def _crowd(names: tuple[str, ...]) -> Line:
    phrases = [_player_name(name) for name in names[:MOST_NAMED]]
    if len(names) > MOST_NAMED:
        phrases.append(literal("many others"))
    return sentence("A crowd is here: {names}.", names=listed(phrases))


@lru_cache(maxsize=1024)
def _player_name(name: str) -> Spans:
    return _tappable(literal(name, ROLES["player"]), handle(name), "look", "follow")


def _presence(viewer: Character, one: Character, keeper: bool = False) -> Line:
    marks = ""
    if one.conditions:
        marks = "".join(
            [words for each, words in _CHARACTER_MARKS.items() if each in one.conditions]
        )
    if viewer.conditions and Condition.DETECT_ALIGNMENT in viewer.conditions:
        marks += _AURAS[leaning(one)]
    doing = _POSTURES[one.position]
    if (foe := one.opponent) is not None:
        whom = "you" if foe is viewer else foe.name if viewer.can_see(foe) else "someone"
        doing = f"is here, fighting {whom}!"
    if isinstance(one, Mob):
        proto = one.proto
        at_ease = foe is None and one.position == proto.position
        presence = proto.presence if at_ease else ""
        verbs = _KEEPER if keeper else _HARMLESS if MobFlag.NO_KILL in proto.flags else _FAIR_GAME
        return _mob_line(proto.name, presence, one.keywords, doing, marks, verbs)
    if isinstance(one, Player) and one.link is not None and not one.link.connected:
        marks += "<dim> (link lost)</>"
    return _player_line(one.name, doing, marks)


@lru_cache(maxsize=8192)
def _mob_line(
    name: str, presence: str, keywords: str, doing: str, marks: str, verbs: tuple[str, ...]
) -> Line:
    values = {"name": markup.spans(name), "doing": doing}
    words = (
        markup.spans(f"<mob>{presence}")
        if presence
        else template("<mob>{name} {doing}").fill(values)
    )
    actions = [each.format(handle(keywords)) for each in verbs]
    return Line(with_actions(words, *actions) + markup.spans(marks))


@lru_cache(maxsize=1024)
def _player_line(name: str, doing: str, marks: str) -> Line:
    return Line(_player_name(name) + literal(f" {doing}") + markup.spans(marks))
