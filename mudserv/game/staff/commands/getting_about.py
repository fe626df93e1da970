"""Going anywhere, seeing everything, and being seen or not."""

from typing import ClassVar, Final

from mudserv.engine.content.zone import Wording
from mudserv.engine.dispatch import Dispatcher, Turn, commands_under, resolver
from mudserv.engine.world import Character, Facet, Refused, Rights, Room, World, narrate, timer
from mudserv.game.fights.engagement import withdraw
from mudserv.game.followers.pets import pets_of, transport_with_pets
from mudserv.game.movement.moving import Arrived, transport
from mudserv.game.rooms.sight import show_room
from mudserv.game.staff.crowds import do_to_each
from mudserv.game.staff.sanctions import is_muted

command = commands_under("getting about")

_VANISHES: Final = Wording(others="{actor} vanishes.")
_APPEARS: Final = Wording(others="{actor} appears.")
_LEAVES: Final = Wording(others="{actor} {words}")
_MAX_POOF: Final = 100


class Poofs(Facet):
    """What follows their name as `goto` brings and takes them."""

    key: ClassVar[str] = "poofs"

    coming: str = "appears."
    going: str = "vanishes."


@resolver()
def on_or_off(turn: Turn, typed: str) -> bool:
    if typed.lower() not in ("on", "off"):
        raise Refused("Type <command>on</> or <command>off</>, or neither to change over.")
    return typed.lower() == "on"


def _spirit_away(world: World, traveler: Character, room: Room) -> None:
    narrate(_VANISHES, {"actor": traveler}, traveler, visual=True)
    transport_with_pets(world, traveler, room)


@command("goto <place:place>", users=Rights.BUILDER)
def goto(turn: Turn, place: Room) -> None:
    """Go to a room by its number, or to a player or mob by name."""
    world, actor = turn.world, turn.actor
    poofs = actor.facet(Poofs) if actor.has(Poofs) and not is_muted(world, actor) else Poofs()
    pets = [pet for pet in pets_of(actor) if pet.room is actor.room]
    narrate(_LEAVES, {"actor": actor, "words": poofs.going}, actor, visual=True)
    origin = actor.room
    world.place(actor, place)
    show_room(world, actor, arriving=True)
    world.emit(Arrived(actor, origin, words=f" {poofs.coming}"))
    for pet in pets:
        transport(world, pet, place)


def _set_poof(turn: Turn, which: str, words: str) -> None:
    player = turn.player
    if len(words) > _MAX_POOF:
        raise Refused("That can be at most {most} characters.", most=_MAX_POOF)
    words = words.removeprefix(f"{player.name} ") or getattr(Poofs(), which)
    setattr(player.facet(Poofs), which, words)
    turn.world.save(player)
    turn.reply("Others will see: {name} {words}", name=player.name, words=words)


@command("poofin [<words:text>]", users=Rights.BUILDER)
def poofin(turn: Turn, words: str = "") -> None:
    """Set what follows your name as you arrive by <command>goto</>. Alone, it is the usual."""
    _set_poof(turn, "coming", words)


@command("poofout [<words:text>]", users=Rights.BUILDER)
def poofout(turn: Turn, words: str = "") -> None:
    """Set what follows your name as you leave by <command>goto</>. Alone, it is the usual."""
    _set_poof(turn, "going", words)


@command("at <place:short_place> <command:text>", users=Rights.BUILDER)
def at(turn: Turn, place: Room, command: str) -> None:
    """Do one thing in another room, without being seen to come or go: <command>at 120 look</>."""
    world, actor = turn.world, turn.actor
    origin = actor.room
    world.place(actor, place)
    world.part(Dispatcher).perform(actor, command, turn.rights)
    # The command may have moved them, or done away with the room that they came from.
    if actor.present and actor.room is place and world.room(origin.id) is origin:
        world.place(actor, origin)
    if actor.opponent is not None and actor.opponent.room is not actor.room:
        withdraw(world, actor)


@timer("transfer")
def be_transferred(world: World, traveler: Character, room_id: str) -> None:
    room = world.room(int(room_id))
    if room is not None and room is not traveler.room:
        traveler.tell("Staff have moved you.")
        _spirit_away(world, traveler, room)


@command("transfer <who:subordinates> [<place:place>]", aliases=("teleport",), users=Rights.ADMIN)
def transfer(turn: Turn, who: list[Character], place: Room | None = None) -> None:
    """Bring someone to you, or send them to a room's number or to another's side.

    <command>all</> is every player of lower rank, and <command>room</> is everyone here.
    """
    do_to_each(
        turn, who, be_transferred, "You transfer {whom}.", str((place or turn.actor.room).id)
    )


@resolver()
def on_off_or_level(turn: Turn, typed: str) -> bool:
    """The old games hide staff from those below a level, and 0 hides them from nobody."""
    on: bool = bool(typed.strip("0")) if typed.isdecimal() else on_or_off.resolve(turn, typed)
    return on


@command("invis [<on:on_off_or_level>]", aliases=("wizinvis",), users=Rights.BUILDER)
def invis(turn: Turn, on: bool | None = None) -> None:
    """Hide from all but staff, in the room and in every list, or show yourself again."""
    player, was = turn.player, turn.player.staff_invisible
    player.staff_invisible = not was if on is None else on
    if player.staff_invisible and not was:
        narrate(_VANISHES, {"actor": player}, player, visual=True)
    turn.world.refresh(player)
    if was and not player.staff_invisible:
        narrate(_APPEARS, {"actor": player}, player, visual=True)
    turn.reply("Only staff can see you." if player.staff_invisible else "Everyone can see you.")


@command("holylight [<on:on_or_off>]", aliases=("nohassle",), users=Rights.BUILDER)
def holylight(turn: Turn, on: bool | None = None) -> None:
    """See in the dark, and all that is hidden or invisible. Mobs leave you alone meanwhile."""
    player = turn.player
    player.holy_light = not player.holy_light if on is None else on
    turn.world.refresh(player)
    turn.reply("Holy light is {state}.", state="on" if player.holy_light else "off")
