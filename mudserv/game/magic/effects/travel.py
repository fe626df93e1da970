"""Effects that move characters about the world."""

from typing import Final

from mudserv.engine.content.prototypes import Portal
from mudserv.engine.content.terms import Condition, ItemFlag, ItemKind, MobFlag, RoomFlag, Slot
from mudserv.engine.content.zone import Wording
from mudserv.engine.world import Character, Mob, Player, Refused, Room, World, act, echo
from mudserv.engine.world.world import MADE_IN_PLAY
from mudserv.game.characters.pvp import PREDATORY, answerable, between_players, killing_allowed
from mudserv.game.clients.preferences import Preferences
from mudserv.game.fights.events import Attacked
from mudserv.game.followers.pets import transport_with_pets
from mudserv.game.magic.effect import Casting, EffectSettings, effect
from mudserv.game.magic.expressions import Expression
from mudserv.game.movement.moving import may_enter, recall_room
from mudserv.game.spawning import spawn_item
from mudserv.game.travel.shortcuts import somewhere

_VANISHES: Final = Wording(
    actor="<magic>The world folds around you.</>", others="<magic>{actor} vanishes.</>"
)
_BARRED: Final = frozenset({RoomFlag.NO_TELEPORT, RoomFlag.DEATH_TRAP})
_UNSUMMONABLE: Final = PREDATORY | {MobFlag.NO_SUMMON, MobFlag.NO_KILL}
"""A predator could be set on other players."""
_TELEPORT_TRIES: Final = 20
_REACH: Final = 3
"""Levels above the caster's at which a mob can still be found."""


def _admits(world: World, room: Room, traveler: Character) -> bool:
    return not room.proto.flags & _BARRED and may_enter(world, traveler, room)


def _check_free_to_go(traveler: Character) -> None:
    held = traveler.room.proto.flags & {RoomFlag.NO_RECALL, RoomFlag.NO_TELEPORT}
    if held or Condition.CURSED in traveler.conditions:
        raise Refused("Something holds {traveler} fast.", traveler=traveler)


def _send(world: World, traveler: Character, room: Room) -> bool:
    if room is traveler.room:
        return False
    _check_free_to_go(traveler)
    act(_VANISHES, traveler)
    transport_with_pets(world, traveler, room)
    return True


@effect("recall", EffectSettings)
def recall(casting: Casting, settings: EffectSettings) -> bool:
    return _send(casting.world, casting.subject, recall_room(casting.world, casting.subject))


class Teleporting(EffectSettings, frozen=True, kw_only=True):
    anywhere: bool = False
    """In the whole world, and not only in the same zone."""


@effect("teleport", Teleporting)
def teleport(casting: Casting, settings: Teleporting) -> bool:
    traveler = casting.subject
    world, rooms = casting.world, traveler.room.zone.proto.rooms
    if settings.anywhere:
        found = somewhere(world, traveler)
        return found is not None and _send(world, traveler, found)
    for proto in world.rng.sample(rooms, min(len(rooms), _TELEPORT_TRIES)):
        room = world.rooms[proto.id]
        if room is not traveler.room and room.exits and _admits(world, room, traveler):
            return _send(world, traveler, room)
    return False


def _reachable(casting: Casting) -> Room:
    other = casting.subject
    too_strong = isinstance(other, Mob) and other.level > casting.level + _REACH
    if too_strong or not _admits(casting.world, other.room, casting.caster):
        raise Refused("You cannot find a way to {other:voice}.", other=other)
    return other.room


@effect("gate", EffectSettings)
def gate(casting: Casting, settings: EffectSettings) -> bool:
    return _send(casting.world, casting.caster, _reachable(casting))


class Opening(EffectSettings, frozen=True, kw_only=True):
    hours: Expression
    both_ways: bool = False
    uses_up: ItemKind | None = None
    """The kind of item that the caster must hold, and loses."""

    def expressions(self) -> list[Expression | None]:
        return [*super().expressions(), self.hours]


@effect("portal", Opening)
def portal(casting: Casting, settings: Opening) -> bool:
    here, there = casting.caster.room, _reachable(casting)
    _check_free_to_go(casting.caster)
    if settings.uses_up is not None:
        held = casting.caster.wearing(Slot.HOLD)
        if held is None or held.proto.kind != settings.uses_up:
            raise Refused("You must hold a {kind}.", kind=settings.uses_up.replace("_", " "))
        casting.caster.tell("{item} flares, and is gone.", item=held)
        casting.world.destroy(held)
    hours = max(1, int(casting.value(settings.hours)))
    _open_portal(casting.world, here, there, hours)
    if settings.both_ways:
        _open_portal(casting.world, there, here, hours)
    return True


def _open_portal(world: World, origin: Room, destination: Room, hours: int) -> None:
    spawn_item(
        world,
        MADE_IN_PLAY,
        origin,
        name="a shimmering portal",
        keywords="portal shimmering",
        presence="A shimmering portal stands open here.",
        kind=ItemKind.PORTAL,
        flags=frozenset({ItemFlag.FIXED, ItemFlag.GLOWING}),
        lifetime_hours=hours,
        portal=Portal(to=destination.id),
    )
    echo(origin, "<magic>The air splits, and a portal stands open.</>")


@effect("summon", EffectSettings)
def summon(casting: Casting, settings: EffectSettings) -> bool:
    """A player agrees to it by being in the caster's group."""
    world, caster, other = casting.world, casting.caster, casting.subject
    _reachable(casting)
    if other.opponent is not None or not _admits(world, caster.room, other):
        return False
    master = answerable(other)
    if (
        isinstance(master, Player)
        and between_players(caster, other)
        and master.facet(Preferences).nosummon
    ):
        raise Refused("{other:voice} will not be summoned.", other=other)
    willing = master is caster or (caster.group is not None and master.group is caster.group)
    if not willing:
        if between_players(caster, other) and not killing_allowed(world):
            raise Refused("You can summon only the players in your group.")
        if isinstance(other, Mob) and (other.proto.flags & _UNSUMMONABLE or other.proto.behaviors):
            return False
        world.propose(Attacked(caster, other))
        if casting.resisted():
            return False
    return _send(world, other, caster.room)
