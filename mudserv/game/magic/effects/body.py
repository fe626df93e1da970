"""Effects that heal a character, or change them for a while."""

from typing import Final, Literal

from msgspec.structs import replace

from mudserv.engine.content.terms import Condition, DamageType, Position, RoomFlag, Sex, Stat
from mudserv.engine.content.vocabulary import Terms
from mudserv.engine.world import (
    Affect,
    Character,
    Item,
    Mob,
    Player,
    Refused,
    World,
    echo,
    reaction,
)
from mudserv.engine.world.senses import ORDINARY
from mudserv.game.characters import vitals
from mudserv.game.characters.affects import (
    WoreOff,
    apply_affect,
    remove_affect,
    remove_condition,
    seconds_left,
)
from mudserv.game.characters.attributes import MAX_ALIGNMENT
from mudserv.game.characters.positions import set_position
from mudserv.game.characters.progress import gain_experience
from mudserv.game.characters.pvp import check_imposition, master_of
from mudserv.game.fights.engagement import withdraw
from mudserv.game.followers import pets
from mudserv.game.health.ailments import uncurse
from mudserv.game.magic.book import Book
from mudserv.game.magic.effect import Amount, Casting, EffectSettings, effect
from mudserv.game.magic.expressions import Expression
from mudserv.game.movement.stealth import expose
from mudserv.game.odds import chance
from mudserv.game.ruleset import formulas

_OTHER_SEX: Final = {Sex.MALE: Sex.FEMALE, Sex.FEMALE: Sex.MALE}
_SEX_CHANGED: Final = Affect(name="change sex")


class Restoring(Amount, frozen=True, kw_only=True):
    stat: Stat = Stat.HEALTH

    def check(self, terms: Terms) -> None:
        if self.stat in terms.stats and self.stat not in terms.pools:
            raise ValueError(f"stat: {self.stat} is not a pool")


@effect("heal", Restoring)
def heal(casting: Casting, settings: Restoring) -> bool:
    amount = settings.roll(casting)
    if isinstance(casting.caster, Mob) and casting.caster.opponent is not None:
        amount /= 2  # Or a mob could heal faster than it can be hurt.
    vitals.adjust(casting.world, casting.subject, **{settings.stat: round(amount)})
    return True


class Adjusting(EffectSettings, frozen=True, kw_only=True):
    health: Expression = 0
    mana: Expression = 0
    moves: Expression = 0
    alignment: Expression = 0
    experience: Expression = 0
    lag: Expression = 0
    """In rounds."""

    def expressions(self) -> list[Expression | None]:
        changes = (self.health, self.mana, self.moves, self.alignment, self.experience, self.lag)
        return [*super().expressions(), *changes]


@effect("adjust", Adjusting)
def adjust(casting: Casting, settings: Adjusting) -> bool:
    """Adds to each figure, or takes from it. It never kills."""
    world, one = casting.world, casting.subject
    health, mana, moves, alignment, experience, rounds = [
        casting.value(each or 0) for each in settings.expressions()[-6:]
    ]
    vitals.adjust(world, one, health=int(health), mana=int(mana), moves=int(moves))
    one.alignment = max(-MAX_ALIGNMENT, min(MAX_ALIGNMENT, one.alignment + int(alignment)))
    if experience and isinstance(one, Player):
        gain_experience(world, one, int(experience))
    vitals.lag(world, one, rounds)
    return True


class Lasting(EffectSettings, frozen=True, kw_only=True):
    hours: Expression | None = None
    """Without it, until something ends it."""
    hours_per_level: float = 0

    def expressions(self) -> list[Expression | None]:
        return [*super().expressions(), self.hours]

    def seconds(self, casting: Casting) -> float | None:
        if self.hours is None:
            return None
        hours = casting.value(self.hours) + self.hours_per_level * casting.level
        return formulas(casting.world).affect_seconds(hours)


class Affecting(Lasting, frozen=True, kw_only=True):
    modifiers: dict[Stat, int | str] = {}
    per_ten_levels: dict[Stat, int] = {}
    conditions: frozenset[Condition] = frozenset()
    resistances: dict[DamageType, int] = {}
    strength: Expression = "level"
    """The level that it has against dispelling, and at which a sickness works."""
    again: Literal["renew", "refuse", "extend", "add"] = "renew"
    """What a second casting does. `extend` sums the times, and `add` the modifiers too."""

    def expressions(self) -> list[Expression | None]:
        return [*super().expressions(), *self.modifiers.values(), self.strength]


@effect("affect", Affecting)
def affect(casting: Casting, settings: Affecting) -> bool:
    world, bearer, name = casting.world, casting.subject, casting.ability.name
    if any(formulas(world).immune(bearer, each) for each in settings.conditions):
        return False
    if settings.again == "refuse" and (
        name in bearer.affects or settings.conditions & bearer.conditions
    ):
        raise Refused("That is already at work on {bearer}.", bearer=bearer)
    modifiers = {stat: int(casting.value(each)) for stat, each in settings.modifiers.items()}
    if any(change < 0 for change in modifiers.values()):
        check_imposition(world, casting.caster, bearer)
    for stat, step in settings.per_ten_levels.items():
        modifiers[stat] = modifiers.get(stat, 0) + int(step * casting.level / 10)
    lasting = Affect(
        name=name,
        level=int(casting.value(settings.strength)),
        modifiers=modifiers,
        conditions=settings.conditions,
        resistances=settings.resistances,
    )
    if Condition.ASLEEP in settings.conditions:
        withdraw(world, bearer)
        set_position(world, bearer, Position.SLEEPING)
    seconds = settings.seconds(casting)
    if settings.again == "extend" and seconds is not None:
        seconds += seconds_left(world, bearer, name) or 0
    (add_affect if settings.again == "add" else apply_affect)(world, bearer, lasting, seconds)
    return True


def add_affect(world: World, bearer: Character, new: Affect, seconds: float | None) -> None:
    """As `apply_affect`, but one of the same name adds its time and its modifiers."""
    if old := bearer.affects.get(new.name):
        summed = {stat: old.modifiers.get(stat, 0) + more for stat, more in new.modifiers.items()}
        new = replace(new, level=(old.level + new.level) // 2, modifiers=summed)
        if seconds is not None:
            seconds += seconds_left(world, bearer, new.name) or 0
    apply_affect(world, bearer, new, seconds)


class Curing(EffectSettings, frozen=True, kw_only=True):
    conditions: frozenset[Condition]


@effect("cure", Curing)
def cure(casting: Casting, settings: Curing) -> bool:
    """Ends whatever brings these conditions. Curses lift from belongings too, and poison from
    food and drink."""
    world, target = casting.world, casting.target
    cured = []
    if isinstance(target, Character):
        cured += [remove_condition(world, target, each) for each in sorted(settings.conditions)]
    if Condition.CURSED in settings.conditions and target is not None:
        items = [target] if isinstance(target, Item) else [*target.worn, *target.items]
        cured += [uncurse(world, each) for each in items]
    if Condition.POISONED in settings.conditions and isinstance(target, Item):
        cured.append(set_poisoned(world, target, False))
    return any(cured)


def set_poisoned(world: World, item: Item, poisoned: bool) -> bool:
    """Returns whether that changed its food or drink."""
    for field in ("food", "drink"):
        if (part := getattr(item.proto, field)) and part.poisoned != poisoned:
            world.alter(item, **{field: replace(part, poisoned=poisoned)})
            return True
    return False


@effect("unveil", EffectSettings)
def unveil(casting: Casting, settings: EffectSettings) -> bool:
    """Outlines the mobs here that hide or go unseen."""
    veiled = [mob for mob in casting.caster.room.mobs if mob.concealment != ORDINARY]
    for mob in veiled:
        expose(casting.world, mob)
        echo(mob.room, "{mob} stands revealed.", mob=mob)
    return bool(veiled)


class Dispelling(EffectSettings, frozen=True, kw_only=True):
    harmful_only: bool = False


@effect("dispel", Dispelling)
def dispel(casting: Casting, settings: Dispelling) -> bool:
    """Each spell on them may go, the more likely the weaker its caster was."""
    bearer, ended = casting.subject, False
    for each in list(bearer.affects.values()):
        spell = casting.world.part(Book).named(each.name)
        if spell is None or spell.is_skill or Condition.CHARMED in each.conditions:
            continue
        spared = settings.harmful_only and bearer is not casting.caster and not spell.aim.hostile
        if not spared and chance(casting.world, 70 + 3 * (casting.level - each.level)):
            remove_affect(casting.world, bearer, each.name)
            ended = True
    return ended


@effect("charm", Lasting)
def charm(casting: Casting, settings: Lasting) -> bool:
    """Only a mob of no more than the caster's level, with no master."""
    mob = casting.subject
    if not isinstance(mob, Mob) or mob.level > casting.level or master_of(mob) or mob.followers:
        return False
    if formulas(casting.world).immune(mob, Condition.CHARMED):
        return False
    if RoomFlag.LAW in mob.room.proto.flags:
        raise Refused("The law allows no charming here.")
    pets.check_room_for_pet(casting.world, casting.caster)
    pets.bind(casting.world, casting.caster, mob, charm_of(casting), settings.seconds(casting))
    return True


def charm_of(casting: Casting) -> Affect:
    conditions = frozenset({Condition.CHARMED})
    return Affect(name=casting.ability.name, level=casting.level, conditions=conditions)


@effect("change_sex", Lasting)
def change_sex(casting: Casting, settings: Lasting) -> bool:
    bearer = casting.subject
    if bearer.sex not in _OTHER_SEX or _SEX_CHANGED.name in bearer.affects:
        return False
    bearer.sex = _OTHER_SEX[bearer.sex]
    apply_affect(casting.world, bearer, _SEX_CHANGED, settings.seconds(casting))
    return True


@reaction(WoreOff)
def change_back(world: World, wore_off: WoreOff) -> None:
    if wore_off.affect.name == _SEX_CHANGED.name:
        wore_off.actor.sex = _OTHER_SEX.get(wore_off.actor.sex, wore_off.actor.sex)
