"""Changes an input a word at a time. Changing bytes seldom leaves a text file readable."""

import re
from random import Random

_WORD = re.compile(rb"(-?\w+|\s+)")
_AWKWARD = (
    *(b"%d" % number for number in (-1, 0, 1, 255, 65536, -(2**31), 2**31, 2**63, 10**30)),
    *(b"", b"9" * 5000, b"nan", b"inf", b"1e999", b"1.5", b"1d0", b"0d0+0", b"\0", b"\xff"),
    *map(str.encode, ("²", "٣", "İ", "\u2028", "\x1b[2J", "\\ud800", "<red>", "{x}", "{", "%")),
    *(opening * 1200 for opening in (b"[", b"(", b"{a=", b"%a.b(", b"!", b"if 1\n", b"\x03")),
)


def word_mutator(seeds, mutate_bytes):
    known = sorted({word for seed in seeds for word in _WORD.split(seed)})

    def mutate(data, most, seed):
        rng = Random(seed)
        if rng.random() < 0.3:
            return mutate_bytes(data, most)
        parts = _WORD.split(data)
        words = [index for index, part in enumerate(parts) if part.strip()] or [0]
        parts[rng.choice(words)] = rng.choice(rng.choice((known, _AWKWARD)))
        return b"".join(parts)[:most]

    return mutate
