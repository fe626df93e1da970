import pytest

from mudserv.engine.content.lazy_table import Directory, LazyTable

ZONES = {1: [10, 30], 2: [20]}


@pytest.fixture
def table():
    def load(zone, place):
        key = ZONES[zone][place]
        table.fill(zone, {key: str(key)})

    rows = ((key, zone, place) for zone, keys in ZONES.items() for place, key in enumerate(keys))
    table = LazyTable(Directory.of(rows), load)
    return table


def test_its_ids_are_known_with_nothing_loaded(table):
    assert (len(table), sorted(table), bool(table)) == (3, [10, 20, 30], True)
    assert 20 in table
    assert not any(key in table or table.get(key) for key in (15, -1, 2**70, None, "10"))
    assert not table.loaded


def test_only_the_entry_that_is_asked_for_is_loaded(table):
    assert table[30] == "30"
    assert table.loaded == {30: "30"}
    assert (len(table), sorted(table)) == (3, [10, 20, 30])


def test_what_is_taken_from_a_loaded_zone_is_not_loaded_again(table):
    table.get(30)
    table.fill(1, {10: "10", 30: "30"})
    del table.loaded[10]
    assert dict(table) == {20: "20", 30: "30"}
    with pytest.raises(KeyError):
        table[10]
