import pytest

from mudserv.building.edits import history
from mudserv.building.forms.conflicts import conflict
from mudserv.building.model.entries import Address
from mudserv.engine.dispatch import Turn

ROOM, ZONE = Address(2, "room", 200), Address(2, "zone", 2)


@pytest.mark.parametrize(
    ("author", "line", "address", "path", "found"),
    [
        ("Ann", "redit 200 name X", ROOM, "name", "Ann"),
        ("Ann", "redit 200 name X", ROOM, "description", ""),
        ("Ann", "redit 201 name X", ROOM, "name", ""),
        ("Bob", "redit 200 name X", ROOM, "name", ""),
        ("Ann", "rdoor 200 north key=200", ROOM, "exits.north.door.key", "Ann"),
        ("Ann", "rdoor 200 north key=200", ROOM, "exits.north.description", ""),
        ("Bob", "zedit remove resets 2", ZONE, "resets.2", "Bob"),
        ("Bob", "zedit add resets.1 item 200 200", ZONE, "resets.3.limit", "Bob"),
        ("Bob", "zedit down 1", ZONE, "resets.1", "Bob"),
        ("Bob", "zedit resets.3.limit 2", ZONE, "resets.3.room", ""),
        ("Ann", "zedit 2 add resets item 200 200", ZONE, "resets.3", ""),
        ("Ann", "zedit 2 resets.3.item 200", ZONE, "resets.3", "Ann"),
    ],
)
def test_an_edit_conflicts_only_with_a_change_to_what_its_builder_saw(
    site, ann, bob, author, line, address, path, found
):
    assert "Edit 1" in {"Ann": ann, "Bob": bob}[author].do(line)
    turn = Turn(site.world, bob.player, bob.player.rights)
    assert conflict(turn, address, path, 0) == found
    assert conflict(turn, address, path, 1) == ""


def test_a_change_that_the_history_has_forgotten_still_counts(site, ann, bob, monkeypatch):
    monkeypatch.setattr(history, "MAX_IN_TRAIL", 2)
    ann.do("redit 200 name X", "redit 200 healing 1", "redit 200 healing 2")
    assert conflict(Turn(site.world, bob.player, bob.player.rights), ROOM, "name", 0)
