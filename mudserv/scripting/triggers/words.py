"""Commands and speech."""

from typing import Any, Final

from mudserv.content.terms import TriggerType
from mudserv.content.zone import Trigger
from mudserv.dispatch import Typed
from mudserv.game.company.talk import Said
from mudserv.game.scripts import Scripted
from mudserv.scripting.finding import unnoticed
from mudserv.scripting.firing import always, fire_first, overhear
from mudserv.scripting.language.values import inert
from mudserv.scripting.nearby import at_hand
from mudserv.world import Item, Refused, Room, World, reaction, veto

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


@reaction(Said)
def hear_speech(world: World, said: Said) -> None:
    speaker = said.actor
    listeners = at_hand(world, speaker.room).get(TriggerType.SPEECH)
    if listeners and speaker.present and not unnoticed(speaker):
        overhear(world, listeners, speaker, [said.text], actor=speaker, speech=inert(said.text))
