"""A warm start, its memory and `mudserv status`, beside the start of a bare Twisted server."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import servers
from benchmarks.worlds import TBAMUD, greeted
from harness.processes import LOAD_CORE

RUNS = 5


def _one_run(world: Path, home: Path) -> dict[str, tuple[float, float]]:
    """Each figure of ours, and bare Twisted's."""
    began = time.monotonic()
    with servers.bare_twisted() as bare:
        bare_start, bare_cpu = time.monotonic() - began, bare.cpu_seconds()
        bare_memory = bare.memory()
    began = time.monotonic()
    with servers.mudserv("--world", str(world), home=home) as server:
        greeted(server)
        start, cpu, memory = time.monotonic() - began, server.cpu_seconds(), server.memory()
        status = [Path(sys.executable).with_name("mudserv"), "status", "--home", home]
        began = time.monotonic()
        subprocess.run(status, check=True, capture_output=True)
        asking = time.monotonic() - began
    return {
        "warm start, s": (start, bare_start),
        "its CPU, s": (cpu, bare_cpu),
        "memory at start, MB": (memory / 1e6, bare_memory / 1e6),
        "`mudserv status`, s, beside a start": (asking, bare_start),
    }


def compare(world: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        # The first run fills the cache.
        _, *runs = (_one_run(world.resolve(), Path(folder, "home")) for _ in range(RUNS + 1))
    print(f"| median of {RUNS} | mudserv | bare Twisted | ratio |\n|---|---|---|---|")
    for title in runs[0]:
        ours, bare = map(statistics.median, zip(*(run[title] for run in runs), strict=True))
        print(f"| {title} | {ours:.3g} | {bare:.3g} | {ours / bare:.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("world", nargs="?", type=Path, default=TBAMUD)
    world = parser.parse_args().world
    os.sched_setaffinity(0, {LOAD_CORE})
    compare(world)


if __name__ == "__main__":
    main()
