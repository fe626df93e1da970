"""How items are listed: on the floor, in the hands and in containers."""

from collections.abc import Collection
from functools import lru_cache
from typing import Final

from mudserv.engine.content.terms import Condition, ItemFlag
from mudserv.engine.text import PLAIN, Line, Spans, capitalized, literal, markup, with_actions
from mudserv.engine.world import Character, Item, Room
from mudserv.game.items.stacking import MAX_LINES, stacked, tappable
from mudserv.game.targets import handle, handle_within_reach, lying, pinned

# Each mark: what bears it, what it takes to notice, and its words.
_ITEM_MARKS: Final = (
    (ItemFlag.INVISIBLE, None, "<dim> (invisible)</>"),
    (ItemFlag.GLOWING, None, "<bright-yellow> (glowing)</>"),
    (ItemFlag.HUMMING, None, "<dim> (humming)</>"),
    (ItemFlag.MAGIC, Condition.DETECT_MAGIC, "<magic> (magical)</>"),
    (ItemFlag.BLESSED, Condition.DETECT_ALIGNMENT, "<good> (blessed)</>"),
    (ItemFlag.EVIL, Condition.DETECT_ALIGNMENT, "<harm> (evil)</>"),
)


@lru_cache(maxsize=1024)
def _item_marks(flags: frozenset[ItemFlag], noticing: frozenset[Condition]) -> Spans:
    return markup.spans(
        "".join(
            words
            for flag, needed, words in _ITEM_MARKS
            if flag in flags and (needed is None or needed in noticing)
        )
    )


def in_plain_view(viewer: Character, items: list[Item]) -> list[Item]:
    """Those of a floor's items that `look` lists."""
    senses = viewer.senses
    return [
        item
        for item in items
        if ((like := item.proto).presence or ItemFlag.FIXED not in like.flags)
        and item.visible_to(senses)
        and (ItemFlag.UNLISTED not in like.flags or getattr(viewer, "holy_light", False))
    ]


def floor_lines(viewer: Character, room: Room) -> list[Line]:
    items, noticing = lying(room), viewer.conditions
    lines = {
        item: _on_floor(
            (like := item.proto).name, like.presence, like.keywords, like.flags, noticing
        )
        for item in in_plain_view(viewer, items)
    }
    return stacked(lines, (*room.mobs, *viewer.items, *items), MAX_LINES)


@lru_cache(maxsize=8192)
def _on_floor(
    name: str,
    presence: str,
    keywords: str,
    flags: frozenset[ItemFlag],
    noticing: frozenset[Condition],
) -> Line:
    words = capitalized(markup.spans(f"<item>{presence or f'{name} lies here.'}"))
    return Line(tappable(words, handle(keywords)) + _item_marks(flags, noticing))


def item_list(viewer: Character, items: Collection[Item], source: Item | None = None) -> list[Line]:
    """What the viewer carries, or what is in the container `source`."""
    senses, noticing = viewer.senses, viewer.conditions
    inside = handle_within_reach(viewer, source) if source else None
    lines = {
        item: _listed((like := item.proto).name, like.keywords, like.flags, noticing, inside)
        for item in items
        if item.visible_to(senses)
    }
    return stacked(lines, items if source else (*viewer.room.mobs, *items))


@lru_cache(maxsize=8192)
def _listed(
    name: str,
    keywords: str,
    flags: frozenset[ItemFlag],
    noticing: frozenset[Condition],
    inside: str | None,
) -> Line:
    words = markup.spans(f"<item>{name}")
    if inside is None:
        words = tappable(words, handle(keywords))
    else:
        words = with_actions(words, f"get {handle(keywords)} from {inside}")
    return Line((("  ", PLAIN), *words, *_item_marks(flags, noticing)))


def item_name(viewer: Character, item: Item) -> Spans:
    """With its marks. A tap on one of their own offers what can be done with it."""
    if not viewer.can_see(item):
        return literal("something")
    words = markup.spans(f"<item>{item.proto.name}")
    if item.holder is viewer:
        words = tappable(words, pinned(item))
    return words + _item_marks(item.proto.flags, viewer.conditions)
