"""Figures that were measured in CircleMUD 3.1 and tbaMUD, and characters to try them on.

Each is the mean of 100,000 trials of the original's own functions, with its stock world loaded.
"""

import json
from pathlib import Path

import pytest

from mudserv.engine.content.prototypes import ItemProto, Weapon
from mudserv.engine.content.terms import Slot, Stat

FOLDER = Path(__file__).parents[1] / "rules" / "circle"


def measured(rule_set, kind):
    rows = map(json.loads, (FOLDER / f"{rule_set}.jsonl").read_text().splitlines())
    return [row for row in rows if row["kind"] == kind]


def shape(world, player, figures):
    """Make a player what the measured one was."""
    player.class_name, player.level = figures["class"], figures["level"]
    player.base = {Stat.HEALTH: 20_000, Stat.MANA: 20_000, Stat.MOVES: 100, Stat.CHARISMA: 11}
    player.base |= {Stat(name): value for name, value in figures["stats"].items()}
    for item in (*player.worn, *player.items):
        world.destroy(item)
    if dice := figures["weapon"]:
        weapon = Weapon(damage=dice, attack="pierce")
        world.create(
            ItemProto(id=1, name="a pike", keywords="pike", weapon=weapon), player, Slot.WIELD
        )
    world.refresh(player)
    player.health = player.mana = 20_000


def about(figure, share=0.05, least=0.0):
    return pytest.approx(figure, rel=share, abs=least)
