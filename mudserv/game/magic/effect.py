"""How an effect is declared, and what it is given."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from mudserv.engine.content import dice
from mudserv.engine.content.fields import Dice, Record
from mudserv.engine.content.toml_reading import convert
from mudserv.engine.content.vocabulary import Terms
from mudserv.engine.world import Character, Item, Refused, World
from mudserv.engine.world.rulebook import Declaration
from mudserv.game.magic.book import Ability
from mudserv.game.ruleset import formulas

Target = Character | Item | None


@dataclass(frozen=True, slots=True)
class Casting:
    """One use of a spell or skill on one target."""

    world: World
    caster: Character
    ability: Ability
    level: int
    target: Target
    words: str = ""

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

    def resisted(self) -> bool:
        """The target's saving throw. Nobody resists their own magic."""
        target = self.target
        if not isinstance(target, Character) or target is self.caster:
            return False
        return formulas(self.world).saves(target, self.ability.name, self.level)


class EffectSettings(Record, frozen=True, kw_only=True):
    """What every effect takes. An effect with more to set declares a subclass."""

    effect: str
    save: bool = False
    """A saving throw prevents it."""
    felt: str = ""
    """Told to the target, if it takes hold."""
    seen: str = ""
    """Told to everyone else."""
    done: str = ""
    """Told to the caster in place of `seen`."""

    def check(self, terms: Terms) -> None:
        """Raise `ValueError` if the settings make no sense in a game with these terms."""


class Amount(EffectSettings, frozen=True, kw_only=True):
    dice: Dice = "0"
    per_level: float = 0

    def roll(self, casting: Casting) -> float:
        return dice.roll(self.dice, casting.world.rng) + self.per_level * casting.level


S = TypeVar("S", bound=EffectSettings)


@dataclass(frozen=True, slots=True)
class Effect(Declaration):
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
    except ValueError as error:
        raise ValueError(f"{name!r} has a faulty {found.name} effect: {error}") from error
    return found, settings
