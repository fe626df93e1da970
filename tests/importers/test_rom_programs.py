"""The programs that many forks of ROM give to items and rooms."""

import pytest

from mudserv.scripting.checking import check_script
from mudserv.testing import TestGame
from tests.importers.samples import complaints, read_area

AREA = """\
#AREADATA
Name The Quay~
End
#MOBILES
#1
gull~
a gull~
A gull waits.~
~
human~
AB 0 0 0
1 0 1d1+9 1d1+9 1d1+1 peck
0 0 0 0
0 0 0 0
stand stand none 0
0 0 small 0
M SPEECH 1 hello~
#0
#OBJECTS
#1
bell~
a bell~
A bell lies here.~
brass~
trash 0 A
0 0 0 0 0
1 1 1 P
O GET 1 0~
O DELAY 2 100~
O GREET 3 100~
#0
#ROOMS
#1
The Quay~
Wet.~
0 0 1
D1
~
~
0 0 2
S
#2
The Pier~
Long.~
0 0 1
D1
~
~
0 0 1
D3
~
~
0 0 1
R GRALL 1 100~
R EXALL 2 1~
R DROP 4 bell~
S
#0
#RESETS
M 0 1 1 1 1
O 0 1 1 1
S
#MOBPROGS
#1
say Squawk.
~
#0
#OBJPROGS
#1
obj echoat $n It rings in your hand.
obj delay 1
~
#2
obj echo The ringing fades.
~
#3
obj echo The bell gleams at $n.
~
#0
#ROOMPROGS
#1
if players == 1
  room call 3 $n
endif
~
#2
room echoat $n A chain bars the way.
~
#3
room echoat $n You are alone on the planks.
~
#4
room echo The planks shake under $O.
~
#0
#$
"""


@pytest.fixture
def reading(tmp_path):
    return read_area(tmp_path, AREA)


@pytest.fixture
def game(reading):
    return TestGame(reading.runnable())


def test_programs_of_one_number_are_kept_apart_by_their_owners(reading, game):
    assert complaints(reading) == []
    assert [each for each in reading.source.zones[0].triggers if check_script(each)] == []
    assert "Squawk" in game.join("Ann", room=1).do("say hello")


def test_an_items_program_runs_after_the_deed_and_may_go_on_later(game):
    ann = game.join("Ann", room=1)

    assert ann.do("get bell").endswith("\nIt rings in your hand.")
    game.wait(5)
    assert "The ringing fades." in ann.read()


def test_an_item_on_the_floor_greets(game):
    assert game.join("Ann", room=2).do("west").endswith("The bell gleams at Ann.")


def test_a_room_greets_calls_its_own_programs_and_bars_one_way(game):
    ann = game.join("Ann", room=1)

    assert ann.do("east").endswith("You are alone on the planks.")
    assert ann.do("east") == "A chain bars the way."
    assert "alone" not in game.join("Bob", room=1).do("east")
    assert "The Quay" in ann.do("west")


def test_a_room_answers_the_item_that_it_names(game):
    ann = game.join("Ann", room=1)
    ann.do("get bell")
    ann.do("east")

    assert ann.do("drop bell").endswith("\nThe planks shake under a bell.")
