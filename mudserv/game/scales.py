"""Putting a figure into words."""

from collections.abc import Sequence

Scale = Sequence[tuple[float, str]]
"""Each step's least figure, and its words. The highest comes first."""


def reading(scale: Scale, figure: float) -> str:
    for least, words in scale:
        if figure >= least:
            return words
    return scale[-1][1]
