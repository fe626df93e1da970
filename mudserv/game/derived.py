"""Indexes of the world's prototypes, which are made again after a builder's change."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from mudserv.engine.world import World

T = TypeVar("T")


def _kept(world: World) -> dict[object, tuple[int, Any]]:
    return {}


def derived(world: World, build: Callable[[World], T]) -> T:
    """What `build` makes of the world, kept for as long as the catalog stays as it is."""
    kept, revision = world.part(_kept), world.catalog.revision
    found = kept.get(build)
    if found is None or found[0] != revision:
        found = kept[build] = revision, build(world)
    return cast("T", found[1])
