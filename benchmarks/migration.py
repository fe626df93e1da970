"""Times `mudserv migrate` on invented characters, each with 25 items and 60 skills.

python -m benchmarks.migration [CHARACTERS]
"""

import os
import string
import subprocess
import sys
import tempfile
import time
from itertools import islice, product
from pathlib import Path

from harness.old_games import RomGame, TbaGame, crypted


def _names(count: int) -> list[str]:
    endings = product(string.ascii_lowercase, repeat=4)
    return ["Za" + "".join(letters) for letters in islice(endings, count)]


def _tbamud(top: Path, count: int) -> None:
    game, hashed = TbaGame(top), crypted("Za")
    skills = "".join(f"{number} 75\n" for number in range(1, 61))
    for name in _names(count):
        game.add(name, f"Skil:\n{skills}0 0\n", 21, Pass=hashed)


def _rom(top: Path, count: int) -> None:
    game, hashed = RomGame(top), crypted("Za")
    skills = "".join(f"Sk 75 'skill {number}'\n" for number in range(60))
    for name in _names(count):
        game.add(name, skills, 21, Pass=f"{hashed}~")


def main() -> None:
    count = int(sys.argv[1]) if sys.argv[1:] else 10_000
    for title, make in (("tbaMUD", _tbamud), ("ROM", _rom)):
        with tempfile.TemporaryDirectory() as folder:
            make(old := Path(folder, "old"), count)
            command = [sys.executable, "-m", "mudserv.app.cli", "migrate", str(old)]
            began = time.monotonic()
            child = subprocess.Popen(
                [*command, "--home", f"{folder}/new"], stdout=subprocess.DEVNULL
            )
            _, status, used = os.wait4(child.pid, 0)
            if status:
                sys.exit(f"the migration from {title} failed")
            print(
                f"{title}: {count:,} characters in {time.monotonic() - began:.0f} s, "
                f"{used.ru_utime + used.ru_stime:.0f} s of CPU, {used.ru_maxrss // 1024} MB"
            )


if __name__ == "__main__":
    main()
