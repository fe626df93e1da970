"""Fuzzes one parser with atheris, which the `fuzz` extra installs.

    python -m tests.fuzz TARGET [libFuzzer's options, such as -max_total_time=600]

It stops at the first failure and writes the input to `crash-*`. Mend the fault, and add the input
to its target's seeds, which the tests replay.
"""

import sys
import tempfile
from pathlib import Path

import atheris

from tests.fuzz.words import word_mutator

with atheris.instrument_imports(include=["mudserv"]):
    from tests.fuzz.targets import TARGETS

_DEFAULTS = ("-max_total_time=60", "-max_len=16384", "-timeout=10")


def main(name="", *options):
    if name not in TARGETS:
        sys.exit(f"Name a target: {', '.join(TARGETS)}")
    folder = Path(tempfile.mkdtemp(prefix=f"fuzz-{name}-"))
    target, corpus = TARGETS[name](folder), folder / "corpus"
    corpus.mkdir()
    for number, seed in enumerate(target.seeds):
        (corpus / str(number)).write_bytes(seed)
    arguments = [sys.argv[0], *_DEFAULTS, *options, str(corpus)]
    # atheris puts its real `Mutate` in place only once it is running.
    mutator = word_mutator(target.seeds, lambda data, most: atheris.Mutate(data, most))
    atheris.Setup(arguments, target.check, custom_mutator=mutator)
    atheris.Fuzz()


main(*sys.argv[1:])
