"""The skills and spells that mobs use in a fight. These take the place of the usual behaviors."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Final

from mudserv.engine.content.terms import Condition, MobFlag
from mudserv.engine.world import Affect, Character, Mob, World, reaction, veto
from mudserv.engine.world.tables import Tables, from_tables
from mudserv.engine.world.timers import PULSE
from mudserv.game.behavior import Behavior, Moment, behavior
from mudserv.game.characters.affects import apply_affect
from mudserv.game.characters.attackers import Attackers
from mudserv.game.combat.melee import weapon_of
from mudserv.game.fights.events import Dying, Engaged, FightRound
from mudserv.game.magic.aiming import foes_of
from mudserv.game.magic.book import Aim, Book
from mudserv.game.magic.casting import announce, use_skill
from mudserv.game.magic.effect import Target
from mudserv.game.magic.events import Cast
from mudserv.game.magic.outcome import take_effect
from mudserv.game.odds import chance
from mudserv.game.tuning import tuning
from mudserv.rules.rom.figures import figures
from mudserv.rules.rom.rolls import between

_MOVES: Final = ("bash", "berserk", "disarm", "kick", "trip")
_MOVE_CHANCES: Final = 9
"""In each round, each move that it has is one chance in this many."""
_THOUGHTS_A_ROUND: Final = 0.75
"""ROM's mobs think every four seconds, and a round takes three."""
_BREATHS: Final = {"fire": 1, "lightning": 2, "gas": 1, "acid": 1, "frost": 3}
_GOLD_PIECE: Final = 100
_UNVEILED: Final = Affect(name="unveiled", suppresses=frozenset({Condition.INVISIBLE}))


@reaction(FightRound)
def use_a_move(world: World, part: FightRound) -> None:
    mob = part.actor
    if not isinstance(mob, Mob) or mob.opponent is None:
        return
    book = world.part(Book)
    if spells := [
        name for name in mob.proto.skills if (found := book.named(name)) and not found.is_skill
    ]:
        _cast_one_of(dict.fromkeys(spells, 1), 25, world, mob)
    pick = between(world, 0, _MOVE_CHANCES - 1)
    if pick >= len(_MOVES) or mob.opponent is None or mob.busy_until > world.clock() + PULSE:
        return
    name = _MOVES[pick]
    trained = weapon_of(mob) and not mob.proto.flags.isdisjoint((MobFlag.WARRIOR, MobFlag.THIEF))
    if (name in mob.proto.skills or (name == "disarm" and trained)) and name in book.all:
        use_skill(world, mob, book.all[name], None)


def _cast(world: World, mob: Mob, name: str, victim: Character) -> None:
    """At a foe, whatever the spell's aim, since a mob teleports others and never itself."""
    if (spell := world.part(Book).named(name)) is None:
        return
    targets: list[Target] = [*foes_of(world, mob)] if spell.aim == Aim.FOES else [victim]
    if spell.does("heal") or (spell.does("affect") and not spell.aim.hostile):
        targets = [mob]
    casting = Cast(mob, spell.name, victim, mob.level)
    world.propose(casting)
    announce(mob, spell, targets[0] if len(targets) == 1 else None)
    take_effect(world, mob, spell, targets, mob.level)
    world.emit(casting)


def _cast_one_of(weights: Mapping[str, int], percent: float, world: World, mob: Mob) -> None:
    """Each of its attackers has that chance to draw the spell, whenever it thinks."""
    if weights and chance(world, 100 * _THOUGHTS_A_ROUND):
        drawn = (each for each in world.part(Attackers).of(mob) if chance(world, percent))
        if victim := next(drawn, None):
            _cast(world, mob, world.rng.choices([*weights], [*weights.values()])[0], victim)


def _cast_from(repertoire: str, world: World, mob: Mob) -> None:
    weights = figures(world).casting_weights.get(repertoire, {})
    levels = tuning(world).repertoires[repertoire]
    known = {name: weights.get(name, 1) for name in levels if levels[name] <= mob.level}
    _cast_one_of(known, 25, world, mob)


def _breathe(elements: Mapping[str, int], world: World, mob: Mob) -> None:
    (element,) = world.rng.choices([*elements], [*elements.values()])
    _cast_one_of({f"{element} breath": 1}, 100 if element == "gas" else 12.5, world, mob)


@from_tables
def fighting_behaviors(tables: Tables) -> Iterator[Behavior]:
    habits = {
        **{
            name: (f"Casts the {name} repertoire", partial(_cast_from, name))
            for name in tables[tuning].repertoires
        },
        **{
            f"breath_{each}": (f"Breathes {each}", partial(_breathe, {each: 1}))
            for each in _BREATHS
        },
        "breath": ("Breathes any element", partial(_breathe, _BREATHS)),
    }
    for name, (does, handler) in habits.items():
        yield Behavior(name, f"{does} in a fight.", moment=Moment.FIGHT, handler=handler)


@behavior("poisoner", Moment.FIGHT)
def poisoner(world: World, mob: Mob) -> None:
    """Has a poisonous bite."""
    _cast_one_of({"poison": 1}, 2 * mob.level, world, mob)


@reaction(Engaged)
def come_into_view(world: World, engaged: Engaged) -> None:
    mob = engaged.actor
    if isinstance(mob, Mob) and mob.present and Condition.INVISIBLE in mob.conditions:
        apply_affect(world, mob, _UNVEILED, None)


@veto(Dying)
def lose_small_change(world: World, dying: Dying) -> None:
    """ROM leaves a mob's coins in its corpse only if there is a gold piece among them."""
    mob = dying.victim
    if isinstance(mob, Mob) and mob.owner is None:
        pieces = between(world, mob.gold // (2 * _GOLD_PIECE), mob.gold // _GOLD_PIECE)
        mob.gold *= bool(pieces)
