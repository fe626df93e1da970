import pytest

from mudserv.game.display.views import RoomView
from mudserv.game.sky.calendar import clock_time, seconds_until
from mudserv.game.sky.weather import shift_weather, weather_of
from tests.support.tables import HOUR
from tests.support.yard import Yard


@pytest.mark.parametrize(
    ("hour", "words"),
    [
        (0, "midnight"),
        (7, "7 in the morning"),
        (12, "noon"),
        (13, "1 in the afternoon"),
        (19, "7 in the evening"),
    ],
)
def test_the_hour_in_words(hour, words):
    assert clock_time(hour) == words


def test_a_change_of_weather_is_told_outdoors_and_differs_each_way(game, ann):
    game.turn(shift_weather, game.world, -9)
    game.wait(1)
    ann.read()
    game.turn(shift_weather, game.world, 1)
    game.wait(1)
    worse = ann.read()
    game.turn(shift_weather, game.world, 1)
    game.wait(1)
    ann.read()
    game.turn(shift_weather, game.world, -1)
    game.wait(1)
    assert worse and ann.read() not in ("", worse)


def test_the_weather_drifts_by_itself(game):
    seen = set()
    for _ in range(100):
        game.wait(HOUR)
        seen.add(weather_of(game.world))
    assert len(seen) > 2


def test_a_game_without_weather_stays_clear():
    def seen(**rules):
        game, kinds = Yard(rules=rules), set()
        game.hero()
        for _ in range(40):
            game.wait(HOUR)
            kinds.add(weather_of(game.world))
        return len(kinds)

    assert seen() > seen(features='without = ["weather"]') == 1


def test_a_client_out_of_doors_is_told_when_night_hides_the_room(game):
    ann = game.join("Ann", room=2)
    game.wait(seconds_until(game.world, 12))
    assert ann.state(RoomView).id == 2
    game.wait(seconds_until(game.world, 23))
    assert ann.state(RoomView).id is None
