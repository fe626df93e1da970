from collections import Counter
from random import Random

import pytest

from harness.crashes import KILLS_PER_HOME, Script, Step, check, crash

KINDS = ("give", "drop", "buy", "sell", "deposit", "loot", "mail")


@pytest.mark.timeout(600)
def test_kills_lose_nothing_acknowledged_and_duplicate_nothing(tmp_path):
    tally = Counter()
    # How far each pair gets before a kill is up to the machine, so go on until all are covered.
    for checked, _ in enumerate(crash(tmp_path, Random(1), KILLS_PER_HOME, tally)):
        unseen = [kind for kind in KINDS if not tally[f"acknowledged: {kind}"]]
        if checked >= 4 and not unseen:
            break
    assert not unseen


def test_the_check_notices_a_lost_change():
    steps = [Step("Ada", ["drop ruby"], b"", after) for after in ("dropped", "taken")]
    script = Script("carried", steps, sent=2, acknowledged=1)
    check(script, "taken", Counter())
    with pytest.raises(AssertionError):
        check(script, "carried", Counter())
