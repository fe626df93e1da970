"""The indexes give what a sweep of the world would, whatever has been put in or taken out."""

import operator

from hypothesis import given, settings
from hypothesis import strategies as st

from mudserv.engine.content import searching
from mudserv.engine.content.catalog import Catalog
from mudserv.engine.content.prototypes import Exit, RoomProto
from mudserv.engine.content.zone import Manifest, WorldSource, Zone

NUMBERS = st.sampled_from([0, 50, 99, 100, 250, 30_000, 2**31 - 4])
SPANS = st.tuples(NUMBERS, NUMBERS).map(sorted).map(tuple)
WORDS = st.lists(st.sampled_from(["ford", "oxford", "Mill", "mil"]), min_size=1, max_size=2)


@st.composite
def zones(draw):
    zone_id = draw(st.integers(0, 3))
    rooms = [
        RoomProto(
            id=number + zone_id, name=" ".join(draw(WORDS)), exits={"up": Exit(to=draw(NUMBERS))}
        )
        for number in draw(st.sets(NUMBERS.filter(lambda number: number != 99)))
    ]
    return Zone(id=zone_id, name="", numbers=draw(st.none() | SPANS), rooms=tuple(rooms))


def ids(entries):
    return sorted(entry.id for entry in entries)


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.lists(zones() | st.integers(0, 3)), SPANS, WORDS)
def test_searches_follow_the_catalog(changes, span, words):
    catalog = Catalog(WorldSource(manifest=Manifest(), zones=()))
    (first, last), typed = span, [word.lower() for word in words]
    for change in changes:
        (catalog.put if isinstance(change, Zone) else catalog.remove)(change)
        every, rooms = catalog.zones.values(), catalog.rooms.values()

        between = searching.numbered_between(catalog, "room", first, last)
        assert [room.id for room in between] == ids(r for r in rooms if first <= r.id <= last)
        assert ids(searching.zones_given(catalog, first, last)) == ids(
            z for z in every if z.numbers and z.numbers[0] <= last and first <= z.numbers[1]
        )
        assert ids(searching.named(catalog, "room", typed, operator.contains)) == ids(
            room for room in rooms if all(word in room.name.lower() for word in typed)
        )
        for zone in every:
            for room in zone.rooms:
                assert searching.zone_holding(catalog, "room", room.id) is zone
                if (to := room.exits["up"].to) not in ids(zone.rooms):
                    assert zone in searching.borrowers(catalog, [("room", to)])


def test_only_a_changed_zone_is_read_again():
    world = WorldSource(manifest=Manifest(), zones=(Zone(id=1, name="a"), Zone(id=2, name="b")))
    catalog, read = Catalog(world), []
    index = catalog.index(lambda zone: read.append(zone.id) or [zone.name])
    assert not read
    index.holders()
    catalog.put(Zone(id=2, name="c"))
    assert index.ids_with(["c"]) == [2] and read == [1, 2, 2]
