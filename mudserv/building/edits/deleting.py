"""Plans for deleting an entry, along with the resets that name it and the exits that lead to it."""

from collections.abc import Callable, Iterable, Iterator

from mudserv.building.edits.exits import address_of, set_exit
from mudserv.building.edits.plans import Plan
from mudserv.building.model.entries import Address, header_of, records_in
from mudserv.engine.content.references import TABLES, references_in
from mudserv.engine.content.resets import Attach, Give, LoadItem, LoadMob, Put, Reset, SetVariable
from mudserv.engine.content.searching import borrowers
from mudserv.engine.content.terms import Owner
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


def steps_without(steps: Iterable[Reset], unwanted: Callable[[Reset], bool]) -> Iterator[Reset]:
    """Steps that depend on an unwanted one go too, or they would act on an earlier mob or item."""
    lost: dict[Owner, bool] = {}
    """Whether the step that last loaded a mob, or an item, has gone."""
    chain_lost = False
    for step in steps:
        gone = unwanted(step) or (step.chained and chain_lost)
        if isinstance(step, Give | Attach | SetVariable):
            gone = gone or lost.get(Owner.MOB if isinstance(step, Give) else step.owner, False)
        if isinstance(step, LoadMob | LoadItem | Give | Put):
            lost[Owner.MOB if isinstance(step, LoadMob) else Owner.ITEM] = gone
        if not step.chained:
            chain_lost = gone and isinstance(step, LoadMob | LoadItem)
        if not gone:
            yield step
