"""How a named behavior is declared, found and checked.

A prototype lists its behaviors as `name` or `name:argument:argument`.
"""

import inspect
from collections.abc import Callable, Collection, Iterable, Mapping
from enum import Enum, auto
from functools import lru_cache, partial
from typing import TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from mudserv.engine.content.prototypes import Prototype
from mudserv.engine.content.terms import Owner
from mudserv.engine.world import Item, Mob, Room, World
from mudserv.engine.world.rulebook import Declaration, Rulebook

T = TypeVar("T", bound=Mob | Item | Room)


class Moment(Enum):
    IDLE = auto()
    """Every few seconds, while the mob is awake, at peace, and in a zone with a player."""
    FIGHT = auto()
    """In each round of a fight, after its blows."""


class Behavior(Declaration, Struct, frozen=True, eq=False):
    """One without a handler only marks its owner, for a command or a hook to find."""

    name: str
    help: str
    owners: tuple[Owner, ...] = (Owner.MOB,)
    arguments: Mapping[str, Collection[str]] = field(default_factory=dict)
    """Each argument's name, and the values that it may take."""
    moment: Moment | None = None
    handler: Callable[..., None] | None = None
    from_plugin: bool = False
    replaces: bool = False


def behavior(
    name: str, moment: Moment = Moment.IDLE, *, replaces: bool = False, **arguments: Collection[str]
) -> Callable[[Callable[..., None]], Behavior]:
    """Declare what a mob does: `handler(world, mob, *arguments)`. The docstring describes it.

    One that `replaces` another has its moment and arguments, and is called as
    `handler(world, mob, original, *arguments)`.
    """
    declare = partial(Behavior, name, arguments=arguments, moment=moment, replaces=replaces)
    return lambda handler: declare(inspect.getdoc(handler) or "", handler=handler)


def behaviors_in(rulebook: Rulebook) -> dict[str, dict[Moment | None, Behavior]]:
    """Those in force, by name and moment. A plugin's wins its name from all of the game's."""
    found: dict[str, dict[Moment | None, Behavior]] = {}
    for new in sorted(rulebook.all(Behavior), key=lambda each: (each.replaces, each.from_plugin)):
        parts = found.get(new.name, {})
        if not new.replaces:
            kept = {at: old for at, old in parts.items() if old.from_plugin == new.from_plugin}
            found[new.name] = kept | {new.moment: new}
            continue
        old = parts.get(new.moment) or next(iter(parts.values()), None)
        if old and old.handler and new.handler:
            handler = partial(_call_replacement, new.handler, old.handler)
            parts[old.moment] = replace(old, help=new.help or old.help, handler=handler)
    return found


def _call_replacement(
    new: Callable[..., None], old: Callable[..., None], world: World, mob: Mob, *arguments: str
) -> None:
    new(world, mob, partial(old, world, mob, *arguments), *arguments)


@lru_cache(maxsize=4096)
def parsed(mention: str) -> tuple[str, tuple[str, ...]]:
    """A behavior's name, and its arguments."""
    name, *arguments = mention.split(":")
    return name, tuple(arguments)


def uses(proto: Prototype, wanted: Behavior) -> list[tuple[str, ...]]:
    """The arguments of each mention of a behavior. Empty if there is none."""
    if not proto.behaviors:
        return []
    return [arguments for name, arguments in map(parsed, proto.behaviors) if name == wanted.name]


def first_with(wanted: Behavior, candidates: Iterable[T]) -> T | None:
    return next((one for one in candidates if uses(one.proto, wanted)), None)


def behavior_problem(rulebook: Rulebook, mention: str, owner: Owner) -> str | None:
    """What is wrong with a behavior as a builder wrote it."""
    name, arguments = parsed(mention)
    every = (each for parts in behaviors_in(rulebook).values() for each in parts.values())
    known = {each.name: each for each in every if owner in each.owners}
    if name not in known:
        return f"no {owner} behavior is called {name!r} (there are: {', '.join(sorted(known))})"
    wanted = known[name].arguments
    if len(arguments) != len(wanted):
        return f"write it as {':'.join([name, *map(str.upper, wanted)])}"
    for given, (what, choices) in zip(arguments, wanted.items(), strict=True):
        if given not in choices:
            return f"the {what} of {name} must be one of: {', '.join(choices)}"
    return None
