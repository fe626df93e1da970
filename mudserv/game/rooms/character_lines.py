"""How the mobs and players in a room are listed."""

from functools import lru_cache
from itertools import islice
from operator import attrgetter
from typing import Final

from mudserv.engine.content.terms import Condition, MobFlag, Position
from mudserv.engine.text import ROLES, Line, Spans, literal, markup, sentence
from mudserv.engine.text.template import template
from mudserv.engine.world import Character, Mob, Player, Room, World
from mudserv.game.characters.attributes import leaning
from mudserv.game.characters.positions import furniture_under
from mudserv.game.clients.listing import listed
from mudserv.game.items.stacking import MAX_LINES, stacked, tappable
from mudserv.game.targets import handle

MAX_DESCRIBED: Final = 12
"""Players who get a line each. A larger crowd is a list of names."""
MAX_NAMED: Final = 40

_NAME: Final = attrgetter("name")
_CHARACTER_MARKS: Final = {
    Condition.INVISIBLE: "<dim> (invisible)</>",
    Condition.HIDDEN: "<dim> (hiding)</>",
    Condition.FLYING: "<magic> (flying)</>",
    Condition.SANCTUARY: "<bright-white> (haloed)</>",
    Condition.OUTLINED: "<magic> (outlined)</>",
}
_AURAS: Final = {"good": "<good> (good)</>", "evil": "<harm> (evil)</>", "neutral": ""}
_SHOWN_BY: Final = {
    "good": (Condition.DETECT_ALIGNMENT, Condition.DETECT_GOOD),
    "evil": (Condition.DETECT_ALIGNMENT, Condition.DETECT_EVIL),
    "neutral": (),
}
_POSTURES: Final = {
    Position.STUNNED: "lies here, stunned.",
    Position.SLEEPING: "is asleep here.",
    Position.RESTING: "is resting here.",
    Position.SITTING: "is sitting here.",
    Position.STANDING: "is here.",
}


def mob_lines(world: World, viewer: Character, room: Room) -> list[Line]:
    senses = viewer.senses
    seen = [
        mob
        for mob in room.mobs
        if mob is not viewer
        and mob.visible_to(senses)
        and (
            MobFlag.UNLISTED not in mob.proto.flags
            or mob.opponent
            or getattr(viewer, "holy_light", False)
        )
    ]
    lines = {mob: _presence(viewer, mob) for mob in seen}
    namesakes = filter(None, [world.players.get(handle(mob.keywords)) for mob in seen])
    return stacked(lines, (*namesakes, *seen), MAX_LINES)


def player_lines(viewer: Character, room: Room) -> list[Line]:
    # Enough to make up the number, even if the viewer and every mob come first.
    first = islice(room.characters_seen(viewer.senses), MAX_NAMED + 2 + len(room.mobs))
    seen = [one for one in first if type(one) is Player and one is not viewer]
    if len(seen) <= MAX_DESCRIBED:
        return stacked({one: _presence(viewer, one) for one in seen}, (*room.mobs, *seen))
    return [_crowd(tuple(map(_NAME, seen[:MAX_NAMED])), len(seen) > MAX_NAMED)]


@lru_cache(maxsize=32)
def _crowd(names: tuple[str, ...], more: bool) -> Line:
    phrases = list(map(_player_name, names))
    if more:
        phrases.append(literal("many others"))
    return sentence("A crowd is here: {names}.", names=listed(phrases))


@lru_cache(maxsize=8192)
def _player_name(name: str) -> Spans:
    return tappable(literal(name, ROLES["player"]), handle(name))


def _presence(viewer: Character, one: Character) -> Line:
    marks = ""
    if one.conditions:
        marks = "".join(
            [words for each, words in _CHARACTER_MARKS.items() if each in one.conditions]
        )
    if viewer.conditions and not viewer.conditions.isdisjoint(_SHOWN_BY[leaning(one)]):
        marks += _AURAS[leaning(one)]
    doing = _POSTURES[one.position]
    if one.furniture and (under := furniture_under(one)) and under.proto.furniture:
        doing = f"is {one.position} {under.proto.furniture.preposition} {under.name}."
    if (foe := one.opponent) is not None:
        whom = "you" if foe is viewer else foe.name if viewer.can_see(foe) else "someone"
        doing = f"is here, fighting {whom}!"
    if isinstance(one, Mob):
        proto = one.proto
        at_ease = foe is None and one.position == proto.position
        presence = proto.presence if at_ease else ""
        return _mob_line(proto.name, presence, one.keywords, doing, marks)
    if isinstance(one, Player) and one.session is not None and not one.session.connected:
        marks += "<dim> (link lost)</>"
    return _player_line(one.name, doing, marks)


@lru_cache(maxsize=8192)
def _mob_line(name: str, presence: str, keywords: str, doing: str, marks: str) -> Line:
    values = {"name": markup.spans(name), "doing": doing}
    words = (
        markup.spans(f"<mob>{presence}")
        if presence
        else template("<mob>{name} {doing}").fill(values)
    )
    return Line(tappable(words, handle(keywords)) + markup.spans(marks))


@lru_cache(maxsize=8192)
def _player_line(name: str, doing: str, marks: str) -> Line:
    return Line(_player_name(name) + _after_name(doing, marks))


@lru_cache(maxsize=1024)
def _after_name(doing: str, marks: str) -> Spans:
    return literal(f" {doing}") + markup.spans(marks)
