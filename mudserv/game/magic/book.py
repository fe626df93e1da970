"""Spells and skills as `spells.toml` and `skills.toml` describe them."""

from collections.abc import Iterable
from enum import StrEnum, auto
from itertools import chain
from typing import Any, Final

from msgspec import Struct
from msgspec.structs import replace

from mudserv.engine.content.fields import Count, Record
from mudserv.engine.content.terms import DamageType, Stat
from mudserv.engine.content.zone import Wording
from mudserv.engine.world import World
from mudserv.engine.world.rulebook import Declaration
from mudserv.engine.world.tables import Table, Tables, term_table

ORIGINAL: Final = {"effect": "original"}
"""Among a replacement's effects, this stands for all those of the ability that it replaces."""


class Aim(StrEnum):
    """What an ability is used on."""

    FOE = auto()
    FOES = auto()
    """All in the room that may be harmed."""
    FRIEND = auto()
    """Anyone here; without a name, the user."""
    FRIENDS = auto()
    """The user's group, and its pets."""
    SELF = auto()
    ITEM = auto()
    FRIEND_OR_ITEM = auto()
    FOE_OR_ITEM = auto()
    DISTANT = auto()
    """A character anywhere in the world."""
    WORDS = auto()
    """Whatever is typed after its name."""
    PASSIVE = auto()
    """A skill that the rules check by themselves, or that has a command of its own."""

    @property
    def hostile(self) -> bool:
        return self in (Aim.FOE, Aim.FOES, Aim.FOE_OR_ITEM)

    @property
    def at_one_foe(self) -> bool:
        return self in (Aim.FOE, Aim.FOE_OR_ITEM)


class Ability(Record, frozen=True, kw_only=True):
    name: str = ""
    is_skill: bool = False
    help: str
    aim: Aim
    aliases: tuple[str, ...] = ()
    verb: str = ""
    """A skill's command."""
    attribute: Stat = Stat.DEXTERITY
    """What helps a skill to succeed."""
    mana: Count = 0
    moves: Count = 0
    costs: dict[Stat, Count] = {}
    """What it takes from the game's other pools."""
    lag: float = 1
    """In rounds."""
    failure_lag: float | None = None
    """Where a skill that fails takes another time."""
    in_fight: bool = True
    needs: dict[str, str] = {}
    """Expressions that must hold, each with its refusal. A spell that is refused is still spent."""
    backfires: str = ""
    """While this expression holds, it works on its user in place of its target."""
    against: DamageType | None = None
    """The kind of harm that a saving throw is made against, for a rule set that asks."""
    by_level: tuple[int, ...] = ()
    """What `figure` is in its expressions, from level 0 up."""
    needs_weapon: bool = False
    ambush: bool = False
    """Works only on a foe who is off guard."""
    success: Wording = Wording()
    failure: Wording = Wording()
    effects: tuple[dict[str, Any], ...] = ()
    """Each names an `effect`, and holds its settings."""
    mishaps: tuple[dict[str, Any], ...] = ()
    """The effects of a skill that fails."""
    ends: str = ""
    """What its bearer is told when it wears off."""
    learned_by: dict[str, Count] = {}
    """Classes and levels, for a plugin's spell. Ours are listed in `classes.toml`."""

    def does(self, effect: str) -> bool:
        return any(each.get("effect") == effect for each in self.effects)


spells: Final = Table("spells", dict[str, Ability])
skills: Final = Table("skills", dict[str, Ability])


def abilities_in(tables: Tables, extras: Iterable["ExtraSpell"] = ()) -> dict[str, Ability]:
    """Returns the spells and skills of the tables and of plugins, by name."""
    found = [
        replace(ability, name=name.lower(), is_skill=table is skills)
        for table in (spells, skills)
        for name, ability in tables[table].items()
    ]
    by_name = {each.name: each for each in found}
    for extra in sorted(extras, key=lambda each: each.replaces):
        name = extra.ability.name
        if not extra.replaces:
            by_name[name] = extra.ability
        elif name in by_name:
            by_name[name] = extra.laid_over(by_name[name])
    found = list(by_name.values())
    if gone := tables.removed(term_table, "stats") - set(tables[term_table].pools):
        found = [_free_of(gone, each) for each in found]
    return {each.name: each for each in found}


def _free_of(pools: set[str], ability: Ability) -> Ability:
    costs = {pool: cost for pool, cost in ability.costs.items() if pool not in pools}
    return replace(ability, costs=costs, **dict.fromkeys(pools & {"mana", "moves"}, 0))


class ExtraSpell(Declaration, Struct, frozen=True):
    """Declares a spell or skill from a plugin."""

    ability: Ability
    replaces: bool = False
    stated: frozenset[str] = frozenset()
    """The fields that its declaration gave. A replacement has the rest from the original."""

    def laid_over(self, original: Ability) -> Ability:
        changes = {name: getattr(self.ability, name) for name in self.stated}
        for part in changes.keys() & {"effects", "mishaps"}:
            steps = [getattr(original, part) if one == ORIGINAL else [one] for one in changes[part]]
            changes[part] = tuple(chain.from_iterable(steps))
        return replace(original, **changes)


class Book:
    """Every spell and skill in one game: `world.part(Book)`."""

    def __init__(self, world: World) -> None:
        self.all = abilities_in(world.tables, world.rulebook.all(ExtraSpell))
        aliases = {alias: each for each in reversed(self.all.values()) for alias in each.aliases}
        self._by_any_name = aliases | self.all

    def named(self, name: str) -> Ability | None:
        return self._by_any_name.get(name.lower())


def abbreviates(words: list[str], ability: Ability) -> bool:
    """As `c l` does `cure light`."""
    for name in (ability.name, *ability.aliases):
        parts = name.split()
        if len(words) <= len(parts) and all(map(str.startswith, parts, words)):
            return True
    return False
