"""How an effect is declared, and what it is given."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, TypeVar

from msgspec import Struct, field

from mudserv.engine.content import dice
from mudserv.engine.content.fields import Dice, Record
from mudserv.engine.content.toml_reading import convert
from mudserv.engine.content.vocabulary import Terms
from mudserv.engine.lazy_dataclasses import dataclass
from mudserv.engine.world import Character, Item, Refused, World
from mudserv.engine.world.rulebook import Declaration
from mudserv.game.magic import expressions
from mudserv.game.magic.book import Ability
from mudserv.game.magic.expressions import Expression
from mudserv.game.ruleset import formulas

Target = Character | Item | None


@dataclass(slots=True)
class Outcome:
    """What has come of a casting so far, for the expressions of its later effects."""

    saved: bool = False
    """Whether the latest saving throw succeeded."""
    amount: float = 0
    """The latest amount of harm or healing."""


class Casting(Struct, frozen=True):
    """One use of a spell or skill on one target."""

    world: World
    caster: Character
    ability: Ability
    level: int
    target: Target
    words: str = ""
    from_item: bool = False
    outcome: Outcome = field(default_factory=Outcome)

    def value(self, expression: Expression) -> float:
        return expressions.evaluate(expression, self)

    @property
    def subject(self) -> Character:
        if not isinstance(self.target, Character):
            raise Refused("That works only on the living.")
        return self.target

    @property
    def item(self) -> Item:
        if not isinstance(self.target, Item):
            raise Refused("That works only on things.")
        return self.target

    def resisted(self, level: int | None = None) -> bool:
        """The target's saving throw. Nobody resists their own magic."""
        target, level = self.target, self.level if level is None else level
        self.outcome.saved = (
            isinstance(target, Character)
            and target is not self.caster
            and formulas(self.world).saves(target, self.ability.name, level, self.from_item)
        )
        return self.outcome.saved


class EffectSettings(Record, frozen=True, kw_only=True):
    """What every effect takes. An effect with more to set declares a subclass."""

    effect: str
    when: str = ""
    """It is passed over unless this expression holds."""
    on: Literal["target", "caster"] = "target"
    level: Expression | None = None
    """The level at which it works, if not the spell's."""
    save: bool = False
    """A saving throw prevents it."""
    felt: str = ""
    """Told to the target, if it takes hold."""
    seen: str = ""
    """Told to everyone else."""
    done: str = ""
    """Told to the caster in place of `seen`."""

    def expressions(self) -> list[Expression | None]:
        """Those among the settings, so that each is checked when the tables are read."""
        return [self.when or None, self.level]

    def check(self, terms: Terms) -> None:
        """Raise `ValueError` if the settings make no sense in a game with these terms."""


class Amount(EffectSettings, frozen=True, kw_only=True):
    dice: Dice = "0"
    per_level: float = 0
    amount: Expression = 0

    def expressions(self) -> list[Expression | None]:
        return [*super().expressions(), self.amount]

    def roll(self, casting: Casting) -> float:
        rolled = dice.roll(self.dice, casting.world.rng) + self.per_level * casting.level
        casting.outcome.amount = rolled + casting.value(self.amount)
        return casting.outcome.amount


S = TypeVar("S", bound=EffectSettings)


class Effect(Declaration, Struct, frozen=True):
    name: str
    settings: type[EffectSettings]
    apply: Callable[[Casting, Any], bool]


def effect(name: str, settings: type[S]) -> Callable[[Callable[[Casting, S], bool]], Effect]:
    """Declare something that spells and skills can do. It returns whether it did anything."""
    return lambda apply: Effect(name, settings, apply)


def effect_step(
    effects: Mapping[str, Effect], name: str, written: Mapping[str, object], terms: Terms
) -> tuple[Effect, EffectSettings]:
    """One of the effects of the ability `name`, with its settings checked."""
    found = effects.get(str(written.get("effect")))
    if found is None:
        raise ValueError(f"{name!r} has an unknown effect, {written.get('effect')!r}")
    try:
        settings = convert(dict(written), found.settings)
        settings.check(terms)
        expressions.check(*settings.expressions())
    except ValueError as error:
        raise ValueError(f"{name!r} has a faulty {found.name} effect: {error}") from error
    return found, settings
