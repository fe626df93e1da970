"""A warm start, its memory and `mudserv status`, beside bare Twisted's and ten copies' start."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from benchmarks import servers
from benchmarks.worlds import TBAMUD, greeted, multiplied, settled_megabytes
from harness.processes import LOAD_CORE
from mudserv.engine.content.folder import save_world
from mudserv.importers import load_world

RUNS = 5
COPIES = 10

Figures = dict[str, tuple[float, float]]
"""Each of ours, and what it is compared with."""

_MEASURES = ("warm start, s", "its CPU, s", "memory at start, MB")


def _measured(server: servers.Server, began: float) -> tuple[float, float, float]:
    return time.monotonic() - began, server.cpu_seconds(), settled_megabytes(server)


@contextmanager
def _started(world: Path, home: Path) -> Iterator[tuple[float, float, float]]:
    began = time.monotonic()
    with servers.mudserv("--world", str(world), home=home) as server:
        greeted(server)
        yield _measured(server, began)


def _beside_twisted(world: Path, home: Path) -> Figures:
    began = time.monotonic()
    with servers.bare_twisted() as server:
        bare = _measured(server, began)
    with _started(world, home) as ours:
        status = [Path(sys.executable).with_name("mudserv"), "status", "--home", home]
        began = time.monotonic()
        subprocess.run(status, check=True, capture_output=True)
        asking = time.monotonic() - began
    figures = dict(zip(_MEASURES, zip(ours, bare, strict=True), strict=True))
    return figures | {"`mudserv status`, s, beside a start": (asking, bare[0])}


def _beside_one_copy(folder: Path) -> Figures:
    starts = []
    for times in (COPIES, 1):
        with _started(folder / f"world-{times}", folder / f"home-{times}") as figures:
            starts.append(figures)
    return dict(zip(_MEASURES, zip(*starts, strict=True), strict=True))


def _print_medians(ours: str, other: str, one_run: Callable[[], Figures]) -> None:
    _, *runs = (one_run() for _ in range(RUNS + 1))  # The first run fills the cache.
    print(f"\n| median of {RUNS} | {ours} | {other} | ratio |\n|---|---|---|---|")
    for title in runs[0]:
        one, another = map(statistics.median, zip(*(run[title] for run in runs), strict=True))
        print(f"| {title} | {one:.3g} | {another:.3g} | {one / another:.2f} |", flush=True)


def compare(world: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        one_run = partial(_beside_twisted, world.resolve(), folder / "home")
        _print_medians("mudserv", "bare Twisted", one_run)
        source = load_world(world)
        for times in (COPIES, 1):
            save_world(multiplied(source, times), folder / f"world-{times}")
        _print_medians(f"{COPIES} copies as zone files", "one", partial(_beside_one_copy, folder))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("world", nargs="?", type=Path, default=TBAMUD)
    world = parser.parse_args().world
    os.sched_setaffinity(0, {LOAD_CORE})
    compare(world)


if __name__ == "__main__":
    main()
