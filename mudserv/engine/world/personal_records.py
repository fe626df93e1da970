"""Records that belong to one character, such as their letters.

They are in memory only while their owner is in the game, and are deleted with their owner. Unlike
a facet, each is saved by itself, and one can be added while the owner is away.
"""

from typing import Final

from mudserv.engine.world.entities import Player
from mudserv.engine.world.facets import F, Facet, decoded
from mudserv.engine.world.world import World

TABLE_PREFIX: Final = "#"


def table_of(owner_id: int) -> str:
    return f"{TABLE_PREFIX}{owner_id}"


def records_of(world: World, owner: Player, kind: type[F]) -> dict[str, F]:
    """By key, oldest first."""
    records, prefix = owner.records or {}, f"{kind.key}:"
    keys = [key for key in records if key.startswith(prefix)]
    found = {key: decoded(records, key, kind, owner, world.records) for key in keys}
    return {key.removeprefix(prefix): each for key, each in found.items() if each is not None}


def put_record(world: World, owner_id: int, key: str, record: Facet) -> None:
    key = f"{record.key}:{key}"
    world.tracker.note_record(table_of(owner_id), key, record, durable=True)
    if owner := world.player(owner_id):
        owner.records = owner.records or {}
        owner.records[key] = record
    else:
        world.tracker.changes.absentees.add(owner_id)


def delete_record(world: World, owner: Player, kind: type[Facet], key: str) -> None:
    key = f"{kind.key}:{key}"
    world.tracker.note_record(table_of(owner.id), key, None, durable=True)
    (owner.records or {}).pop(key, None)
