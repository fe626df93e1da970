"""Effects on foes, and on everyone in a room."""

from msgspec.structs import replace

from mudserv.engine.content.terms import (
    Condition,
    DamageType,
    ItemFlag,
    ItemKind,
    MobFlag,
    Slot,
    Stat,
)
from mudserv.engine.content.zone import Wording
from mudserv.engine.world import Affect, Character, Item, Mob, Player, act
from mudserv.game.characters.affects import apply_affect
from mudserv.game.characters.attributes import leaning
from mudserv.game.characters.pvp import between_players, killing_allowed
from mudserv.game.combat.damage import damage
from mudserv.game.combat.melee import land_blow, weapon_of
from mudserv.game.fights.engagement import withdraw
from mudserv.game.followers.groups import companions
from mudserv.game.items.litter import leave_lying
from mudserv.game.magic.aiming import foes_of
from mudserv.game.magic.effect import Casting, EffectSettings, effect
from mudserv.game.magic.expressions import Expression
from mudserv.game.magic.outcome import work
from mudserv.game.ruleset import formulas
from mudserv.game.tuning import tuning
from mudserv.rules.rom import elements
from mudserv.rules.rom.characters import SIZE
from mudserv.rules.rom.fights import Fights
from mudserv.rules.rom.rolls import between
from mudserv.rules.rom.skills import weapon_skill_name

_STAB_MISSES = Wording(actor="Your backstab glances off.", target="{actor}'s backstab glances off.")


def _hurt(casting: Casting, victim: Character, amount: float, harm: DamageType) -> None:
    damage(casting.world, victim, amount, harm, casting.caster, casting.ability.name)


def _still_here(casting: Casting, other: Character) -> bool:
    return casting.caster.present and other.present and other.room is casting.caster.room


class Dazing(EffectSettings, frozen=True, kw_only=True):
    rounds: float


@effect("daze", Dazing)
def daze(casting: Casting, settings: Dazing) -> bool:
    """The dazed cast at half their skill, do all else at two thirds, and can hardly flee."""
    seconds = settings.rounds * tuning(casting.world).fighting.round_seconds
    elements.daze(casting.world, casting.subject, seconds)
    return True


@effect("slam", EffectSettings)
def slam(casting: Casting, settings: EffectSettings) -> bool:
    """It hurts the more, the bigger its user and the surer it was."""
    rules, user, victim = formulas(casting.world), casting.caster, casting.subject
    odds = int(rules.success_percent(user, casting.ability.name, victim)) + 1
    amount = between(casting.world, 2, 2 + 2 * rules.rating(user, SIZE) + odds // 20)
    _hurt(casting, victim, amount, DamageType.BASH)
    return True


@effect("stab", EffectSettings)
def stab(casting: Casting, settings: EffectSettings) -> bool:
    """It cannot be parried or dodged. The hasted strike twice."""
    world, user, victim = casting.world, casting.caster, casting.subject
    rules = formulas(world)
    assert isinstance(rules, Fights)
    times = 2 + user.level // (8 if weapon_skill_name(user) == "dagger" else 10)
    edge = 10 * (100 - rules.proficiency(user, casting.ability.name))
    for _ in range(1 + (Condition.HASTE in user.conditions)):
        if not _still_here(casting, victim):
            break
        if rules.lands(user, victim, edge):
            land_blow(world, user, victim, times, casting.ability.name)
        else:
            act(_STAB_MISSES, user, victim)
    return True


def _drop(casting: Casting, item: Item) -> None:
    casting.world.move(item, item.room)
    leave_lying(casting.world, item)


@effect("wrest", EffectSettings)
def wrest(casting: Casting, settings: EffectSettings) -> bool:
    """The weapon falls. A mob that is not busy snatches it up, but does not wield it again."""
    victim = casting.subject
    weapon = victim.wearing(Slot.WIELD)
    if weapon is None or ItemFlag.NO_REMOVE in weapon.proto.flags:
        return False
    alert = isinstance(victim, Mob) and victim.busy_until <= casting.world.clock()
    if alert or weapon.proto.flags & {ItemFlag.NO_DROP, ItemFlag.INVENTORY}:
        casting.world.move(weapon, victim)
    else:
        _drop(casting, weapon)
    return True


class Breathing(EffectSettings, frozen=True, kw_only=True):
    type: DamageType
    by_health: Expression
    by_level: Expression
    """The greater of the two counts in full, and a tenth of the other."""
    spreads: bool = False
    """It reaches the floor, and the breather's other foes at half strength."""

    def expressions(self) -> list[Expression | None]:
        return [*super().expressions(), self.by_health, self.by_level]


@effect("breath", Breathing)
def breath(casting: Casting, settings: Breathing) -> bool:
    world, level, target = casting.world, casting.level, casting.subject
    less, more = sorted(
        int(casting.value(each)) for each in (settings.by_health, settings.by_level)
    )
    amount, victims = more + less // 10, [target]
    if settings.spreads:
        elements.ravage(world, target.room.items, settings.type, level, amount // 2)
        victims += [each for each in foes_of(world, casting.caster) if each is not target]
    for victim in victims:
        if _still_here(casting, victim):
            aside = victim is not target
            halvings = aside + replace(casting, target=victim).resisted(level - 2 * aside)
            force = amount >> (halvings + bool(halvings))
            elements.afflict(world, victim, settings.type, level >> halvings, force)
            _hurt(casting, victim, amount >> halvings, settings.type)
    return True


@effect("chain", EffectSettings)
def chain(casting: Casting, settings: EffectSettings) -> bool:
    """It leaps on, four levels weaker each time, and to its caster when there is nobody else."""
    world, caster, victim = casting.world, casting.caster, casting.subject
    struck, battlefield = [], caster.room
    for level in range(casting.level, 0, -4):
        amount = int(replace(casting, level=level).value("dice(level, 6)"))
        saved = formulas(world).saves(victim, casting.ability.name, level, False)
        _hurt(casting, victim, amount // 3 if saved else amount, DamageType.LIGHTNING)
        struck.append(victim)
        if not caster.present or caster.room is not battlefield:
            break
        others = [each for each in foes_of(world, caster) if each is not victim]
        if not others and victim is caster:
            break
        victim = min(others, key=struck.count, default=caster)
    return True


@effect("soothe", EffectSettings)
def soothe(casting: Casting, settings: EffectSettings) -> bool:
    """The more there are in the fight, and the higher, the less likely. One who rages ends it."""
    world, level, caster = casting.world, casting.level, casting.caster
    everyone = [each for each in caster.room.characters if _may_impose(casting, each)]
    fighters = [each for each in everyone if each.opponent]
    fury = sum(each.level if isinstance(each, Mob) else each.level // 2 for each in fighters)
    reach = 4 * level - max((each.level for each in fighters), default=0) + 2 * len(fighters)
    if between(world, 0, reach) < fury or any(_beyond_calming(casting, each) for each in everyone):
        return False
    for each in everyone:
        withdraw(world, each)
        mob = isinstance(each, Mob)
        calm = Affect(
            name=casting.ability.name,
            level=level,
            modifiers=dict.fromkeys((Stat.HITROLL, Stat.DAMROLL), -2 if mob else -5),
            conditions=frozenset({Condition.CALM} if mob else ()),
        )
        apply_affect(world, each, calm, formulas(world).affect_seconds(level // 4))
        each.tell("<magic>Your anger ebbs away.</>")
    return True


def _may_impose(casting: Casting, other: Character) -> bool:
    """Where players may not harm each other, a stranger and their foes are left alone."""
    caster = casting.caster
    strangers = [each for each in (other, other.opponent) if each and between_players(caster, each)]
    return killing_allowed(casting.world) or all(each in companions(caster) for each in strangers)


def _beyond_calming(casting: Casting, one: Character) -> bool:
    if Condition.BERSERK in one.conditions or one.affects.keys() & {"berserk", "frenzy", "calm"}:
        return True
    warded = formulas(casting.world).resistance(one, DamageType.HARM) >= 100
    return isinstance(one, Mob) and (warded or MobFlag.UNDEAD in one.proto.flags)


@effect("judge", EffectSettings)
def judge(casting: Casting, settings: EffectSettings) -> bool:
    """Those of the caster's alignment are blessed, and the opposite cursed and struck."""
    caster = casting.caster
    own, foes = leaning(caster), foes_of(casting.world, caster)
    for other in [each for each in caster.room.characters if _may_impose(casting, each)]:
        theirs, each = leaning(other), replace(casting, target=other)
        if not _still_here(casting, other):
            continue
        if theirs == own:
            work(each, "frenzy")
            work(each, "bless")
        elif other in foes and (theirs != "neutral"):
            neutral = own == "neutral"
            work(replace(each, level=casting.level // (1 + neutral)), "curse")
            amount = each.value("dice(level, 4)" if neutral else "dice(level, 6)")
            _hurt(casting, other, amount, DamageType.ENERGY)
    return True


class Sharing(EffectSettings, frozen=True, kw_only=True):
    spells: tuple[str, ...]


@effect("share", Sharing)
def share(casting: Casting, settings: Sharing) -> bool:
    """On every player in the room, or from a mob on every mob."""
    players = isinstance(casting.caster, Player)
    alike = [each for each in casting.caster.room.characters if isinstance(each, Player) == players]
    helped = [work(replace(casting, target=one), name) for one in alike for name in settings.spells]
    return any(helped)


@effect("sear", EffectSettings)
def sear(casting: Casting, settings: EffectSettings) -> bool:
    """Their weapons and armor grow too hot to hold. What they cannot shed burns them most."""
    victim = casting.subject
    proof = {ItemFlag.NONMETAL, ItemFlag.BURN_PROOF}
    heated = [
        item
        for item in (*victim.worn, *victim.items)
        if item.proto.kind in (ItemKind.ARMOR, ItemKind.WEAPON)
        and proof.isdisjoint(item.proto.flags)
        and between(casting.world, 1, 2 * casting.level) > item.proto.level
        and not casting.resisted()
    ]
    if (weapon := weapon_of(victim)) and DamageType.FIRE in weapon.brands:
        heated = [item for item in heated if item.slot != Slot.WIELD]
    amount = sum(_scorch(casting, item) for item in heated)
    if heated:
        _hurt(casting, victim, 2 * amount // 3 if casting.resisted() else amount, DamageType.FIRE)
    return bool(heated)


def _scorch(casting: Casting, item: Item) -> int:
    world, victim, flags = casting.world, casting.subject, item.proto.flags
    heat, worn = between(world, 1, item.proto.level), item.slot is not None
    stuck = ItemFlag.NO_DROP in flags or (worn and ItemFlag.NO_REMOVE in flags)
    if worn and item.proto.kind == ItemKind.ARMOR:
        deftness = formulas(world).rating(victim, Stat.DEXTERITY)
        stuck = stuck or int(item.weight) >= between(world, 1, 2 * deftness)
    if stuck:
        victim.tell("<harm>{item} burns you.</>", item=item)
        return heat if worn else heat // 2
    act(
        Wording(actor="<harm>You fling down {item}.</>", others="{actor} flings down {item}."),
        victim,
        item=item,
    )
    _drop(casting, item)
    return heat // 6 if not worn else 1 if item.proto.weapon else heat // 3
