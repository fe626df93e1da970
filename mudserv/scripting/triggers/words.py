"""Commands and speech."""

import re
from typing import Final

from mudserv.engine.content.terms import Language, TriggerType
from mudserv.engine.content.zone import Trigger
from mudserv.engine.dispatch import Typed
from mudserv.engine.world import Character, Item, Mob, Player, Refused, Room, World, reaction, veto
from mudserv.game.communication.talk import Said, Told
from mudserv.game.scripts import Scripted
from mudserv.scripting.finding import unnoticed
from mudserv.scripting.firing import always, at_ease, fire_first, mentions
from mudserv.scripting.language.values import inert
from mudserv.scripting.nearby import at_hand, triggers_of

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
    if not (listeners and speaker.present) or unnoticed(speaker):
        return
    for owner, triggers in listeners.items():
        if owner is not speaker:
            _answer(world, owner, [each for each in triggers if _hears(owner, each, speaker)], said)


def _hears(owner: Scripted, trigger: Trigger, speaker: Character) -> bool:
    if not isinstance(owner, Mob):
        return True
    if trigger.language == Language.ROM_MOBPROG:
        return isinstance(speaker, Player) and at_ease(owner)
    return owner.awake


@reaction(Told)
def hear_a_tell(world: World, told: Told) -> None:
    """Only ROM's speech programs do."""
    if isinstance(mob := told.target, Mob) and isinstance(told.actor, Player):
        triggers = triggers_of(world, mob, _SPEECH)
        _answer(
            world, mob, [each for each in triggers if each.language == Language.ROM_MOBPROG], told
        )


def _answer(world: World, owner: Scripted, triggers: list[Trigger], words: Said | Told) -> None:
    fitting = [each for each in triggers if mentions(each, words.text)]
    fire_first(world, owner, fitting, always, actor=words.actor, speech=inert(words.text))
