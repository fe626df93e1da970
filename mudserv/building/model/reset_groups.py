"""A zone's resets as a builder sees them: each step together with those that depend on it."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence

from mudserv.engine.content.resets import Attach, Give, LoadItem, LoadMob, Put, Reset, SetVariable
from mudserv.engine.content.terms import Owner

Group = tuple[Reset, ...]


def _acts_on(step: Reset) -> Owner | None:
    if isinstance(step, Attach | SetVariable):
        return step.owner
    return Owner.MOB if isinstance(step, Give) else Owner.ITEM if isinstance(step, Put) else None


def groups_in(steps: Sequence[Reset]) -> list[Group]:
    """Runs of steps, in order. A mob's run reaches to the last step that acts on that mob."""
    starts, mob_at = [0], None
    for index, step in enumerate(steps):
        if isinstance(step, LoadMob):
            starts.append(mob_at := index)
        elif _acts_on(step) == Owner.MOB and mob_at is not None:
            del starts[bisect_right(starts, mob_at) :]
        elif not step.chained and _acts_on(step) != Owner.ITEM:
            starts.append(index)
    ends = [*starts[1:], len(steps)]
    return [tuple(steps[start:end]) for start, end in zip(starts, ends, strict=True) if end > start]


def steps_without(steps: Iterable[Reset], unwanted: Callable[[Reset], bool]) -> Iterator[Reset]:
    """Steps that depend on an unwanted one go too, or they would act on an earlier mob or item."""
    lost: dict[Owner, bool] = {}
    """Whether the step that last loaded a mob, or an item, has gone."""
    chain_lost = False
    for step in steps:
        gone = unwanted(step) or (step.chained and chain_lost)
        if isinstance(step, Give | Attach | SetVariable):
            gone = gone or lost.get(Owner.MOB if isinstance(step, Give) else step.owner, False)
        if isinstance(step, LoadMob | LoadItem | Give | Put):
            lost[Owner.MOB if isinstance(step, LoadMob) else Owner.ITEM] = gone
        if not step.chained:
            chain_lost = gone and isinstance(step, LoadMob | LoadItem)
        if not gone:
            yield step
