"""Arithmetic in the tables of spells and skills, such as `dice(level, 8) + level // 2`.

The syntax is a small part of Python's. It is checked when the tables are read, and reaches nothing
but the names below.
"""

import ast
import operator
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Final

from mudserv.engine.content import dice
from mudserv.engine.content.terms import Condition, DamageType, Slot, Stat
from mudserv.engine.content.toml_reading import hint
from mudserv.engine.world import Character, Item, Mob, Player
from mudserv.game.characters.attributes import leaning
from mudserv.game.combat.melee import manner_of
from mudserv.game.followers.groups import companions
from mudserv.game.ruleset import formulas
from mudserv.game.sky.weather import Weather, weather_of

if TYPE_CHECKING:
    from mudserv.game.magic.effect import Casting

Expression = float | str
_Value = Callable[["Casting"], Any]


def _has(thing: Character | Item, *words: str) -> bool:
    """Whether any of the words is an affect, condition, flag, class or kind of theirs."""
    if isinstance(thing, Item):
        return any(word in thing.proto.flags or word == thing.proto.kind for word in words)
    own = thing.proto.flags if isinstance(thing, Mob) else {getattr(thing, "class_name", "")}
    return any(word in thing.affects or word in thing.conditions or word in own for word in words)


def _figure(casting: "Casting") -> int:
    figures = casting.ability.by_level or (0,)
    return figures[max(0, min(casting.level, len(figures) - 1))]


def _dice(casting: "Casting", count: float, sides: float) -> int:
    return dice.roll(f"{max(0, int(count))}d{max(0, int(sides))}", casting.world.rng)


def _between(casting: "Casting", least: float, most: float) -> int:
    return casting.world.rng.randint(int(least), int(max(least, most)))


_NAMES: Final[dict[str, _Value]] = {
    "level": lambda casting: casting.level,
    "figure": _figure,
    "amount": lambda casting: casting.outcome.amount,
    "saved": lambda casting: casting.outcome.saved,
    "on_self": lambda casting: casting.target is casting.caster,
    "on_ally": lambda casting: casting.target in companions(casting.caster),
    "outdoors": lambda casting: casting.caster.room.outdoors,
    "raining": lambda casting: weather_of(casting.world) in (Weather.RAIN, Weather.STORM),
}
_FUNCTIONS: Final[dict[str, tuple[int, Callable[..., Any]]]] = {
    "dice": (2, _dice),
    "between": (2, _between),
    "fuzzy": (1, lambda casting, n: max(1, n + casting.world.rng.choice((-1, 0, 0, 1)))),
    "saves": (1, lambda casting, level: casting.resisted(int(level))),
    "min": (2, lambda casting, one, other: min(one, other)),
    "max": (2, lambda casting, one, other: max(one, other)),
}
"""Each with the number of its arguments."""
_FACTS: Final[dict[str, Callable[[Character], Any]]] = {
    **{name: operator.attrgetter(name) for name in ("level", "alignment", "awake")},
    **{name: operator.attrgetter(name) for name in ("health", "mana", "moves")},
    "max_health": lambda one: one.stat(Stat.HEALTH),
    "good": lambda one: leaning(one) == "good",
    "neutral": lambda one: leaning(one) == "neutral",
    "evil": lambda one: leaning(one) == "evil",
    "mob": lambda one: isinstance(one, Mob),
    "player": lambda one: isinstance(one, Player),
    "fighting": lambda one: one.opponent is not None,
    "armed": lambda one: one.wearing(Slot.WIELD) is not None,
    "grouped": lambda one: one.group is not None,
    "item": lambda one: False,
}
_ITEM_FACTS: Final[dict[str, Callable[[Item], Any]]] = {
    "item": lambda item: True,
    "level": lambda item: item.proto.level,
    "weight": lambda item: item.weight,
    "worn": lambda item: item.slot is not None,
}
"""An item has 0 for a character's other facts, as a character has for these."""
_QUESTIONS: Final[dict[str, Callable[..., Any]]] = {
    "has": lambda casting, one, *words: _has(one, *words),
    "stands_in": lambda casting, one, *words: any(
        word in one.room.proto.flags or word == one.room.proto.terrain for word in words
    ),
    "strikes": lambda casting, one, *attacks: (
        isinstance(one, Character) and manner_of(casting.world, one)[0] in attacks
    ),
    "wears": lambda casting, one, *slots: (
        isinstance(one, Character) and any(item.slot in slots for item in one.worn)
    ),
    "stat": lambda casting, one, name, *_: (
        isinstance(one, Character) and formulas(casting.world).rating(one, Stat(name))
    ),
    "immune": lambda casting, one, *words: (
        isinstance(one, Character) and any(_immune(casting, one, word) for word in words)
    ),
}
_OPERATORS: Final[dict[type, Callable[..., Any]]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda one, other: one / other if other else 0,
    ast.FloorDiv: lambda one, other: one // other if other else 0,
    ast.USub: operator.neg,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.And: all,
    ast.Or: any,
}


def _immune(casting: "Casting", one: Character, word: str) -> bool:
    rules = formulas(casting.world)
    return rules.immune(one, Condition(word)) or rules.resistance(one, DamageType(word)) >= 100


def evaluate(expression: Expression, casting: "Casting") -> float:
    return compiled(expression)(casting) if isinstance(expression, str) else expression


def check(*expressions: Expression | None) -> None:
    """Raises `ValueError` for the first that is wrong."""
    for each in expressions:
        if isinstance(each, str):
            compiled(each)


@lru_cache(maxsize=4096)
def compiled(source: str) -> _Value:
    try:
        return _compile(ast.parse(source.strip(), mode="eval").body)
    except (SyntaxError, RecursionError):
        raise ValueError(f"{source!r} is not an expression") from None


def _known(name: str, names: Mapping[str, Any]) -> Any:
    if name not in names:
        raise ValueError(f"an expression cannot use {name!r}: {hint(name, sorted(names))}")
    return names[name]


def _compile(node: ast.expr) -> _Value:
    match node:
        case ast.Constant(int() | float() as number):
            return lambda casting: number
        case ast.Name(name):
            return _known(name, _NAMES)  # type: ignore[no-any-return]
        case ast.Attribute(ast.Name("caster" | "target" as who), fact):
            _known(fact, _FACTS | _ITEM_FACTS)
            return lambda casting: _fact(getattr(casting, who), fact)
        case ast.Call(ast.Attribute(ast.Name("caster" | "target" as who), name), arguments, []):
            ask, words = _known(name, _QUESTIONS), _words(name, arguments)
            return lambda casting: ask(casting, getattr(casting, who), *words)
        case ast.Call(ast.Name(name), arguments, []):
            count, function = _known(name, _FUNCTIONS)
            if len(arguments) != count:
                raise ValueError(f"{name}() takes {count} in its brackets")
            return _applied(function, [lambda casting: casting, *map(_compile, arguments)])
        case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]) if (
            type(op) in _OPERATORS
        ):
            return _applied(_OPERATORS[type(op)], [_compile(left), _compile(right)])
        case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
            return _applied(_OPERATORS[type(sign)], [_compile(operand)])
        case ast.BoolOp(joint, operands):
            join, parts = _OPERATORS[type(joint)], [*map(_compile, operands)]
            return lambda casting: join(part(casting) for part in parts)
        case ast.IfExp(test, body, otherwise):
            choose, yes, no = map(_compile, (test, body, otherwise))
            return lambda casting: (yes if choose(casting) else no)(casting)
    raise ValueError(f"an expression cannot hold {ast.unparse(node)!r}")


def _applied(function: Callable[..., Any], arguments: list[_Value]) -> _Value:
    return lambda casting: function(*[each(casting) for each in arguments])


def _words(name: str, arguments: list[ast.expr]) -> list[str]:
    values = [each.value if isinstance(each, ast.Constant) else None for each in arguments]
    words = [each for each in values if isinstance(each, str)]
    if not words or words != values:
        raise ValueError(f"{name}() takes words in quotes")
    if name in ("stat", "immune"):
        return [*map(Stat, words)]  # This refuses what could be no term.
    return words


def _fact(thing: Character | Item, name: str) -> Any:
    facts: Mapping[str, Callable[[Any], Any]] = _ITEM_FACTS if isinstance(thing, Item) else _FACTS
    return facts[name](thing) if name in facts else 0
