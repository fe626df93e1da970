"""Chooses which of an owner's triggers an event sets off, and starts it."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from mudserv.engine.content.terms import Condition, Language, TriggerType
from mudserv.engine.content.zone import Trigger
from mudserv.engine.world import Item, Mob, Refused, World
from mudserv.game.odds import chance
from mudserv.game.scripts import Scripted
from mudserv.scripting.fields.answer import Answer, as_value
from mudserv.scripting.machine import is_busy, start
from mudserv.scripting.nearby import Listeners, triggers_of

Test = Callable[[Trigger], object]

_DEEDS = frozenset(map(TriggerType, ("get", "drop", "wear", "remove", "enter")))
_PHRASE = re.compile(r'"([^"]+)"?|(\S+)')


def fire_first(
    world: World,
    owner: Scripted,
    triggers: Iterable[Trigger],
    test: Test | None = None,
    /,
    *,
    result: int = 1,
    afterward: bool = False,
    **given: Answer,
) -> int | None:
    """Start the first that is idle and passes the test, which unless given is its percent chance.

    Returns the script's result, or None if none ran. `afterward` chooses the triggers that wait
    until the deed is done, in place of those that may prevent it.
    """
    if not owner.present or (isinstance(owner, Mob) and Condition.CHARMED in owner.conditions):
        return None
    for trigger in triggers:
        if _runs_afterward(trigger) != afterward:
            continue
        passes = test(trigger) if test else chance(world, trigger.number)
        if passes and not is_busy(world, owner, trigger):
            variables = {name: as_value(value) for name, value in given.items()}
            return start(world, owner, trigger, variables, result)
    return None


def _runs_afterward(trigger: Trigger) -> bool:
    return trigger.language != Language.DG and not _DEEDS.isdisjoint(trigger.types)


def always(trigger: Trigger) -> bool:
    return True


def fire(world: World, owner: Scripted, kind: TriggerType, /, **given: Answer) -> int | None:
    triggers = triggers_of(world, owner, kind)
    return (
        fire_first(world, owner, triggers, None, result=1, afterward=False, **given)
        if triggers
        else None
    )


def heed(result: int | None) -> None:
    """A script prevents what set it off by returning 0, and says why itself."""
    if result == 0:
        raise Refused


def at_ease(mob: Mob) -> bool:
    """Most of ROM's programs run only while their mob is in the position that it was built in."""
    return mob.opponent is None and mob.position == mob.proto.position


def names_item(argument: str, item: Item) -> bool:
    names = {"all", str(item.proto.id), *item.keywords.lower().split()}
    return not names.isdisjoint(argument.lower().split())


def mentions(trigger: Trigger, text: str) -> bool:
    return bool(_pattern(trigger.argument, bool(trigger.number), trigger.language).search(text))


def overhear(
    world: World, listeners: Listeners, source: object, texts: list[str], /, **given: Any
) -> None:
    """For acts. `texts` are the ways in which one thing may be put."""

    def mentioned(trigger: Trigger) -> bool:
        return any(mentions(trigger, text) for text in texts)

    for owner, triggers in listeners.items():
        if owner is not source and (not isinstance(owner, Mob) or owner.awake):
            fire_first(world, owner, triggers, mentioned, **given)


@lru_cache(maxsize=4096)
def _pattern(argument: str, is_list: bool, language: Language) -> re.Pattern[str]:
    """ROM finds its phrase anywhere, and the others only as whole words."""
    argument = argument.strip()
    if argument == "*" or (is_list and argument.startswith("*")):
        return re.compile("")
    phrases = [quoted or word for quoted, word in _PHRASE.findall(argument)]
    either = "|".join(map(re.escape, phrases if is_list else [argument]))
    form = "{}" if language == Language.ROM_MOBPROG else r"(?<!\w)(?:{})(?!\w)"
    return re.compile(form.format(either) if either else "(?!)", re.IGNORECASE)
