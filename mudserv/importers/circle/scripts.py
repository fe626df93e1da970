"""Records of tbaMUD's `.trg` and `.qst` files."""

from typing import Any, Final

from mudserv.engine.content.terms import Goal, Owner, TriggerType
from mudserv.engine.content.zone import Quest, Trigger
from mudserv.importers import diku
from mudserv.importers.circle.layouts import bits, leading_number, leading_numbers
from mudserv.importers.circle.lines import Lines
from mudserv.importers.circle.rooms import reference
from mudserv.importers.records import FlagTable, SourceRecord, only

OWNERS: Final = dict(enumerate(Owner))
_GOALS: Final = dict(enumerate(Goal))


def _trigger_types(names: str) -> FlagTable:
    return {bit: TriggerType(name) for bit, name in diku.numbered(names).items() if name != "-"}


_TRIGGER_TYPES: Final = {
    Owner.MOB: _trigger_types(
        "global, random, command, speech, act, death, greet, greet_all, entry, receive, fight,"
        "hit_percent, bribe, load, memory, cast, leave, door, -, time, damage"
    ),
    Owner.ITEM: _trigger_types(
        "global, random, command, -, -, timer, get, drop, give, wear, -, remove, -, load, -, cast,"
        "leave, -, consume, time"
    ),
    Owner.ROOM: _trigger_types(
        "global, random, command, speech, -, reset, enter, drop, -, -, -, -, -, -, -, cast, leave,"
        "door, login, time"
    ),
}


def read_trigger(lines: Lines, number: int, record: SourceRecord) -> Trigger:
    name = lines.context.name(lines.text("a trigger's name"))
    expected = "a trigger's kind, types and number"
    code, *words = lines.data(expected).split()
    record.place = lines.place
    if not words:
        lines.fail(expected)
    owner = record.pick(OWNERS, lines.number(code, expected), "kind of trigger", Owner.MOB)
    types = record.flags(bits(words[0]), _TRIGGER_TYPES[owner], "trigger type")
    return Trigger(
        id=number,
        name=name,
        owner=owner,
        types=only(TriggerType, types),
        number=leading_number(" ".join(words[1:])),
        argument=lines.text("a trigger's argument").strip(),
        script=lines.context.colors.markup(lines.text("a script")),
    )


def read_quest(lines: Lines, number: int, record: SourceRecord) -> Quest:
    texts: dict[str, Any] = {
        "name": lines.context.name(lines.text("a quest's name")),
        "summary": lines.context.name(lines.text("a quest's summary")),
        "briefing": lines.context.prose(lines.text("a quest's text on accepting")),
        "on_finish": lines.context.prose(lines.text("a quest's text on finishing")),
        "on_abandon": lines.context.prose(lines.text("a quest's text on giving up")),
    }
    aim = _aim(lines, record)
    terms = lines.numbers(7, "a quest's points, penalty, levels, time, return mob and quantity")
    gold, experience, reward = lines.numbers(3, "a quest's gold, experience and reward")[:3]
    if lines.data("S")[0] != "S":
        lines.fail("S, to end the quest")
    return Quest(
        id=number,
        points=max(terms[0], 0),
        penalty=max(terms[1], 0),
        min_level=max(terms[2], 0),
        max_level=reference(terms[3], first=1),
        hours=reference(terms[4], first=1),
        recipient=reference(terms[5]) if aim["goal"] == Goal.DELIVER_ITEM else None,
        quantity=max(terms[6], 1),
        gold=max(gold, 0),
        experience=max(experience, 0),
        reward=reference(reward, first=1),
        **(texts | aim),
    )


def _aim(lines: Lines, record: SourceRecord) -> dict[str, Any]:
    expected = "a quest's type, master, flags, target, previous and next quests, and object"
    words = lines.data(expected).split()
    record.place = lines.place
    numbers = leading_numbers(" ".join(words[:2] + words[3:]))
    if len(numbers) < 6:
        lines.fail(expected)
    goal, giver, target, after, following, needed = numbers[:6]
    return {
        "goal": record.pick(_GOALS, goal, "type of quest", Goal.GET_ITEM),
        "giver": reference(giver),
        "repeatable": bool(record.flags(bits(words[2]), {0: "repeatable"}, "quest flag")),
        "target": diku.required_vnum(target),
        "after": reference(after),
        "next": reference(following),
        "needs_item": reference(needed, first=1),
    }
