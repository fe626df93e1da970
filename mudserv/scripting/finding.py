"""How scripts refer to things: by reference, by id, by name or by number."""

from collections.abc import Iterable, Iterator
from typing import Final, TypeVar

from mudserv.engine.dispatch import Command, Dispatcher
from mudserv.engine.world import EMBODIED, Character, Entity, Item, Player, Refused, Room, World
from mudserv.game.magic.book import Ability, Book, abbreviates
from mudserv.game.targets import parse_selector
from mudserv.scripting.language.values import INERT, REFERENCE, folded, is_number, number
from mudserv.scripting.reach import check_reach, within_reach
from mudserv.scripting.reports import ScriptError
from mudserv.scripting.run import Run
from mudserv.scripting.state import room_of

Thing = Character | Item | Room
T = TypeVar("T", bound=Character | Item)

ROOM_IDS: Final = 50_000
"""A room's script id is its number plus this, as in tbaMUD, whose scripts spell some out."""
_OTHER_IDS: Final = 10**10


def script_id(thing: Thing) -> int:
    return thing.id + (ROOM_IDS if isinstance(thing, Room) else _OTHER_IDS)


def reference(thing: Thing | None) -> str:
    return "" if thing is None else f"{REFERENCE}{script_id(thing)}"


def by_id(world: World, value: str) -> Thing | None:
    """From an id or a reference."""
    wanted = number(value.strip().removeprefix(REFERENCE))
    if wanted >= _OTHER_IDS:
        return world.entities.get(wanted - _OTHER_IDS)
    return world.rooms.get(wanted - ROOM_IDS)


def commons(world: World) -> Entity:
    """Where `%global%` variables live: room 0, where a world has one."""
    return world.rooms.get(0) or world.sky


def unnoticed(character: Character) -> bool:
    """Invisible staff set nothing off, and no script picks them out."""
    return isinstance(character, Player) and character.staff_invisible


def people_in(run: Run, room: Room) -> list[Character]:
    run.charge_listing(len(room.characters))
    return [each for each in room.characters if not unnoticed(each)]


def matching(run: Run, value: str, candidates: Iterable[T]) -> Iterator[T]:
    """Those that a reference, a prototype's number or whole keywords name, seen or not."""
    things = list(candidates)
    run.charge_search(len(things))
    name = folded(value)
    if name.startswith(REFERENCE):
        meant = by_id(run.world, name)
        return (each for each in things if each is meant)
    if is_number(name):
        return (each for each in things if vnum(each) == int(name))
    wanted = parse_selector(name)
    if not name or not wanted.words:
        return iter(things if name else ())
    found = [each for each in things if wanted.spells_out(each.keywords)] or [
        each for each in things if each.name.lower() == name
    ]
    return iter(found[wanted.skip :])


def first_of(run: Run, name: str, items: Iterable[Item]) -> Item | None:
    """With no name, whichever comes first."""
    return next(matching(run, name, items) if name else iter(items), None)


def spell_named(run: Run, value: str) -> Ability | None:
    """By its name, or else by the beginnings of its words."""
    book, words = run.world.part(Book), folded(value).split()
    if named := book.named(" ".join(words)):
        return named
    run.charge_search(len(book.all))
    return next((each for each in book.all.values() if words and abbreviates(words, each)), None)


def command_called(world: World, word: str) -> Command | None:
    """Of those that need no staff rights."""
    return world.part(Dispatcher).verbs(EMBODIED).find(folded(word))


def vnum(thing: Thing) -> int:
    proto = getattr(thing, "proto", None)
    return -1 if proto is None else int(proto.id)


def find(run: Run, value: str) -> Thing | None:
    """What is out of the trigger's reach is as good as gone."""
    found = _seek(run, value)
    return found if found is not None and within_reach(run, found) else None


def find_by_id(run: Run, value: str) -> Thing | None:
    found = by_id(run.world, value)
    return found if found is not None and within_reach(run, found) else None


def _seek(run: Run, value: str) -> Thing | None:
    """A number is a room. A name is sought here, then among the players, then in the zone."""
    name = folded(value)
    if name.startswith(REFERENCE):
        return by_id(run.world, name)
    if is_number(name):
        return run.world.room(int(name)) or (None if INERT in value else by_id(run.world, name))
    if name in ("self", "me"):
        return run.owner
    if name in ("", "all"):
        return None
    player = run.world.players.get(name)
    if player is not None and unnoticed(player):
        player = None
    if player is not None and player.room is run.room:
        return player
    # The newest first, since a script most often names what it has just loaded.
    here: list[Character | Item] = [*reversed(run.room.mobs), *reversed(_items_at_hand(run))]
    found = next(matching(run, name, here), player)
    return found or next(matching(run, name, run.room.zone.mobs), None)


def _items_at_hand(run: Run) -> list[Item]:
    owner = run.owner
    bearer = owner.root if isinstance(owner, Item) else owner
    held = [*bearer.items, *bearer.worn] if isinstance(bearer, Character) else []
    return [*run.room.items, *held]


def need(run: Run, value: str) -> Thing:
    """Refuses quietly where the thing has gone: players do walk off while a script waits."""
    if found := find(run, value):
        return found
    raise Refused


def need_character(run: Run, value: str) -> Character:
    found = need(run, value)
    if not isinstance(found, Character):
        raise Refused
    return found


def need_room(run: Run, value: str) -> Room:
    """A room, or wherever someone or something is."""
    found = _seek(run, value)
    if found is None:
        name = folded(value)
        raise ScriptError(f"there is no room {name}") if is_number(name) else Refused
    room = room_of(found)
    check_reach(run, "room", room.id)
    return room


def need_characters(run: Run, value: str) -> list[Character]:
    """One, or with `all`, everyone here but the owner."""
    if folded(value) == "all":
        return [each for each in people_in(run, run.room) if each is not run.owner]
    return [need_character(run, value)]
