"""Runs the crowd workloads on mudserv beside its peers, and prints medians of three."""

import argparse
import os
import statistics
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from functools import partial
from pathlib import Path

from benchmarks import evening, servers, startup
from benchmarks.bots import TelnetBot, WebBot
from benchmarks.chart import bars
from benchmarks.crowd import WORKLOADS, gathered
from benchmarks.evennia_server import EvenniaBot, evennia
from harness.processes import LOAD_CORE

Contestant = tuple[Callable[[], AbstractContextManager[servers.Server]], type[TelnetBot]]

RUNS = 3
TELNET, WEB, TINYMUX, BARE = "mudserv", "WebSocket", "TinyMUX", "bare Twisted"
EVENNIA = "Evennia"
CONTESTANTS: dict[str, Contestant] = {
    TELNET: (servers.mudserv, TelnetBot),
    WEB: (servers.mudserv, WebBot),
    TINYMUX: (servers.tinymux, TelnetBot),
    BARE: (servers.bare_twisted, TelnetBot),
}
RATIOS = ((TELNET, TINYMUX), (WEB, TELNET), (EVENNIA, TELNET))


def measure(field: dict[str, Contestant], seconds: float) -> dict[str, dict[str, float]]:
    """The servers take turns at each workload, so a change in the machine's pace hits them all."""
    with ExitStack() as stack:
        arenas = {}
        for name, (start, kind) in field.items():
            server = stack.enter_context(start())
            arenas[name] = server, stack.enter_context(gathered(server, kind))
        results = {}
        for title, workload in WORKLOADS.items():
            runs = [{name: workload(*arenas[name], seconds) for name in field} for _ in range(RUNS)]
            results[title] = {name: statistics.median(run[name] for run in runs) for name in field}
    return results


def report(names: list[str], results: dict[str, dict[str, float]]) -> None:
    ratios = [pair for pair in RATIOS if set(pair) <= set(names)]
    headings = [*names, *(f"{ours} / {theirs}" for ours, theirs in ratios)]
    print("| 100 players in one room, µs |", " | ".join(headings), "|")
    print("|---" * (len(headings) + 1) + "|")
    for title, costs in results.items():
        figures = [f"{float(f'{costs[name]:.3g}'):,g}" for name in names]
        figures += [f"{costs[ours] / costs[theirs]:.2f}" for ours, theirs in ratios]
        print(f"| {title} |", " | ".join(figures), "|")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", action="append", choices=list(CONTESTANTS))
    parser.add_argument("--seconds", type=float, default=2, help="for each run of each workload")
    parser.add_argument(
        "--evennia", type=Path, metavar="VENV", help="add Evennia, from this virtual environment"
    )
    parser.add_argument("--chart", type=Path, metavar="SVG", help="draw the ratios to TinyMUX")
    parser.add_argument(
        "--tbamud", type=Path, metavar="DIR", help="add an evening and a start in this built tbaMUD"
    )
    options = parser.parse_args()
    if options.tbamud and not (options.tbamud / "bin/circle").is_file():
        parser.error(f"{options.tbamud} has no bin/circle: build tbaMUD there first")
    names = options.only or list(CONTESTANTS)
    if TINYMUX in names and not servers.has_tinymux():
        print("TinyMUX is left out: install Debian's tinymux package to compare with it.")
        names.remove(TINYMUX)
    if options.chart and TINYMUX not in names:
        parser.error("a chart needs TinyMUX")
    os.sched_setaffinity(0, {LOAD_CORE})
    field = {name: CONTESTANTS[name] for name in names}
    if options.evennia:
        field[EVENNIA] = partial(evennia, options.evennia), EvenniaBot
    results = measure(field, options.seconds)
    report(list(field), results)
    if options.chart:
        options.chart.write_text(bars(results, TINYMUX))
    if options.tbamud:
        print()
        evening.compare(options.tbamud)
        print()
        startup.compare(options.tbamud / "lib")


if __name__ == "__main__":
    main()
