"""Putting equipment on and taking it off."""

from collections.abc import Sequence
from functools import lru_cache
from typing import ClassVar

from mudserv.engine.content.terms import ItemFlag, ItemKind, Slot
from mudserv.engine.content.vocabulary import SlotEntry
from mudserv.engine.content.zone import Wording
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.text.template import escape
from mudserv.engine.world import STAFF, Character, Item, Player, Refused, World
from mudserv.game.characters.attributes import leaning
from mudserv.game.characters.vitals import adjust
from mudserv.game.items.bulk import ItemAct, for_each
from mudserv.game.items.carrying import check_can_carry
from mudserv.game.ruleset import formulas


@dataclass(slots=True)
class Wore(ItemAct):
    slot: Slot
    manner: SlotEntry

    @property
    def wording(self) -> Wording:  # type: ignore[override]
        return _wording(self.manner.verb, self.manner.where)


@lru_cache(maxsize=256)
def _wording(verb: str, where: str) -> Wording:
    verb, where = escape(verb), escape(where and f" {where}")
    return Wording(
        actor=f"You {verb} {{item}}{where.replace('{{}}', 'your')}.",
        others=f"{{actor}} {verb}s {{item}}{where.replace('{{}}', '{actor:his}')}.",
    )


@dataclass(slots=True)
class TookOff(ItemAct):
    wording: ClassVar[Wording] = Wording(
        actor="You stop using {item}.", others="{actor} stops using {item}."
    )


def kinds_of(character: Character) -> list[str]:
    """Their alignment and class, as items and shops name those whom they turn away."""
    return [
        leaning(character),
        *([character.class_name] if isinstance(character, Player) else ()),
    ]


def slots_for(item: Item) -> tuple[Slot, ...]:
    """The likeliest first: nearly anything can be held."""
    proto = item.proto
    if proto.kind == ItemKind.LIGHT:
        return (Slot.LIGHT, *[slot for slot in proto.slots if slot not in (Slot.LIGHT, Slot.HOLD)])
    return tuple(sorted(proto.slots, key=lambda slot: slot == Slot.HOLD))


def _two_handed(item: Item, slot: Slot | None) -> bool:
    return slot == Slot.WIELD and item.proto.weapon is not None and item.proto.weapon.two_handed


def _in_the_way(world: World, wearer: Character, item: Item, slot: Slot) -> list[Item]:
    there = [worn for worn in wearer.worn if worn.slot == slot]
    clashing = [
        worn
        for worn in wearer.worn
        if (slot == Slot.SHIELD and _two_handed(worn, worn.slot))
        or (worn.slot == Slot.SHIELD and _two_handed(item, slot))
    ]
    if clashing and not formulas(world).needs_both_hands(wearer):
        clashing = []
    return clashing + (there[:1] if len(there) >= world.terms.slot(slot).count else [])


def free_slot(world: World, wearer: Character, item: Item) -> Slot | None:
    slots = slots_for(item)
    # A second helmet is not held in the hand for want of a second head.
    proper = [slot for slot in slots if slot != Slot.HOLD] or slots
    return next((slot for slot in proper if not _in_the_way(world, wearer, item, slot)), None)


def _check_suits(world: World, wearer: Character, item: Item) -> None:
    if not isinstance(wearer, Player) or wearer.rights & STAFF:
        return
    if item.proto.level > wearer.level:
        raise Refused("{item} needs level {level}.", item=item, level=item.proto.level)
    if item.proto.weapon and item.weight > formulas(world).heaviest_weapon(wearer):
        raise Refused("{item} is too heavy for you to wield.", item=item)
    for kind in kinds_of(wearer):
        if f"anti_{kind}" in item.proto.flags:
            raise Refused(
                "{item} is not for the {kind}. It twists from your grip.", item=item, kind=kind
            )


def _check_comes_off(item: Item) -> None:
    if ItemFlag.NO_REMOVE in item.proto.flags:
        raise Refused("{item} will not come off. It is cursed, and needs a healer.", item=item)


def _put_on(world: World, wearing: Wore) -> Wore:
    world.move(wearing.item, wearing.actor, wearing.slot)
    adjust(world, wearing.actor)
    return wearing


def wear(world: World, wearer: Character, item: Item, slot: Slot | None = None) -> None:
    """Whatever is in the way comes off first."""
    slots = slots_for(item)
    if not slots:
        raise Refused("You cannot wear {item}.", item=item)
    if slot is not None and slot not in slots:
        how = {Slot.WIELD: "wield {item}", Slot.HOLD: "hold {item}"}.get(slot, "wear {item} there")
        raise Refused(f"You cannot {how}.", item=item)
    _check_suits(world, wearer, item)
    slot = slot or free_slot(world, wearer, item) or slots[0]
    wearing = Wore(wearer, item, slot, world.terms.slot(slot))
    blocking = _in_the_way(world, wearer, item, wearing.slot)
    for worn in blocking:
        _check_comes_off(worn)
    world.propose(wearing)
    if blocking:
        for_each(world, wearer, blocking, lambda worn: _take_off(world, wearer, worn))
    if item.holder is wearer and not _in_the_way(world, wearer, item, wearing.slot):
        for_each(world, wearer, [item], lambda _: _put_on(world, wearing))


def wear_all(world: World, wearer: Character, items: Sequence[Item]) -> None:
    """Fills the free places, and takes nothing off."""

    def wear_one(item: Item) -> Wore:
        if (slot := free_slot(world, wearer, item)) is None:
            raise Refused
        _check_suits(world, wearer, item)
        wearing = Wore(wearer, item, slot, world.terms.slot(slot))
        world.propose(wearing)
        return _put_on(world, wearing)

    fitting = [item for item in items if free_slot(world, wearer, item)]
    if not fitting:
        raise Refused("You have nothing more that you can put on.")
    for_each(world, wearer, fitting, wear_one)


def _take_off(world: World, wearer: Character, item: Item) -> TookOff:
    _check_comes_off(item)
    removal = TookOff(wearer, item)
    world.propose(removal)
    world.move(item, wearer)
    adjust(world, wearer)
    return removal


def take_off(world: World, wearer: Character, *items: Item) -> None:
    def take_off_one(item: Item) -> TookOff:
        check_can_carry(world, wearer, item)
        return _take_off(world, wearer, item)

    for_each(world, wearer, items, take_off_one)
