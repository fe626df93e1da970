import pytest

from mudserv.game.sky.calendar import clock_time
from mudserv.game.sky.weather import shift_weather, weather_of
from tests.support.tables import HOUR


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
