"""The server's health and metrics, on a port of their own."""

from collections.abc import Callable, Iterator
from typing import Any

from prometheus_client import CONTENT_TYPE_LATEST, ProcessCollector, generate_latest
from prometheus_client.core import CollectorRegistry, CounterMetricFamily, GaugeMetricFamily, Metric
from twisted.web.resource import Resource
from twisted.web.server import Request, Site

from mudserv.app.operations.requests import ServerReport
from mudserv.app.startup.game import Game


class _GameCollector:
    def __init__(
        self, game: Game, status: Callable[[], ServerReport], faults: Callable[[], int]
    ) -> None:
        self._game = game
        self._status = status
        self._faults = faults

    def collect(self) -> Iterator[Metric]:
        status, writer = self._status(), self._game.store.writer
        gauges = (
            ("players", "Characters in the game.", len(status.players)),
            ("characters", "Characters that exist.", status.characters),
            ("connections", "Open telnet and web connections.", status.connections),
            ("peers", "Other MUDs on intermud.", len(status.peers)),
            ("entities", "Characters and items in memory.", len(self._game.world.entities)),
            ("lag_seconds", "The reactor's worst delay in a minute.", status.lag_seconds),
            ("saving", "1 while saving works.", status.saving_failure is None),
            ("backing_up", "1 while backups work.", status.backup_failure is None),
            ("unsaved_rows", "Rows that wait for the disk.", sum(map(len, writer.unsaved))),
        )
        counters = (
            ("commits", "Transactions committed.", writer.commits),
            ("commit_seconds", "Time that they took.", writer.seconds),
            ("faults", "Turns that raised an exception.", self._faults()),
        )
        for family, rows in ((GaugeMetricFamily, gauges), (CounterMetricFamily, counters)):
            for name, about, value in rows:
                yield family(f"mudserv_{name}", about, value)


class _Page(Resource):
    isLeaf = True

    def __init__(self, content_type: str, content: Callable[[], tuple[int, bytes]]) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._content_type = content_type
        self._content = content

    def render_GET(self, request: Request) -> bytes:
        code, body = self._content()
        request.setResponseCode(code)
        request.setHeader("Content-Type", self._content_type)
        return body


class _QuietSite(Site):
    noisy = False

    def log(self, request: Any) -> None:
        """A line for each scrape would bury the rest."""


def monitoring_site(
    game: Game, status: Callable[[], ServerReport], faults: Callable[[], int]
) -> Site:
    registry = CollectorRegistry()
    registry.register(_GameCollector(game, status, faults))  # type: ignore[arg-type,unused-ignore]
    ProcessCollector(registry=registry)

    def health() -> tuple[int, bytes]:
        report = status()
        failures = {"save": report.saving_failure, "back up": report.backup_failure}
        lines = [f"cannot {what}: {why}\n" for what, why in failures.items() if why]
        return (503, "".join(lines).encode(errors="replace")) if lines else (200, b"ok\n")

    root = Resource()
    root.putChild(b"health", _Page("text/plain; charset=utf-8", health))
    root.putChild(b"metrics", _Page(CONTENT_TYPE_LATEST, lambda: (200, generate_latest(registry))))
    return _QuietSite(root, timeout=30)  # type: ignore[no-untyped-call]
