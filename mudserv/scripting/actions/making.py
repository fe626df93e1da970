"""Bringing mobs and items into the game, changing them, and taking them out."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from msgspec.structs import replace

from mudserv.engine.content.prototypes import ItemProto, MobProto
from mudserv.engine.content.terms import ItemFlag, MobFlag, Sex, Slot
from mudserv.engine.text import markup
from mudserv.engine.world import Character, Holder, Item, Mob, Player, Refused, World, everything_in
from mudserv.engine.world.world import belongs_to_players
from mudserv.game.characters import vitals
from mudserv.game.characters.pvp import master_of
from mudserv.game.followers import pets
from mudserv.game.items.carrying import MAX_IN_ONE_PLACE
from mudserv.game.items.handling import Conveyed
from mudserv.game.items.litter import is_players_corpse, leave_lying, perish
from mudserv.game.items.wearing import slots_for
from mudserv.game.sky.calendar import hour_seconds
from mudserv.game.spawning import spawn_item, spawn_mob
from mudserv.game.targets import parse_selector
from mudserv.scripting import vocabulary
from mudserv.scripting.fields.items import VALUES, set_value
from mudserv.scripting.finding import find, matching, need, need_character, need_room, reference
from mudserv.scripting.language.values import (
    completed,
    first_word,
    first_words,
    folded,
    is_number,
    number,
    within,
)
from mudserv.scripting.reach import check_not_players, check_reach
from mudserv.scripting.reports import Runaway, ScriptError
from mudserv.scripting.run import ACTION_STEPS, MAX_SPAWNS, Action, Run

MAX_MOBS_IN_A_ROOM: Final = 100
MAX_COPIES: Final = 1000
"""Of one prototype, past which scripts load no more, unless into a player's hands."""
_MAX_HOURS: Final = 100_000


def _mob_proto(run: Run, which: str) -> MobProto:
    if is_number(folded(which)) and (proto := run.world.catalog.mobs.get(abs(number(which)))):
        check_reach(run, "mob", proto.id)
        return proto
    raise ScriptError(f"there is no mob {folded(which)!r}")


def _item_proto(run: Run, which: str) -> ItemProto:
    if is_number(folded(which)) and (proto := run.world.catalog.items.get(number(which))):
        check_reach(run, "item", proto.id)
        return proto
    raise ScriptError(f"there is no item {folded(which)!r}")


def _count_spawn(run: Run, copies: int, *, crowded: bool) -> None:
    run.progress.spawns += 1
    if run.progress.spawns > MAX_SPAWNS:
        raise Runaway(f"it loaded more than {MAX_SPAWNS} things")
    if copies >= MAX_COPIES:
        raise Runaway(f"the game already holds {MAX_COPIES:,} of what it loads")
    if crowded:
        raise Runaway("there is no room left for what it loads")


def _load(run: Run, rest: str) -> None:
    kind, which, target, place = first_words(rest, 4)
    kind = completed(kind, ("mobile", "object"))
    if kind == "mobile":
        proto = _mob_proto(run, which)
        room = need_room(run, target) if target else run.room
        copies = len(run.world.mobs_of[proto.id])
        _count_spawn(run, copies, crowded=len(room.mobs) >= MAX_MOBS_IN_A_ROOM)
        run.set("lastloaded", reference(spawn_mob(run.world, proto, room)))
    elif kind == "object":
        slot = vocabulary.place_named(run.world, place)[0]
        _load_item(run, _item_proto(run, which), find(run, target), slot)
    else:
        raise ScriptError("load takes mob or obj, and a number")


def _load_for_mobprog(run: Run, rest: str) -> None:
    """`vnum [level] [room|wear]`"""
    which, _, where = first_words(rest, 3)
    proto, where = _item_proto(run, which), folded(where)[:1]
    slot = next(iter(proto.slots), None) if where == "w" else None
    _load_item(run, proto, run.room if where == "r" else None, slot)


def _load_item(run: Run, proto: ItemProto, to: Holder | None, slot: Slot | None) -> None:
    world = run.world
    if isinstance(to, Item) and (to.proto.container is None or _in_grave(to)):
        to = None
    if to is None:
        portable = ItemFlag.FIXED not in proto.flags
        to = run.owner if isinstance(run.owner, Mob) and portable else run.room
    copies = 0 if isinstance(to, Player) else len(world.items_of[proto.id])
    _count_spawn(run, copies, crowded=len(to.items) >= MAX_IN_ONE_PLACE)
    item = spawn_item(world, proto, to)
    if isinstance(to, Character) and slot in slots_for(item) and _is_free(world, to, slot):
        world.move(item, to, slot)
        vitals.adjust(world, to)
    run.set("lastloaded", reference(item))


def _is_free(world: World, wearer: Character, slot: Slot | None) -> bool:
    return sum(item.slot == slot for item in wearer.worn) < (
        world.terms.slot(slot).count if slot else 1
    )


def _in_grave(item: Item) -> bool:
    """Whether it is a player's corpse, or inside one."""
    return is_players_corpse(item) or (isinstance(item.holder, Item) and _in_grave(item.holder))


def _check_touchable(run: Run, item: Item) -> None:
    check_not_players(run, item)
    if _in_grave(item) or any(map(is_players_corpse, everything_in(item))):
        raise Refused


@contextmanager
def _changing(run: Run, item: Item) -> Iterator[None]:
    """Whoever wore it may be left with more health than they can now have."""
    _check_touchable(run, item)
    wearer = item.holder if item.slot else None
    yield
    if isinstance(wearer, Character):
        vitals.adjust(run.world, wearer)


def _destroy(run: Run, item: Item) -> None:
    with _changing(run, item):
        run.world.destroy(item)


def _purge(run: Run, target: str) -> None:
    if not target:
        _clear_room(run)
    elif isinstance(doomed := need(run, first_word(target)[0]), Item):
        _destroy(run, doomed)
    elif isinstance(doomed, Mob):
        pets.purge(run.world, doomed)
    else:
        raise ScriptError("only a mob or an item can be purged")


def _clear_room(run: Run) -> None:
    """Pets stay, and so does whatever a player has owned."""
    room = run.room
    run.charge(len(room.mobs) + len(room.items))
    for mob in list(room.mobs):
        if not (mob is run.owner or MobFlag.NO_PURGE in mob.proto.flags or master_of(mob)):
            pets.purge(run.world, mob)
    for item in list(room.items):
        kept = item is run.owner or ItemFlag.NO_PURGE in item.proto.flags
        if not kept and not belongs_to_players(item):
            run.world.destroy(item)


def _take_away(run: Run, holder: Character, name: str) -> None:
    found = list(matching(run, name, (*holder.worn, *holder.items)))
    for item in found if parse_selector(folded(name)).count is None else found[:1]:
        _destroy(run, item)


def _remove(run: Run, rest: str) -> None:
    target, name = first_word(rest)
    _take_away(run, need_character(run, target), name)


def _move(run: Run, rest: str) -> None:
    """`room` for an item's own script, and otherwise `item room`."""
    name, _, place = rest.strip().rpartition(" ")
    room = need_room(run, place)
    if name and folded(name) == "all":
        items = [each for each in run.room.items if not is_players_corpse(each)]
    elif isinstance(item := need(run, name) if name else run.item, Item):
        items = [item]
    else:
        raise ScriptError("only an item can be moved")
    run.charge_listing(len(items))
    for each in items[: max(0, MAX_IN_ONE_PLACE - len(room.items))]:
        run.charge(ACTION_STEPS)
        with _changing(run, each):
            run.world.move(each, room)
        run.world.emit(Conveyed(each))
        if each.durable:
            leave_lying(run.world, each)


def _transform(run: Run, which: str) -> None:
    if isinstance(run.owner, Mob):
        _transform_mob(run.world, run.owner, _mob_proto(run, which))
        return
    item, proto = run.item, _item_proto(run, which)
    if item.items and proto.container is None:
        raise ScriptError("what holds things can only become a container")
    with _changing(run, item):
        run.world.save(item, durable=True)
        item.overrides = {"triggers": item.proto.triggers}
        run.world.reshape(item, replace(proto, triggers=item.proto.triggers))


def _transform_mob(world: World, mob: Mob, proto: MobProto) -> None:
    """It keeps its number, so that resets still count it, and its triggers and health."""
    mob.proto = replace(proto, id=mob.proto.id, triggers=mob.proto.triggers)
    mob.name, mob.level, mob.alignment = markup.strip(proto.name), proto.level, proto.alignment
    if proto.sex != Sex.EITHER:
        mob.sex = proto.sex
    world.refresh(mob)


def _set_value(run: Run, rest: str) -> None:
    index, value = first_word(rest)
    if not (is_number(folded(index)) and 0 <= number(index) < VALUES and value):
        raise ScriptError(f"it takes which value, from 0 to {VALUES - 1}, and a number")
    set_value(run, run.item, number(index), number(value))


def _set_timer(run: Run, hours: str) -> None:
    _check_touchable(run, item := run.item)
    if number(hours) > 0:
        run.world.timers.start(
            perish, item, within(1, number(hours), _MAX_HOURS) * hour_seconds(run.world)
        )
    else:
        run.world.timers.cancel(perish, item)
    run.world.save(item)


MAKING: Final[dict[str, Action]] = {
    "junk": lambda run, name: _take_away(run, run.mob, name),
    "load": _load,
    "move": _move,
    "oload": _load_for_mobprog,
    "purge": _purge,
    "remove": _remove,
    "set": _set_value,
    "setval": _set_value,
    "timer": _set_timer,
    "transform": _transform,
}
