"""Merc-family records that are lines of keys and values."""

import pytest

from tests.importers.merc_forks import (
    HEADER,
    ROM_OLC,
    read,
    with_source,
)
from tests.importers.samples import complaints


def test_keyed_records(tmp_path):
    mobs = ROM_OLC[ROM_OLC.index("#200\nwright") : ROM_OLC.index("#0")]
    keyed = (
        "#1\nName: cat~\nShort: a cat~\nLong: A cat\nnaps.~\nAct: AB 0\nLevel: 3\nLives: 9\nEnd\n"
    )
    cat = read(tmp_path, ROM_OLC, (mobs, keyed))[1].mobs[1]

    assert (cat.name, cat.presence, cat.level) == ("a cat", "A cat naps.", 3)
    assert ("sentinel" in cat.flags, cat.foreign) == (True, {"lives": "9"})


def test_keyed_records_with_no_heading_of_their_own(tmp_path):
    room = "Vnum {}\nName A Quay~\nSector city~\nExit north\nTo {}\nEnd\nEnd\n\n"
    rooms = read(tmp_path, f"#ROOMS\n{room.format(1, 2)}{room.format(2, 1)}#$\n")[1].rooms

    assert {number: room.exits["north"].to for number, room in rooms.items()} == {1: 2, 2: 1}


@pytest.mark.parametrize(
    "way",
    [
        "#DOOR\nDesc Steps.~\nDir 1\nFlags isdoor EOL\nKey -1\nVnum 1\nEnd",
        "Door east~ isdoor~ 0 1\nSteps.\n~\n~",
    ],
)
def test_the_exits_of_keyed_rooms(tmp_path, way):
    area = f"#ROOM\nVnum 1\nDesc Wet.~\nFlags dark EOL\nName A Quay~\n{way}\nEnd\n#$\n"
    reading, world = read(tmp_path, area)
    east = world.rooms[1].exits["east"]

    assert (complaints(reading), world.rooms[1].flags) == ([], {"dark"})
    assert (east.to, east.description, east.door is not None) == (1, "Steps.", True)


KEYED = """\
#OURAREADATA
Name The Quay~
End
#MOBILES
#1
Name cat~
ShortD a cat~
LongD A cat naps.~
Level 3
AC 90 90 90 -20
MProg SPEECH 7 fish~
END
#0
#OBJECTS
#1
Name bell~
Short a bell~
ItemType armor~
Wear take neck~
End
#0
#ROOMS
#1
Name A Quay~
Desc Wet.~
Sector city~
Exit north 2
EFlags door closed~
EDesc A gate.
~
Exit up 1
RoomFlags dark~
End
#2
Name A Yard~
Desc Dry.~
Exit south 1
End
#0
#SHOPS
#1
buy_type food~
buy_type armor~
profit_buy 150
close_hour 20
END
#0
#SPECIALS
S
#RESETS2
M 0 1 1 1 1
E 0 1 -1 neck~
S
#MOBPROGS
#7
title begging~
code say Mine.
~
#0
#$
"""


def test_a_keyed_area_whose_exits_have_no_end_mark(tmp_path):
    reading, world = read(tmp_path, KEYED)
    quay, cat = world.rooms[1], world.mobs[1]

    assert (complaints(reading), world.zones[0].name, quay.flags) == ([], "The Quay", {"dark"})
    assert {way: (out.to, out.description, bool(out.door)) for way, out in quay.exits.items()} == {
        "north": (2, "A gate.", True),
        "up": (1, "", False),
    }
    assert (cat.name, cat.protection.pierce, cat.protection.exotic) == ("a cat", 10, 120)
    assert world.zones[0].resets[1].slot == "neck"
    assert world.triggers[cat.triggers[0]].script == "say Mine.\n"


def test_a_keyed_shop(tmp_path):
    shop = read(tmp_path, KEYED)[1].shops[1]

    assert [trade.kind for trade in shop.buys] == ["food", "armor"]
    assert (shop.keeper, shop.markup, shop.offer, shop.hours) == (1, 1.5, 0, ((0, 20),))


def test_a_list_of_flags_may_give_the_numbers_of_their_bits(tmp_path):
    text = KEYED.replace("RoomFlags dark~", "RoomFlags 0 3 EOL")
    text = text.replace("Wear take", "ExtraFlags 1 EOL\nWear take")
    header = f"{HEADER}enum {{ ITEM_EXTRA_GLOW = 1, ITEM_EXTRA_HUM, ITEM_EXTRA_DARK }};"
    world = with_source(tmp_path, text, header)[1]

    assert (world.rooms[1].flags, world.items[1].flags) == ({"dark", "indoors"}, {"glowing"})
