"""Fuzzes one parser with atheris, which the `fuzz` extra installs.

    python -m tests.fuzz TARGET [libFuzzer's options, such as -max_total_time=600]

It stops at the first failure and writes the input to `crash-*`. Mend the fault, and add the input
to `test_findings.py`.
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["mudserv"]):
    from tests.fuzz.targets import TARGETS

_DEFAULTS = ("-max_total_time=60", "-max_len=8192", "-timeout=10")


def main(name="", *options):
    if name not in TARGETS:
        sys.exit(f"Name a target: {', '.join(TARGETS)}")
    folder = Path(tempfile.mkdtemp(prefix=f"fuzz-{name}-"))
    target, corpus = TARGETS[name](folder), folder / "corpus"
    corpus.mkdir()
    for number, seed in enumerate(target.seeds):
        (corpus / str(number)).write_bytes(seed)
    atheris.Setup([sys.argv[0], *_DEFAULTS, *options, str(corpus)], target.check)
    atheris.Fuzz()


main(*sys.argv[1:])
