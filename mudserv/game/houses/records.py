"""Who may enter a house, and what keeps its contents safe.

An item that a player has owned is saved wherever it lies. So a house stores no items of its own:
it keeps strangers out, and stops what lies in it from rotting.
"""

from typing import ClassVar, Final

from msgspec.structs import replace

from mudserv.engine.world import (
    Character,
    CharacterRemoved,
    Facet,
    Item,
    Player,
    Refused,
    Rights,
    Room,
    Started,
    World,
    everything_in,
    reaction,
    veto,
)
from mudserv.game.characters.presence import Entered
from mudserv.game.characters.pvp import answerable
from mudserv.game.clans.records import ClanDisbanded, Clans, LeftClan
from mudserv.game.followers.pets import transport_with_pets
from mudserv.game.items.handling import Took
from mudserv.game.items.litter import Perished, Rotted, leave_lying, perish
from mudserv.game.movement.moving import GuardedRooms, recall_room
from mudserv.game.sky.calendar import hour_seconds

_PRIVATE: Final = "That is private property."


class House(Facet):
    """By its room's id. With neither an owner nor a clan, it is shut to all but admins."""

    key: ClassVar[str] = "houses"

    owner_id: int | None = None
    guests: list[int] = []
    clan_id: int | None = None
    """The clan whose hall it is."""


def house_in(world: World, room: Room) -> House | None:
    return world.records.get(House, str(room.id))


def all_houses(world: World) -> dict[int, House]:
    """By the id of the room, which the world may have lost."""
    return {int(key): house for key, house in world.records.all(House).items()}


def set_house(world: World, room_id: int, house: House) -> None:
    """Make a room a house, or change one. Whoever is no longer welcome is shown out."""
    world.records.put(str(room_id), house)
    world.part(GuardedRooms).barriers[room_id] = _barrier
    if room := world.room(room_id):
        _show_out_strangers(world, room)


def free_house(world: World, room_id: int) -> None:
    """Make it an ordinary room again, in which what players have left will rot."""
    world.records.delete(House, str(room_id))
    del world.part(GuardedRooms).barriers[room_id]
    if room := world.room(room_id):
        for item in everything_in(room):
            if item.durable and not (isinstance(item.holder, Item) and item.holder.durable):
                leave_lying(world, item)


def is_welcome(world: World, character: Character, room: Room) -> bool:
    """A pet is welcome where its master is."""
    house, visitor = house_in(world, room), answerable(character)
    if house is None or visitor.rights & Rights.ADMIN:
        return True
    clan = world.part(Clans).of(visitor.id)
    in_own_hall = clan is not None and clan.id == house.clan_id
    return in_own_hall or visitor.id == house.owner_id or visitor.id in house.guests


def _barrier(world: World, character: Character, room: Room) -> str:
    return "" if is_welcome(world, character, room) else _PRIVATE


def _show_out_strangers(world: World, room: Room) -> None:
    for each in list(room.characters):
        if isinstance(each, Player) and not is_welcome(world, each, room):
            each.tell("This is private property, and you are shown out.")
            transport_with_pets(world, each, recall_room(world, each))


@reaction(Started)
def guard_houses(world: World, started: Started) -> None:
    world.part(GuardedRooms).barriers |= dict.fromkeys(all_houses(world), _barrier)


@reaction(Entered)
def check_welcome_on_return(world: World, entered: Entered) -> None:
    if not is_welcome(world, entered.actor, entered.actor.room):
        _show_out_strangers(world, entered.actor.room)


@veto(Took)
def guard_contents(world: World, taking: Took) -> None:
    """Against a mob that a reset has put there, or a player whom a script has."""
    root = taking.item.root
    if isinstance(root, Room) and not is_welcome(world, taking.actor, root):
        raise Refused(_PRIVATE)


def _is_kept(world: World, item: Item) -> bool:
    root = item.root
    return item.durable and isinstance(root, Room) and house_in(world, root) is not None


@veto(Rotted)
def keep_from_rotting(world: World, rotting: Rotted) -> None:
    if _is_kept(world, rotting.item):
        raise Refused


@veto(Perished)
def keep_from_perishing(world: World, perishing: Perished) -> None:
    """An item whose time is up lasts until it is taken out, and then an hour at most."""
    if _is_kept(world, perishing.item):
        world.timers.start(perish, perishing.item, hour_seconds(world))
        raise Refused


@reaction(LeftClan)
def leave_hall(world: World, left: LeftClan) -> None:
    if player := world.player(left.character_id):
        _show_out_strangers(world, player.room)


@reaction(ClanDisbanded)
def shut_hall(world: World, disbanded: ClanDisbanded) -> None:
    for room_id, house in all_houses(world).items():
        if house.clan_id == disbanded.clan.id:
            set_house(world, room_id, House())


@reaction(CharacterRemoved)
def shut_house(world: World, removed: CharacterRemoved) -> None:
    for room_id, house in all_houses(world).items():
        if house.owner_id == removed.id:
            set_house(world, room_id, House())
        elif removed.id in house.guests:
            guests = [each for each in house.guests if each != removed.id]
            set_house(world, room_id, replace(house, guests=guests))
