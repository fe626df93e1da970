"""What a mob sees done, put into words for its act triggers.

Imported triggers listen for the way that Diku games tell of comings, goings and doors, so those
are worded here and not as players read them.
"""

from typing import Any, Final

from mudserv.engine.content.terms import TriggerType
from mudserv.engine.text.template import template
from mudserv.engine.world import Character, Room, World, reaction
from mudserv.game.characters.presence import Entered, Quit
from mudserv.game.clients.links import LinkLost, Reconnected
from mudserv.game.communication.socials import Gestured
from mudserv.game.communication.talk import Emoted
from mudserv.game.fights.events import Attacked, Died, Fled
from mudserv.game.health.appetite import Ate, Drank
from mudserv.game.items.coins import DroppedCoins, GaveCoins
from mudserv.game.items.handling import Dropped, Gave, Stowed, Took
from mudserv.game.items.wearing import TookOff, Wore
from mudserv.game.magic.events import Cast
from mudserv.game.movement.moving import Arrived, Departed
from mudserv.game.rooms.doors import Operated
from mudserv.game.rooms.exits import door_name
from mudserv.game.travel.shortcuts import EnteredPortal, Recalled
from mudserv.scripting.actions.telling import Echoed
from mudserv.scripting.fields.answer import Answer
from mudserv.scripting.finding import unnoticed
from mudserv.scripting.firing import overhear
from mudserv.scripting.language.values import inert
from mudserv.scripting.nearby import at_hand

_ACT: Final = TriggerType.ACT
_SWUNG: Final = {"open": "opened", "close": "closed"}
_SCENES: Final = {Departed: "origin", Fled: "origin", Emoted: "room"}
"""The field that says where it happened, for acts whose actor is often elsewhere by now."""


def _show(world: World, room: Room, source: object, text: str, **given: Answer) -> None:
    if watchers := at_hand(world, room).get(_ACT):
        overhear(world, watchers, source, [text], arg=inert(text), **given)


@reaction(Echoed)
def see_an_echo(world: World, echoed: Echoed) -> None:
    actor = echoed.source if isinstance(echoed.source, Character) else None
    _show(world, echoed.room, echoed.source, echoed.text, actor=actor)


@reaction(Died)
def see_a_death(world: World, died: Died) -> None:
    text = f"{died.victim.name} is dead."
    _show(world, died.room, died.victim, text, actor=died.killer, object=died.corpse)


@reaction(Operated)
def see_a_door_from_behind(world: World, event: Operated) -> None:
    near = event.actor.room
    way = near.exits.get(event.direction) if event.direction and event.action in _SWUNG else None
    beyond = world.room(way.to) if way else None
    back = (
        beyond.exits.get(world.terms.opposite(event.direction))
        if beyond and event.direction
        else None
    )
    if beyond and back and back.door and back.to == near.id:
        text = f"The {door_name(back)} is {_SWUNG[event.action]} from the other side."
        _show(world, beyond, event.actor, text, actor=event.actor)


def _see_an_act(world: World, event: Any) -> None:
    actor = event.actor
    room = getattr(event, _SCENES[type(event)]) if type(event) in _SCENES else actor.room
    watchers = at_hand(world, room).get(_ACT)
    if not watchers or unnoticed(actor) or getattr(event, "quiet", False):
        return
    target = getattr(event, "target", None)
    given = {"actor": actor, "victim": target, "object": getattr(event, "item", None)}
    for mob, triggers in watchers.items():
        texts = _tellings(event, to_target=mob is target)
        overhear(world, {mob: triggers}, actor, texts, arg=inert(texts[0]), **given)


def _tellings(event: Any, *, to_target: bool) -> list[str]:
    name = event.actor.name
    match event:
        case Departed():
            return [f"{name} leaves {event.direction}."]
        case Arrived(direction=None):
            return [f"{name} appears."]
        case Arrived():
            return [f"{name} arrives.", f"{name} has arrived."]
        case Fled():
            return [f"{name} flees.", f"{name} has fled!"]
        case Attacked():
            return [f"{name} attacks {'you' if to_target else event.target.name}."]
        case Cast():
            return [f"{name} casts {event.spell}.", f"{name} utters the words, '{event.spell}'."]
    wording = event.wording
    return [str(template((to_target and wording.target) or wording.others).line(event))]


ACTS: Final = tuple(
    reaction(kind)(_see_an_act)
    for kind in (
        *(Entered, Quit, LinkLost, Reconnected, Departed, Arrived, EnteredPortal, Recalled, Fled),
        *(Emoted, Gestured, Operated, Ate, Drank, Attacked, Cast),
        *(Took, Dropped, Stowed, Gave, GaveCoins, DroppedCoins, Wore, TookOff),
    )
)
