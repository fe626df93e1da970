"""Puts a happening into words, once for each kind of observer."""

from collections.abc import Iterable
from typing import Final

from mudserv.engine.content.zone import Wording
from mudserv.engine.text import Layout, Line, Value
from mudserv.engine.text.message import OwnLine
from mudserv.engine.text.template import Values, template
from mudserv.engine.world.entities import Character, Room
from mudserv.engine.world.senses import AWAKE, SIGHT_ALONE

_PROSE: Final = Layout.PROSE


def narrate(
    wording: Wording,
    values: Values,
    actor: Character,
    target: Character | None = None,
    *,
    room: Room | None = None,
    visual: bool = False,
    channel: str = "",
    talk: bool = False,
    skip: Iterable[Character] = (),
) -> None:
    """Tell the actor, the target, and everyone else who is awake in the actor's room.

    What is `visual` goes unnoticed by bystanders who cannot see the actor; otherwise they hear
    of "someone". What has a `channel` or is other `talk`, such as a gesture, reaches them at
    once, and the rest within a few pulses.
    """
    if wording.actor and actor.outbox is not None:
        actor.outbox.send(_line(wording.actor, values, actor.senses, actor, channel, OwnLine))
    if wording.target and target is not None and target is not actor and target.outbox is not None:
        target.outbox.send(_line(wording.target, values, target.senses, actor, channel))
    feeds = (room or actor.room).feeds
    if not wording.others or not feeds:
        return
    told = [actor.outbox]
    if skip:
        told += [character.outbox for character in skip]
    if target is not None and wording.target:
        told.append(target.outbox)
    for senses, feed in feeds.items():
        if actor.visible_to(senses) if visual else senses & AWAKE:
            line = _line(wording.others, values, senses | SIGHT_ALONE, actor, channel)
            feed.send(line, told, not (channel or talk))


def act(
    wording: Wording, actor: Character, target: Character | None = None, /, **values: Value
) -> None:
    """Narrate something that no rule or script will react to."""
    values["actor"] = actor
    if target is not None:
        values["target"] = target
    narrate(wording, values, actor, target)


def echo(room: Room, source: str, /, **values: Value) -> None:
    """Tell everyone who is awake in a room."""
    for senses, feed in room.feeds.items():
        if senses & AWAKE:
            feed.send(template(source).line(values, senses | SIGHT_ALONE), can_wait=True)


def _line(
    source: str,
    values: Values,
    senses: int,
    actor: Character,
    channel: str,
    kind: type[Line] = Line,
) -> Line:
    if not channel:
        return template(source).line(values, senses)
    seen = actor.visible_to(senses) if channel == "say" else actor.known_to(senses)
    spans = template(source).fill(values, senses)
    return kind(spans, _PROSE, channel, actor.name if seen else "someone")
