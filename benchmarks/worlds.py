"""Times a start on a large world, and on ten copies of it, and measures what each then costs."""

import argparse
import socket
import tempfile
import time
from pathlib import Path

from msgspec.structs import replace

from benchmarks import servers
from harness.processes import LOOPBACK
from mudserv.engine.content.catalog import Catalog
from mudserv.engine.content.folder import save_world
from mudserv.engine.content.zone import WorldSource
from mudserv.importers import load_world
from mudserv.importers.renumbering import Renumbering

TBAMUD = Path(__file__).resolve().parents[2] / "shared" / "worlds" / "tbamud"
COLUMNS = ("cold s", "cold CPU s", "warm s", "warm CPU s", "cold MB", "warm MB", "idle CPU %")


def multiplied(source: WorldSource, times: int) -> WorldSource:
    catalog = Catalog(source)
    for _ in range(times - 1):
        for zone in Renumbering(source.zones, catalog).zones():
            catalog.put(zone)
    return replace(source, zones=tuple(catalog.zones.values()))


def greeted(server: servers.Server) -> None:
    """A port may be open before the world is stocked, but nobody is answered until then."""
    with socket.create_connection((LOOPBACK, server.telnet_port), timeout=300) as player:
        player.recv(1)


def settled_megabytes(server: servers.Server) -> float:
    """Once memory has stopped growing, since some zones are loaded after the start."""
    memory = 0
    while memory < (memory := server.memory()):
        time.sleep(1)
    return memory / 1e6


def measure(world: Path, idle_seconds: float) -> dict[str, float]:
    """A cold start has a new home, and so no cache. A warm one follows it in the same home."""
    figures = {}
    with tempfile.TemporaryDirectory() as folder:
        for start in ("cold", "warm"):
            began = time.monotonic()
            with servers.mudserv("--world", str(world), "--home", f"{folder}/home") as server:
                greeted(server)
                figures[f"{start} s"] = time.monotonic() - began
                ended = server.process.cpu_times()  # A child parses the world.
                children = ended.children_user + ended.children_system
                figures[f"{start} CPU s"] = server.cpu_seconds() + children
                figures[f"{start} MB"] = settled_megabytes(server)
                if start == "warm":
                    before = server.cpu_seconds()
                    time.sleep(idle_seconds)
                    figures["idle CPU %"] = (server.cpu_seconds() - before) / idle_seconds * 100
    return figures


def print_row(title: str, figures: dict[str, float]) -> None:
    print(f"{title:24}", *(f"{figures[name]:11.2f}" for name in COLUMNS), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("world", nargs="?", type=Path, default=TBAMUD)
    parser.add_argument("--times", type=int, default=10, help="copies in the larger world")
    parser.add_argument("--idle", type=float, default=15, help="seconds to watch it idle")
    arguments = parser.parse_args()

    print(f"{'':24}", *(f"{name:>11}" for name in COLUMNS))
    print_row("read in place", measure(arguments.world.resolve(), arguments.idle))
    source = load_world(arguments.world)
    results = []
    for times in (1, arguments.times):
        with tempfile.TemporaryDirectory() as folder:
            save_world(multiplied(source, times), Path(folder))
            results.append(measure(Path(folder), arguments.idle))
        print_row(f"as zone files, x{times}", results[-1])
    small, large = results
    print_row("ratio", {name: large[name] / max(small[name], 1e-9) for name in COLUMNS})


if __name__ == "__main__":
    main()
