"""What CircleMUD's casting and poisonous mobs do in a fight."""

from typing import Final

from mudserv.engine.world import Character, Mob, World
from mudserv.game.behavior import Moment, behavior
from mudserv.game.behaviors.tactics import bite
from mudserv.game.characters.attackers import Attackers
from mudserv.game.characters.attributes import leaning
from mudserv.game.magic.book import Book
from mudserv.game.magic.casting import announce, cast_freely, check_magic
from mudserv.game.odds import chance
from mudserv.rules.circle.tables import figures, reached

_SMITING_LEVEL: Final = 13
_SMITES_WITH: Final = {"evil": "energy drain", "good": "dispel evil"}


@behavior("caster", Moment.FIGHT)
def caster(world: World, mob: Mob) -> None:
    """Throws the spell of its level in one round in five, not always at its opponent."""
    foes = [each for each in world.part(Attackers).of(mob) if chance(world, 20)]
    victim = foes[0] if foes else mob.opponent
    if victim is None:
        return
    if mob.level >= _SMITING_LEVEL and chance(world, 100 / 13):
        _throw(world, mob, _SMITES_WITH.get(leaning(mob), ""), victim)
    if chance(world, 20):
        _throw(world, mob, reached(figures(world).mob_spells, mob.level), victim)


def _throw(world: World, mob: Mob, name: str, victim: Character) -> None:
    spell = world.part(Book).named(name)
    if spell is not None and mob.present and victim.room is mob.room and victim.present:
        check_magic(mob)
        announce(mob, spell, victim)
        cast_freely(world, mob, name, victim)


@behavior("poisoner", Moment.FIGHT)
def poisoner(world: World, mob: Mob) -> None:
    """Has a poisonous bite, which it uses the less often the higher its level."""
    if mob.opponent is not None and chance(world, 100 / (mob.level + 1)):
        bite(world, mob, mob.opponent)
