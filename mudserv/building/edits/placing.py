"""Plans that say where a mob stands and what it has, or where an item lies, by writing resets."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from mudserv.building.edits.plans import Plan
from mudserv.building.model.entries import Address, header_of
from mudserv.building.model.reset_groups import Group, groups_in, steps_without
from mudserv.engine.content.catalog import Catalog
from mudserv.engine.content.resets import Give, LoadItem, LoadMob, Put, Reset
from mudserv.engine.content.searching import borrowers
from mudserv.engine.content.terms import Slot
from mudserv.engine.content.toml_writing import plain
from mudserv.engine.content.zone import Zone
from mudserv.engine.world import Refused

Loader = LoadMob | LoadItem


def placements(catalog: Catalog, entry: Address) -> Iterator[tuple[Zone, Loader, Group]]:
    """Each step, in any zone, that puts this mob or item in a room; and its group."""
    for zone in [catalog.zones[entry.part], *borrowers(catalog, [(entry.kind, entry.id)])]:
        for group in groups_in(zone.resets):
            for step in group:
                if isinstance(step, Loader) and getattr(step, entry.kind, None) == entry.id:
                    yield zone, step, group


def place(plan: Plan, entry: Address, room: Address) -> None:
    """One more copy. A mob gets what the first of its kind is given."""
    catalog, number, room_id = plan.world.catalog, int(entry.id), int(room.id)
    placed = list(placements(catalog, entry))
    limit = 1 + sum(step.room == room_id for _, step, _ in placed)
    steps: list[Reset] = [LoadItem(item=number, room=room_id, room_limit=limit)]
    if entry.kind == "mob":
        gear = [step for step in placed[0][2] if isinstance(step, Give)] if placed else []
        steps = [LoadMob(mob=number, room=room_id, room_limit=limit), *gear]
    zone = catalog.zones[room.part]
    _write(plan, zone, [*zone.resets, *steps])


def unplace(plan: Plan, entry: Address, room: Address) -> None:
    """One copy fewer."""
    there = [each for each in placements(plan.world.catalog, entry) if each[1].room == room.id]
    if not there:
        raise Refused("No reset puts {entry} in {room}.", entry=str(entry), room=str(room))
    zone, step, _ = there[-1]
    drop_step(plan, zone, step)


def drop_step(plan: Plan, zone: Zone, unwanted: Reset) -> None:
    _write(plan, zone, steps_without(zone.resets, lambda step: step is unwanted))


def give(plan: Plan, mob: Address, item: int, slot: Slot | None) -> None:
    """To the mob wherever it stands."""
    gift = Give(item=item, slot=slot)

    def with_gift(group: Group) -> Iterable[Reset]:
        if slot is not None and gift in group:
            return group
        # After a step that can fail, the gift would fail with it.
        sure = all(isinstance(step, Give) and step.limit is None for step in group[1:])
        return [*group, gift] if sure else [group[0], gift, *group[1:]]

    _regroup(plan, mob, with_gift)


def take(plan: Plan, mob: Address, item: int, slot: Slot | None) -> None:
    """From the mob wherever it stands, along with what the item is filled with."""

    def unwanted(step: Reset) -> bool:
        if isinstance(step, Put):
            return step.container == item
        return isinstance(step, Give) and (step.item, step.slot) == (item, slot)

    _regroup(plan, mob, lambda group: steps_without(group, unwanted))


def move_step(plan: Plan, zone: Zone, index: int, by: int) -> None:
    """A step takes along those that depend on it, and they stay behind it."""
    groups = [list(group) for group in groups_in(zone.resets)]
    row = 0
    while index >= len(groups[row]):
        index, row = index - len(groups[row]), row + 1
    group = groups[row]
    if index == 0 and 0 <= row + by < len(groups):
        groups[row], groups[row + by] = groups[row + by], group
    elif index and 0 < index + by < len(group):
        group[index], group[index + by] = group[index + by], group[index]
    elif index:
        raise Refused("That step depends on the one that heads its group. Move that one.")
    _write(plan, zone, chain(*groups))


def _regroup(plan: Plan, mob: Address, change: Callable[[Group], Iterable[Reset]]) -> None:
    zones = {zone.id: zone for zone, _, _ in placements(plan.world.catalog, mob)}
    if not zones:
        raise Refused("First say where it stands: <command>medit {id} place ROOM</>", id=mob.id)
    for zone in zones.values():
        groups = [
            change(group) if getattr(group[0], "mob", None) == mob.id else group
            for group in groups_in(zone.resets)
        ]
        _write(plan, zone, chain(*groups))


def _write(plan: Plan, zone: Zone, steps: Iterable[Reset]) -> None:
    header = header_of(zone.id)
    plan.put(header, {**plan.need(header), "resets": plain(tuple(steps))})
    plan.restocks = True
