from collections import Counter
from random import Random

import pytest

from benchmarks.crashes import Script, Step, check, crash


@pytest.mark.timeout(600)
def test_kills_lose_nothing_acknowledged_and_duplicate_nothing(tmp_path):
    tally = Counter()
    assert len(list(crash(tmp_path, Random(1), 4, tally))) == 4
    for kind in ("give", "drop", "buy", "sell", "deposit", "loot", "mail"):
        assert tally[f"acknowledged: {kind}"]


def test_the_check_notices_a_lost_change():
    steps = [Step("Ada", ["drop ruby"], b"", after) for after in ("dropped", "taken")]
    script = Script("carried", steps, sent=2, acknowledged=1)
    check(script, "taken", Counter())
    with pytest.raises(AssertionError):
        check(script, "carried", Counter())
