"""Makes the rooms, mobs and items in play follow their prototypes."""

from collections import Counter
from collections.abc import Iterable
from typing import Final

from msgspec.structs import replace

from mudserv.building.model.entries import Address, Part, Parts
from mudserv.building.model.reset_groups import groups_in
from mudserv.engine.content.prototypes import Exit, MobProto, RoomProto
from mudserv.engine.content.resets import LoadItem, LoadMob, Reset, SetDoor
from mudserv.engine.content.terms import Direction, RoomFlag, Sex, Stat, Terrain
from mudserv.engine.content.zone import Manifest, Zone
from mudserv.engine.dispatch import Dispatcher
from mudserv.engine.text import markup
from mudserv.engine.world import (
    Character,
    Holder,
    Item,
    Mob,
    Player,
    Room,
    World,
    ZoneState,
    topics,
)
from mudserv.engine.world.world import belongs_to_players
from mudserv.game.characters.presence import extract
from mudserv.game.items.litter import leave_lying
from mudserv.game.movement.moving import transport
from mudserv.game.rooms.resets import run_steps
from mudserv.game.ruleset import formulas
from mudserv.game.scripts import Revised

_UNSAFE_FLAGS: Final = frozenset({RoomFlag.DEATH_TRAP, RoomFlag.STAFF_ONLY})
_UNSAFE_TERRAIN: Final = frozenset({Terrain.DEEP_WATER, Terrain.UNDERWATER, Terrain.AIR})


def install(world: World, parts: Parts, changed: Iterable[Address]) -> None:
    _put_in_catalog(world, parts)
    doomed = []
    for address in changed:
        if not isinstance(number := address.id, int):
            continue
        world.emit(Revised(address.kind, number))
        if address.kind == "mob":
            _follow_mob(world, number)
        elif address.kind == "item":
            _follow_item(world, number)
        elif address.kind == "room":
            if (proto := world.catalog.rooms.get(number)) is None:
                doomed.append(world.rooms.loaded.pop(number))
            elif _holds(parts[address.part], proto):  # Or it has moved to another zone.
                _follow_room(world, proto, world.zones[address.part])
    for room in doomed:  # Only now, so that nobody takes refuge in another of them.
        _remove_room(world, room)
    for part_id, part in parts.items():
        if part is None and part_id in world.zones:
            world.zones.loaded.pop(part_id).present = False


def _put_in_catalog(world: World, parts: Parts) -> None:
    catalog = world.catalog
    for part_id in parts:  # Each is stocked as it was, so that what follows finds it in play.
        world.zones.get(part_id)
    for part_id in parts:  # All first, since an entry may have moved from one to another.
        catalog.remove(part_id)
    for part in parts.values():
        if isinstance(part, Manifest):
            old, catalog.manifest = catalog.manifest, part
            if (part.socials, part.shortcuts) != (old.socials, old.shortcuts):
                world.part(Dispatcher).gather()
        elif isinstance(part, Zone):
            catalog.put(part)
            (world.zones.get(part.id) or world.add_zone(part)).proto = part


def _holds(part: Part | None, proto: RoomProto) -> bool:
    return isinstance(part, Zone) and any(each is proto for each in part.rooms)


def _follow_room(world: World, proto: RoomProto, zone: ZoneState) -> None:
    room = world.rooms.get(proto.id) or world.add_room(proto, zone)
    old, room.proto = room.proto, proto
    for direction in old.exits | proto.exits:
        if old.exits.get(direction) != proto.exits.get(direction):
            world.set_exit(room, direction, _as_it_stands(room, direction, old))
    present = list(room.characters)
    if room.zone is not zone:
        for character in present:
            world.place(character, world.void)
        del room.zone.rooms[room]
        room.zone, zone.rooms[room] = zone, None
        for character in present:
            world.place(character, room)
    for character in present:
        world.changed(character, topics.ROOM)


def _as_it_stands(room: Room, direction: Direction, old: RoomProto) -> Exit | None:
    """The edited exit. Its door stays open, shut or locked unless that is what was edited."""
    new, before, now = (exits.get(direction) for exits in (room.proto.exits, old.exits, room.exits))
    if not (new and new.door and before and before.door and now and now.door):
        return new
    state = now.door.state if new.door.state == before.door.state else new.door.state
    return replace(new, door=replace(new.door, state=state))


def restock(world: World, old: Part | None, new: Part | None) -> None:
    """Make what is in play follow the resets that differ, and leave the rest of the zone alone."""
    if not isinstance(new, Zone):
        return
    before = Counter(groups_in(old.resets if isinstance(old, Zone) else ()))
    after = Counter(groups := groups_in(new.resets))
    changed = {_spot(group[0]) for group in (before - after) + (after - before)}
    for step in changed:
        _clear(world, step)
    steps = [step for group in groups if _spot(group[0]) in changed for step in group]
    run_steps(world, world.zones[new.id], steps)


def _spot(step: Reset) -> Reset:
    """The same for all the steps that load one mob or item into one room."""
    if isinstance(step, LoadMob):
        return LoadMob(mob=step.mob, room=step.room)
    return LoadItem(item=step.item, room=step.room) if isinstance(step, LoadItem) else step


def _clear(world: World, step: Reset) -> None:
    """Take back what a reset step has done."""
    room = world.room(getattr(step, "room", None))
    if isinstance(step, LoadMob):
        for mob in list(world.mobs_of[step.mob]):
            if mob.home is room and not is_companion(mob):
                remove(world, mob)
    elif isinstance(step, LoadItem):
        for item in list(world.items_of[step.item]):
            if item.holder is room and not item.durable:
                remove(world, item)
    elif isinstance(step, SetDoor) and room:
        world.set_exit(room, step.direction, room.proto.exits.get(step.direction))


def _remove_room(world: World, room: Room) -> None:
    refuge = _refuge(world, room)
    rescue_items(world, room, refuge)
    for stray in [mob for each in room.zone.rooms for mob in each.mobs if mob.home is room]:
        if stray.room is not room and not is_companion(stray):  # An undo would load a second.
            remove(world, stray)
    for character in list(room.characters):
        if isinstance(character, Mob) and not is_companion(character):
            rescue_items(world, character, refuge)
            extract(world, character)
        else:
            character.tell("The place around you is unmade, and you find yourself nearby.")
            transport(world, character, refuge)
    for item in list(room.items):
        world.destroy(item)
    del room.zone.rooms[room]
    room.present = False


def _refuge(world: World, room: Room) -> Room:
    for way in room.proto.exits.values():
        near = world.room(way.to)
        if near and near.zone is room.zone:
            proto = near.proto
            if proto.flags.isdisjoint(_UNSAFE_FLAGS) and proto.terrain not in _UNSAFE_TERRAIN:
                return near
    return world.start_room


def is_companion(mob: Character) -> bool:
    return isinstance(mob.leader, Player)


def rescue_items(world: World, holder: Holder, to: Holder) -> None:
    """Take out all that a player has ever owned."""
    held = [*holder.items, *holder.worn] if isinstance(holder, Character) else list(holder.items)
    for item in filter(belongs_to_players, held):
        if not item.durable:
            rescue_items(world, item, to)
            continue
        world.move(item, to)
        if not isinstance(holder, Room):
            leave_lying(world, item)


def remove(world: World, thing: Mob | Item) -> None:
    """Items in it that players have owned are left behind."""
    if isinstance(thing, Mob):
        rescue_items(world, thing, thing.room)
        extract(world, thing)
    else:
        rescue_items(world, thing, thing.holder)
        world.destroy(thing)


def _follow_mob(world: World, number: int) -> None:
    proto = world.catalog.mobs.get(number)
    for mob in list(world.mobs_of[number]):
        if proto is None:
            remove(world, mob)
        else:
            _update_mob(world, mob, proto)


def _update_mob(world: World, mob: Mob, proto: MobProto) -> None:
    """Only edited fields change, so that a new description heals no wounds and fills no purse."""
    old, mob.proto = mob.proto, proto
    mob.name = markup.strip(proto.name)
    for name in ("level", "alignment", "position", "sex"):
        if (value := getattr(proto, name)) != getattr(old, name) and value != Sex.EITHER:
            setattr(mob, name, value)
    figures = ("level", "stats", "health", "armor", "hitroll")
    if any(getattr(old, name) != getattr(proto, name) for name in figures):
        share = mob.health / mob.base[Stat.HEALTH]
        mob.base = formulas(world).mob_stats(proto)
        mob.health = max(1, round(share * mob.base[Stat.HEALTH]))
    world.refresh(mob)


def _follow_item(world: World, number: int) -> None:
    proto = world.catalog.items.get(number)
    for item in list(world.items_of[number]):
        if proto is not None:
            world.reshape(item, replace(proto, **item.overrides) if item.overrides else proto)
            if item.proto.container is None:
                for inner in list(item.items):
                    world.move(inner, item.holder)
        elif not item.durable and item.present:
            remove(world, item)
