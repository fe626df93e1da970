"""`dg_cast` and `dg_affect`."""

import re
from contextlib import suppress
from typing import Final

from mudserv.engine.content.terms import Stat
from mudserv.engine.world import Affect, Character, Item, Mob, Refused, Room
from mudserv.game.characters.affects import apply_affect, remove_affect, remove_condition
from mudserv.game.magic.book import Aim
from mudserv.game.magic.casting import cast_freely
from mudserv.game.sky.calendar import hour_seconds
from mudserv.scripting import vocabulary
from mudserv.scripting.finding import need, need_character, need_characters, spell_named
from mudserv.scripting.language.values import first_words, folded, number, plain, within
from mudserv.scripting.reports import ScriptError
from mudserv.scripting.run import ACTION_STEPS, Action, Run

_SPELL_LEVEL: Final = 25
"""Of what an item or a room casts."""
_MAX: Final = 100_000

_SPELL = re.compile(r"""'([^']*)'?(.*)|"([^"]*)"?(.*)|(\S*)(.*)""")


def _cast(run: Run, rest: str) -> None:
    found = _SPELL.match(plain(rest).strip())
    assert found is not None
    name, named = [part.strip() for part in found.groups() if part is not None]
    spell = spell_named(run, name)
    if spell is None or spell.is_skill:
        raise ScriptError(f"there is no spell called {name!r}")
    target = need(run, named) if named else None
    if isinstance(target, Room):
        raise ScriptError("a spell cannot be cast on a room")
    if isinstance(run.owner, Mob) and (spell.aim != Aim.SELF or target is None):
        cast_freely(run.world, run.owner, spell.name, target)
        return
    # An item or a room has no hands, so whoever it reaches casts the spell on themselves.
    reached = [target] if isinstance(target, Character) else need_characters(run, "all")
    if target is None and spell.aim != Aim.FOES:
        raise ScriptError(f"{spell.name} needs a target")
    for each in reached[:1] if isinstance(target, Item) else reached:
        run.charge(ACTION_STEPS)
        with suppress(Refused):
            if each.present:
                cast_freely(run.world, each, spell.name, target or each, level=_SPELL_LEVEL)


def _affect(run: Run, rest: str) -> None:
    target, what, value, hours = map(folded, first_words(rest, 4))
    subject, name = need_character(run, target), f"enchantment ({what})"
    condition = vocabulary.condition_named(run.world, what)
    if value == "off":
        remove_affect(run.world, subject, name)
        if condition:
            remove_condition(run.world, subject, condition)
        return
    if condition:
        affect = Affect(name=name, conditions=frozenset({condition}))
    elif what in vocabulary.APPLIES or what in run.world.terms.stats:
        stat, sign = vocabulary.APPLIES.get(what) or (Stat(what), 1)
        affect = Affect(name=name, modifiers={stat: sign * within(-_MAX, number(value), _MAX)})
    elif what in vocabulary.COSMETIC_APPLIES:
        affect = Affect(name=name)
    else:
        raise ScriptError(f"there is no property called {what!r}")
    apply_affect(
        run.world, subject, affect, within(1, number(hours), _MAX) * hour_seconds(run.world)
    )


MAGIC: Final[dict[str, Action]] = {"dg_affect": _affect, "dg_cast": _cast}
