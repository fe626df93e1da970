"""What fire, frost, acid, lightning and poison do besides their harm, from a weapon or a breath."""

from collections.abc import Iterable
from typing import Final

from msgspec.structs import replace

from mudserv.engine.content.terms import Condition, DamageType, ItemFlag, ItemKind, MobFlag, Stat
from mudserv.engine.world import Affect, Character, Item, Mob, Room, World, echo
from mudserv.game.characters import vitals
from mudserv.game.characters.affects import apply_affect, seconds_left
from mudserv.game.characters.attributes import MAX_ALIGNMENT
from mudserv.game.characters.pvp import between_players, may_harm
from mudserv.game.combat.corpses import owner_of
from mudserv.game.combat.damage import damage
from mudserv.game.items.litter import leave_lying
from mudserv.game.magic.effects.body import add_affect, set_poisoned
from mudserv.game.magic.effects.marking import Marks, mark_on, unmark
from mudserv.game.ruleset import formulas
from mudserv.game.shops.services import serves_the_town
from mudserv.rules.rom.rolls import between, percent, within
from mudserv.rules.rom.skills import DAZED

_Kind = ItemKind
# The kinds of item that each element spoils, with what they add to its chance; and its verb.
_SPOILS: Final[dict[DamageType, tuple[dict[ItemKind, int], str]]] = {
    DamageType.ACID: (
        {
            _Kind.CONTAINER: 0,
            _Kind.CORPSE: 0,
            _Kind.ARMOR: 0,
            _Kind.WORN: 0,
            _Kind.STAFF: -10,
            _Kind.WAND: -10,
            _Kind.SCROLL: 10,
        },
        "is eaten away",
    ),
    DamageType.FIRE: (
        {
            _Kind.CONTAINER: 0,
            _Kind.POTION: 25,
            _Kind.SCROLL: 50,
            _Kind.STAFF: 10,
            _Kind.WAND: 0,
            _Kind.FOOD: 0,
            _Kind.PILL: 0,
        },
        "goes up in smoke",
    ),
    DamageType.COLD: ({_Kind.POTION: 25, _Kind.DRINK_CONTAINER: 5}, "cracks apart in the cold"),
    DamageType.LIGHTNING: ({_Kind.WAND: 10, _Kind.STAFF: 10, _Kind.JEWELRY: -10}, "is blasted"),
    DamageType.POISON: ({_Kind.FOOD: 0, _Kind.DRINK_CONTAINER: 0}, ""),
}
_SAVED_AS: Final = {
    DamageType.FIRE: "fire breath",
    DamageType.COLD: "chill touch",
    DamageType.LIGHTNING: "lightning bolt",
    DamageType.POISON: "poison",
}
# A brand's harm is at most the weapon's level over the first number, plus the second.
_BRANDS: Final = {
    DamageType.NEGATIVE: (5, 1, "thirsting edge"),
    DamageType.FIRE: (4, 1, "flame"),
    DamageType.COLD: (6, 2, "frost"),
    DamageType.LIGHTNING: (5, 2, "spark"),
    DamageType.ACID: (5, 1, "acid"),
}
_WEAKER: Final = {Stat.STRENGTH: -1}
_PULSE_SECONDS: Final = 0.25
_MAX_REACHED: Final = 100
"""Items in one place that an element can reach."""


def daze(world: World, victim: Character, seconds: float) -> None:
    if seconds > (seconds_left(world, victim, DAZED) or 0):
        apply_affect(world, victim, Affect(name=DAZED), seconds)


def _saves(world: World, victim: Character, spell: str, level: int) -> bool:
    return formulas(world).saves(victim, spell, level, False)


def _add(world: World, victim: Character, affect: Affect, hours: int, words: str) -> None:
    add_affect(world, victim, affect, formulas(world).affect_seconds(hours))
    victim.tell(f"<harm>{words}</>")


def _poison(world: World, victim: Character, level: int, hours: int) -> None:
    sick = frozenset({Condition.POISONED})
    venom = Affect(name="poison", level=level, modifiers=_WEAKER, conditions=sick)
    _add(world, victim, venom, hours, "Venom creeps into your blood.")


def afflict(world: World, victim: Character, harm: DamageType, level: int, amount: int) -> None:
    force = level // 4 + amount // 20
    if harm in _SAVED_AS and not _saves(world, victim, _SAVED_AS[harm], force):
        if harm == DamageType.POISON:
            _poison(world, victim, level, level // 2)
        elif harm == DamageType.COLD:
            chill = Affect(name="chill touch", level=level, modifiers=_WEAKER)
            _add(world, victim, chill, 6, "The cold gets into your bones.")
        elif harm == DamageType.LIGHTNING:
            daze(world, victim, max(12, force) * _PULSE_SECONDS)
            victim.tell("<harm>Your limbs jerk, and will not obey you.</>")
        elif Condition.BLIND not in victim.conditions:
            blind, aim = frozenset({Condition.BLIND}), {Stat.HITROLL: -4}
            smoke = Affect(name="fire breath", level=level, modifiers=aim, conditions=blind)
            _add(world, victim, smoke, between(world, 0, level // 10), "Smoke fills your eyes.")
    ravage(world, (*victim.worn, *victim.items), harm, level, amount)


def ravage(world: World, items: Iterable[Item], harm: DamageType, level: int, amount: int) -> None:
    kinds, verb = _SPOILS.get(harm, ({}, ""))
    force = level // 4 + amount // 10
    for knee in (25, 50):
        force = force if force <= knee else knee + (force - knee) // 2
    for item in [each for each in items if each.proto.kind in kinds][:_MAX_REACHED]:
        flags = item.proto.flags
        blessed = ItemFlag.BLESSED in flags
        proof = ItemFlag.BURN_PROOF in flags or (ItemFlag.NO_PURGE in flags if verb else blessed)
        odds = within(5, force - 5 * blessed - 2 * item.proto.level + kinds[item.proto.kind], 95)
        if proof or owner_of(item) or between(world, 0, 4) == 0 or percent(world) > odds:
            continue
        if not verb:
            set_poisoned(world, item, True)
        elif item.proto.kind == ItemKind.ARMOR:
            _tell(item, "is pitted, and will turn less")
            stats = item.proto.modifiers
            world.alter(item, modifiers=stats | {Stat.ARMOR: stats.get(Stat.ARMOR, 0) - 1})
        else:
            _tell(item, verb)
            ravage(world, _burst(world, item), harm, level // 2, amount // 2)


def _tell(item: Item, what: str) -> None:
    if isinstance(root := item.root, Room):
        echo(root, "{item} {what}.", item=item, what=what)
    else:
        root.tell("<harm>{item} {what}.</>", item=item, what=what)


def _burst(world: World, item: Item) -> list[Item]:
    """Destroys it, and returns what it held, which now lies on the ground."""
    contents = list(item.items)
    for each in contents:
        world.move(each, item.room)
        leave_lying(world, each)
    world.destroy(item)
    return contents


def unleash_brands(world: World, attacker: Character, victim: Character, item: Item) -> None:
    level = item.proto.level
    for brand in item.proto.weapon.brands if item.proto.weapon else ():
        if attacker.opponent is not victim:
            return
        if brand == DamageType.POISON:
            _envenom(world, victim, item)
        elif brand in _BRANDS:
            levels, extra, noun = _BRANDS[brand]
            amount = between(world, 1, level // levels + extra)
            afflict(world, victim, brand, level // 2, amount)
            damage(world, victim, amount, brand, attacker, noun)
            if brand == DamageType.NEGATIVE:
                attacker.alignment = max(-MAX_ALIGNMENT, attacker.alignment - 1)
                vitals.adjust(world, attacker, health=amount // 2)


def _envenom(world: World, victim: Character, item: Item) -> None:
    """A coat of venom wears thinner with each blow. A weapon's own poison never does."""
    coat = mark_on(item, "poison")
    level = coat.level if coat else item.proto.level
    if not _saves(world, victim, "poison", level // 2):
        _poison(world, victim, level * 3 // 4, level // 2)
    if coat and level > 2:
        item.facet(Marks).by_spell["poison"] = replace(coat, level=level - 2)
        world.save(item)
    elif coat:
        unmark(world, item, "poison")
        _tell(item, "has lost its venom")


def _may_catch(world: World, other: Character, sufferer: Character) -> bool:
    """The plague must not be a way for a player, or a pet, to kill whom they may not attack."""
    if isinstance(other, Mob) and (
        MobFlag.NO_KILL in other.proto.flags or serves_the_town(world, other)
    ):
        return False
    return not between_players(sufferer, other) or may_harm(world, sufferer, other)


def run_fever(world: World, sufferer: Character, level: int) -> int:
    """One bout of the plague, which may pass to others. Returns the harm that it does."""
    if level <= 1:
        return 0
    sick, weak = frozenset({Condition.DISEASED}), {Stat.STRENGTH: -5}
    plague = Affect(name="plague", level=level - 1, modifiers=weak, conditions=sick)
    for other in list(sufferer.room.characters):
        exposed = between(world, 0, 15) == 0 and Condition.DISEASED not in other.conditions
        exposed = exposed and _may_catch(world, other, sufferer)
        if exposed and not _saves(world, other, "plague", level - 3):
            hours = between(world, 1, 2 * plague.level)
            _add(world, other, plague, hours, "You have caught the plague.")
    amount = min(sufferer.level, level // 5 + 1)
    vitals.adjust(world, sufferer, mana=-amount, moves=-amount)
    return amount
