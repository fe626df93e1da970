"""Runs the crowd workloads on mudserv beside its peers, and prints medians of three."""

import argparse
import os
import statistics
from contextlib import ExitStack

from benchmarks import servers
from benchmarks.bots import TelnetBot, WebBot
from benchmarks.crowd import WORKLOADS, gathered

RUNS = 3
TELNET, WEB, TINYMUX, BARE = "mudserv", "WebSocket", "TinyMUX", "bare Twisted"
CONTESTANTS = {
    TELNET: (servers.mudserv, TelnetBot),
    WEB: (servers.mudserv, WebBot),
    TINYMUX: (servers.tinymux, TelnetBot),
    BARE: (servers.bare_twisted, TelnetBot),
}
RATIOS = ((TELNET, TINYMUX), (WEB, TELNET))


def measure(names: list[str], seconds: float) -> dict[str, dict[str, float]]:
    """The servers take turns at each workload, so a change in the machine's pace hits them all."""
    with ExitStack() as stack:
        arenas = {}
        for name in names:
            start, kind = CONTESTANTS[name]
            server = stack.enter_context(start())
            arenas[name] = server, stack.enter_context(gathered(server, kind))
        results = {}
        for title, workload in WORKLOADS.items():
            runs = [{name: workload(*arenas[name], seconds) for name in names} for _ in range(RUNS)]
            results[title] = {name: statistics.median(run[name] for run in runs) for name in names}
    return results


def report(names: list[str], results: dict[str, dict[str, float]]) -> None:
    ratios = [pair for pair in RATIOS if set(pair) <= set(names)]
    headings = [*names, *(f"{ours} / {theirs}" for ours, theirs in ratios)]
    print("| 100 players in one room, µs |", " | ".join(headings), "|")
    print("|---" * (len(headings) + 1) + "|")
    for title, costs in results.items():
        figures = [f"{costs[name]:.3g}" for name in names]
        figures += [f"{costs[ours] / costs[theirs]:.2f}" for ours, theirs in ratios]
        print(f"| {title} |", " | ".join(figures), "|")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", action="append", choices=list(CONTESTANTS))
    parser.add_argument("--seconds", type=float, default=2, help="for each run of each workload")
    options = parser.parse_args()
    names = options.only or list(CONTESTANTS)
    if TINYMUX in names and not servers.has_tinymux():
        print("TinyMUX is left out: install Debian's tinymux package to compare with it.")
        names.remove(TINYMUX)
    os.sched_setaffinity(0, {servers.LOAD_CORE})
    report(names, measure(names, options.seconds))


if __name__ == "__main__":
    main()
