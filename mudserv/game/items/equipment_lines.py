"""How worn items are listed and compared."""

from mudserv.engine.content import dice
from mudserv.engine.content.terms import Stat
from mudserv.engine.text import ROLES, literal
from mudserv.engine.world import Character, Item, World
from mudserv.game.clients.listing import Cell
from mudserv.game.items.item_lines import item_name


def worn_rows(world: World, viewer: Character, wearer: Character) -> list[tuple[Cell, Cell]]:
    order = {slot: index for index, slot in enumerate(world.terms.slots)}
    worn = [(item.slot, item) for item in wearer.worn if item.slot]
    return [
        (
            literal(f"  {world.terms.slot(slot).label}", ROLES["dim"]),
            item_name(viewer, item),
        )
        for slot, item in sorted(worn, key=lambda pair: order.get(pair[0], len(order)))
        if viewer is wearer or viewer.can_see(item)
    ]


def merit(item: Item) -> float:
    """What `compare` weighs: a blow for a weapon, and protection for the rest."""
    proto = item.proto
    if proto.weapon:
        return dice.average(proto.weapon.damage) + proto.modifiers.get(Stat.DAMROLL, 0)
    return proto.modifiers.get(Stat.ARMOR, 0)
