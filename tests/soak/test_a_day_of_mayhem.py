"""Fifty bots type at random for a game day. Nothing faults, and nothing is made or lost."""

import pytest

from tests.support.audit import Audit
from tests.support.mayhem import SIGNS, Mayhem
from tests.support.tables import HOUR


@pytest.mark.timeout(600)
def test_a_day_of_random_commands(starter_world):
    mayhem = Mayhem(starter_world, seed=1)
    mayhem.run(16 * HOUR)
    assert not mayhem.harm_between_players
    mayhem.allow_foul_play()
    mayhem.run(8 * HOUR)
    assert mayhem.harm_between_players
    mayhem.check_database()
    assert [sign for sign in SIGNS if not mayhem.seen[sign]] == []


@pytest.mark.parametrize(
    "cheat",
    [
        lambda world, player: world.pay(1, payer=None, payee=player),
        lambda world, player: world.create(world.catalog.items[100], player),
        lambda world, player: world.destroy(next(iter(player.items))),
        lambda world, player: setattr(player, "bank", 5),
    ],
)
def test_the_audit_notices_what_no_rule_did(tarry, cheat):
    ann = tarry.join("Ann")
    audit = Audit(tarry.world)
    audit.check()
    tarry.turn(cheat, tarry.world, ann.player)
    with pytest.raises(AssertionError):
        audit.check()
