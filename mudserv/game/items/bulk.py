"""One act on many items, told in a few lines however many there are."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Final

from msgspec import Struct

from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.text import PLAIN, Spans, markup
from mudserv.engine.world import Act, Character, Item, Refused, World, narrate
from mudserv.game.clients.listing import listed

MAX_NAMED: Final = 8
"""Kinds of item that one sentence names. The rest are counted."""
MAX_REFUSALS: Final = 3
"""Different reasons that are given."""


@dataclass(slots=True)
class ItemAct(Act):
    item: Item

    def narrate(self) -> None:
        """`for_each` tells of it, together with the others of its batch."""


class Several(Struct, frozen=True):
    """Items in a sentence: "a loaf (3), a rake and 12 other things"."""

    items: Sequence[Item]

    def described(self, form: str, senses: int) -> Spans:
        counts = Counter([item.described("", senses) for item in self.items])
        phrases = [
            name if count == 1 else (*name, (f" ({count})", PLAIN))
            for name, count in counts.items()
        ]
        if len(phrases) > MAX_NAMED + 1:
            rest = sum(list(counts.values())[MAX_NAMED:])
            phrases[MAX_NAMED:] = [markup.spans(f"{rest} other things")]
        return listed(phrases)


class _Together(Struct, frozen=True):
    """The first act's values, with every act's item."""

    first: ItemAct
    items: Several

    def __getitem__(self, slot: str) -> object:
        return self.items if slot == "item" else self.first[slot]


def for_each(
    world: World, actor: Character, items: Sequence[Item], perform: Callable[[Item], ItemAct]
) -> list[ItemAct]:
    """Do what can be done, and say why not for the rest. Raises if nothing could be done.

    `perform` checks, proposes and changes the world for one item. Its act is emitted here.
    """
    done: list[ItemAct] = []
    refusals: dict[tuple[str, str], Refused] = {}
    holders = [item.holder for item in items]
    for item, holder in zip(items, holders, strict=True):
        try:
            # A script that ran for an earlier item may have moved this one.
            if item.present and item.holder is holder and actor.present:
                done.append(perform(item))
                world.emit(done[-1])
        except Refused as refusal:
            about = item.proto.name if "{item}" in refusal.reason else ""
            # With its traceback, it would tie this frame and all that it names into a cycle.
            refusals.setdefault((refusal.reason, about), refusal.with_traceback(None))
    _tell(done)
    reasons = list(refusals.values())[:MAX_REFUSALS]
    last = reasons.pop() if reasons and not done else Refused()
    for reason in reasons:
        reason.tell(actor)
    if not done:
        raise Refused(last.reason, **last.values)
    return done


def _tell(acts: list[ItemAct]) -> None:
    alike: dict[int, list[ItemAct]] = {}
    for each in acts:
        alike.setdefault(id(each.wording), []).append(each)
    for batch in alike.values():
        first = batch[0]
        values = _Together(first, Several([each.item for each in batch]))
        narrate(first.wording, values, first.actor, getattr(first, "target", None))
