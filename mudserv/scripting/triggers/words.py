"""Commands and speech."""

import re
from typing import Final

from mudserv.engine.content.terms import TriggerType
from mudserv.engine.content.zone import Trigger
from mudserv.engine.dispatch import Typed
from mudserv.engine.world import Item, Refused, Room, World, reaction, veto
from mudserv.game.communication.talk import Said
from mudserv.game.scripts import Scripted
from mudserv.scripting.finding import unnoticed
from mudserv.scripting.firing import always, fire_first, overhear
from mudserv.scripting.language.values import inert
from mudserv.scripting.nearby import at_hand

_COMMAND: Final = TriggerType.COMMAND
_SPEECH: Final = TriggerType.SPEECH
_WORN, _CARRIED, _LYING = 1, 2, 4

# A browser may send `key#812`, and a script compares it with `key`.
_PIN = re.compile(r"(?<=\S)#[0-9]+(?!\S)")


@veto(Typed)
def offer_the_command(world: World, typed: Typed) -> None:
    actor = typed.actor
    around, held = at_hand(world, actor.room), at_hand(world, actor)
    if (_COMMAND not in around and _COMMAND not in held) or unnoticed(actor):
        return
    offers = [
        (owner, trigger, word)
        for listeners in (around.get(_COMMAND, {}), held.get(_COMMAND, {}))
        for owner, triggers in listeners.items()
        for trigger in triggers
        if (word := _word_heard(typed, trigger)) and owner is not actor
    ]
    # As in tbaMUD: the room, its mobs, what is worn and carried, and last the floor.
    for owner, trigger, word in sorted(offers, key=lambda offer: _place(offer[0]) == _LYING):
        if not (place := _place(owner)) or place & trigger.number:
            cmd, arg = inert(word), inert(_PIN.sub("", typed.rest))
            if fire_first(world, owner, [trigger], always, actor=actor, cmd=cmd, arg=arg):
                raise Refused


def _word_heard(typed: Typed, trigger: Trigger) -> str:
    """Nothing, if it listens for another command."""
    wanted = trigger.argument.strip().lower()
    if wanted.startswith("*") or (wanted and typed.word.startswith(wanted)):
        return typed.word
    # Or `take` and `g` would slip past a trigger that guards against `get`.
    return wanted if typed.command is not None and typed.command.verb == wanted else ""


def _place(owner: Scripted) -> int | None:
    if not isinstance(owner, Item):
        return None
    return _LYING if isinstance(owner.holder, Room) else _WORN if owner.slot else _CARRIED


@reaction(Said)
def hear_speech(world: World, said: Said) -> None:
    speaker = said.actor
    listeners = at_hand(world, said.room).get(_SPEECH)
    if listeners and speaker.present and not unnoticed(speaker):
        overhear(world, listeners, speaker, [said.text], actor=speaker, speech=inert(said.text))
