"""A restart carries the zones that are loaded, and leaves the others to be loaded later."""

import re

import pytest

from tests.support.isle import Isle, write

pytestmark = pytest.mark.soak

REEF = """
format = 1
id = {n}
name = "Reef {n}"
resets = [
  {{ do = "item", item = 20, room = {n}0, limit = 1 }},
  {{ do = "mob", mob = 1, room = {n}0, room_limit = 0 }},
]
rooms = [{{ id = {n}0, name = "Reef {n}", flags = ["lit"] }}]
"""
PEARL = 'items = [{ id = 20, name = "a pearl", keywords = "pearl", presence = "A pearl gleams." }]'


def figures(client):
    """The zones, mobs and items in memory."""
    client.send("show stats")
    shown = client.expect(re.compile(r"Items in them +\d+\s"))
    return [int(count) for count in re.findall(r" in (?:memory|them) +(\d+)", shown)]


def with_reefs(folder):
    for number in (2, 3, 4):
        reef = REEF.format(n=number) + PEARL * (number == 2)
        write(folder / f"isle/zones/reef{number}.toml", reef)
    return Isle(folder)


def test_zones_are_loaded_and_carried_over_whatever_becomes_of_the_cache(tmp_path):
    with with_reefs(tmp_path) as isle:
        ann = isle.owner("Ann")
        for number in (3, 4):
            ann.command("vnum mob dummy", "straw dummy")  # A long job waits for those before it.
            (isle.home / "world.cache").write_bytes(b"")
            ann.command(f"goto {number}0", f"Reef {number}")
            isle.restart(ann)


def test_limits_and_stock_are_the_same_on_both_sides_of_a_restart(tmp_path):
    with with_reefs(tmp_path) as isle:
        ann = isle.owner("Ann")
        ann.command("goto 30", "Reef 3")
        isle.restart(ann)
        assert figures(ann) == [2, 4, 2]
        ann.command("goto 40", "Reef 4")
        assert figures(ann) == [3, 5, 2]
        ann.command("owhere pearl", "Reef 2")
        assert figures(ann) == [4, 6, 3]


def test_a_search_through_every_zone_ends_before_the_next_line_is_run(tmp_path):
    with with_reefs(tmp_path) as isle:
        ann = isle.owner("Ann")
        ann.send("goto 99.dummy")
        assert figures(ann) == [4, 6, 3]
