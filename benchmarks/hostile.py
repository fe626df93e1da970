"""How long ordinary players wait for a reply while hostile clients attack a real server.

    python -m benchmarks.hostile [ATTACK ...]

Each attack gets a new server, with default limits and a memory cap. Five players in the start room
take turns to ask for their inventory, 90 times a second between them. Linux only.
"""

import statistics
import sys
import tempfile
from pathlib import Path

from harness.attacks import ATTACKS, capped_server
from harness.bystanders import gather, peak_memory, replies_during


def main(names):
    print("| attack | replies | median ms | worst ms | of it, no core | most work ms | peak MB |")
    print("|---|---|---|---|---|---|---|")
    for attack in ATTACKS:
        if names and attack.__name__ not in names:
            continue
        with tempfile.TemporaryDirectory() as folder, capped_server(Path(folder, "home")) as server:
            replies = replies_during(attack, server, gather(server))
            worst = max(replies)
            print(
                f"| {attack.__name__.replace('_', ' ')} | {len(replies)} "
                f"| {statistics.median(reply.milliseconds for reply in replies):.1f} "
                f"| {worst.milliseconds:.0f} | {worst.queued:.0f} "
                f"| {max(reply.working for reply in replies):.0f} "
                f"| {peak_memory(server) / 2**20:.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    main(sys.argv[1:])
