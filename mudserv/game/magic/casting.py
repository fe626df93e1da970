"""Using a spell or skill: the checks, the cost, the roll, and then each effect on each target."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final

import msgspec

from mudserv.content.terms import Condition, MobFlag, RoomFlag
from mudserv.content.zone import Wording
from mudserv.game.characters import skills, vitals
from mudserv.game.characters.affects import WoreOff
from mudserv.game.characters.attributes import bonus
from mudserv.game.characters.groups import companions
from mudserv.game.combat.blows import weapon_of
from mudserv.game.combat.conduct import answerable, check_aid, may_harm
from mudserv.game.combat.engagement import check_attack, join_battle
from mudserv.game.company.talk import check_voice
from mudserv.game.magic.book import Ability, Aim, Book
from mudserv.game.magic.effect import Casting, Effect, Settings, Target
from mudserv.game.magic.events import Cast
from mudserv.game.tuning import classes, tuning
from mudserv.text import Spans
from mudserv.world import (
    Character,
    Item,
    Mob,
    Player,
    Refused,
    Started,
    World,
    act,
    narrate,
    reaction,
)

_CASTS: Final = Wording(
    actor="<magic>You cast {spell}.</>", others="<magic>{actor} casts {spell}.</>"
)
_CASTS_ON: Final = Wording(
    actor="<magic>You cast {spell} on {thing}.</>",
    target="<magic>{actor} casts {spell} on you.</>",
    others="<magic>{actor} casts {spell} on {thing}.</>",
)
_FIZZLES: Final = Wording(
    actor="The words of {spell} slip away from you.", others="{actor} stumbles over a spell."
)
_RESISTS: Final = Wording(actor="{target} resists.", target="You resist.")
_OFF_GUARD_PERCENT: Final = 75
"""Of full health. Below it, nobody can be ambushed."""


def effect_step(
    effects: Mapping[str, Effect], name: str, written: Mapping[str, object]
) -> tuple[Effect, Settings]:
    """One of the effects of the ability `name`, with its settings checked."""
    found = effects.get(str(written.get("effect")))
    if found is None:
        raise ValueError(f"{name!r} has an unknown effect, {written.get('effect')!r}")
    try:
        return found, msgspec.convert(written, found.settings)
    except msgspec.ValidationError as error:
        raise ValueError(f"{name!r} has a faulty {found.name} effect: {error}") from error


def _steps(world: World) -> dict[str, list[tuple[Effect, Settings]]]:
    effects = {each.name: each for each in world.rulebook.all(Effect)}
    return {
        name: [effect_step(effects, name, written) for written in ability.effects]
        for name, ability in world.part(Book).all.items()
    }


@reaction(Started)
def check_the_book(world: World, started: Started) -> None:
    world.part(_steps)
    lists = [each.learns for each in classes().values()] + [*tuning().repertoires.values()]
    if unknown := {name for each in lists for name in each} - world.part(Book).all.keys():
        raise ValueError(f"a class or a repertoire lists unknown spells: {sorted(unknown)}")


def check_magic(caster: Character) -> None:
    if RoomFlag.NO_MAGIC in caster.room.proto.flags:
        raise Refused("Magic will not kindle here.")


def cast(world: World, caster: Character, spell: Ability, target: Target, words: str = "") -> None:
    """A spell that they know, at its cost in mana and time. It may fail."""
    skills.require(caster, spell.name)
    check_magic(caster)
    check_voice(caster)
    _check_ready(caster, spell)
    if Condition.BERSERK in caster.conditions:
        raise Refused("You are in too great a rage.")
    targets = aimed_at(world, caster, spell, target)
    proposal = Cast(caster, spell.name, target, caster.level)
    world.propose(proposal)
    vitals.lag(world, caster, spell.lag)
    # A spell fails half as often as a skill, since failure costs mana as well as time.
    if not skills.check(
        world, caster, spell.name, (100 - skills.proficiency(caster, spell.name)) / 2
    ):
        vitals.spend(world, caster, mana=spell.mana // 2)
        act(_FIZZLES, caster, spell=spell.name)
        return
    vitals.spend(world, caster, mana=spell.mana, moves=spell.moves)
    announce(caster, spell, targets[0] if spell.aim == Aim.FOE else target)
    take_effect(world, caster, spell, targets, caster.level, words)
    world.emit(proposal)


def cast_freely(
    world: World,
    caster: Character,
    name: str,
    target: Target = None,
    *,
    level: int | None = None,
    words: str = "",
) -> None:
    """For items, mobs and scripts: no knowledge, cost or failure, and no words spoken.

    The rules on who may harm whom still hold.
    """
    spell = world.part(Book).named(name)
    if spell is None:
        raise Refused("There is no spell called '{name}'.", name=name)
    targets = aimed_at(world, caster, spell, target)
    proposal = Cast(caster, spell.name, target, caster.level if level is None else level)
    world.propose(proposal)
    take_effect(world, caster, spell, targets, proposal.level, words)
    world.emit(proposal)


def announce(caster: Character, spell: Ability, target: Target) -> None:
    if target is None or target is caster or spell.aim == Aim.DISTANT:
        act(_CASTS, caster, spell=spell.name)
    else:
        other = target if isinstance(target, Character) else None
        act(_CASTS_ON, caster, other, spell=spell.name, thing=target)


def use_skill(world: World, user: Character, skill: Ability, target: Character | None) -> None:
    skills.require(user, skill.name)
    _check_ready(user, skill)
    if skill.needs_weapon and weapon_of(user) is None and not isinstance(user, Mob):
        raise Refused("You need to wield a weapon for that.")
    foe = (target or user.opponent) if skill.aim == Aim.FOE else None
    if skill.ambush and foe and (foe.opponent or vitals.percent_health(foe) < _OFF_GUARD_PERCENT):
        raise Refused("{foe} is on guard.", foe=foe)
    targets = aimed_at(world, user, skill, target)
    vitals.spend(world, user, mana=skill.mana, moves=skill.moves)
    vitals.lag(world, user, skill.lag)
    if skills.check(world, user, skill.name, _edge(user, skill, foe)):
        act(skill.success, user, foe or target)
        take_effect(world, user, skill, targets, user.level)
    else:
        act(skill.failure, user, foe or target)
        if foe is not None:
            join_battle(world, user, foe)


def _edge(user: Character, skill: Ability, foe: Character | None) -> float:
    edge = 4 * bonus(user, skill.attribute)
    if foe is not None:
        edge += 2 * (user.level - foe.level) + (0 if foe.can_see(user) else 25)
        if skill.ambush and isinstance(foe, Mob) and MobFlag.AWARE in foe.proto.flags:
            edge -= 60
    return edge


def _check_ready(user: Character, ability: Ability) -> None:
    if user.opponent is not None and not ability.in_fight:
        raise Refused("Not in the middle of a fight!")
    vitals.check_reserves(user, mana=ability.mana, moves=ability.moves)


def aimed_at(world: World, user: Character, ability: Ability, target: Target) -> list[Target]:
    """Whom it will reach. Refuses, before anything is spent, what cannot be allowed."""
    match ability.aim:
        case Aim.FOE | Aim.FOES if target is user:
            return [user]  # A bad potion.
        case Aim.FOE:
            foe = target or user.opponent
            if not isinstance(foe, Character):
                raise Refused("On whom?")
            check_attack(world, user, foe)
            return [foe]
        case Aim.FOES:
            if foes := foes_of(world, user):
                return list(foes)
            raise Refused("There is nobody here to use that on.")
        case Aim.FRIENDS:
            return list(companions(user))
        case Aim.FRIEND | Aim.FRIEND_OR_ITEM:
            if isinstance(target, Character) and (ability.does("heal") or ability.does("affect")):
                check_aid(world, user, target)
            return [target or user]
        case Aim.ITEM | Aim.DISTANT if target is None:
            raise Refused("On what?" if ability.aim == Aim.ITEM else "On whom?")
        case Aim.ITEM | Aim.DISTANT:
            return [target]
    return [user]


def foes_of(world: World, user: Character) -> list[Character]:
    """A player's side strikes every mob that it may. A mob strikes only those who fight it."""
    candidates = dict.fromkeys(world.part(vitals.Attackers).of(user))
    if isinstance(answerable(user), Player):
        wild = [mob for mob in user.room.mobs if answerable(mob) is mob]
        candidates |= dict.fromkeys(wild)
    if user.opponent is not None:
        candidates[user.opponent] = None
    friends = companions(user)
    return [
        each
        for each in candidates
        if each.room is user.room and each not in friends and may_harm(world, user, each)
    ]


def take_effect(
    world: World,
    user: Character,
    ability: Ability,
    targets: list[Target],
    level: int,
    words: str = "",
) -> None:
    for target in targets:
        try:
            if ability.aim == Aim.FOES and isinstance(target, Character) and target is not user:
                check_attack(world, user, target)
            _apply(Casting(world, user, ability, level, target, words))
        except Refused as refusal:
            if len(targets) == 1:
                refusal.tell(user)


def _apply(casting: Casting) -> None:
    world, user, target = casting.world, casting.caster, casting.target
    worked = resisted = False
    concealment = target.concealment if isinstance(target, Character) else 0
    foe = target if casting.ability.aim.hostile and isinstance(target, Character) else None
    battlefield = user.room
    if foe is not None and foe is not user:
        join_battle(world, user, foe)
    for step, settings in world.part(_steps)[casting.ability.name]:
        if settings.save and casting.resisted():
            resisted = True
        elif step.apply(casting, settings):
            worked = True
            _tell(casting, settings, concealment)
        if target is not None and (not target.present or (foe and foe.room is not battlefield)):
            return
    if not worked and resisted:
        act(_RESISTS, user, casting.subject)
    elif not worked:
        user.tell("Nothing seems to come of it.")


@dataclass(frozen=True, slots=True)
class _AsTheyWere:
    """Those who watch someone turn invisible know who it was."""

    character: Character
    concealment: int

    def described(self, form: str, senses: int) -> Spans:
        vanished = self.character.concealment & ~self.concealment
        return self.character.described(form, senses | vanished)


def _tell(casting: Casting, settings: Settings, concealment: int) -> None:
    target, caster = casting.target, casting.caster
    if not (settings.felt or settings.seen) or target is None or not target.present:
        return
    seen, values = settings.seen, {"actor": caster, "target": target}
    if isinstance(target, Item):
        narrate(Wording(actor=seen, others=seen), values, caster)
        return
    wording = Wording(actor=settings.felt, target=settings.done or seen, others=seen)
    narrate(wording, values | {"target": _AsTheyWere(target, concealment)}, target, caster)


@reaction(WoreOff)
def tell_of_the_end(world: World, wore_off: WoreOff) -> None:
    ability = world.part(Book).named(wore_off.affect.name)
    if ability is not None and ability.ends:
        wore_off.actor.tell(f"<dim>{ability.ends}</>")
