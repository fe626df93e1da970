import pytest

from mudserv.game.looking.commands import MAX_SCANNED
from tests.support.scenes import scene
from tests.support.yard import LANE


def flask(amount, liquid="water", **more):
    drink = {"liquid": liquid, "capacity": 10, "amount": amount} | more
    return {"kind": "drink_container", "drink": drink}


def detail(keywords, text):
    return {"details": [{"keywords": keywords, "text": text}]}


@pytest.mark.parametrize(
    ("fields", "typed", "told"),
    [
        (flask(0), "look in jar", "A jar is empty."),
        (flask(10), "look in jar", "A jar is full of clear water."),
        (flask(0, endless=True), "look in jar", "A jar is full of"),
        (flask(5), "look in jar", "A jar is partly full of"),
        (flask(1), "look in jar", "A jar is nearly drained of"),
        (flask(5, "red wine"), "look in jar", "partly full of red wine."),
        ({}, "look in jar", "A jar is not a container."),
        ({}, "look in jug", "'jug'"),
        (detail("jar", "Glazed.") | {"description": "Round."}, "look jar", "Glazed."),
        (detail("rim", "Chipped."), "look jar", "Chipped."),
        ({"kind": "money", "coins": 9}, "examine jar", "9 coins"),
        ({"level": 12}, "examine jar", "level 12"),
        ({"weapon": {"damage": "2d4", "two_handed": True}}, "examine jar", "2d4, two-handed"),
        ({"modifiers": {"armor": 3}}, "examine jar", "armor 3"),
        ({"kind": "container", "container": {"capacity": 8}}, "examine jar", "holds 8 lb"),
        ({"kind": "light", "light_hours": 2}, "examine jar", "2 hours of light left"),
        ({"kind": "light", "light_hours": 0}, "examine jar", "burnt out"),
    ],
)
def test_what_a_jar_shows(fields, typed, told):
    _, ann = scene(lying={"jar": fields})
    assert told in ann.do(typed)


def test_a_board_shows_none_of_its_details():
    _, ann = scene(lying={"board": detail("board", "Tell the staff.") | {"behaviors": ["board"]}})
    assert "Tell the staff." not in ann.do("look board")


def test_a_mob_shows_its_description():
    _, ann = scene(mobs={"rat": {"description": "Wet and bold."}})
    assert ann.do("look rat").startswith("Wet and bold.")


def test_a_letter_means_a_direction_before_a_thing():
    _, ann = scene(lying={"net": {"description": "Torn."}})
    assert "Torn." not in ann.do("look n")


def test_nothing_can_be_looked_at_in_the_dark(game):
    ann = game.join("Ann", room=4)
    assert ann.do("look me") == ann.do("scan") == "It is too dark to see."


def test_scan_looks_one_way_if_asked_and_counts_a_crowd_out():
    game, ann = scene()
    for _ in range(MAX_SCANNED + 1):
        game.beast("rat", LANE)
    assert ann.do("scan north").endswith("and more")
    assert ann.do("scan south") == "You see nobody nearby."


def test_where_and_areas_say_what_they_find(ann):
    assert ann.do("where zed") == "You find nobody called 'zed' in this zone."
    assert "The Village" in ann.do("areas 3")
