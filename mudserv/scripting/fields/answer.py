"""What a field is, and what it may answer with."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from mudserv.scripting.finding import Thing, reference
from mudserv.scripting.run import Run

T = TypeVar("T")

Answer = str | int | Thing | None
"""Text that is not the script's own must be made inert first."""
Fields = dict[str, Callable[[Run, T, str], Answer]]
"""By name. Each is given the run, its subject and its argument."""


def as_value(answer: Answer) -> str:
    if isinstance(answer, int):
        return str(int(answer))
    return answer if isinstance(answer, str) else reference(answer)


def after(run: Run, one: T, things: Iterable[T]) -> T | None:
    """The next in a list, for scripts that walk one."""
    listed = list(things)
    run.charge_listing(len(listed))
    following = listed.index(one) + 1 if one in listed else len(listed)
    return listed[following] if following < len(listed) else None
