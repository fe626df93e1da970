"""What a script can do to characters: move, command, hurt and enchant them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Final

from mudserv.dispatch import Dispatcher
from mudserv.game.characters import vitals
from mudserv.game.characters.affects import apply_affect, remove_affect, remove_condition
from mudserv.game.characters.groups import companions
from mudserv.game.combat.damage import damage
from mudserv.game.magic.book import Aim
from mudserv.game.magic.casting import cast_freely
from mudserv.game.places.calendar import HOUR
from mudserv.game.places.movement import Arrived
from mudserv.game.places.sight import show_room
from mudserv.game.targets import handle
from mudserv.scripting import vocabulary
from mudserv.scripting.fields.figures import within
from mudserv.scripting.finding import by_id, need, need_character, need_characters, need_room
from mudserv.scripting.language.values import REFERENCE, first_word, folded, number, plain
from mudserv.scripting.reach import check_harmless, within_reach
from mudserv.scripting.reports import Mistake
from mudserv.scripting.run import ACTION_STEPS, Action, Run
from mudserv.world import STAFF, Affect, Character, Event, Item, Mob, Player, Refused, Room, World

_SPELL_LEVEL: Final = 25
"""Of what an item or a room casts."""
_BEYOND_ZERO: Final = 11
"""tbaMUD's characters die this far below no health, and its near-death traps count on that."""
_MOST: Final = 100_000

_REFERENCE = re.compile(f"{REFERENCE}[0-9]*")
_SPELL = re.compile(r"""'([^']*)'?(.*)|"([^"]*)"?(.*)|(\S*)(.*)""")


@dataclass(slots=True)
class Teleported(Event):
    """Proposed once they are there, so that the room's trigger runs before the script goes on."""

    actor: Character


def typed_form(world: World, line: str) -> str:
    """A line as a player would type it, with a name for each reference."""

    def name(found: re.Match[str]) -> str:
        thing = by_id(world, found[0])
        if isinstance(thing, Player):
            return thing.name
        return handle(thing.keywords).partition(" ")[0] if isinstance(thing, Mob | Item) else "it"

    return _REFERENCE.sub(name, plain(line)).strip()


def _force(run: Run, everyone: Iterable[Character], line: str) -> None:
    dispatcher, line = run.world.part(Dispatcher), typed_form(run.world, line)
    for each in everyone:
        if each.present:
            check_harmless(run, each, "force a player")
            run.charge(ACTION_STEPS)
            dispatcher.force(each, line)


def _force_named(run: Run, rest: str) -> None:
    target, line = first_word(rest)
    _force(run, need_characters(run, target), line)


def _force_group(run: Run, rest: str) -> None:
    target, line = first_word(rest)
    _force(run, companions(need_character(run, target)), line)


def _force_copies(run: Run, rest: str) -> None:
    which, line = first_word(rest)
    copies = run.world.mobs_of.get(number(which), ())
    idle = [mob for mob in copies if mob is not run.owner and not mob.opponent]
    _force(run, [mob for mob in idle if within_reach(run, mob)], line)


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
        survives = victim.health <= harm < victim.health + _BEYOND_ZERO
        _hurt(run, victim, victim.health - 1 if survives else harm)


def _harm(run: Run, rest: str) -> None:
    """ROM's `victim least most [kill]`, which spares a life unless told."""
    target, least, most, lethal = [*rest.split(), "", "", "", ""][:4]
    for victim in need_characters(run, target):
        amount = run.world.rng.randint(*sorted((number(least), number(most))))
        _hurt(run, victim, amount if lethal else min(amount, victim.health - 1))


def _cast(run: Run, rest: str) -> None:
    found = _SPELL.match(plain(rest).strip())
    assert found is not None
    name, named = [part.strip() for part in found.groups() if part is not None]
    spell = vocabulary.spell_named(run.world, name)
    if spell is None or spell.is_skill:
        raise Mistake(f"there is no spell called {name!r}")
    target = need(run, named) if named else None
    if isinstance(target, Room):
        raise Mistake("a spell cannot be cast on a room")
    if isinstance(run.owner, Mob) and (spell.aim != Aim.SELF or target is None):
        cast_freely(run.world, run.owner, spell.name, target)
        return
    # An item or a room has no hands, so whoever it reaches casts the spell on themselves.
    reached = [target] if isinstance(target, Character) else need_characters(run, "all")
    if target is None and spell.aim != Aim.FOES:
        raise Mistake(f"{spell.name} needs a target")
    for each in reached[:1] if isinstance(target, Item) else reached:
        run.charge(ACTION_STEPS)
        with suppress(Refused):
            if each.present:
                cast_freely(run.world, each, spell.name, target or each, level=_SPELL_LEVEL)


def _affect(run: Run, rest: str) -> None:
    target, what, value, hours = [*map(folded, rest.split()), "", "", "", ""][:4]
    subject, name = need_character(run, target), f"enchantment ({what})"
    condition = vocabulary.CONDITIONS.get(what)
    if value == "off":
        remove_affect(run.world, subject, name)
        if condition:
            remove_condition(run.world, subject, condition)
        return
    if condition:
        affect = Affect(name=name, conditions=frozenset({condition}))
    elif what in vocabulary.APPLIES:
        stat, sign = vocabulary.APPLIES[what]
        affect = Affect(name=name, modifiers={stat: sign * within(-_MOST, number(value), _MOST)})
    elif what in vocabulary.COSMETIC_APPLIES:
        affect = Affect(name=name)
    else:
        raise Mistake(f"there is no property called {what!r}")
    apply_affect(run.world, subject, affect, within(1, number(hours), _MOST) * HOUR)


PEOPLE: Final[dict[str, Action]] = {
    "damage": _damage,
    "force": _force_named,
    "gforce": _force_group,
    "gtransfer": _transfer_group,
    "harm": _harm,
    "teleport": _teleport,
    "transfer": _transfer,
    "vforce": _force_copies,
}
MAGIC: Final[dict[str, Action]] = {"dg_affect": _affect, "dg_cast": _cast}
