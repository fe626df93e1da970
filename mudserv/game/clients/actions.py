"""What a character could do now: with one thing, for its menu, or at all, for an action bar.

A command whose first argument would accept a thing is offered for it, with nothing more declared.
A feature that knows better claims its verbs with `thing_actions`. Either way, an action is offered
only if the character may use its verb, in the position that they are in.
"""

from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum
from itertools import islice
from typing import Any, Final, NamedTuple, TypeVar

from msgspec import Struct

from mudserv.engine.dispatch import Command, Dispatcher, Turn, command
from mudserv.engine.text import Line, literal, plain_text, sentence
from mudserv.engine.world import EMBODIED, Character, Item, World
from mudserv.engine.world.rulebook import Declaration
from mudserv.game.clients.listing import tap
from mudserv.game.targets import find, find_nearby, not_here, pinned, reachable

MAX_PARTNERS: Final = 4
"""The containers or people that one verb is offered with."""

Thing = Character | Item
T = TypeVar("T", bound=Thing)


class Priority(IntEnum):
    FIRST = 0
    LIKELY = 1
    USUAL = 2
    UNLIKELY = 3


class Action(NamedTuple):
    label: str
    detail: str
    line: str
    """One that ends in a space is left for the player to finish."""
    rank: Priority = Priority.USUAL


class ThingActions(Declaration, Struct, frozen=True):
    kind: type
    verbs: tuple[str, ...]
    offer: Callable[[Turn, Any], Iterable[Action]]


class MomentActions(Declaration, Struct, frozen=True):
    offer: Callable[[Turn], Iterable[Action]]


def thing_actions(
    kind: type[T], *verbs: str
) -> Callable[[Callable[[Turn, T], Iterable[Action]]], ThingActions]:
    """Declare what fits an item or a character. `verbs` are then no longer offered unasked."""
    return lambda offer: ThingActions(kind, verbs, offer)


def moment_actions(offer: Callable[[Turn], Iterable[Action]]) -> MomentActions:
    """Declare what the action bar offers. It is asked often, so it must be cheap."""
    return MomentActions(offer)


class _Declared:
    def __init__(self, world: World) -> None:
        self.for_moments = world.rulebook.all(MomentActions)
        self.for_things = world.rulebook.all(ThingActions)
        claimed = {verb for each in self.for_things for verb in each.verbs}
        self.unclaimed = {
            each.verb
            for each in world.rulebook.all(Command)
            if each.verb not in claimed and each.users & EMBODIED and not each.replaces
        }
        """Verbs made from data, as socials are, are not among them."""


def name_of(turn: Turn, thing: Thing) -> str:
    return plain_text(thing.described("", turn.actor.senses))


def action_on(turn: Turn, verb: str, thing: Thing, rank: Priority = Priority.USUAL) -> Action:
    return Action(verb.capitalize(), name_of(turn, thing), f"{verb} {pinned(thing)}", rank)


def actions_with(
    turn: Turn, verb: str, item: Item, link: str, partners: Iterable[Thing]
) -> Iterator[Action]:
    """As in `put` an item `in` each of some containers."""
    for other in islice(filter(turn.actor.can_see, partners), MAX_PARTNERS):
        detail = f"{name_of(turn, item)} {link} {name_of(turn, other)}"
        yield Action(verb.capitalize(), detail, f"{verb} {pinned(item)} {link} {pinned(other)}")


def for_the_moment(turn: Turn) -> list[Action]:
    declared = turn.world.part(_Declared).for_moments
    return _possible(turn, [action for each in declared for action in each.offer(turn)])


def for_a_thing(turn: Turn, typed: str) -> list[Action]:
    actor, declared = turn.actor, turn.world.part(_Declared)
    thing = find_nearby(actor, typed) or find(actor, typed, reachable(actor))
    if thing is None:
        raise not_here(typed)
    fitting = [each for each in declared.for_things if isinstance(thing, each.kind)]
    actions = [action for each in fitting for action in each.offer(turn, thing)]
    return _possible(turn, [*actions, *_from_patterns(turn, thing, declared.unclaimed)])


def _from_patterns(turn: Turn, thing: Thing, verbs: set[str]) -> Iterator[Action]:
    dispatcher = turn.world.part(Dispatcher)
    for each in dispatcher.verbs(turn.rights).commands:
        # A verb that must be typed whole is too rash for a slip of the thumb.
        if each.verb not in verbs or each.whole:
            continue
        found, complete = dispatcher.grammar(each).first_argument(turn, pinned(thing))
        if found is thing or found == [thing]:
            action = action_on(turn, each.verb, thing)
            unfinished = action._replace(detail=f"{action.detail}…", line=f"{action.line} ")
            yield action if complete else unfinished


def _possible(turn: Turn, actions: list[Action]) -> list[Action]:
    dispatcher = turn.world.part(Dispatcher)
    usable = [each for each in actions if dispatcher.allows(turn, each.line.partition(" ")[0])]
    return sorted(usable, key=lambda action: action.rank)


@command("actions [<thing:text>]", topic="information")
def actions(turn: Turn, thing: str = "") -> None:
    """List what you could do with something or someone here. Alone, list what fits the moment."""
    found = for_a_thing(turn, thing) if thing else for_the_moment(turn)
    lines = [Line(tap(each.label, each.line) + literal(f" {each.detail}")) for each in found]
    turn.page(lines or [sentence("Nothing comes to mind.")])
