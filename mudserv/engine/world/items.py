"""The primitives that make, move, alter and destroy items."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, Final

from msgspec.structs import replace

from mudserv.engine.content.prototypes import ItemProto
from mudserv.engine.content.terms import ItemKind, Slot
from mudserv.engine.world import topics
from mudserv.engine.world.entities import Character, Holder, Item, Mob, Player, Room
from mudserv.engine.world.refusal import Refused
from mudserv.engine.world.rooms import NO_ID, RoomPrimitives, brighten

MADE_IN_PLAY: Final = ItemProto(id=NO_ID, name="something", keywords="something")
"""The prototype of coins, corpses and the like, which are all overrides."""

MAX_NESTING: Final = 20
"""Containers within containers."""


class ItemPrimitives(RoomPrimitives, ABC):
    items_of: dict[int, dict[Item, None]]
    """The copies of each prototype, oldest first, but none in a zone that is not loaded."""

    @abstractmethod
    def refresh(self, character: Character) -> None:
        """What they wear has changed."""

    def create(
        self, proto: ItemProto, to: Holder, slot: Slot | None = None, **overrides: Any
    ) -> Item:
        item = Item(
            id=self.new_id(),
            proto=replace(proto, **overrides) if overrides else proto,
            overrides=overrides or None,
            holder=to,
        )
        self._check_move(item, to)
        self._register(item)
        self._attach(item, to, slot)
        return item

    def restore(self, item: Item) -> None:
        """Hand a stored item back to its holder, who need not be in the game yet."""
        holder, slot = item.holder, item.slot
        (holder.worn if slot and isinstance(holder, Character) else holder.items)[item] = None
        _add_load(holder, item.weight, 1 + item.held)
        _forget_scripts(holder, item.proto)
        item.present = False
        if holder.present:
            self._register(item)
            if isinstance(holder, Room):
                holder.lights += burns(item)

    def move(self, item: Item, to: Holder, slot: Slot | None = None) -> None:
        """With a `slot`, the character `to` wears it."""
        self._check_move(item, to)
        self._detach(item)
        self._attach(item, to, slot)

    def forward(self, item: Item, owner_id: int) -> None:
        """Take a durable item out of the game. An absent player will have it when they return."""
        self.tracker.begin_durable()
        self._detach(item)
        for each in (item, *everything_in(item)):
            self.save(each)
            self._unregister(each)
        self.tracker.changes.forwarded[item] = owner_id
        self.tracker.changes.absentees.add(owner_id)

    def alter(self, item: Item, *, durable: bool = True, **overrides: Any) -> None:
        """Make this copy differ from its prototype: `alter(wand, magic=...)`."""
        self.save(item, durable=durable)
        item.overrides = (item.overrides or {}) | overrides
        self.reshape(item, replace(item.proto, **overrides))

    def reshape(self, item: Item, proto: ItemProto) -> None:
        """Swap what an item is like, as when its prototype is edited. Saves nothing."""
        holder, old, burned = item.holder, item.proto, burns(item)
        weighed, item.proto = item.weight, proto
        _add_load(holder, item.weight - weighed, 0)
        _forget_scripts(holder, old if old.triggers else proto)
        if item.present and proto.id != old.id:
            del self.items_of[old.id][item]
            self.items_of[proto.id][item] = None
        self._notice(holder, item.slot, burns(item) - burned)

    def destroy(self, item: Item) -> None:
        """Along with what it holds."""
        if not item.present:
            return
        doomed = [item, *everything_in(item)]
        if any(each.durable for each in doomed):
            self.tracker.begin_durable()
        self._detach(item)
        for each in doomed:
            self._unregister(each)
            self.timers.cancel_all(each)
            each.items = {}  # Leaves no cycle.
            if each.durable:
                self.tracker.changes.items.pop(each, None)
                self.tracker.changes.destroyed_items.append(each.id)

    def _check_move(self, item: Item, to: Holder) -> None:
        if not item.present or not to.present:
            raise Refused
        depth, outer = _depth(item), to
        while isinstance(outer, Item):
            if outer is item:
                raise Refused("{item} cannot go inside itself.", item=item)
            depth, outer = depth + 1, outer.holder
        if depth > MAX_NESTING and isinstance(to, Item):
            raise Refused("Containers nest only {most} deep.", most=MAX_NESTING)
        if _keeps(to) or belongs_to_players(item):
            self.tracker.begin_durable()

    def _attach(self, item: Item, to: Holder, slot: Slot | None) -> None:
        item.holder, item.slot = to, slot
        (to.worn if slot and isinstance(to, Character) else to.items)[item] = None
        _add_load(to, item.weight, 1 + item.held)
        _forget_scripts(to, item.proto)
        if _keeps(to) and not item.durable:
            for each in (item, *everything_in(item)):
                each.durable = True
                self.save(each)
        self.save(item)
        self._notice(to, slot, burns(item))

    def _detach(self, item: Item) -> None:
        holder, slot = item.holder, item.slot
        del (holder.worn if slot and isinstance(holder, Character) else holder.items)[item]
        _add_load(holder, -item.weight, -1 - item.held)
        _forget_scripts(holder, item.proto)
        self._stamp(item)
        self._notice(holder, slot, -burns(item))

    def _notice(self, holder: Holder, slot: Slot | None, more_light: int) -> None:
        if isinstance(holder, Room):
            if more_light:
                brighten(holder, more_light)
        elif isinstance(holder, Character):
            if slot:
                self.refresh(holder)
            elif holder.outbox is not None:
                holder.outbox.mark_stale(topics.ITEMS)

    def _register(self, item: Item) -> None:
        item.present = True
        self.entities[item.id] = item
        self.items_of[item.proto.id][item] = None

    def _unregister(self, item: Item) -> None:
        item.present = False
        del self.entities[item.id], self.items_of[item.proto.id][item]
        self._stamp(item)


def everything_in(holder: Holder) -> Iterator[Item]:
    """All that is held, worn or inside those, each container before its contents."""
    for item in (*holder.worn, *holder.items) if isinstance(holder, Character) else holder.items:
        yield item
        if item.items:
            yield from everything_in(item)


def belongs_to_players(item: Item) -> bool:
    """Whether no rule may lose it: a player has owned it, or something in it."""
    return item.durable or any(each.durable for each in everything_in(item))


def player_behind(holder: Room | Character | None) -> Player | None:
    """The player whose belongings include what this holder has: themselves, or a pet's owner."""
    if isinstance(holder, Mob):
        return holder.owner
    return holder if isinstance(holder, Player) else None


def _keeps(holder: Holder) -> bool:
    return holder.durable if isinstance(holder, Item) else player_behind(holder) is not None


def _depth(item: Item) -> int:
    return 1 + max(map(_depth, item.items)) if item.items else 0


def burns(item: Item) -> bool:
    return item.proto.kind == ItemKind.LIGHT and item.proto.light_hours != 0


def _forget_scripts(holder: Holder, held: ItemProto) -> None:
    if held.triggers and not isinstance(holder, Item):
        holder.scripts = None


def _add_load(holder: Holder, weight: float, count: int) -> None:
    while not isinstance(holder, Room):
        # Rounded, so that tenths of a pound do not drift.
        holder.load = round(holder.load + weight, 3)
        holder.held += count
        if not isinstance(holder, Item):
            break
        weight = holder.felt(weight)
        holder = holder.holder
