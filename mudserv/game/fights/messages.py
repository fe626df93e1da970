"""The words that a world brings for its own fights."""

from functools import lru_cache

from mudserv.engine.content.terms import Slot
from mudserv.engine.content.zone import Wording
from mudserv.engine.world import Character, World, act


def tell_in_worlds_words(
    world: World,
    attacker: Character,
    victim: Character,
    name: str,
    harm: int = 0,
    *,
    fatal: bool = False,
) -> bool:
    """Tell of a spell, skill or attack. Returns False if the world has no words for it."""
    choices = world.catalog.manifest.fight_messages.get("hit" if name == "blow" else name)
    if not choices or (attacker is victim and not harm):
        return False
    message = world.rng.choice(choices)
    wording = message.kill if fatal else message.hit if harm else message.miss
    if wording is None:
        return False
    if harm:
        wording = _with_amount(wording, attacker is victim)
    act(wording, attacker, victim, item=attacker.wearing(Slot.WIELD) or "a weapon", amount=harm)
    return True


@lru_cache(maxsize=1024)
def _with_amount(wording: Wording, own_doing: bool) -> Wording:
    dealt = wording.actor and f"{wording.actor} <dim>({{amount}})</>"
    taken = wording.target and f"<harm>{wording.target}</> <dim>({{amount}})</>"
    return Wording(actor=taken if own_doing else dealt, target=taken, others=wording.others)
