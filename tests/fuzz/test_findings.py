"""Keeps the fuzzers in working order, and replays each input with which one found a fault."""

import pytest

from tests.fuzz.targets import TARGETS

FINDINGS = {}


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_takes_its_seeds(name, tmp_path):
    target = TARGETS[name](tmp_path)
    assert target.seeds
    for seed in (*target.seeds, b""):
        target.check(seed)


@pytest.mark.parametrize("fault", FINDINGS)
def test_what_was_found_stays_mended(fault, tmp_path):
    name, data = FINDINGS[fault]
    TARGETS[name](tmp_path).check(data)
