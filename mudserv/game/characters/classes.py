"""A character's class, which goes on serving them after the rules have dropped it."""

from typing import ClassVar, Final

from mudserv.engine.world import Facet, Started, World, reaction
from mudserv.engine.world.tables import Tables
from mudserv.game.tuning import CharacterClass, classes

_CLASSLESS: Final = CharacterClass()


class KeptClass(Facet):
    """A class as the rules last had it, where that is not as it is bundled."""

    key: ClassVar[str] = "classes"

    definition: CharacterClass = _CLASSLESS


def class_named(world: World, name: str) -> CharacterClass:
    return classes(world).get(name) or _as_last_known(world, name)


def _bundled(world: World) -> dict[str, CharacterClass]:
    return Tables()[classes]


def _as_last_known(world: World, name: str) -> CharacterClass:
    kept = world.records.get(KeptClass, name)
    return kept.definition if kept else world.part(_bundled).get(name, _CLASSLESS)


@reaction(Started)
def keep_the_classes(world: World, started: Started) -> None:
    for name, definition in classes(world).items():
        if definition != _as_last_known(world, name):
            world.records.put(name, KeptClass(definition), durable=False)
