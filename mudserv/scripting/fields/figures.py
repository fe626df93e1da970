"""A character's numbers. Given an argument, most add it first: `%actor.gold(-5)%`."""

from collections.abc import Callable
from math import ceil
from typing import Final

from mudserv.engine.content.terms import Currency, Stat
from mudserv.engine.content.toml_reading import hint
from mudserv.engine.world import STAFF, Character, Mob, Player, Role, topics
from mudserv.engine.world.world import MAX_GOLD
from mudserv.game.characters import skills, vitals
from mudserv.game.characters.attributes import MAX_ALIGNMENT
from mudserv.game.characters.body import age_of, weight_of
from mudserv.game.characters.progress import gain_experience, set_level
from mudserv.game.health import appetite
from mudserv.game.quests.quests import POINTS, add_points
from mudserv.game.ruleset import formulas
from mudserv.scripting import vocabulary
from mudserv.scripting.fields.answer import Fields
from mudserv.scripting.finding import spell_named
from mudserv.scripting.language.values import folded, number, within
from mudserv.scripting.reach import check_harmless
from mudserv.scripting.reports import ScriptError
from mudserv.scripting.run import Run
from mudserv.scripting.state import get_variable, set_variable

Figure = Callable[[Run, Character, str], int]

_MAX: Final = 1_000_000
_ATTRIBUTE_RANGE: Final = (3, 25)
_FULL: Final = 24
_MAX_ROUNDS: Final = 30
_BARE_ARMOR: Final = 100


def _check_gain(run: Run, who: Character, change: int) -> None:
    if change < 0:
        check_harmless(run, who, "take what a player has earned")


def _reserve(name: str) -> Figure:
    def field(run: Run, who: Character, argument: str) -> int:
        if change := number(argument):
            vitals.adjust(run.world, who, **{name: change})
        return vitals.level_of(who, Stat(name))

    return field


def _stat(stat: Stat, sign: int = 1) -> Figure:
    def field(run: Run, who: Character, argument: str) -> int:
        if change := sign * number(argument):
            _check_gain(run, who, change)
            least, most = _ATTRIBUTE_RANGE if stat in run.world.terms.attributes else (-_MAX, _MAX)
            who.base = who.base | {stat: within(least, who.base.get(stat, 0) + change, most)}
            run.world.refresh(who)
            vitals.adjust(run.world, who)
        return sign * who.stat(stat)

    return field


def _currency(name: str) -> Figure:
    def field(run: Run, who: Character, argument: str) -> int:
        currency = Currency(name)
        had = who.balance(currency)
        change = within(-had, number(argument), MAX_GOLD - had)
        _check_gain(run, who, change)
        if change:
            payer, payee = (None, who) if change > 0 else (who, None)
            run.world.pay(abs(change), payer=payer, payee=payee, currency=currency)
        return had + change

    return field


def _declared(section: str, figure: Callable[[str], Figure]) -> Figure:
    """For the terms of a game's own, as in `%actor.pool(oxygen -5)%`."""

    def field(run: Run, who: Character, argument: str) -> int:
        name, _, change = folded(argument).partition(" ")
        declared = getattr(run.world.terms, section)
        if name not in declared:
            raise ScriptError(
                f"{name!r} is not among the {section}: {hint(name, [*map(str, declared)])}"
            )
        return figure(name)(run, who, change)

    return field


def _experience(run: Run, who: Character, argument: str) -> int:
    if not isinstance(who, Player):
        return (who.proto.experience or 0) if isinstance(who, Mob) else 0
    if change := number(argument):
        _check_gain(run, who, change)
        gain_experience(run.world, who, change)
    return who.experience


def _level(run: Run, who: Character, argument: str) -> int:
    """Sets, where most add. A level confers no rights here, whatever it is."""
    if not isinstance(who, Player):
        return who.level
    if argument:
        _check_gain(run, who, number(argument) - who.level)
        set_level(run.world, who, number(argument))
    cap = run.world.catalog.manifest.script_level_cap
    if cap is None:
        return who.level
    return cap + 1 + list(Role).index(who.role) if who.rights & STAFF else min(cap, who.level)


def _alignment(run: Run, who: Character, argument: str) -> int:
    """Sets, where most add."""
    if argument:
        who.alignment = within(-MAX_ALIGNMENT, number(argument), MAX_ALIGNMENT)
        run.world.changed(who, topics.STATUS)
    return who.alignment


def _quest_points(run: Run, who: Character, argument: str) -> int:
    if isinstance(who, Player) and (change := number(argument)):
        _check_gain(run, who, change)
        add_points(run.world, who, change)
    return who.balance(POINTS)


def _tally(kind: type[skills.Training], name: str) -> Figure:
    def field(run: Run, who: Character, argument: str) -> int:
        if not isinstance(who, Player):
            return 0
        facet = who.facet(kind)
        if change := number(argument):
            _check_gain(run, who, change)
            setattr(facet, name, within(0, getattr(facet, name) + change, _MAX))
            run.world.save(who)
        return int(getattr(facet, name))

    return field


def _fullness(need: str) -> Figure:
    """Sets, where most add: from 0 for starving to 24."""

    def field(run: Run, who: Character, argument: str) -> int:
        if not isinstance(who, Player):
            return -1
        timers, point = run.world.timers, appetite.full_seconds(run.world) / _FULL
        if argument:
            # Below 0 means "never hungry" in tbaMUD. Here it fills them, and reads back as -1.
            set_variable(run.world, who, f"needs_no_{need}", str(int(number(argument) < 0)))
            points = _FULL if number(argument) < 0 else min(_FULL, number(argument))
            timers.start(appetite.pang, who, points * point, need)
        if get_variable(who, f"needs_no_{need}") == "1":
            return -1
        return ceil((timers.remaining(appetite.pang, who, need) or 0) / point)

    return field


def _remembered(name: str) -> Figure:
    """For what no rule of ours uses, but one script may set and another read."""

    def field(run: Run, who: Character, argument: str) -> int:
        if argument:
            value = 1 if argument.lower() == "on" else number(argument)
            set_variable(run.world, who, name, str(value))
        return number(get_variable(who, name) or "")

    return field


def _skill(run: Run, who: Character, argument: str) -> int:
    ability = spell_named(run, argument)
    return skills.proficiency(run.world, who, ability.name) if ability else 0


def _set_skill(run: Run, who: Character, argument: str) -> str:
    name, _, percent = argument.rpartition(" ")
    ability = spell_named(run, name.strip("'"))
    if ability and isinstance(who, Player):
        _check_gain(run, who, number(percent) - skills.proficiency(run.world, who, ability.name))
        skills.set_proficiency(run.world, who, ability.name, number(percent))
    return ""


def _wait(run: Run, who: Character, argument: str) -> int:
    if rounds := within(0, number(argument), _MAX_ROUNDS):
        vitals.lag(run.world, who, rounds)
    return max(0, round((who.busy_until - run.world.clock()) * 10))


FIGURES: Final[Fields[Character]] = {
    **{name: _stat(stat) for name, stat in vocabulary.ATTRIBUTES.items()},
    **{name: _stat(stat, -1) for name, stat in vocabulary.SAVES.items()},
    **{name: _remembered(name) for name in ("drunk", "is_killer", "is_thief")},
    "stradd": _stat(Stat.STRENGTH_PERCENT),
    "age": lambda run, who, _: age_of(run.world, who),
    "align": _alignment,
    "armor": lambda run, who, _: _BARE_ARMOR - formulas(run.world).rating(who, Stat.ARMOR),
    "damroll": _stat(Stat.DAMROLL),
    "exp": _experience,
    "currency": _declared("currencies", _currency),
    "gold": _currency(Currency.GOLD),
    "hitp": _reserve("health"),
    "hitp_percent": lambda run, who, _: vitals.percent_health(who),
    "hitroll": _stat(Stat.HITROLL),
    "hunger": _fullness("food"),
    "level": _level,
    "mana": _reserve("mana"),
    "maxhitp": _stat(Stat.HEALTH),
    "maxmana": _stat(Stat.MANA),
    "maxmove": _stat(Stat.MOVES),
    "move": _reserve("moves"),
    "pool": _declared("pools", _reserve),
    "prac": _tally(skills.Training, "practices"),
    **dict.fromkeys(("questpoints", "qp", "qpnts"), _quest_points),
    "skill": _skill,
    "skillset": _set_skill,
    "stat": _declared("stats", lambda name: _stat(Stat(name))),
    "thirst": _fullness("water"),
    "wait": _wait,
    "weight": lambda run, who, _: weight_of(who),
}
