"""Who is fighting whom: `Character.opponent` the other way round."""

from mudserv.engine.world import Character, Started, World, reaction


class Attackers:
    """`world.part(Attackers)`. Every change of opponent goes through `point`."""

    def __init__(self, world: World) -> None:
        self._of: dict[Character, dict[Character, None]] = {}
        for entity in world.entities.values():
            if isinstance(entity, Character) and entity.opponent is not None:
                self._of.setdefault(entity.opponent, {})[entity] = None

    def of(self, victim: Character) -> tuple[Character, ...]:
        return tuple(self._of.get(victim, ()))

    def point(self, attacker: Character, victim: Character | None) -> None:
        if (old := attacker.opponent) in self._of:
            self._of[old].pop(attacker, None)
            if not self._of[old]:
                del self._of[old]
        attacker.opponent = victim
        if victim is not None:
            self._of.setdefault(victim, {})[attacker] = None


@reaction(Started)
def find_fights(world: World, started: Started) -> None:
    """Those that a restart has carried over. Later, it would be a sweep of the world."""
    world.part(Attackers)
