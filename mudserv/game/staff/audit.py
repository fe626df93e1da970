"""The record of what staff and the operator have done. Nothing edits or trims it."""

import re
from typing import ClassVar, Final

from mudserv.engine.dispatch import StaffActed
from mudserv.engine.world import Facet, World, reaction
from mudserv.game.communication.channels import channels_of

AUDIT: Final = "audit"
OPERATOR: Final = "the operator"
"""Whoever runs the `mudserv` command. No character's name has a space."""

_UNRECORDED: Final = frozenset({"interwiz", "wizhelp", "return", "form"})
# No command takes a password, but those of other servers do, and habits come along.
_AFTER_PASSWORD = re.compile(r"\b(password|passwd)\s.*", re.IGNORECASE)


class AuditEntry(Facet):
    key: ClassVar[str] = AUDIT

    at: float = 0
    by: str = ""
    deed: str = ""


def without_passwords(line: str) -> str:
    return _AFTER_PASSWORD.sub(r"\1 ...", line)


def record(world: World, by: str, deed: str) -> None:
    """It is saved in one batch with what was done."""
    entry = AuditEntry(world.date(), by, without_passwords(deed.strip()))
    # Staff must be able to look around, and be answered, while nothing can be saved.
    world.tracker.append(AUDIT, entry, durable=world.tracker.working)


@reaction(StaffActed)
def record_command(world: World, acted: StaffActed) -> None:
    if acted.command.verb not in _UNRECORDED and acted.command.verb not in channels_of(world):
        record(world, acted.actor.name, f"{acted.command.verb} {acted.rest}")
