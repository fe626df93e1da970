"""Diku's messages, with their `$n` and `$M`, as our templates."""

import re
from collections.abc import Sequence
from typing import Final

from mudserv.engine.content.terms import Position
from mudserv.engine.content.zone import Social, Wording
from mudserv.importers.records import SourceRecord

_FORMS: Final = {"n": "", "e": ":he", "m": ":him", "s": ":his", "mself": ":himself"}


def as_template(text: str) -> str:
    """Markup, as a template that has no slots."""
    return " ".join(text.split()).replace("{", "{{").replace("}", "}}")


def make_social(
    record: SourceRecord, name: str, position: Position, lines: Sequence[str]
) -> Social:
    """From the eight usual messages as markup, and then two about an item."""
    said = [*lines, *[""] * 10]

    def wording(other: str, actor: str, others: str, target: str = "") -> Wording | None:
        if not (actor or others or target):
            return None
        actor, target, others = (
            act_template(record, text, other) for text in (actor, target, others)
        )
        return Wording(actor=actor, target=target, others=others)

    return Social(
        name=name.lower(),
        position=position,
        alone=wording("actor", said[0], said[1]) or Wording(),
        at_other=wording("target", said[2], said[3], said[4]),
        not_found=act_template(record, said[5], "actor"),
        at_self=wording("actor", said[6], said[7]),
        at_item=wording("item", said[8], said[9]),
    )


def act_template(record: SourceRecord, text: str, other: str, item: str = "") -> str:
    """`other` is the slot that the capital codes stand for, and `item` the one for `$p`."""

    def slot(found: re.Match[str]) -> str:
        code = found[1]
        if code.lower() in _FORMS:
            return f"{{{'actor' if code.islower() else other}{_FORMS[code.lower()]}}}"
        if code in "pPoO" and "item" in (other, item):
            return "{item}"
        if code in "uU":  # They only ask for a capital letter.
            return ""
        if code != "$":
            record.warn(f"${code} stands for nothing in this message")
        return "$" if code == "$" else found[0]

    return re.sub(r"\$([mM]self|[A-Za-z$])", slot, as_template(text))
