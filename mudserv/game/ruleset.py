"""The seam between the game and its formulas.

`game` has the one `kill`, `cast` and `buy`, and does all the telling. It asks the world's rule set
for every figure: `formulas(world).attacks(attacker)`. The rule sets are in `mudserv.rules`.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import Struct
from zope.interface import Interface
from zope.interface.verify import verifyObject

from mudserv.engine.content.prototypes import ItemProto, MobProto
from mudserv.engine.content.terms import Condition, DamageType, Stat
from mudserv.engine.content.zone import Shop
from mudserv.engine.world import Character, Item, Mob, Player, Room, World
from mudserv.engine.world.rulebook import Declaration


class IRuleSet(Interface):
    """One game's formulas. Skills and spells are given by name, and chances are percentages."""

    # Characters

    def begin(player: Player) -> None:
        """Give a new character their `base` stats and their first sessions."""

    def natural_stats(player: Player) -> Mapping[Stat, int]:
        """The part of `base` that follows from class, level and attributes, and moves with them."""

    def mob_stats(proto: MobProto) -> dict[Stat, int]:
        """The `base` of a new mob."""

    def rating(character: Character, stat: Stat) -> int:
        """A stat as it counts in play and is shown, with what attributes add to it."""

    def recovery(character: Character) -> Mapping[Stat, float]:
        """What each pool regains in one beat, before the room and the recovery factors count."""

    def max_items(character: Character) -> int:
        """How many things they can carry."""

    def max_weight(character: Character) -> int:
        """How many pounds they can carry."""

    def heaviest_weapon(character: Character) -> int:
        """How many pounds they can wield."""

    def needs_both_hands(wielder: Character) -> bool:
        """Whether a two-handed weapon leaves them no arm for a shield."""

    def max_pets(master: Character) -> int:
        """How many pets they can keep."""

    def step_cost(walker: Character, destination: Room) -> int:
        """The moves that one step takes."""

    # Skills and spells

    def learns(player: Player) -> Mapping[str, int]:
        """The level at which each skill or spell comes to them."""

    def proficiency(character: Character, name: str) -> int:
        """How well they know it. 0 if they do not."""

    def success_percent(user: Character, name: str, foe: Character | None) -> float:
        """The chance that a skill or spell that they know works."""

    def improvement(player: Player, name: str, known: int, succeeded: bool) -> int:
        """The points that one use adds to the `known` proficiency, which is seldom any."""

    def cast_level(caster: Character) -> int:
        """The level at which a spell that they speak works."""

    def affect_seconds(hours: float) -> float:
        """How long a spell of so many game hours lasts, if it begins now."""

    def device_works(user: Character, item: Item) -> bool:
        """Whether one use of a potion, scroll, wand or staff lets its spells loose."""

    def mana_cost(user: Character, name: str) -> int:
        """What one use of a skill or spell takes."""

    def practiced(player: Player, name: str) -> int:
        """Their proficiency after one more session. No more than now, once practice cannot help."""

    def trained(player: Player, stat: Stat) -> int:
        """What one training session adds to a stat. 0 once training cannot raise it."""

    # Fights

    def attacks(attacker: Character) -> int:
        """How many blows they strike in this round."""

    def strikes_first(attacker: Character, victim: Character) -> bool:
        """Whether whoever opens a fight with a plain attack gets in the first blows."""

    def hits(attacker: Character, victim: Character) -> bool:
        """Whether one blow is on its mark."""

    def defense(attacker: Character, victim: Character) -> str | None:
        """The skill that turns a blow that is on its mark: "parry", "shield block" or "dodge"."""

    def blow_damage(attacker: Character, victim: Character, times: float) -> float:
        """The harm of a blow that lands, which a skill such as backstab makes `times` as hard."""

    def after_blow(attacker: Character, victim: Character, dealt: int) -> None:
        """Do whatever else a swing does, as a flaming sword burns. `dealt` is 0 for a miss."""

    def resistance(victim: Character, damage_type: DamageType) -> int:
        """Percent less harm. 100 is immunity."""

    def damage_taken(
        victim: Character, amount: float, damage_type: DamageType, attacker: Character | None
    ) -> int:
        """What is left of harm of any kind after resistances and wards."""

    def immune(victim: Character, condition: Condition) -> bool:
        """Whether no spell or skill can put them in that condition."""

    def saves(victim: Character, name: str, level: int, from_item: bool) -> bool:
        """Whether a saving throw succeeds against a spell that is cast at `level`."""

    def flees(runner: Character) -> bool:
        """Whether one attempt to flee succeeds."""

    def recalls_from_fight(traveler: Character) -> bool:
        """Whether `recall` gets them out of a fight. This takes whatever it costs."""

    def ailment_harm(sufferer: Character, condition: Condition, level: int) -> int:
        """The health that one bout of poison or disease takes."""

    def stolen_coins(thief: Character, victim: Character) -> int:
        """What one picking of a pocket brings."""

    def threat(foe: Character, level: int) -> float:
        """How dangerous they are, where an ordinary mob of `level` is 1."""

    # Progress

    def experience_for(player: Player, level: int) -> int:
        """All the experience that it takes them to reach a level."""

    def limited_reward(player: Player, amount: int) -> int:
        """How much of one gain of experience counts."""

    def kill_rewards(victim: Mob, players: Sequence[Player]) -> Sequence[int]:
        """The experience for each of those who share a kill."""

    def alignment_after(player: Player, victim: Mob) -> int:
        """Their alignment after a kill."""

    def change_level(player: Player, level: int) -> None:
        """Give or take what lies between their level and this one, `natural_stats` apart."""

    def death_cost(player: Player) -> int:
        """The experience that dying takes."""

    def health_after_death(player: Player) -> int:
        """The health with which they wake."""

    # Trade

    def asking_price(shop: Shop, proto: ItemProto, customer: Character | None) -> int:
        """What a shop charges. With no `customer`, the least that it charges anyone."""

    def offer(shop: Shop, proto: ItemProto, customer: Character, copies: int) -> int:
        """What a shop pays, with `copies` in stock already. 0 for what is worth nothing there."""

    def purchase_price(customer: Character, ware: ItemProto | MobProto, asked: int) -> int:
        """What they pay in the end, after any haggling. This may refuse the sale."""

    def sale_price(shop: Shop, proto: ItemProto, customer: Character, offered: int) -> int:
        """What they are paid in the end."""

    def pet_price(pet: MobProto) -> int:
        """What a pet shop asks."""

    def offering_worth(proto: ItemProto) -> int:
        """The coins that sacrificing it brings."""


class RuleSet(Declaration, Struct, frozen=True):
    """Declares a rule set, which the setting `rules` chooses by its name."""

    name: str
    formulas: Callable[[World], IRuleSet]
    tables: tuple[Path, ...] = ()
    """Folders that are laid over the bundled tables, and under the home's."""
    declarations: tuple[Declaration, ...] = ()
    """Commands, effects, tables and the like that a game has only under this rule set."""
    summary: str = ""
    """A few words that follow its name in the banner."""
    dialects: tuple[str, ...] = ()
    """A new home takes this rule set if its world is in one of these."""


class Formula(Declaration, Struct, frozen=True):
    name: str
    replacement: Callable[..., Any]


def formula(name: str) -> Callable[[Callable[..., Any]], Formula]:
    """Replace one formula of any rule set with `replacement(world, original, *arguments)`."""
    if name not in (names := sorted(IRuleSet.names())):
        raise ValueError(f"there is no formula {name!r}: choose one of {', '.join(names)}")
    return partial(Formula, name)


def install(world: World, rule_set: RuleSet) -> None:
    """Replacements go on the instance, so the rule set's calls of its own formulas reach them."""
    provider = rule_set.formulas(world)
    verifyObject(IRuleSet, provider)
    for each in world.rulebook.all(Formula):
        setattr(provider, each.name, partial(each.replacement, world, getattr(provider, each.name)))
    world.formulas = provider


def formulas(world: World) -> IRuleSet:
    return world.formulas  # type: ignore[no-any-return]
