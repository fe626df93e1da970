"""The game that people are brought into. Its database is a draft, which nobody else has open."""

import time
from collections.abc import Callable
from typing import NoReturn

from twisted.internet.task import Clock

from mudserv.app.migration.ledger import LEDGER_FACT, Ledger
from mudserv.app.migration.report import MigrationReport
from mudserv.app.startup.game import without_world
from mudserv.app.startup.rules import Rules
from mudserv.engine.content.catalog import Catalog
from mudserv.engine.world import Player
from mudserv.importers.players.translation import Translator
from mudserv.server.store import Database
from mudserv.server.store.batch import Batch
from mudserv.server.store.loading import revive_player
from mudserv.server.store.snapshot import snapshot


def _fail(fault: Exception) -> NoReturn:
    raise fault


class Destination:
    def __init__(
        self, database: Database, rules: Rules, catalog: Catalog, translator: Translator
    ) -> None:
        self.database = database
        self.catalog = catalog
        """Of the old world. `world` has no rooms, so that nothing in it stirs."""
        self.translator = translator
        self.world = without_world(database, Clock(), _fail, rules).world
        self.world.date = time.time
        self.ledger = database.fact(LEDGER_FACT, Ledger) or Ledger()
        self.report = MigrationReport()
        self.items = Batch()
        """Rows that have yet to be saved. An item is never alive here."""
        self.age = database.fact("age", float) or 0.0

    def id_of(self, old_name: str) -> int | None:
        """None unless they came from the old game, as another may bear that name here."""
        found = self.ledger.characters.get(old_name.lower())
        return found if self.world.roster.name_of(found) else None

    def stored(self, player_id: int) -> tuple[Player, list[int]]:
        """A character as they are now, without their items, and the ids of those."""
        data, items, _ = self.database.player(player_id)
        assert data is not None
        player = revive_player(self.world, data, (), {})
        self.world.timers.stand_still(player)
        return player, [item.id for item in items]

    def in_turn(self, action: Callable[..., object], *arguments: object) -> None:
        """For a change to which the game must react."""
        self.world.turns.run(action, *arguments)

    def save(self) -> None:
        changes = self.world.tracker.take()
        batch = snapshot(self.world, changes, born_at=-self.age)
        batch.add(self.items)
        self.database.commit(batch)
        self.items = Batch()
        for player in changes.players:
            self.world.release(player)

    def finish(self, facts: dict[str, object]) -> None:
        self.items.facts = {LEDGER_FACT: self.ledger, **facts}
        self.save()
