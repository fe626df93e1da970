"""Whom staff may act on. A verb says so in its pattern, and its handler checks nothing."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import Final

from msgspec import Struct

from mudserv.engine.content.catalog import Catalog
from mudserv.engine.content.searching import keyword_index
from mudserv.engine.dispatch import Turn, resolver
from mudserv.engine.world import Character, Mob, Player, Refused, Role, Room, World
from mudserv.engine.world.world import NO_ID
from mudserv.game.movement.moving import check_may_enter
from mudserv.game.rooms.finding import Search, ids_called, mobs_numbered, pick
from mudserv.game.staff.ports import StaffService
from mudserv.game.targets import PHRASE, Selector, find_nearby, names, online, parse_selector

_RANKS: Final = {role: rank for rank, role in enumerate(Role)}


def rank_of(world: World, character: Character) -> int:
    """A mob has that of whoever has switched into it."""
    if isinstance(character, Mob) and character.outbox is not None:
        character = world.port(StaffService).possessor(character) or character
    return _RANKS[character.role if isinstance(character, Player) else Role.PLAYER]


def outranks(world: World, actor: Character, other: Character) -> bool:
    return rank_of(world, actor) > rank_of(world, other)


def _check_rank(turn: Turn, other: Character, *, or_self: bool = False) -> None:
    if other is turn.actor:
        if not or_self:
            raise Refused("You cannot do that to yourself.")
    elif not outranks(turn.world, turn.actor, other):
        raise Refused("You do not outrank {other:voice}.", other=other)


class PlayerByName(Struct, frozen=True):
    """A player who may be absent. The rank of one who is can be checked only on a visit."""

    turn: Turn
    name: str

    def visit(self, then: Callable[[Player], None]) -> None:
        """Call `then` with them: now, or once they are loaded. It must save what it changes."""

        def checked(player: Player) -> None:
            _check_rank(self.turn, player)
            then(player)

        world = self.turn.world
        if present := world.players.get(self.name.lower()):
            checked(present)
        else:
            world.port(StaffService).fetch(self.turn.player, self.name, checked)


def _ids_abbreviated(catalog: Catalog, wanted: Selector) -> Iterator[int]:
    index = keyword_index(catalog, "mob")
    begun = (word for word in index.holders() if word.startswith(wanted.words[:1]))
    for zone_id in index.ids_with(begun):
        for proto in catalog.entries(zone_id, "mobs"):
            if names(proto.keywords, wanted.name) and not wanted.spells_out(proto.keywords):
                yield proto.id


def _mobs_called(world: World, wanted: Selector) -> Search[Mob]:
    """Those that whole words name, then any that spells made, and then those abbreviated."""
    whole, begun = ids_called(world, "mob", wanted), _ids_abbreviated(world.catalog, wanted)
    return mobs_numbered(world, chain(whole, [NO_ID], begun))


@resolver(max_words=PHRASE)
def anyone(turn: Turn, typed: str) -> Character:
    """A player by their whole name, or else someone here, or else a mob anywhere."""
    world, actor, wanted = turn.world, turn.actor, parse_selector(typed)
    found = (
        world.players.get(typed.lower())
        or find_nearby(actor, typed)
        or pick(world, actor, wanted, _mobs_called(world, wanted))
    )
    if found is None:
        raise Refused("Nobody in the game is called '{typed}'.", typed=typed)
    return found


@resolver(max_words=PHRASE)
def subordinate(turn: Turn, typed: str) -> Character:
    found: Character = anyone.resolve(turn, typed)
    _check_rank(turn, found)
    return found


@resolver(max_words=PHRASE)
def self_or_subordinate(turn: Turn, typed: str) -> Character:
    found: Character = anyone.resolve(turn, typed)
    _check_rank(turn, found, or_self=True)
    return found


def _crowd(turn: Turn, typed: str) -> list[Character] | None:
    """Those of lower rank in the `room`, or among `all` the players. None for any other word."""
    world, rank = turn.world, rank_of(turn.world, turn.actor)
    match typed.lower():
        case "all":
            return [each for each in world.players.values() if _RANKS[each.role] < rank]
        case "room":
            return [each for each in turn.actor.room.characters if rank_of(world, each) < rank]
    return None


@resolver()
def subordinates(turn: Turn, typed: str) -> list[Character]:
    if (crowd := _crowd(turn, typed)) == []:
        raise Refused("There is nobody of lower rank.")
    return crowd or [subordinate.resolve(turn, typed)]


@resolver()
def self_or_subordinates(turn: Turn, typed: str) -> list[Character]:
    if (crowd := _crowd(turn, typed)) is None:
        return [self_or_subordinate.resolve(turn, typed)]
    return [*crowd, turn.actor]


@resolver()
def junior(turn: Turn, typed: str) -> Player:
    """A player in the game who is of lower rank."""
    found: Player = online.resolve(turn, typed)
    _check_rank(turn, found)
    return found


@resolver()
def account(turn: Turn, typed: str) -> PlayerByName:
    """A player of lower rank, in the game or not."""
    if (name := turn.world.roster.get(typed.lower())) is None:
        raise Refused("There is no player called '{typed}'.", typed=typed)
    if present := turn.world.players.get(typed.lower()):
        _check_rank(turn, present)
    return PlayerByName(turn, name)


@resolver()
def subject(turn: Turn, typed: str) -> Character | PlayerByName:
    """Oneself, or anyone of lower rank, in the game or not."""
    absent = typed.lower() in turn.world.roster and typed.lower() not in turn.world.players
    found: Character | PlayerByName = (account if absent else self_or_subordinate).resolve(
        turn, typed
    )
    return found


@resolver()
def grantable(turn: Turn, typed: str) -> Role:
    """A role below one's own. An owner may also make owners."""
    if typed.lower() not in _RANKS:
        raise Refused("The roles are {roles}.", roles=", ".join(Role))
    role, own = Role(typed.lower()), turn.player.role
    if own != Role.OWNER and _RANKS[role] >= _RANKS[own]:
        raise Refused("Only an owner can make someone an {role}.", role=role.value)
    return role


@resolver(max_words=PHRASE)
def place(turn: Turn, typed: str) -> Room:
    """A room by its number, or by someone who is in it. A house may not have them."""
    room = _room_meant(turn, typed)
    check_may_enter(turn.world, turn.actor, room)
    return room


def _room_meant(turn: Turn, typed: str) -> Room:
    if not (typed.isascii() and typed.isdecimal()):
        found: Character = anyone.resolve(turn, typed)
        return found.room
    if len(typed) > 10 or (room := turn.world.room(int(typed))) is None:
        raise Refused("There is no room {typed}.", typed=typed)
    return room


@resolver()
def short_place(turn: Turn, typed: str) -> Room:
    """In one word, for a verb whose line goes on with more."""
    room: Room = place.resolve(turn, typed)
    return room
