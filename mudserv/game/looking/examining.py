"""What a closer look shows: of a character, an item, a detail or an exit."""

from collections.abc import Iterable

from mudserv.engine.content.prototypes import Detail
from mudserv.engine.content.terms import Direction, ItemKind, Slot, Stat
from mudserv.engine.content.zone import Wording
from mudserv.engine.text import ROLES, Line, document, literal, markup, sentence
from mudserv.engine.world import (
    Character,
    Item,
    Mob,
    Player,
    Refused,
    World,
    narrate,
)
from mudserv.game.behavior import uses
from mudserv.game.characters.vitals import condition_of
from mudserv.game.clients.listing import counted, run_on
from mudserv.game.communication.editor import as_lines
from mudserv.game.health.appetite import liquid_named
from mudserv.game.items.coins import coins
from mudserv.game.items.handling import holds_things, is_shut
from mudserv.game.items.item_lines import item_list, item_name
from mudserv.game.items.wearing import slots_for
from mudserv.game.mail.boards import BOARD
from mudserv.game.rooms.exits import door_phrase, is_closed, is_secret
from mudserv.game.targets import names, parse_selector, reachable

_LOOKING = Wording(target="{actor} looks at you.", others="{actor} looks at {target}.")


def portrait(viewer: Character, one: Character) -> list[Line]:
    if one is not viewer and one.can_see(viewer):
        narrate(_LOOKING, {"actor": viewer, "target": one}, viewer, one, visual=True)
    lines: list[Line] = []
    if isinstance(one, Mob):
        lines += document(one.proto.description)
    elif isinstance(one, Player):
        lines += as_lines(one.description)
    return [*lines, sentence("{one} {condition}.", one=one, condition=condition_of(one))]


def view_toward(world: World, viewer: Character, direction: Direction) -> list[Line]:
    way = viewer.room.exits.get(direction)
    lines = list(document(way.description)) if way else []
    if way and not is_secret(way):
        if way.door:
            state = "closed" if is_closed(way) else "open"
            lines.append(
                sentence("{door} is {state}.", door=door_phrase(world, way, direction), state=state)
            )
        if not is_closed(way) and (beyond := world.room(way.to)):
            words = (
                "That way lies <exit>{room}</>."
                if viewer.can_see(beyond)
                else "It is dark that way."
            )
            lines.append(sentence(words, room=beyond))
    return lines or [markup.line("You see nothing special that way.")]


def _detail(details: Iterable[Detail], typed: str) -> Detail | None:
    return next((detail for detail in details if names(detail.keywords, typed)), None)


def find_sight(viewer: Character, typed: str) -> Item | Detail | None:
    """An item, or a detail of an item or of the room. Whole words win over beginnings."""
    wanted = parse_selector(typed)
    room = viewer.room
    items = [item for item in reachable(viewer) if viewer.can_see(item)]
    named = wanted.select_every(viewer, items)
    others = (
        item for item in items if item.proto.details and not names(item.keywords, wanted.name)
    )
    details = [
        *[detail for detail in room.proto.details if names(detail.keywords, wanted.name)],
        *[detail for item in others if (detail := _detail(item.proto.details, wanted.name))],
    ]
    sights: list[Item | Detail] = [*named, *details]
    sights.sort(key=lambda sight: not wanted.spells_out(sight.keywords))
    return sights[wanted.skip] if wanted.skip < len(sights) else None


def appearance(viewer: Character, item: Item, typed: str) -> list[Line]:
    proto = item.proto
    if uses(proto, BOARD):
        # An imported board's details were never meant to be seen, as its messages hid them.
        return list(document(proto.description))
    name = parse_selector(typed).name
    # A detail under one of the item's names is what to read on it, or its imported description.
    detail = _detail(proto.details, name)
    if detail is None and not proto.description and item.holder is viewer.room:
        detail = _detail(viewer.room.proto.details, name)
    if detail is not None:
        return list(document(detail.text))
    text = proto.description or (proto.details[0].text if proto.details else "")
    return list(document(text)) or [sentence("You see {item}.", item=item_name(viewer, item))]


def contents(world: World, viewer: Character, item: Item) -> list[Line]:
    if drink := item.proto.drink:
        if not (drink.amount or drink.endless):
            return [sentence("{item} is empty.", item=item)]
        share = 1 if drink.endless else drink.amount / max(1, drink.capacity)
        level = "full" if share > 0.85 else "partly full" if share > 0.3 else "nearly drained"
        color = liquid_named(world, drink.liquid).color
        liquid = drink.liquid if color in drink.liquid else f"{color} {drink.liquid}"
        return [sentence("{item} is {level} of {liquid}.", item=item, level=level, liquid=liquid)]
    if not holds_things(item):
        raise Refused("{item} is not a container.", item=item)
    if is_shut(item):
        return [sentence("{item} is closed.", item=item)]
    lines = item_list(viewer, item.items, item)
    return [sentence("{item} holds:" if lines else "{item} is empty.", item=item), *lines]


def _facts(world: World, item: Item) -> Iterable[str]:
    proto = item.proto
    yield f"{item.weight:g} lb"
    if proto.kind == ItemKind.MONEY and proto.currency in world.terms.currencies:
        yield coins(world, proto.coins, proto.currency)
    if proto.level > 1:
        yield f"level {proto.level}"
    if slots := slots_for(item):
        yield {Slot.WIELD: "wielded", Slot.HOLD: "held"}.get(
            slots[0], f"used {world.terms.slot(slots[0]).label}"
        )
    if proto.weapon:
        yield f"damage {proto.weapon.damage}" + (", two-handed" if proto.weapon.two_handed else "")
    if armor := proto.modifiers.get(Stat.ARMOR):
        yield f"armor {armor}"
    if proto.container and proto.kind != ItemKind.CORPSE:
        yield f"holds {proto.container.capacity:,} lb"
    if proto.kind == ItemKind.LIGHT and proto.light_hours is not None:
        hours = proto.light_hours
        yield f"{counted(hours, 'hour')} of light left" if hours else "burnt out"


def particulars(world: World, item: Item) -> Line:
    """What anyone can tell by handling it. Magic takes a spell to learn."""
    return run_on(literal(fact, ROLES["dim"]) for fact in _facts(world, item))
