"""Guests, the way to a clan's hall, and how staff give out houses."""

from typing import Final

from msgspec.structs import replace

from mudserv.engine.content.terms import Position, RoomFlag
from mudserv.engine.dispatch import Turn, commands_under
from mudserv.engine.text import Line, sentence
from mudserv.engine.world import Refused, Rights, Room, World
from mudserv.game.clans.commands import clan_named
from mudserv.game.clans.membership import clan_of
from mudserv.game.clans.records import Clans
from mudserv.game.houses.records import House, all_houses, free_house, house_in, set_house
from mudserv.game.items.offerings import is_dump
from mudserv.game.targets import character_id_of
from mudserv.game.travel.shortcuts import recall

command = commands_under("houses")

MAX_GUESTS: Final = 50


def _described(world: World, room_id: int, house: House) -> Line:
    room, clan = world.room(room_id), world.part(Clans).by_id.get(house.clan_id or 0)
    guests = ", ".join(filter(None, map(world.roster.name_of, house.guests)))
    return sentence(
        "<title>{room}</> ({number}) belongs to {owner}.{guests}",
        room=room or "A room that this world lacks",
        number=str(room_id),
        owner=clan.name if clan else world.roster.name_of(house.owner_id) or "nobody",
        guests=f" Guests: {guests}." if guests else "",
    )


def _toggle_guest(turn: Turn, owned: dict[int, House], name: str) -> None:
    world, here = turn.world, turn.actor.room.id
    if here not in owned and len(owned) > 1:
        raise Refused("You have several houses. Go to the one that you mean.")
    room_id = here if here in owned else next(iter(owned))
    house, guest = owned[room_id], character_id_of(world, name)
    if guest == turn.actor.id:
        raise Refused("It is your own house.")
    if guest in house.guests:
        guests, words = [each for each in house.guests if each != guest], "no longer"
    elif len(house.guests) < MAX_GUESTS:
        guests, words = [*house.guests, guest], "now"
    else:
        raise Refused("A house may have {most} guests.", most=MAX_GUESTS)
    set_house(world, room_id, replace(house, guests=guests))
    turn.reply("{name} is {words} your guest.", name=world.roster[name.lower()], words=words)


@command("house [guest] [<name:word>]", users=Rights.PLAYER)
def house_(turn: Turn, name: str = "") -> None:
    """See your house. With a name, make that player a guest, or stop their being one.

    Only you, your guests and the admins can enter it, and what is left there never rots. A guest
    can take anything. Staff give out houses.
    """
    houses = all_houses(turn.world).items()
    owned = {room_id: house for room_id, house in houses if house.owner_id == turn.actor.id}
    if not owned:
        raise Refused("You have no house. Staff can give you one.")
    if name:
        _toggle_guest(turn, owned, name)
    else:
        turn.page([_described(turn.world, *each) for each in owned.items()])


@command("hall", topic="clans", users=Rights.PLAYER, position=Position.STANDING, in_fight=False)
def hall(turn: Turn) -> None:
    """Recall to your clan's hall, which only members can enter. What is left there never rots."""
    world, clan = turn.world, clan_of(turn.world, turn.player)
    rooms = (world.room(key) for key, each in all_houses(world).items() if each.clan_id == clan.id)
    if (room := next(filter(None, rooms), None)) is None:
        raise Refused("Your clan has no hall. Staff can give it one.")
    recall(world, turn.player, room)


def _suitable(world: World, room_id: int) -> Room:
    if (room := world.room(room_id)) is None:
        raise Refused("There is no room {number}.", number=str(room_id))
    manifest = world.catalog.manifest
    recalls = {zone.recall_room for zone in world.catalog.outlines.values()}
    if room_id in {world.start_room.id, manifest.recall_room, manifest.donation_room, *recalls}:
        raise Refused("Everyone must be able to enter {room}.", room=room)
    if RoomFlag.DEATH_TRAP in room.proto.flags or is_dump(room):
        raise Refused("Nothing would be safe in {room}.", room=room)
    if (house := house_in(world, room)) and (house.owner_id or house.clan_id):
        words = "{room} has an owner. Take it back first, with <command>houses shut</>."
        raise Refused(words, room=room)
    return room


@command(
    "houses [<what:word>] [<room:word>] [<owner:word>]",
    aliases=("hcontrol",),
    users=Rights.ADMIN,
    whole=True,
)
def houses_(turn: Turn, what: str = "", room: str = "", owner: str = "") -> None:
    """List the houses and halls, or change one. ROOM is a room's number.

    <pre>
    <command>houses give ROOM NAME</>  make it a player's house
    <command>houses hall ROOM TAG</>   make it a clan's hall
    <command>houses shut ROOM</>       take it back, and keep its contents
    <command>houses free ROOM</>       make it an ordinary room
    </pre>
    """
    world, houses = turn.world, all_houses(turn.world)
    room_id = int(room) if room.isdecimal() and len(room) <= 10 else None
    match what.lower(), room_id, bool(owner):
        case "" | "list", None, False:
            lines = [_described(world, *each) for each in sorted(houses.items())]
            turn.page(lines or [sentence("There are no houses.")])
            return
        case "give", int(number), True:
            house = House(owner_id=character_id_of(world, owner))
            set_house(world, _suitable(world, number).id, house)
        case "hall", int(number), True:
            house = House(clan_id=clan_named(turn, owner).id)
            set_house(world, _suitable(world, number).id, house)
        case "shut" | "free", int(), False if room_id not in houses:
            raise Refused("Room {room} is no house.", room=room)
        case "shut", int(number), False:
            set_house(world, number, house := House())
        case "free", int(number), False:
            free_house(world, number)
            turn.reply("Room {room} is open to all.", room=room)
            return
        case _:
            raise Refused("Try: <command>houses [give|hall|shut|free] ROOM [OWNER]</>")
    turn.page([_described(world, number, house)])
