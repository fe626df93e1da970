"""Commands, speech, and the acts that a mob sees."""

from typing import Any, Final

from mudserv.content.terms import TriggerType
from mudserv.content.zone import Trigger
from mudserv.dispatch import Typed
from mudserv.game.appetite import Ate, Drank
from mudserv.game.coins import DroppedCoins, GaveCoins
from mudserv.game.doors import Operated
from mudserv.game.handling import Dropped, Gave, Stowed, Took
from mudserv.game.movement import Arrived, Departed
from mudserv.game.presence import Entered, Quit
from mudserv.game.scripts import Scripted
from mudserv.game.socials import Gestured
from mudserv.game.talk import Emoted, Said
from mudserv.game.wearing import TookOff, Wore
from mudserv.scripting.actions.telling import Echoed
from mudserv.scripting.fields.answer import Answer
from mudserv.scripting.finding import unnoticed
from mudserv.scripting.firing import always, fire_first, mentions
from mudserv.scripting.language.values import inert
from mudserv.scripting.nearby import Listeners, at_hand
from mudserv.text.template import template
from mudserv.world import Character, Item, Mob, Refused, Room, World, reaction, veto

_COMMAND: Final = TriggerType.COMMAND
_WORN, _CARRIED, _LYING = 1, 2, 4


@veto(Typed)
def offer_the_command(world: World, typed: Typed) -> None:
    actor = typed.actor
    around, held = at_hand(world, actor.room), at_hand(world, actor)
    if (_COMMAND in around or _COMMAND in held) and not unnoticed(actor):
        here = around.get(_COMMAND, {})
        # As in tbaMUD: the room, its mobs, what is worn and carried, and last the floor.
        owners = [*here.items(), *held.get(_COMMAND, {}).items()]
        for owner, triggers in sorted(owners, key=lambda each: _place(each[0]) == _LYING):
            for trigger in triggers:
                if owner is not actor and _takes_over(world, typed, owner, trigger):
                    raise Refused


def _place(owner: Scripted) -> int | None:
    if not isinstance(owner, Item):
        return None
    return _LYING if isinstance(owner.holder, Room) else _WORN if owner.slot else _CARRIED


def _takes_over(world: World, typed: Typed, owner: Scripted, trigger: Trigger) -> bool:
    wanted, word = trigger.argument.strip().lower(), typed.word
    if not (wanted.startswith("*") or (wanted and word.startswith(wanted))):
        # Or `take` and `g` would slip past a trigger that guards against `get`.
        if typed.command is None or typed.command.verb != wanted:
            return False
        word = wanted
    if (place := _place(owner)) and not place & trigger.number:
        return False
    given: dict[str, Any] = {"actor": typed.actor, "cmd": inert(word), "arg": inert(typed.rest)}
    return bool(fire_first(world, owner, [trigger], always, **given))


def _overhear(
    world: World, listeners: Listeners, source: object, text: str, given: dict[str, Any]
) -> None:
    for owner, triggers in listeners.items():
        if owner is not source and (not isinstance(owner, Mob) or owner.awake):
            fire_first(world, owner, triggers, lambda each: mentions(each, text), **given)


@reaction(Said)
def hear_speech(world: World, said: Said) -> None:
    speaker = said.actor
    listeners = at_hand(world, speaker.room).get(TriggerType.SPEECH)
    if listeners and speaker.present and not unnoticed(speaker):
        given = {"actor": speaker, "speech": inert(said.text)}
        _overhear(world, listeners, speaker, said.text, given)


@reaction(Echoed)
def see_an_echo(world: World, echoed: Echoed) -> None:
    watchers = at_hand(world, echoed.room).get(TriggerType.ACT, {})
    actor = echoed.source if isinstance(echoed.source, Character) else None
    given = {"actor": actor, "arg": inert(echoed.text)}
    _overhear(world, watchers, echoed.source, echoed.text, given)


def _see_an_act(world: World, event: Any) -> None:
    actor = event.actor
    room = event.origin if type(event) is Departed else actor.room
    watchers = at_hand(world, room).get(TriggerType.ACT)
    if not watchers or unnoticed(actor) or getattr(event, "quiet", False):
        return
    target = getattr(event, "target", None)
    for mob, triggers in watchers.items():
        text = _as_told(event, to_target=mob is target)
        given: dict[str, Answer] = {
            "actor": actor,
            "victim": target,
            "object": getattr(event, "item", None),
            "arg": inert(text),
        }
        _overhear(world, {mob: triggers}, actor, text, given)


def _as_told(event: Any, *, to_target: bool) -> str:
    if isinstance(event, Departed):
        return f"{event.actor.name} leaves {event.direction}."
    if isinstance(event, Arrived):
        return f"{event.actor.name} {'arrives' if event.direction else 'appears'}."
    wording = event.wording
    return str(template((to_target and wording.target) or wording.others).line(event))


ACTS: Final = tuple(
    reaction(kind)(_see_an_act)
    for kind in (
        *(Emoted, Gestured, Entered, Quit, Departed, Arrived, Operated, Ate, Drank),
        *(Took, Dropped, Stowed, Gave, GaveCoins, DroppedCoins, Wore, TookOff),
    )
)
