import pytest

from mudserv.engine.content.lazy_table import Directory, LazyTable

ZONES = {1: {10: "ten", 30: "thirty"}, 2: {20: "twenty"}}


@pytest.fixture
def table():
    directory = Directory.of((key, zone, 1) for zone, entries in ZONES.items() for key in entries)
    table = LazyTable(directory, lambda zone: table.fill(zone, ZONES[zone].items()))
    return table


def test_its_ids_are_known_with_nothing_loaded(table):
    assert (len(table), sorted(table), bool(table)) == (3, [10, 20, 30], True)
    assert 20 in table
    assert not any(key in table or table.get(key) for key in (15, -1, 2**70, None, "10"))
    assert not table.loaded


def test_an_entry_brings_its_own_zone_and_no_other(table):
    assert table[30] == "thirty"
    assert table.loaded == ZONES[1]
    assert (len(table), sorted(table)) == (3, [10, 20, 30])


def test_what_is_changed_is_not_loaded_again(table):
    del table[10]
    table[20] = "a score"
    assert dict(table) == {20: "a score", 30: "thirty"}
    with pytest.raises(KeyError):
        table[10]
