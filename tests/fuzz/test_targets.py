"""Keeps the fuzzers in working order, by replaying their seeds without atheris."""

import pytest

from tests.fuzz.targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_takes_its_seeds(name, tmp_path):
    target = TARGETS[name](tmp_path)
    assert target.seeds
    for seed in (*target.seeds, b""):
        target.check(seed)
