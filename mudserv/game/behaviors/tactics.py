"""The skills and spells that mobs use in a fight."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Final

from mudserv.engine.content.zone import Wording
from mudserv.engine.world import Character, Mob, World, act, reaction
from mudserv.engine.world.tables import Tables, from_tables
from mudserv.game.behavior import Behavior, Moment, behavior
from mudserv.game.characters import vitals
from mudserv.game.communication.talk import check_voice
from mudserv.game.fights.events import FightRound
from mudserv.game.magic.book import Ability, Aim, Book
from mudserv.game.magic.casting import announce, cast_freely, check_magic, use_skill
from mudserv.game.odds import chance
from mudserv.game.tuning import tuning

_BEST: Final = 4
_ELEMENTS: Final = ("fire", "frost", "gas", "acid", "lightning")
_INHALES: Final = Wording(others="<warning>{actor} draws a long, rattling breath.</>")
_BITES: Final = Wording(
    target="{actor} sinks venomous fangs into you.", others="{actor} bites {target}."
)


def _inclined(world: World) -> bool:
    return chance(world, tuning(world).mobs.skill_percent)


def _useful(mob: Mob, ability: Ability) -> bool:
    if ability.aim.hostile:
        return (
            ability.in_fight
            and mob.opponent is not None
            and ability.name not in mob.opponent.affects
        )
    if ability.aim not in (Aim.SELF, Aim.FRIEND, Aim.FRIENDS) or not ability.in_fight:
        return False
    if ability.does("heal"):
        return vitals.percent_health(mob) < 50
    return ability.does("affect") and ability.name not in mob.affects


def _use_one_of(world: World, mob: Mob, names: Sequence[str]) -> None:
    choices = [
        found for name in names if (found := world.part(Book).named(name)) and _useful(mob, found)
    ]
    if not choices or not _inclined(world):
        return
    ability = world.rng.choice(choices)
    target = mob.opponent if ability.aim.at_one_foe else None
    if ability.is_skill:
        use_skill(world, mob, ability, target)
        return
    check_magic(mob)
    check_voice(mob)
    vitals.lag(world, mob, 0.5)
    announce(mob, ability, target)
    cast_freely(world, mob, ability.name, target)


@reaction(FightRound)
def use_own_skills(world: World, part: FightRound) -> None:
    mob = part.actor
    if (
        isinstance(mob, Mob)
        and mob.proto.skills
        and mob.opponent
        and mob.busy_until <= world.clock()
    ):
        _use_one_of(world, mob, mob.proto.skills)


def _cast_from(repertoire: str, world: World, mob: Mob) -> None:
    levels = tuning(world).repertoires[repertoire]
    known = sorted((name for name in levels if levels[name] <= mob.level), key=levels.__getitem__)
    _use_one_of(world, mob, known[-_BEST:])


def _breathe(elements: Sequence[str], world: World, mob: Mob) -> None:
    if _inclined(world):
        act(_INHALES, mob)
        cast_freely(world, mob, f"{world.rng.choice(elements)} breath", mob.opponent)


def _in_a_fight(name: str, does: str, handler: "partial[None]") -> Behavior:
    return Behavior(name, f"{does} in a fight.", moment=Moment.FIGHT, handler=handler)


@from_tables
def casters(tables: Tables) -> Iterator[Behavior]:
    for name in tables[tuning].repertoires:
        yield _in_a_fight(name, f"Casts the {name} repertoire", partial(_cast_from, name))


BREATHERS: Final = (
    _in_a_fight("breath", "Breathes any element", partial(_breathe, _ELEMENTS)),
    *[
        _in_a_fight(f"breath_{each}", f"Breathes {each}", partial(_breathe, [each]))
        for each in _ELEMENTS
    ],
)


@behavior("poisoner", Moment.FIGHT)
def poisoner(world: World, mob: Mob) -> None:
    """Has a poisonous bite."""
    if mob.opponent and "poison" not in mob.opponent.affects and _inclined(world):
        bite(world, mob, mob.opponent)


def bite(world: World, mob: Mob, victim: Character) -> None:
    act(_BITES, mob, victim)
    cast_freely(world, mob, "poison", victim)
