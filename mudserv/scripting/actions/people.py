"""Moving characters, and hurting them."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Final

from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import STAFF, Character, Event, Player, Refused, Room
from mudserv.game.characters import vitals
from mudserv.game.combat.damage import damage
from mudserv.game.combat.wounds import fatal_health
from mudserv.game.followers.groups import companions
from mudserv.game.movement.moving import Arrived
from mudserv.game.rooms.sight import show_room
from mudserv.scripting.finding import need_character, need_characters, need_room
from mudserv.scripting.language.values import first_word, first_words, folded, number
from mudserv.scripting.run import ACTION_STEPS, Action, Run


@dataclass(slots=True)
class Teleported(Event):
    """Proposed once they are there, so that the room's trigger runs before the script goes on."""

    actor: Character


def teleport(run: Run, everyone: Iterable[Character], room: Room, *, look: bool = False) -> None:
    """With no words: the script has its own."""
    for each in everyone:
        if each.present and (origin := each.room) is not room:
            run.charge(ACTION_STEPS)
            run.world.place(each, room)
            if look:
                show_room(run.world, each, arriving=True)
            run.world.emit(Arrived(each, origin, quiet=True))
            with suppress(Refused):
                run.world.propose(Teleported(each))


def _teleport(run: Run, rest: str) -> None:
    target, place = first_word(rest)
    teleport(run, need_characters(run, target), need_room(run, first_word(place)[0]))


def _transfer(run: Run, rest: str) -> None:
    target, place = first_word(rest)
    everyone = need_characters(run, target)
    if folded(target) == "all":
        everyone = [each for each in everyone if isinstance(each, Player)]
    teleport(run, everyone, need_room(run, place) if place else run.room, look=True)


def _transfer_group(run: Run, rest: str) -> None:
    target, place = first_word(rest)
    group = companions(need_character(run, target))
    teleport(run, group, need_room(run, place) if place else run.room, look=True)


def _hurt(run: Run, victim: Character, amount: int) -> None:
    run.charge(ACTION_STEPS)
    if amount < 0:
        vitals.adjust(run.world, victim, health=-amount)
    elif amount and victim.present and not victim.rights & STAFF:
        damage(run.world, victim, amount)


def _damage(run: Run, rest: str) -> None:
    target, amount = first_word(rest)
    for victim in need_characters(run, target):
        harm = number(amount)
        # In tbaMUD it would leave them helpless. Under rules with no such state, it spares them.
        survives = 0 <= harm - victim.health < -vitals.DEAD and not fatal_health(run.world, victim)
        _hurt(run, victim, victim.health - 1 if survives else harm)


def _harm(run: Run, rest: str) -> None:
    """ROM's `victim least most [kill]`, which spares a life unless told."""
    target, least, most, lethal = first_words(rest, 4)
    for victim in need_characters(run, target):
        amount = run.world.rng.randint(*sorted((number(least), number(most))))
        _hurt(run, victim, amount if lethal else min(amount, max(0, victim.health - 1)))


PEOPLE: Final[dict[str, Action]] = {
    "damage": _damage,
    "gtransfer": _transfer_group,
    "harm": _harm,
    "teleport": _teleport,
    "transfer": _transfer,
}
