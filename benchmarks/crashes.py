"""Kills a real server again and again while bots trade, and counts what was checked."""

import argparse
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from tqdm import tqdm

from harness.crashes import KILLS_PER_HOME, crash


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.crashes", description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng, tally = Random(options.seed), Counter[str]()
    with tqdm(total=options.kills, unit="kill", disable=None) as progress:
        for done in range(0, options.kills, KILLS_PER_HOME):
            with tempfile.TemporaryDirectory() as folder:
                for _ in crash(Path(folder), rng, min(KILLS_PER_HOME, options.kills - done), tally):
                    progress.update()
    print(f"{options.kills} kills: nothing acknowledged was lost, and nothing was duplicated.")
    for what, count in sorted(tally.items()):
        print(f"{count:>7,} {what}")


if __name__ == "__main__":
    main()
