"""Whether a value has changed since a form showed it, which the history can tell."""

from typing import Any

from mudserv.building.edits import history
from mudserv.building.model.entries import Address
from mudserv.engine.dispatch import Turn


def conflict(turn: Turn, address: Address, path: str, revision: int) -> str:
    """Who changed the value at `path` after edit number `revision`, or "" if nobody did.

    A builder's own edits count only if they moved a list's members, which a path names by place.
    """
    if history.is_cut_short(turn.world, address, revision):
        return "Someone"
    for edit in history.edits_to(turn.world, address):
        if edit.number <= revision:
            break
        own = edit.author == turn.actor.name
        for change in edit.changes():
            if change.address == address and _upsets(change.before, change.after, path, own):
                return edit.author
    return ""


def _upsets(before: Any, after: Any, path: str, own: bool) -> bool:
    for step in path.split("."):
        if step.isdecimal() and (isinstance(before, list) or isinstance(after, list)):
            if _moved(before or [], after or [], index := int(step) - 1):
                return True
            before, after = (next(iter((each or [])[index:]), None) for each in (before, after))
        else:
            before, after = (
                each.get(step) if isinstance(each, dict) else None for each in (before, after)
            )
    return before != after and not own


def _moved(before: list[Any], after: list[Any], index: int) -> bool:
    """Whether another member may now stand at `index`."""
    changed = [at for at, pair in enumerate(zip(before, after, strict=False)) if pair[0] != pair[1]]
    if len(after) == len(before):
        return len(changed) > 1 and index in changed
    return len(after) < len(before) or any(at <= index for at in changed)
