"""Poison and disease, which wear a character down but never finish them."""

from typing import Final

from mudserv.content.terms import Condition, DamageType
from mudserv.game import vitals
from mudserv.game.affects import Affected
from mudserv.game.combat.damage import resistance
from mudserv.world import Character, World, reaction, timer

_SECONDS: Final = 6
_AILMENTS: Final = {
    Condition.POISONED: (DamageType.POISON, "Poison burns in your veins."),
    Condition.DISEASED: (DamageType.DISEASE, "Fever shakes you."),
}


@reaction(Affected)
def fall_ill(world: World, affected: Affected) -> None:
    ailing = not affected.affect.conditions.isdisjoint(_AILMENTS)
    if ailing and world.timers.remaining(suffer, affected.actor) is None:
        world.timers.start(suffer, affected.actor, _SECONDS)


@timer("ailment", stored=True)
def suffer(world: World, sufferer: Character, tag: str) -> None:
    for condition, (harm, words) in _AILMENTS.items():
        levels = [each.level for each in sufferer.affects.values() if condition in each.conditions]
        if not levels:
            continue
        world.timers.start(suffer, sufferer, _SECONDS)
        amount = round((1 + max(levels) / 2) * (1 - resistance(sufferer, harm) / 100))
        if (amount := min(amount, sufferer.health - 1)) > 0:
            vitals.adjust(world, sufferer, health=-amount)
            sufferer.tell("<harm>{words}</> <dim>({amount})</>", words=words, amount=amount)


@vitals.recovery_factor
def sickness(world: World, character: Character) -> float:
    return 1 if character.conditions.isdisjoint(_AILMENTS) else 0.25
