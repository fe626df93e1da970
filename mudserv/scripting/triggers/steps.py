"""Coming and going, and the doors on the way."""

from mudserv.engine.content.terms import Language, TriggerType
from mudserv.engine.content.zone import Trigger
from mudserv.engine.dispatch import Dispatcher
from mudserv.engine.world import Character, Mob, Player, Room, World, reaction, veto
from mudserv.game.characters.presence import Entered
from mudserv.game.movement.moving import Arrived, Crossed, Departed
from mudserv.game.rooms.doors import Operated
from mudserv.game.rooms.sight import show_room
from mudserv.game.scripts import Scripted
from mudserv.scripting.actions.people import Teleported
from mudserv.scripting.finding import unnoticed
from mudserv.scripting.firing import always, at_ease, fire, fire_first, heed
from mudserv.scripting.habits import Memory
from mudserv.scripting.nearby import at_hand
from mudserv.scripting.triggers.mudprogs import fire_afterward
from mudserv.scripting.vocabulary import direction_named


def _attends(owner: Scripted, actor: Character) -> bool:
    return not isinstance(owner, Mob) or (owner is not actor and owner.awake and not owner.opponent)


def _notices(owner: Scripted, trigger: Trigger, actor: Character, unfailing: TriggerType) -> bool:
    """MOBprograms heed only players. ROM's unfailing ones run even in a fight, or in sleep."""
    if trigger.language != Language.DG and not isinstance(actor, Player):
        return False
    if not isinstance(owner, Mob):
        return True
    if trigger.language == Language.ROM_MOBPROG:
        return unfailing in trigger.types or (at_ease(owner) and owner.can_see(actor))
    return _attends(owner, actor) and (unfailing in trigger.types or owner.can_see(actor))


@veto(Departed)
def watch_the_way(world: World, step: Departed) -> None:
    leaving = at_hand(world, step.origin).get(TriggerType.LEAVE)
    if leaving and not unnoticed(step.actor):
        for owner, triggers in leaving.items():
            _let_leave(world, step, owner, triggers)


@veto(Crossed)
def watch_the_threshold(world: World, step: Crossed) -> None:
    """As in tbaMUD, the walker is inside already, and `return 0` puts them back."""
    comer, room = step.actor, step.actor.room
    if isinstance(comer, Mob) and fire(world, comer, TriggerType.ENTRY) == 0:
        step.turned_back = True
    elif comer.present and comer.room is room and not unnoticed(comer):
        came_from = str(world.terms.opposite(step.direction))
        result = fire(world, room, TriggerType.ENTER, actor=comer, direction=came_from)
        step.turned_back = result == 0


def _let_leave(world: World, step: Departed, owner: Scripted, triggers: list[Trigger]) -> None:
    actor, way = step.actor, str(step.direction)
    for trigger in triggers:
        if not _notices(owner, trigger, actor, TriggerType.LEAVE_ALL):
            continue
        if trigger.language in (Language.DG, Language.SMAUG_MUDPROG):
            heed(fire_first(world, owner, [trigger], actor=actor, direction=way))
        elif direction_named(world, trigger.argument) == step.direction:
            # ROM's exit programs guard one way, and bar it whenever they run.
            heed(fire_first(world, owner, [trigger], always, result=0, actor=actor, direction=way))


@reaction(Arrived)
def meet_the_newcomer(world: World, arrived: Arrived) -> None:
    comer, way = arrived.actor, arrived.direction
    room = comer.room
    if not at_hand(world, room) or arrived.quiet or not comer.present or unnoticed(comer):
        return
    if way and (taken := arrived.origin.exits.get(way)) and taken.to != room.id:
        return  # They have already gone on.
    came_from = str(world.terms.opposite(way)) if way else "none"
    if way is None:
        fire(world, room, TriggerType.ENTER, actor=comer, direction=came_from)
    fire_afterward(world, room, TriggerType.ENTER, comer)
    if isinstance(comer, Mob):
        if way is None:
            fire(world, comer, TriggerType.ENTRY)
        _look_for_the_remembered(world, comer)
    welcome = _greet(world, comer, room, came_from)
    if not welcome and way and comer.room is room and comer.present:
        world.place(comer, arrived.origin)
        show_room(world, comer, arriving=True)
        world.emit(Arrived(comer, room, quiet=True))


@veto(Teleported)
def meet_the_teleported(world: World, teleported: Teleported) -> None:
    if not unnoticed(comer := teleported.actor):
        fire(world, comer.room, TriggerType.ENTER, actor=comer, direction="none")


@reaction(Entered)
def meet_at_login(world: World, entered: Entered) -> None:
    player = entered.actor
    if player.present and not unnoticed(player):
        fire(world, player.room, TriggerType.LOGIN, actor=player)
        _greet(world, player, player.room, "none")


def _greet(world: World, comer: Character, room: Room, came_from: str) -> bool:
    """Returns False if one of them turns the newcomer back."""
    welcome = True
    for mob, triggers in at_hand(world, room).get(TriggerType.GREET, {}).items():
        for trigger in triggers:
            if comer.room is room and _notices(mob, trigger, comer, TriggerType.GREET_ALL):
                result = fire_first(world, mob, [trigger], actor=comer, direction=came_from)
                welcome = welcome and result != 0
                if result is not None and trigger.language != Language.DG:
                    break
    for mob in at_hand(world, room).get(TriggerType.MEMORY, ()):
        if isinstance(mob, Mob) and _attends(mob, comer):
            _recognize(world, mob, comer)
    return welcome


def _look_for_the_remembered(world: World, mob: Mob) -> None:
    if mob.has(Memory):
        for known in map(world.entities.get, list(mob.facet(Memory).people)):
            if isinstance(known, Character):
                _recognize(world, mob, known)


def _recognize(world: World, mob: Mob, someone: Character) -> None:
    people = mob.facet(Memory).people
    if someone.id in people and mob.present and someone.room is mob.room and mob.can_see(someone):
        if command := people.pop(someone.id):
            world.part(Dispatcher).force(mob, command)
        else:
            fire(world, mob, TriggerType.MEMORY, actor=someone)


@veto(Operated)
def watch_the_door(world: World, operated: Operated) -> None:
    actor, way = operated.actor, operated.direction
    if way is None or unnoticed(actor):
        return
    for owner, triggers in at_hand(world, actor.room).get(TriggerType.DOOR, {}).items():
        if _attends(owner, actor) and (not isinstance(owner, Mob) or owner.can_see(actor)):
            action = operated.action
            heed(fire_first(world, owner, triggers, actor=actor, cmd=action, direction=str(way)))
