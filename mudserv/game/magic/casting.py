"""Using a spell or skill: the checks, the cost and the roll."""

from typing import Final

from mudserv.engine.content.terms import Condition, RoomFlag
from mudserv.engine.content.zone import Wording
from mudserv.engine.world import Character, Mob, Refused, World, act
from mudserv.game.characters import skills, vitals
from mudserv.game.characters.pvp import NOT_ONESELF
from mudserv.game.combat.melee import weapon_of
from mudserv.game.communication.talk import check_voice
from mudserv.game.fights.engagement import join_battle
from mudserv.game.fights.messages import tell_in_worlds_words
from mudserv.game.magic.aiming import aimed_at
from mudserv.game.magic.book import Ability, Aim, Book
from mudserv.game.magic.effect import Casting, Target
from mudserv.game.magic.events import Cast
from mudserv.game.magic.outcome import check_needs, go_wrong, take_effect
from mudserv.game.ruleset import formulas
from mudserv.game.tuning import tuning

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
_OFF_GUARD_PERCENT: Final = 75
"""Of full health. Below it, nobody can be ambushed."""


def check_magic(caster: Character) -> None:
    if RoomFlag.NO_MAGIC in caster.room.proto.flags:
        raise Refused("Magic will not kindle here.")


def cast(world: World, caster: Character, spell: Ability, target: Target, words: str = "") -> None:
    """A spell that they know, at its cost in mana and time. It may fail."""
    skills.require(world, caster, spell.name)
    check_magic(caster)
    check_voice(caster)
    mana = _check_ready(world, caster, spell)
    if Condition.BERSERK in caster.conditions:
        raise Refused("You are in too great a rage.")
    targets = aimed_at(world, caster, spell, target)
    proposal = Cast(caster, spell.name, target, formulas(world).cast_level(caster))
    world.propose(proposal)
    vitals.lag(world, caster, spell.lag)
    if not skills.check(world, caster, spell.name):
        vitals.spend(world, caster, mana=mana // 2)
        foe = _person(targets[0]) if spell.aim.at_one_foe else None
        if not (foe and tell_in_worlds_words(world, caster, foe, spell.name)):
            act(_FIZZLES, caster, spell=spell.name)
        if foe is not None and tuning(world).fighting.fizzle_provokes:
            join_battle(world, caster, foe)
        return
    vitals.spend(world, caster, mana=mana, moves=spell.moves, **spell.costs)
    announce(caster, spell, targets[0] if spell.aim.at_one_foe else target)
    take_effect(world, caster, spell, targets, proposal.level, words)
    world.emit(proposal)


def cast_freely(
    world: World,
    caster: Character,
    name: str,
    target: Target = None,
    *,
    level: int | None = None,
    words: str = "",
    from_item: bool = False,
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
    take_effect(world, caster, spell, targets, proposal.level, words, from_item=from_item)
    world.emit(proposal)


def announce(caster: Character, spell: Ability, target: Target) -> None:
    if target is None or target is caster or spell.aim == Aim.DISTANT:
        act(_CASTS, caster, spell=spell.name)
    else:
        act(_CASTS_ON, caster, _person(target), spell=spell.name, thing=target)


def use_skill(world: World, user: Character, skill: Ability, target: Target) -> None:
    if skill.aim == Aim.FOE and target is user:
        raise Refused(NOT_ONESELF)
    skills.require(world, user, skill.name)
    mana = _check_ready(world, user, skill)
    if skill.needs_weapon and weapon_of(user) is None and not isinstance(user, Mob):
        raise Refused("You need to wield a weapon for that.")
    foe = (_person(target) or user.opponent) if skill.aim == Aim.FOE else None
    if skill.ambush and foe and (foe.opponent or vitals.percent_health(foe) < _OFF_GUARD_PERCENT):
        raise Refused("{foe} is on guard.", foe=foe)
    targets = aimed_at(world, user, skill, target)
    attempt = Casting(world, user, skill, user.level, targets[0])
    check_needs(attempt)
    vitals.spend(world, user, mana=mana, moves=skill.moves, **skill.costs)
    if skills.check(world, user, skill.name, foe=foe):
        vitals.lag(world, user, skill.lag)
        act(skill.success, user, foe or _person(target))
        take_effect(world, user, skill, targets, user.level)
        return
    vitals.lag(world, user, skill.lag if skill.failure_lag is None else skill.failure_lag)
    if not (foe and tell_in_worlds_words(world, user, foe, skill.name)):
        act(skill.failure, user, foe or _person(target))
    if foe is not None:
        join_battle(world, user, foe)
    go_wrong(attempt)


def _person(target: Target) -> Character | None:
    return target if isinstance(target, Character) else None


def _check_ready(world: World, user: Character, ability: Ability) -> int:
    """Returns the mana that it will cost."""
    if user.opponent is not None and not ability.in_fight:
        raise Refused("Not in the middle of a fight!")
    mana = formulas(world).mana_cost(user, ability.name)
    vitals.check_reserves(user, mana=mana, moves=ability.moves, **ability.costs)
    return mana
