"""How dangerous a creature really is, whatever level its builder gave it."""

from mudserv.engine.content import dice
from mudserv.engine.content.terms import Condition, Stat
from mudserv.engine.world import Character, Mob
from mudserv.game.tuning import tuning


def _ordinary(level: int) -> float:
    rules = tuning().mobs
    return rules.health.at(level) * rules.damage.at(level)


def threat(character: Character, level: int) -> float:
    """The harm that they do before they fall, where an ordinary mob of `level` does 1."""
    blow = tuning().mobs.damage.at(character.level)
    if isinstance(character, Mob):
        proto = character.proto
        blow = blow if proto.damage is None else dice.average(proto.damage)
        blow = max(1, blow + character.stat(Stat.DAMROLL)) * max(0.2, proto.attacks)
        blow *= 1 + 0.1 * min(4, len(proto.skills))
        if any(each in tuning().repertoires or "breath" in each for each in proto.behaviors):
            blow *= 1.5
    else:
        blow *= 2.5
    if Condition.SANCTUARY in character.conditions:
        blow *= 2
    if Condition.HASTE in character.conditions:
        blow *= 1.4
    # The higher level hits, dodges and resists more often.
    blow *= 1 + 0.05 * max(-10, min(20, character.level - level))
    return max(1, character.stat(Stat.HEALTH)) * blow / _ordinary(level)


def worth(mob: Mob) -> float:
    """The experience for killing it, to a lone player of its own level."""
    rules = tuning().mobs
    usual: float = rules.experience.at(max(1, mob.level))
    usual *= max(0.2, min(4, threat(mob, mob.level) ** 0.6))
    stated = mob.proto.experience
    return usual if stated is None else min(stated, usual * rules.stated_experience_cap)
