"""What is kept of a player's bought pets, which come and go with them.

What a pet holds is saved as its owner's, so only the ids of its items are noted here.
"""

from typing import ClassVar

from msgspec import Struct

from mudserv.engine.content.terms import Condition, Sex, Slot, Stat
from mudserv.engine.world import Affect, Character, Facet, Mob, Player, World
from mudserv.game.characters.affects import seconds_left


class KeptPet(Struct, frozen=True, omit_defaults=True):
    proto: int
    name: str = ""
    sex: Sex | None = None
    health: int | None = None
    """Its most, before gear and spells. As with its sex, the prototype may leave that to chance."""
    wounds: int = 0
    affects: tuple[tuple[Affect, float | None], ...] = ()
    """Each with the seconds that it has left."""
    gear: dict[int, Slot | None] = {}
    """Where it wears each item, by the item's id."""
    out: bool = False
    """It was noted from a mob. Any other waits, as when the world lacks its prototype."""


class Kennel(Facet):
    key: ClassVar[str] = "pets"

    pets: list[KeptPet | int] = []
    """Format 1 of the database has only each one's prototype."""

    def entries(self) -> list[KeptPet]:
        return [KeptPet(each) if isinstance(each, int) else each for each in self.pets]


class Bond(Facet):
    """On a mob that exists only to serve, and goes when its service ends."""

    key: ClassVar[str] = "bond"

    bought: bool = False


def is_bought(mob: Character) -> bool:
    return mob.has(Bond) and mob.facet(Bond).bought


def note_pets(world: World, owner: Player) -> None:
    """Bring the kennel up to date. The owner must be in the game."""
    living = [_kept(world, pet) for pet in owner.pets if is_bought(pet)]
    if living or owner.has(Kennel):
        kennel = owner.facet(Kennel)
        kennel.pets = [*living, *[each for each in kennel.entries() if not each.out]]


def _kept(world: World, pet: Mob) -> KeptPet:
    affects = [each for each in pet.affects.values() if Condition.CHARMED not in each.conditions]
    return KeptPet(
        pet.proto.id,
        pet.nickname,
        pet.sex,
        pet.base[Stat.HEALTH],
        wounds=pet.stat(Stat.HEALTH) - pet.health,
        affects=tuple([(each, seconds_left(world, pet, each.name)) for each in affects]),
        gear={item.id: item.slot for item in (*pet.worn, *pet.items) if item.durable},
        out=True,
    )
