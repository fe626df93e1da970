"""Plans for deleting an entry, along with the resets that name it and the exits that lead to it."""

from mudserv.building.edits.exits import address_of, set_exit
from mudserv.building.edits.plans import Plan
from mudserv.building.model.entries import Address, header_of, records_in
from mudserv.building.model.reset_groups import steps_without
from mudserv.engine.content.references import TABLES, references_in
from mudserv.engine.content.resets import Reset
from mudserv.engine.content.searching import borrowers
from mudserv.engine.content.toml_writing import plain
from mudserv.engine.world import Refused


def delete_entry(plan: Plan, address: Address) -> None:
    zones = plan.world.catalog.zones
    doomed = [address]
    if address.kind == "zone":
        if not zones[address.part].closed:
            raise Refused("Close it first, with <command>zclose {zone}</>.", zone=address.part)
        doomed = list(records_in(zones[address.part], address.part))
    elif address.kind in TABLES:
        _drop_resets(plan, address)
    for each in doomed:
        plan.put(each, None)
    if rooms := {int(each.id) for each in doomed if each.kind == "room"}:
        _drop_exits(plan, address.part, rooms)


def _drop_exits(plan: Plan, zone_id: int, doomed: set[int]) -> None:
    world = plan.world
    others = borrowers(world.catalog, [("room", number) for number in doomed])
    for number in dict.fromkeys([zone_id, *(zone.id for zone in others)]):
        for room in world.zones[number].rooms:
            for direction, way in room.proto.exits.items():
                if way.to in doomed and room.id not in doomed:
                    set_exit(plan, address_of(room), direction, None)


def _drop_resets(plan: Plan, address: Address) -> None:
    def names_it(step: Reset) -> bool:
        return any(each.value == address.id for each in references_in(step, address.kind))

    header, steps = header_of(address.part), plan.world.catalog.zones[address.part].resets
    if len(kept := tuple(steps_without(steps, names_it))) < len(steps):
        plan.put(header, {**plan.need(header), "resets": plain(kept)})
