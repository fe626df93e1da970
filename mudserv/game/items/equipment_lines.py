"""How worn items are listed and compared."""

from operator import itemgetter

from mudserv.engine.content import dice
from mudserv.engine.content.terms import Slot, Stat
from mudserv.engine.text import ROLES, Spans, literal
from mudserv.engine.world import Character, Item, World
from mudserv.game.clients.listing import Cell
from mudserv.game.items.item_lines import item_name


def _places(world: World) -> dict[Slot, tuple[int, Spans]]:
    """Each slot's rank in the list, and its label."""
    return {slot: (rank, _label(world, slot)) for rank, slot in enumerate(world.terms.slots)}


def _label(world: World, slot: Slot) -> Spans:
    return literal(f"  {world.terms.slot(slot).label}", ROLES["dim"])


def worn_rows(world: World, viewer: Character, wearer: Character) -> list[tuple[Cell, Cell]]:
    places = world.part(_places)
    rows = [
        (*(places.get(slot) or (len(places), _label(world, slot))), item_name(viewer, item))
        for item in wearer.worn
        if (slot := item.slot) and (viewer is wearer or viewer.can_see(item))
    ]
    return [(label, name) for _, label, name in sorted(rows, key=itemgetter(0))]


def merit(item: Item) -> float:
    """What `compare` weighs: a blow for a weapon, and protection for the rest."""
    proto = item.proto
    if proto.weapon:
        return dice.average(proto.weapon.damage) + proto.modifiers.get(Stat.DAMROLL, 0)
    return proto.modifiers.get(Stat.ARMOR, 0)
